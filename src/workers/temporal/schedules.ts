/** Keeps the three Temporal Schedules as the stored settings say they should be. */
import {
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  type ScheduleDescription,
  type ScheduleOptions,
} from '@temporalio/client';
import { readControls } from '../../store/db/controls.js';
import type { Database } from '../../store/db/database.js';
import { JOBS, type JobName } from '../../store/db/heartbeats.js';
import type { Temporal } from './starter.js';

const WORKFLOWS: Record<JobName, { workflowType: string; staticSummary: string }> = {
  'process-events': { workflowType: 'ProcessEvents', staticSummary: 'Process whatever waits' },
  'recover-payments': {
    workflowType: 'RecoverPayments',
    staticSummary: 'Ask the providers for what no webhook told us',
  },
  'audit-consistency': {
    workflowType: 'AuditConsistency',
    staticSummary: 'Check the ledger, and mend what is safe to mend',
  },
};

/** A schedule skips its turn while its last run goes on, so no run may go on for longer than this. */
const RUN_TIMEOUT_MS = 3 * 60_000;
const CALL_TIMEOUT_MS = 10_000;
/** One run does the work of all that were missed. */
const POLICIES = { overlap: 'SKIP', catchupWindow: 60_000, pauseOnFailure: false } as const;

function essence({ spec, action, policies }: ScheduleDescription | ScheduleOptions): string {
  return JSON.stringify([
    spec.intervals?.map(({ every }) => every),
    [action.workflowType, action.taskQueue, action.workflowExecutionTimeout],
    [policies?.overlap, policies?.catchupWindow, policies?.pauseOnFailure],
  ]);
}

async function ensure(db: Database, { client }: Temporal, wanted: ScheduleOptions): Promise<void> {
  const { scheduleId } = wanted;
  const handle = client.schedule.getHandle(scheduleId);
  try {
    if (essence(await handle.describe()) === essence(wanted)) return;
    // The state holds an operator's pause and its note.
    await handle.update(({ state }) => ({ ...wanted, state }));
    db.log.info({ scheduleId }, 'updated a schedule');
  } catch (error) {
    if (!(error instanceof ScheduleNotFoundError)) throw error;
    await client.schedule.create({ ...wanted, state: { triggerImmediately: true } }).then(
      () => db.log.info({ scheduleId }, 'created a schedule'),
      (refusal: unknown) => {
        if (!(refusal instanceof ScheduleAlreadyRunning)) throw refusal;
      },
    );
  }
}

/** It goes by the stored settings, so that two workers whose own settings differ do not undo each other's updates. */
export async function ensureSchedules(db: Database, temporal: Temporal): Promise<void> {
  const { policy } = await readControls(db);
  const { client, taskQueue } = temporal;
  await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
    Promise.all(
      JOBS.map(({ name, every }) =>
        ensure(db, temporal, {
          scheduleId: name,
          spec: { intervals: [{ every: policy[every] }] },
          action: {
            ...WORKFLOWS[name],
            type: 'startWorkflow',
            workflowId: name,
            taskQueue,
            workflowExecutionTimeout: RUN_TIMEOUT_MS,
          },
          policies: POLICIES,
        }),
      ),
    ),
  );
}
