/** The servers and Pakka's processes, each of which can be ended and brought back at the same address. */
import { spawn, type ChildProcess } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import pg from 'pg';
import pRetry from 'p-retry';
import pTimeout from 'p-timeout';
import { startPostgres } from '../../src/dev/servers/postgres.js';
import { freePort, guard, LOOPBACK } from '../../src/dev/servers/server.js';
import { startTemporal } from '../../src/dev/servers/temporal.js';
import { startEmulator } from '../support/emulator.js';
import { isolated, MAIN, tryToServe, type Env } from '../support/process.js';
import { watchRepairs } from './repairs.js';

/** Registers what must be undone when the run ends, however it ends. */
export type Defer = (undo: () => unknown) => void;
export type Cluster = Awaited<ReturnType<typeof startCluster>>;
export type Member = ReturnType<typeof member>;

const START_WITHIN_MS = 120_000;
/** They spare Temporal about a quarter of its work, and what it commits still outlives its process. */
const PRAGMAS = ['journal_mode=WAL', 'synchronous=OFF'];
const MEMORY_FOLDER = '/dev/shm';
const MEMORY_NEEDED_BYTES = 4 * 2 ** 30;

/** Below the range of outgoing connections, one of which could take the port while its server is down. */
const steadyPort = () => freePort(randomInt(15_000, 30_000));

/** Processes crash here, and the machine does not, so a disk would only add waiting. */
async function dataFolder() {
  const memory = await statfs(MEMORY_FOLDER).catch(() => null);
  const fits = memory !== null && memory.bavail * memory.bsize >= MEMORY_NEEDED_BYTES;
  return mkdtemp(join(fits ? MEMORY_FOLDER : tmpdir(), 'pakka-chaos-'));
}

interface Observers {
  logFolder: string;
  complain: (what: string) => void;
  isNeedless: (logLine: string) => boolean;
}

function member(name: string, roles: string, env: Env, { logFolder, complain, isNeedless }: Observers) {
  let child: ChildProcess | undefined;
  let exited: Promise<unknown> = Promise.resolve();
  let retired = false;

  async function start() {
    if (retired) return;
    // Ctrl-C passes it by, so that only the run decides when it ends.
    const options = { ...isolated(env), detached: true };
    const started = spawn(process.execPath, [MAIN, 'serve', '--roles', roles], options);
    child = started;
    const dismissGuard = guard(started.pid!, 'SIGKILL');
    let last = '';
    exited = once(started, 'close').then(([code, signal]) => {
      dismissGuard();
      if (child === started) complain(`${name} ended by itself with ${code ?? signal}: ${last.slice(-1000)}`);
    });
    const ready = new Promise<void>((resolve) => {
      for (const stream of [started.stdout, started.stderr]) {
        createInterface(stream).on('line', (line) => {
          appendFileSync(join(logFolder, `${name}.log`), `${line}\n`);
          last = `${last.slice(-1000)}\n${line}`;
          if (line.includes('"msg":"started"')) resolve();
          if (isNeedless(line)) complain(`${name} logged ${line}`);
        });
      }
    });
    const message = `${name} did not start.`;
    await pTimeout(Promise.race([ready, exited]), { milliseconds: START_WITHIN_MS, message });
  }

  async function kill() {
    const doomed = child;
    child = undefined;
    doomed?.kill('SIGKILL');
    await exited;
  }

  return {
    ...{ name, start, kill },
    signal: (signal: NodeJS.Signals) => child?.kill(signal),
    retire: () => ((retired = true), kill()),
  };
}

export async function startCluster(options: {
  settings: Env;
  logFolder: string;
  defer: Defer;
  say: (line: string) => void;
  complain: (what: string) => void;
}) {
  const { logFolder, defer, say, complain } = options;
  const folder = await dataFolder();
  defer(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  const temporalFolder = join(folder, 'temporal');
  const progress = (line: string) => line.includes('nstalling') && say(line);

  const starting = [
    startPostgres({ dataDir: join(folder, 'postgres'), port: await steadyPort(), progress }),
    startTemporal({
      dbFile: join(temporalFolder, 'db'),
      pragmas: PRAGMAS,
      port: await steadyPort(),
      headless: true,
      progress,
    }),
    startEmulator(),
  ] as const;
  for (const server of starting) defer(() => server.then((started) => 'crash' in started && started.crash()));
  const [postgres, temporal, emulator] = await Promise.all(starting);

  if ('off' in emulator) say(`${emulator.off} Charge requests all go over HTTP.`);
  const pubSub =
    'off' in emulator ? null : { projectId: `chaos-${process.pid}`, emulatorHost: emulator.host };
  const env: Env = {
    ...options.settings,
    DATABASE_URL: postgres.url,
    TEMPORAL_ADDRESS: temporal.address,
    PUBSUB_PROJECT_ID: pubSub?.projectId,
    PUBSUB_EMULATOR_HOST: pubSub?.emulatorHost,
  };
  const admin = new pg.Pool({ connectionString: postgres.url });
  await admin.query('create database other').finally(() => admin.end());
  const { isNeedless, stop } = watchRepairs(postgres.url);
  defer(stop);
  const observers = { logFolder, complain, isNeedless };
  const ports = [await steadyPort(), await steadyPort()];
  const apis = ports.map((port, index) =>
    member(`api-${index + 1}`, 'api', { ...env, PORT: String(port) }, observers),
  );
  const workers = [1, 2].map((n) => member(`worker-${n}`, 'worker,subscriber', env, observers));
  defer(() => Promise.all([...apis, ...workers].map(({ retire }) => retire())));
  await Promise.all([...apis, ...workers].map(({ start }) => start()));

  return {
    ...{ env, postgres, temporal, pubSub, apis, workers },
    urls: ports.map((port) => `http://${LOOPBACK}:${port}`),
    /** Of another installation. */
    otherDatabaseUrl: Object.assign(new URL(postgres.url), { pathname: 'other' }).href,
    tryWorker: (changes: Env) => tryToServe({ ...env, ...changes }),
    namespaceClaimed() {
      const describe = ['schedule', 'describe', '-s', 'pakka-installation', '--address', temporal.address];
      return pRetry(() => execa(temporal.binary, describe, { ...isolated({}), extendEnv: false }), {
        retries: 60,
        factor: 1,
      });
    },
    /** Only while Temporal is down. */
    async eraseTemporal() {
      await rm(temporalFolder, { recursive: true });
      await mkdir(temporalFolder);
    },
  };
}
