import { type Client } from '@temporalio/client';
import pLimit from 'p-limit';
import { askAboutRun, listRuns } from '../runs.js';

const AT_ONCE = 16;
const LIST_TIMEOUT_MS = 60_000;

/**
 * Ends the workflows that were running before a restore, and returns how many. One that is missed does no harm, since
 * it can only ask the ledger what to do. But it may sleep through work that the restored ledger has due.
 */
export async function endOldWorkflows(client: Client, taskQueue: string): Promise<number> {
  const query = `ExecutionStatus = 'Running' AND TaskQueue = ${JSON.stringify(taskQueue)}
    AND WorkflowType IN ('PaymentToBooking', 'PaymentReview', 'DeliverNotification')`;
  const running = await listRuns(client, query, LIST_TIMEOUT_MS);
  await pLimit(AT_ONCE).map(running, ({ workflowId, runId }) =>
    askAboutRun(client, () =>
      client.workflow.getHandle(workflowId, runId).terminate('The ledger was restored.'),
    ),
  );
  return running.length;
}
