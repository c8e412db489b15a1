import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { freePort, launch, LOOPBACK, startServer, type Progress, type Server } from './server.js';
import { temporalProgram } from './temporal-program.js';

const DYNAMIC_CONFIG = {
  // No timer fires sooner than this, 1 s by default, however short a retry's interval is.
  'history.timerProcessorMaxTimeShift': '10ms',
  // A new namespace or search attribute can be used at once.
  'system.namespaceCacheRefreshInterval': '200ms',
  'system.forceSearchAttributesCacheRefreshOnRead': true,
  'frontend.enableServerVersionCheck': false,
};

interface TemporalOptions {
  /** Without it everything is kept in memory, and lost when the server stops. */
  dbFile?: string;
  /** SQLite pragmas for that file, each as `name=value`. */
  pragmas?: string[];
  port?: number;
  uiPort?: number;
  headless?: boolean;
  dynamicConfig?: Record<string, unknown>;
  progress?: Progress;
}

export interface Temporal extends Server {
  address: string;
  port: number;
  /** Null when headless. */
  uiUrl: string | null;
  /** The path of the `temporal` command. */
  binary: string;
}

/** Starts Temporal's dev server on loopback, with the namespace `default`. */
export async function startTemporal(options: TemporalOptions = {}): Promise<Temporal> {
  const { dbFile, progress = () => undefined } = options;
  const binary = await temporalProgram(progress);
  if (dbFile) await mkdir(dirname(dbFile), { recursive: true, mode: 0o700 });
  const port = await freePort(options.port);
  const uiPort = options.headless ? null : await freePort(options.uiPort);

  const args = [
    ...['server', 'start-dev', '--ip', LOOPBACK, '--port', String(port), '--log-level', 'error'],
    ...(uiPort === null ? ['--headless'] : ['--ui-port', String(uiPort)]),
    ...(dbFile ? ['--db-filename', dbFile] : []),
    ...(options.pragmas ?? []).flatMap((pragma) => ['--sqlite-pragma', pragma]),
    ...Object.entries({ ...DYNAMIC_CONFIG, ...options.dynamicConfig }).flatMap(([key, value]) => [
      '--dynamic-config-value',
      `${key}=${JSON.stringify(value)}`,
    ]),
  ];
  const server = await startServer(() =>
    launch({
      file: binary,
      args,
      signals: { stop: 'SIGTERM', crash: 'SIGKILL' },
      isReady: (output) => /Server:\s+\S+:\d+/.test(output),
    }),
  );
  const uiUrl = uiPort === null ? null : `http://${LOOPBACK}:${uiPort}`;
  return { ...server, address: `${LOOPBACK}:${port}`, port, uiUrl, binary };
}
