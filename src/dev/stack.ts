/** Pakka and all that it needs, on loopback, with its data in one folder. */
import { join } from 'node:path';
import pTimeout from 'p-timeout';
import type { Logger } from 'pino';
import { Failure } from '../cli/failure.js';
import { startService } from '../cli/service.js';
import { parseSettings, type Environment, type Role, type Settings } from '../cli/settings.js';
import { messageOf } from '../contracts/text.js';
import { startSandbox } from '../sandbox/index.js';
import { bankSettings, sandboxKeys } from './bank-keys.js';
import { writeEnvFile, type Secrets } from './folder.js';
import { findEmulator } from './servers/emulator.js';
import { startPostgres } from './servers/postgres.js';
import { freePort, LOOPBACK, type Progress } from './servers/server.js';
import { startTemporal } from './servers/temporal.js';

const PUBSUB_PROJECT = 'pakka-dev';
const DRAIN_MS = 5000;
const MAIN_ROLES: Role[] = ['api', 'worker'];

interface StackOptions {
  folder: string;
  secrets: Secrets;
  /** The user's settings that are to be obeyed. With Razorpay keys among them there is no sandbox. */
  own: Environment;
  /** Each is used if it is free. */
  ports: Partial<Record<'api' | 'sandbox' | 'postgres' | 'temporal' | 'ui' | 'emulator', number>>;
  log: Logger;
  progress: Progress;
}

export interface Stack {
  /** All that Pakka runs with, and `PAKKA_URL` and `SANDBOX_URL`. It is also in the folder's `env` file. */
  settings: Environment;
  /** Where this bank's data is. */
  dataDir: string;
  temporalBinary: string;
  /** Why Pub/Sub is off, if it is. */
  pubSubOff: string | null;
  /** Starts the emulator and the subscriber. It is a step of its own because Java is slow. */
  startPubSub: () => Promise<void>;
}

/** Takes what undoes a step. The last taken is run first. */
type Defer = (undo: () => Promise<unknown>) => void;

/** Runs `use` on a stack, and stops whatever was started, however it ends. */
export async function withStack(options: StackOptions, use: (stack: Stack) => Promise<void>): Promise<void> {
  const undos: (() => Promise<unknown>)[] = [];
  try {
    await use(await start(options, (undo) => undos.push(undo)));
  } finally {
    for (let undo = undos.pop(); undo; undo = undos.pop()) await undo();
  }
}

async function apiPort({ own, ports, secrets }: StackOptions): Promise<number> {
  // Checked now, so that a bad setting does not wait for the servers.
  const stores = { DATABASE_URL: 'postgres://', TEMPORAL_ADDRESS: LOOPBACK };
  const { PORT: asked } = parseSettings({ ...secrets, ...stores, PORT: '0', ...own }, MAIN_ROLES);
  const port = await freePort(asked || (own.PORT ? undefined : ports.api));
  if (asked && port !== asked) throw new Failure(`PORT ${asked} is in use. Free it, or choose another.`);
  return port;
}

async function startStores(
  { ports, progress }: StackOptions,
  dataDir: string,
  defer: Defer,
): Promise<{ settings: Environment; temporalBinary: string }> {
  // The Postgres client and the Temporal CLI read these behind our back.
  for (const name of Object.keys(process.env))
    if (/^(PG|TEMPORAL_)/.test(name)) Reflect.deleteProperty(process.env, name);
  const starting = [
    startPostgres({ dataDir: join(dataDir, 'postgres'), port: ports.postgres, progress }),
    startTemporal({ dbFile: join(dataDir, 'temporal.db'), port: ports.temporal, uiPort: ports.ui, progress }),
  ] as const;
  const started = (await Promise.allSettled(starting)).filter((result) => result.status === 'fulfilled');
  defer(() => Promise.all(started.map(({ value }) => value.stop())));
  const [postgres, temporal] = await Promise.all(starting).catch((error: unknown) => {
    throw new Failure(messageOf(error));
  });
  const settings = {
    DATABASE_URL: postgres.url,
    TEMPORAL_ADDRESS: temporal.address,
    TEMPORAL_UI_URL: temporal.uiUrl ?? '',
    // The user's own Temporal profile would add its namespace, key and TLS.
    TEMPORAL_CONFIG_FILE: join(dataDir, 'no-such-profile.toml'),
  };
  return { settings, temporalBinary: temporal.binary };
}

/** Gives the settings that point Pakka at its bank. */
async function startBank(
  { secrets, own, ports }: StackOptions,
  dataDir: string,
  webhookUrl: string,
  defer: Defer,
): Promise<Environment> {
  const { STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRETS, ...withoutStripe } = secrets;
  if (own.RAZORPAY_KEY_ID) return withoutStripe;
  const sandbox = await startSandbox({
    ...sandboxKeys(secrets),
    port: await freePort(ports.sandbox),
    stateFile: join(dataDir, 'bank.jsonl'),
    webhookUrl,
  }).catch((error: unknown) => {
    throw new Failure(`The sandbox did not start: ${messageOf(error)}`);
  });
  defer(() => sandbox.close());
  return { ...secrets, ...bankSettings(sandbox.url) };
}

async function startRoles(settings: Environment, roles: Role[], log: Logger, defer: Defer): Promise<void> {
  const logOf = ({ LOG_LEVEL: level }: Settings): Logger => Object.assign(log, { level });
  const service = await startService(settings, roles, logOf, { alone: true });
  defer(() => pTimeout(service.stop(), { milliseconds: DRAIN_MS, message: false }));
  await service.ready;
}

async function start(options: StackOptions, defer: Defer): Promise<Stack> {
  const { folder, own, ports, log } = options;
  const port = await apiPort(options);
  const url = `http://${LOOPBACK}:${port}`;
  // One bank knows nothing of another's orders, so each has a ledger of its own.
  const dataDir = join(folder, own.RAZORPAY_KEY_ID ?? 'sandbox');
  const [stores, emulator] = await Promise.all([
    startStores(options, dataDir, defer),
    findEmulator(own.PUBSUB_EMULATOR_HOST, { port: ports.emulator }),
    // Loaded while the servers start, and not after.
    import('../workers/worker-role.js'),
  ]);
  const settings = {
    ...(await startBank(options, dataDir, url, defer)),
    ...own,
    ...stores.settings,
    ...('off' in emulator ? {} : { PUBSUB_EMULATOR_HOST: emulator.host, PUBSUB_PROJECT_ID: PUBSUB_PROJECT }),
    PORT: String(port),
    PAKKA_URL: url,
  };
  await writeEnvFile(join(folder, 'env'), settings);
  await startRoles(settings, MAIN_ROLES, log, defer);
  let stopping = false;
  defer(() => Promise.resolve((stopping = true)));
  return {
    settings,
    dataDir,
    temporalBinary: stores.temporalBinary,
    pubSubOff: 'off' in emulator ? emulator.off : null,
    async startPubSub() {
      if ('off' in emulator) return;
      const running = await emulator.start();
      if (stopping) return running.stop();
      defer(() => running.stop());
      await startRoles(settings, ['subscriber'], log, defer);
    },
  };
}
