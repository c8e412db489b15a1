import type { Logger } from 'pino';
import type { Temporal } from '../activities/starter.js';
import { messageOf } from '../domain/text.js';
import { startLoop } from './loop.js';
import { hasSearchAttributes, registerCommand, registerSearchAttributes } from './search-attributes.js';
import {
  startTemporalWorkers,
  type QueueActivities,
  type TemporalOptions,
  type TemporalWorkers,
} from './temporal-workers.js';

export interface TemporalLink {
  /** Null until Temporal has been reached and set up. */
  current: () => Temporal | null;
  /** Has the set-up checked now. */
  check: () => void;
  stop: () => Promise<void>;
}

const CHECK_EVERY_MS = 15_000;

/**
 * Keeps the workers running and the namespace set up, through an outage at the start or later, and through the loss of
 * Temporal's data.
 * @param setUp What else the namespace needs. It is called at every check.
 */
export function linkTemporal(
  options: TemporalOptions,
  activities: QueueActivities,
  log: Logger,
  setUp: (temporal: Temporal) => Promise<void>,
): TemporalLink {
  let workers: TemporalWorkers | null = null;
  let temporal: Temporal | null = null;
  let ended = false;
  let warned = false;

  async function connect(): Promise<TemporalWorkers> {
    const started = await startTemporalWorkers(options, activities);
    ended = false;
    void started.ended
      .catch((error: unknown) => log.error({ cause: messageOf(error) }, 'a Temporal worker failed'))
      .then(() => {
        ended = true;
        loop.wake();
      });
    log.info({ namespace: options.namespace, taskQueue: options.taskQueue }, 'connected to Temporal');
    return started;
  }

  async function makeSearchable({ client }: TemporalWorkers): Promise<boolean> {
    if (await hasSearchAttributes(client)) return true;
    const refusal = await registerSearchAttributes(client);
    if (await hasSearchAttributes(client)) return true;
    if (refusal !== null && !warned) {
      const fix = registerCommand(options.namespace);
      log.warn(
        { cause: messageOf(refusal), fix },
        'running without search attributes, which Pakka may not register',
      );
      warned = true;
    }
    return false;
  }

  const loop = startLoop('temporal', CHECK_EVERY_MS, log, async () => {
    if (workers && ended) {
      const failed = workers;
      workers = temporal = null;
      await failed.stop();
    }
    workers ??= await connect();
    temporal = {
      client: workers.client,
      taskQueue: options.taskQueue,
      searchable: await makeSearchable(workers),
    };
    await setUp(temporal);
  });

  return {
    current: () => temporal,
    check: loop.wake,
    async stop() {
      await loop.stop();
      await workers?.stop();
    },
  };
}
