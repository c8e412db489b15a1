/** The activities behind the three schedules. Each leaves a heartbeat in Postgres when, and only when, it succeeds. */
import { ApplicationFailure, Context } from '@temporalio/activity';
import type { Client } from '@temporalio/client';
import { messageOf } from '../contracts/text.js';
import type { Providers } from '../providers/provider.js';
import { audit } from '../recovery/audit/audit.js';
import { missingWorkflows } from '../recovery/audit/workflows.js';
import { recoverProvider, type RecoveryRun } from '../recovery/run.js';
import type { Database } from '../store/db/database.js';
import { beat, type JobName } from '../store/db/heartbeats.js';

export interface JobActivities {
  processEvents: () => Promise<{ passes: number; behind: boolean }>;
  recoverPayments: () => Promise<Record<string, RecoveryRun>>;
  auditConsistency: () => Promise<{ findings: number; repaired: number }>;
}

export interface JobOptions {
  db: Database;
  providers: Providers;
  /** Makes one pass of each of the processor's loops, and says whether more may be waiting. */
  processOnce: () => Promise<boolean>;
  temporalClient: () => Client;
  /** The most requests to each provider in one recovery run. */
  recoverBudget: number;
  /** Ends a run early, so that a process that is stopping does not wait for it. */
  stopping: AbortSignal;
}

/** After this a run starts nothing new, and leaves the rest to the next. */
const RUN_MS = { process: 20_000, recover: 40_000 };
const ALIVE_EVERY_MS = 3000;

export function jobActivities(options: JobOptions): JobActivities {
  const { db, providers } = options;

  function job<Result extends object>(
    name: JobName,
    run: (signal: AbortSignal) => Promise<Result>,
  ): () => Promise<Result> {
    return async () => {
      const context = Context.current();
      const alive = setInterval(() => context.heartbeat(), ALIVE_EVERY_MS);
      try {
        const signal = AbortSignal.any([context.cancellationSignal, options.stopping]);
        const result = await run(signal);
        if (signal.aborted) throw ApplicationFailure.create({ message: 'cut short', category: 'BENIGN' });
        await beat(db, name, result);
        return result;
      } finally {
        clearInterval(alive);
      }
    };
  }

  return {
    processEvents: job('process-events', async (signal) => {
      const until = performance.now() + RUN_MS.process;
      let [passes, behind] = [0, true];
      for (; behind && performance.now() < until && !signal.aborted; passes++)
        behind = await options.processOnce();
      return { passes, behind };
    }),

    recoverPayments: job('recover-payments', async (signal) => {
      const limits = { budget: options.recoverBudget, runMs: RUN_MS.recover, signal };
      const runs: Record<string, RecoveryRun> = {};
      const failures: string[] = [];
      await Promise.all(
        [...providers].map(async ([name, provider]) => {
          try {
            const run = (runs[name] = await recoverProvider(db, provider, limits));
            if (run.recorded > 0) db.log.info({ provider: name, ...run }, 'recovered what the ledger lacked');
            if (run.failure !== null) failures.push(`${name}: ${run.failure}`);
          } catch (error) {
            failures.push(`${name}: ${messageOf(error)}`);
          }
        }),
      );
      // Another attempt would have a budget of its own. The next run is soon enough.
      if (failures.length > 0) throw ApplicationFailure.nonRetryable(failures.join('; '), 'RecoveryFailed');
      return runs;
    }),

    auditConsistency: job('audit-consistency', async () => {
      const { findings, workflowsUnchecked } = await audit(db, {
        everything: false,
        repair: true,
        missingWorkflows: () => missingWorkflows(db, options.temporalClient()),
      });
      const repaired = findings.filter((finding) => finding.repaired);
      for (const { check, id } of repaired) db.log.warn({ check, id }, 'the audit made a repair');
      if (workflowsUnchecked !== null) throw new Error(`Workflows were not checked: ${workflowsUnchecked}`);
      return { findings: findings.length, repaired: repaired.length };
    }),
  };
}
