/** Starts and stops the roles of one process. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { messageOf } from '../contracts/text.js';
import { createChannel } from '../monitoring/alerts/channel.js';
import { createWatchdog } from '../monitoring/alerts/watchdog.js';
import { createMonitor } from '../monitoring/monitor.js';
import { HEALTH_DEADLINE_MS } from '../monitoring/vitals.js';
import { openDatabase } from '../store/db/database.js';
import { createRecorder, RECORD_DEADLINE_MS } from '../store/events/recorder.js';
import { startLoop } from '../workers/loop.js';
import { Failure } from './failure.js';
import { prepare, type Prepared, type Start } from './prepare.js';
import { parseSettings, type Environment, type Role, type Settings } from './settings.js';
import { policyOf, providersOf, pubSubOf, temporalOf, temporalUiOf } from './wiring.js';

interface Service {
  /** Null without the api role. */
  port: number | null;
  /** Resolves once every role runs, which waits for Postgres. Rejects with what a person has to mend. */
  ready: Promise<void>;
  /** Drains. */
  stop: () => Promise<void>;
}

const POSTGRES_RETRY_MS = 1000;

export async function startService(
  environment: Environment,
  roles: readonly Role[],
  logOf: (settings: Settings) => Logger,
  { alone }: Pick<Start, 'alone'> = { alone: false },
): Promise<Service> {
  const settings = parseSettings(environment, roles);
  const temporal = roles.includes('worker') ? await temporalOf(settings, environment) : null;
  const pubSub = roles.includes('subscriber') ? pubSubOf(settings) : null;
  const policy = policyOf(settings);
  const log = logOf(settings);

  const url = settings.DATABASE_URL;
  const db = openDatabase({ url, log, connections: settings.DATABASE_CONNECTIONS });
  const providers = await providersOf(settings, db);
  const intake = openDatabase({ url, log, connections: 2, timeoutMs: RECORD_DEADLINE_MS });
  const record = createRecorder(intake);
  const watch = openDatabase({ url, log, connections: 2, timeoutMs: HEALTH_DEADLINE_MS });
  const monitor = createMonitor(watch, intake, [...providers.keys()]);
  const hasApi = roles.includes('api');
  const running: { stop(): Promise<void> }[] = [];
  const start = { db, settings, environment, temporal, alone };
  const stopping = new AbortController();

  async function listen(port: number): Promise<number> {
    const { startApiRole } = await import('../api/api-role.js');
    const { HOST: host, API_KEYS: appKeys = [], OPERATOR_KEYS: operators = [] } = settings;
    const api = await startApiRole({
      db,
      intake,
      record,
      providers,
      policy,
      monitor,
      host,
      port,
      probesOnly: !hasApi,
      appKeys,
      operators,
      trustProxy: settings.TRUST_PROXY,
      temporalUi: temporalUiOf(settings, environment),
    }).catch((error: unknown) => {
      throw new Failure(`Cannot listen on HOST and ${hasApi ? 'PORT' : 'PROBE_PORT'}: ${messageOf(error)}`);
    });
    running.push(api);
    log.info({ host, port: api.port }, hasApi ? 'listening' : 'listening for probes');
    return api.port;
  }

  async function startTheRest(prepared: Prepared | null): Promise<void> {
    while (!prepared) {
      if (!(await delay(POSTGRES_RETRY_MS, true, stopping).catch(() => false))) return;
      prepared = await prepare(start);
    }
    const { claimant } = prepared;
    if (temporal && claimant) {
      const { startWorkerRole } = await import('../workers/worker-role.js');
      const app = {
        confirmUrl: settings.CONFIRM_URL ?? undefined,
        notifyUrl: settings.NOTIFY_URL ?? undefined,
        secret: settings.APP_SECRET,
        concurrency: settings.APP_CONCURRENCY,
      };
      running.push(
        startWorkerRole({
          db,
          databaseUrl: url,
          providers,
          policy,
          temporal,
          claimant,
          app,
          recoverBudget: settings.RECOVER_BUDGET,
          registry: monitor.registry,
        }),
      );
    }
    if (pubSub) {
      const { startSubscriberRole } = await import('../workers/subscriber-role.js');
      const subscriber = await startSubscriberRole(pubSub, db, record, [...providers.keys()]).catch(
        (error: unknown) => {
          throw new Failure(messageOf(error));
        },
      );
      running.push(subscriber);
    }
    log.info({ roles, providers: [...providers.keys()] }, 'started');
  }

  const prepared = await prepare(start);
  // With Postgres away the API still listens, so that providers get a 503 and try again.
  const port = hasApi ? await listen(settings.PORT) : null;
  if (!hasApi && settings.PROBE_PORT !== undefined) await listen(settings.PROBE_PORT);
  if (settings.ALERT_URL) {
    const channel = createChannel(settings.ALERT_URL);
    const { everyMs, pass } = createWatchdog({
      db: watch,
      channel,
      policy,
      monitor: hasApi ? monitor : null,
    });
    running.push(startLoop('watchdog', everyMs, log, pass));
  }
  const ready = startTheRest(prepared);
  return {
    port,
    ready,
    async stop() {
      stopping.abort();
      await ready.catch(() => undefined);
      await Promise.all(running.map((part) => part.stop()));
      await Promise.all([db.close(), intake.close(), watch.close()]);
    },
  };
}
