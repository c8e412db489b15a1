import type { Client } from '@temporalio/client';
import { messageOf } from '../../contracts/text.js';
import { replaceOldRuns } from '../../recovery/replace-old-runs.js';
import type { Database } from '../../store/db/database.js';
import { beat, forgetBeat, NAMESPACE_TAKEN } from '../../store/db/heartbeats.js';
import { startLoop } from '../loop.js';
import { claimNamespace, NAMESPACE_FIX, takenMessage, type Claimant } from './namespace-claim.js';
import { hasSearchAttributes, registerCommand, registerSearchAttributes } from './search-attributes.js';
import type { Temporal } from './starter.js';
import {
  startTemporalWorkers,
  type QueueActivities,
  type TemporalOptions,
  type TemporalWorkers,
} from './workers.js';

export interface TemporalLink {
  /** Null until Temporal has been reached and set up, and while the namespace is another installation's. */
  current: () => Temporal | null;
  /** Has the set-up checked now. */
  check: () => void;
  stop: () => Promise<void>;
}

const CHECK_EVERY_MS = 15_000;

class NamespaceTaken extends Error {}

/**
 * Keeps the workers running and the namespace set up, through an outage at the start or later, and through the loss of
 * Temporal's data. While another installation has the namespace, it polls nothing and changes nothing there.
 * @param setUp What else the namespace needs. It is called at every check.
 */
export function linkTemporal(
  options: TemporalOptions,
  claimant: Claimant,
  activities: QueueActivities,
  db: Database,
  setUp: (temporal: Temporal) => Promise<void>,
): TemporalLink {
  const { log } = db;
  let workers: TemporalWorkers | null = null;
  let temporal: Temporal | null = null;
  let ended = false;
  let warned = false;
  /** The stall may have been raised by this worker, or by the one that it replaces. */
  let mayShowTaken = true;

  async function claim(client: Client): Promise<void> {
    const ownerId = await claimNamespace(client, claimant);
    if (ownerId !== claimant.installationId)
      throw new NamespaceTaken(takenMessage(options.namespace, ownerId));
  }

  async function disconnect(): Promise<void> {
    const running = workers;
    workers = temporal = null;
    await running?.stop();
  }

  async function connect(): Promise<TemporalWorkers> {
    const started = await startTemporalWorkers(options, activities, async (client) => {
      await claim(client);
      await replaceOldRuns(db, client);
    });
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

  async function check(): Promise<void> {
    if (ended) await disconnect();
    // Temporal may have lost its data, and the claim with it.
    if (workers) await claim(workers.client);
    workers ??= await connect();
    temporal = {
      client: workers.client,
      taskQueue: options.taskQueue,
      searchable: await makeSearchable(workers),
    };
    await setUp(temporal);
    if (mayShowTaken) await forgetBeat(db, NAMESPACE_TAKEN);
    mayShowTaken = false;
  }

  async function keepOut(error: unknown): Promise<void> {
    if (!(error instanceof NamespaceTaken)) throw error;
    log.error({ cause: error.message, fix: NAMESPACE_FIX }, 'not polling Temporal');
    mayShowTaken = true;
    await Promise.all([disconnect(), beat(db, NAMESPACE_TAKEN)]);
  }

  const loop = startLoop('temporal', CHECK_EVERY_MS, log, () => check().catch(keepOut));

  return {
    current: () => temporal,
    check: loop.wake,
    async stop() {
      await loop.stop();
      await workers?.stop();
    },
  };
}
