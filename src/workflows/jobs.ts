/** The scheduled jobs. Each is one bounded activity that keeps its place in Postgres, so any run can be lost. */
import { proxyActivities, workflowInfo } from '@temporalio/workflow';
import type { JobActivities } from '../activities/jobs.js';
import { bankQueue } from '../contracts/temporal-names.js';

function jobs(summary: string, taskQueue?: string): JobActivities {
  return proxyActivities<JobActivities>({
    summary,
    taskQueue,
    startToCloseTimeout: '2m',
    // How long a worker that died in mid-run holds the job up.
    heartbeatTimeout: '10s',
    retry: { initialInterval: '1s', maximumAttempts: 3 },
  });
}

export const ProcessEvents: JobActivities['processEvents'] = () =>
  jobs('Apply waiting events, and start workflows that are due').processEvents();

/** On the bank's queue, so that it succeeds only while bank calls can be made. */
export const RecoverPayments: JobActivities['recoverPayments'] = () =>
  jobs(
    'List what the providers have, and record what no webhook told',
    bankQueue(workflowInfo().taskQueue),
  ).recoverPayments();

export const AuditConsistency: JobActivities['auditConsistency'] = () =>
  jobs('Check the books, and mend what is safe to mend').auditConsistency();
