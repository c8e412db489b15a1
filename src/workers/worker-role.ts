/** The `worker` role: the processor's loops, the outbox and the Temporal workers. */
import type { Registry } from 'prom-client';
import { createAnswers } from '../activities/answers.js';
import { callActivities } from '../activities/calls.js';
import { firstAskActivities } from '../activities/first-ask.js';
import { jobActivities } from '../activities/jobs.js';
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
import { createBackground } from './background.js';
import { startLaneLoop } from './lane-loop.js';
import { startLoop } from './loop.js';
import { createOutbox } from './outbox.js';
import { createAsking } from './processor/asking.js';
import { watchBacklog } from './processor/backlog.js';
import { createLookingUp } from './processor/looking-up.js';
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
const POLL_MS = { applyEvents: 500, catchUp: 250, lookUp: 250, dispatch: 250, stoppedRuns: 2000 };

export function startWorkerRole(options: WorkerRoleOptions): { stop: () => Promise<void> } {
  const { db, providers, policy } = options;
  const { log } = db;
  const { confirmUrl, notifyUrl } = createApp(options.app);
  const backlog = watchBacklog(db);
  const answers = createAnswers(db, answerMetrics(options.registry));
  const background = createBackground(log);
  const asking = confirmUrl && createAsking(db, confirmUrl, answers, background);
  const processing = createProcessing(db, policy, backlog, asking);
  const { askApp, ...bank } = callActivities(db, providers, confirmUrl, answers);
  const stopping = new AbortController();
  const { recoverPayments, ...jobs } = jobActivities({
    ...{ db, providers, recoverBudget: options.recoverBudget },
    processOnce: () => processOnce(processing, connected()),
    temporalClient: () => connected().client,
    stopping: stopping.signal,
  });
  const activities = {
    main: {
      ...{ ...orderActivities(db), ...storyLineActivities, ...reviewActivities(db), ...jobs },
      ...firstAskActivities(db, confirmUrl, answers, background.add),
    },
    bank: { ...bank, recoverPayments },
    app: { askApp, ...notificationActivities(db, notifyUrl) },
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
  const { bankConcurrency, bankRate } = options.temporal;
  const lookUp = createLookingUp({
    db,
    providers,
    policy,
    answers,
    backlog,
    bankRate,
    stopping: stopping.signal,
  });
  const loops = {
    applyEvents: startLoop('applyEvents', POLL_MS.applyEvents, log, processing.applyEvents),
    catchUp: startLoop('catch-up', POLL_MS.catchUp, log, processing.catchUp),
    lookUp: confirmUrl && bankConcurrency > 0 ? startLoop('look-up', POLL_MS.lookUp, log, lookUp) : null,
    totals: startLoop('totals', MERGE_EVERY_MS, log, () => mergeTotals(db)),
    stoppedRuns: startLoop('stopped-runs', POLL_MS.stoppedRuns, log, () => restartStopped(link.current())),
    dispatch: startLoop('dispatch', POLL_MS.dispatch, log, dispatch),
    ask: asking && startLaneLoop('ask', confirmUrl, log, asking.askWaiting),
    deliver:
      notifyUrl &&
      startLaneLoop('outbox', notifyUrl, log, createOutbox(db, notifyUrl, link.current, background)),
  };
  const listening = listen(options.databaseUrl, log, stopping.signal, (work) => {
    if (Object.hasOwn(loops, work)) loops[work]?.wake();
  });

  return {
    async stop() {
      stopping.abort();
      await Promise.all([listening, ...Object.values(loops).map(async (loop) => loop?.stop())]);
      // First for the deliveries, which may need Temporal, and then for what its last activities have left running.
      await background.ended();
      await link.stop();
      await background.ended();
    },
  };
}
