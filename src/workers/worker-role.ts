/** The `worker` role: the processor's loops, the outbox and the Temporal workers. */
import type { Registry } from 'prom-client';
import { callActivities } from '../activities/calls.js';
import { jobActivities } from '../activities/jobs.js';
import { leaveToOtherWorkers } from '../activities/missing-url.js';
import { notificationActivities } from '../activities/notifications.js';
import { orderActivities } from '../activities/orders.js';
import { reviewActivities } from '../activities/reviews.js';
import { storyLineActivities } from '../activities/story-lines.js';
import type { Policy } from '../domain/rule-context.js';
import { createApp, type AppOptions } from '../merchant/app.js';
import { answerMetrics } from '../monitoring/answer-metrics.js';
import { MERGE_EVERY_MS, mergeTotals } from '../monitoring/totals.js';
import type { Providers } from '../providers/provider.js';
import type { Database } from '../store/db/database.js';
import { listen } from '../store/db/wake.js';
import { startLoop } from './loop.js';
import { emptyOutbox } from './outbox.js';
import { createProcessing, processOnce } from './processor/processing.js';
import { linkTemporal, type TemporalLink } from './temporal/link.js';
import type { Claimant } from './temporal/namespace-claim.js';
import { installRuntime } from './temporal/runtime.js';
import { ensureSchedules } from './temporal/schedules.js';
import type { Temporal } from './temporal/starter.js';
import { watchStoppedRuns } from './temporal/stopped-runs.js';
import type { TemporalOptions } from './temporal/workers.js';

export interface WorkerRoleOptions {
  db: Database;
  databaseUrl: string;
  providers: Providers;
  policy: Policy;
  temporal: TemporalOptions;
  claimant: Claimant;
  app: AppOptions;
  recoverBudget: number;
  registry: Registry;
}

/** News wakes the loops at once. These intervals serve deadlines, and a pooler that passes on no notifications. */
const POLL_MS = { applyEvents: 500, catchUp: 250, dispatch: 250, deliver: 1000, stoppedRuns: 2000 };

export function startWorkerRole(options: WorkerRoleOptions): { stop: () => Promise<void> } {
  const { db, providers, policy } = options;
  const { log } = db;
  const app = createApp(options.app);
  const { confirmUrl, notifyUrl } = options.app;
  const processing = createProcessing(db, policy);
  const { askApp, ...bank } = callActivities(db, providers, app, answerMetrics(options.registry));
  const stopping = new AbortController();
  const { recoverPayments, ...jobs } = jobActivities({
    ...{ db, providers, recoverBudget: options.recoverBudget },
    processOnce: () => processOnce(processing, connected()),
    temporalClient: () => connected().client,
    stopping: stopping.signal,
  });
  const activities = {
    main: { ...orderActivities(db), ...storyLineActivities, ...reviewActivities(db), ...jobs },
    bank: { ...bank, recoverPayments },
    app: {
      askApp: confirmUrl ? askApp : () => leaveToOtherWorkers(log, 'CONFIRM_URL'),
      ...notificationActivities(db, notifyUrl ? app : null),
    },
  };

  installRuntime(log, options.registry);
  const link: TemporalLink = linkTemporal(options.temporal, options.claimant, activities, db, (temporal) => {
    loops.dispatch.wake();
    return ensureSchedules(db, temporal);
  });

  function connected(): Temporal {
    const temporal = link.current();
    if (!temporal) throw new Error('This worker has not finished connecting to Temporal.');
    return temporal;
  }

  async function dispatch(): Promise<boolean> {
    const temporal = link.current();
    if (!temporal) return false;
    return processing.dispatch(temporal).catch((error: unknown) => {
      link.check();
      throw error;
    });
  }

  const restartStopped = watchStoppedRuns(db);
  const loops = {
    applyEvents: startLoop('applyEvents', POLL_MS.applyEvents, log, processing.applyEvents),
    catchUp: startLoop('catch-up', POLL_MS.catchUp, log, processing.catchUp),
    totals: startLoop('totals', MERGE_EVERY_MS, log, () => mergeTotals(db)),
    stoppedRuns: startLoop('stopped-runs', POLL_MS.stoppedRuns, log, () => restartStopped(link.current())),
    dispatch: startLoop('dispatch', POLL_MS.dispatch, log, dispatch),
    deliver: startLoop(
      'outbox',
      POLL_MS.deliver,
      log,
      async () => notifyUrl && emptyOutbox(db, app, link.current()),
    ),
  };
  const listening = listen(options.databaseUrl, log, stopping.signal, (work) => {
    if (Object.hasOwn(loops, work)) loops[work].wake();
  });

  return {
    async stop() {
      stopping.abort();
      await Promise.all([listening, ...Object.values(loops).map((loop) => loop.stop())]);
      await link.stop();
    },
  };
}
