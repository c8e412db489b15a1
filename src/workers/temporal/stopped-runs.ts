/** Brings back a review, or a payment's run, that someone has terminated or cancelled while its case is open. */
import { PAYMENTS_AND_REVIEWS } from '../../contracts/temporal-names.js';
import { iso } from '../../domain/orders/views.js';
import { listRuns, restartRuns } from '../../recovery/runs.js';
import type { Database } from '../../store/db/database.js';
import { hasOpenCases } from '../../store/reviews/cases.js';
import type { Temporal } from './starter.js';

/** Temporal's list lags a little behind its runs, and its clock may differ from ours. */
const OVERLAP_MS = 60_000;
/** For the first look, which also covers a time when no worker ran. The audit finds any from before that. */
const FIRST_LOOK_BACK_MS = 3_600_000;
const LIST_TIMEOUT_MS = 10_000;

/** Gives a function that makes one check. While no case is open, it does not ask Temporal. */
export function watchStoppedRuns(db: Database): (temporal: Temporal | null) => Promise<void> {
  let since = Date.now() - FIRST_LOOK_BACK_MS;
  let handled = new Set<string>();

  return async (temporal) => {
    if (!temporal || !(await hasOpenCases(db))) return;
    const { client } = temporal;
    const now = Date.now();
    const query = `${PAYMENTS_AND_REVIEWS} AND CloseTime > "${iso(Math.max(since, now - FIRST_LOOK_BACK_MS))}"
      AND ExecutionStatus IN ("Terminated", "Canceled", "Failed", "TimedOut")`;
    const stopped = await listRuns(client, query, LIST_TIMEOUT_MS);
    await restartRuns(
      db,
      stopped.filter(({ runId }) => !handled.has(runId)).map(({ workflowId }) => workflowId),
    );
    handled = new Set(stopped.map(({ runId }) => runId));
    since = now - OVERLAP_MS;
  };
}
