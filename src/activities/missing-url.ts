import { ApplicationFailure } from '@temporalio/activity';
import type { Logger } from 'pino';
import { logThrottled } from '../store/db/throttled-log.js';

const RETRY_MS = 500;

/**
 * For a worker that was running without one of the app's URLs when another turned it on. It hands the call back to
 * Temporal for a worker that has the URL, and spends no attempt in the ledger.
 */
export function leaveToOtherWorkers(log: Logger, setting: 'CONFIRM_URL' | 'NOTIFY_URL'): Promise<never> {
  logThrottled(log, 'warn', { setting }, 'left a call to other workers: restart this one with the setting');
  return Promise.reject(
    ApplicationFailure.create({
      type: 'not_configured',
      message: `This worker has no ${setting}.`,
      nextRetryDelay: RETRY_MS,
      category: 'BENIGN',
    }),
  );
}
