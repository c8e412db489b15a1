/** Finds, stops and restarts workflow runs, for when Temporal and Postgres no longer agree. */
import { WorkflowNotFoundError, type Client, type WorkflowExecutionInfo } from '@temporalio/client';
import { reviewWorkflowId } from '../contracts/temporal-names.js';
import type { Database } from '../store/db/database.js';
import { makeCasesDue, makeDue } from '../store/orders/due.js';

export function listRuns(client: Client, query: string, timeoutMs: number): Promise<WorkflowExecutionInfo[]> {
  return client.withDeadline(Date.now() + timeoutMs, async () => {
    const runs: WorkflowExecutionInfo[] = [];
    for await (const run of client.workflow.list({ query })) runs.push(run);
    return runs;
  });
}

const CALL_TIMEOUT_MS = 10_000;

/** Makes a call about one run. Gives null if the run does not exist, or has closed and the call needs it open. */
export async function askAboutRun<Result>(
  client: Client,
  call: () => Promise<Result>,
): Promise<Result | null> {
  try {
    return await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, call);
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return null;
    throw error;
  }
}

/** Makes the orders and cases of these workflows due, so that the dispatcher starts them. */
export async function restartRuns(db: Database, workflowIds: string[]): Promise<void> {
  if (workflowIds.length === 0) return;
  const named = (prefix: string): string[] =>
    workflowIds.flatMap((id) => (id.startsWith(prefix) ? id.slice(prefix.length) : []));
  const orders = await db.query<{ key: number }>(
    `select order_key as key from pakka.bookings where id = any($1) union select key from pakka.payment_orders where ref = any($1)`,
    [named('payment-')],
  );
  const keys = orders.map(({ key }) => key);
  await db.transaction((tx) => makeDue(tx, keys));
  await db.transaction((tx) => makeCasesDue(tx, named(reviewWorkflowId(''))));
}
