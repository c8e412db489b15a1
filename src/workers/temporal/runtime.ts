import { Runtime, type LogLevel, type LogMetadata } from '@temporalio/worker';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { messageOf } from '../../contracts/text.js';
import { sdkMetrics } from './sdk-metrics.js';

/** The SDK's `info` lines are about its own life cycle. */
const LEVELS = { TRACE: 'trace', DEBUG: 'trace', INFO: 'debug', WARN: 'warn', ERROR: 'error' } as const;

/**
 * Sends the SDK's logs and metrics to ours, and keeps it from handling SIGTERM itself. Once a process, before any
 * connection.
 */
export function installRuntime(log: Logger, registry: Registry): void {
  const write = (level: LogLevel, message: string, { error, taskToken, ...meta }: LogMetadata = {}): void => {
    // True of the bank's and the app's queues, by design.
    if (message.startsWith('No workflows registered')) return;
    log[LEVELS[level]]({ ...meta, cause: error === undefined ? undefined : messageOf(error) }, message);
  };
  const at = (level: LogLevel) => (message: string, meta?: LogMetadata) => write(level, message, meta);
  Runtime.install({
    logger: {
      log: write,
      trace: at('TRACE'),
      debug: at('DEBUG'),
      info: at('INFO'),
      warn: at('WARN'),
      error: at('ERROR'),
    },
    telemetryOptions: {
      logging: { filter: { core: 'WARN', other: 'ERROR' }, forward: {} },
      metrics: { buffer: sdkMetrics(registry) },
    },
    shutdownSignals: [],
  });
}
