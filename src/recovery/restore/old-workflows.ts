import { WorkflowNotFoundError, type Client } from '@temporalio/client';
import pLimit from 'p-limit';

const AT_ONCE = 16;
const CALL_TIMEOUT_MS = 10_000;
const LIST_TIMEOUT_MS = 60_000;

/**
 * Ends the workflows that were running before a restore, and returns how many. One that is missed does no harm, since
 * it can only ask the ledger what to do. But it may sleep through work that the restored ledger has due.
 */
export async function endOldWorkflows(client: Client, taskQueue: string): Promise<number> {
  const query = `ExecutionStatus = 'Running' AND TaskQueue = ${JSON.stringify(taskQueue)}
    AND WorkflowType IN ('PaymentToBooking', 'PaymentReview', 'DeliverNotification')`;
  const running: { workflowId: string; runId: string }[] = [];
  await client.withDeadline(Date.now() + LIST_TIMEOUT_MS, async () => {
    for await (const { workflowId, runId } of client.workflow.list({ query }))
      running.push({ workflowId, runId });
  });
  await pLimit(AT_ONCE).map(running, async ({ workflowId, runId }) => {
    try {
      await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
        client.workflow.getHandle(workflowId, runId).terminate('The ledger was restored.'),
      );
    } catch (error) {
      if (!(error instanceof WorkflowNotFoundError)) throw error;
    }
  });
  return running.length;
}
