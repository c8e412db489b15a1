import { WorkflowNotFoundError, type Client } from '@temporalio/client';
import pLimit from 'p-limit';
import type { Sql } from '../../store/db/database.js';
import { expectedWorkflows } from './checks.js';
import type { Finding } from './findings.js';

const RUNNING = `ExecutionStatus = 'Running' AND WorkflowType IN ('PaymentToBooking', 'PaymentReview')`;
const DESCRIBES_AT_ONCE = 8;
const CALL_TIMEOUT_MS = 10_000;
const LIST_TIMEOUT_MS = 30_000;
/** More than this are left to the next audit. */
const MOST_DESCRIBED = 10_000;

async function isRunning(client: Client, workflowId: string): Promise<boolean> {
  try {
    const { status } = await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
      client.workflow.getHandle(workflowId).describe(),
    );
    return status.name === 'RUNNING';
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return false;
    throw error;
  }
}

/** The orders and cases whose workflow should be running and is not. */
export async function missingWorkflows(sql: Sql, client: Client): Promise<Finding[]> {
  const unseen = new Map((await expectedWorkflows(sql)).map((expected) => [expected.workflowId, expected]));
  if (unseen.size === 0) return [];
  // The list is cheap but lags, so it only says whom there is no need to ask about.
  await client.withDeadline(Date.now() + LIST_TIMEOUT_MS, async () => {
    for await (const { workflowId } of client.workflow.list({ query: RUNNING })) unseen.delete(workflowId);
  });
  const stopped = new Map<string, string>();
  await pLimit(DESCRIBES_AT_ONCE).map(
    [...unseen.values()].slice(0, MOST_DESCRIBED),
    async ({ workflowId, version }) => {
      if (!(await isRunning(client, workflowId))) stopped.set(workflowId, version);
    },
  );
  if (stopped.size === 0) return [];
  // One that has finished its work in the meantime has told the ledger so.
  return (await expectedWorkflows(sql)).flatMap(({ workflowId, version, ...finding }) =>
    stopped.get(workflowId) === version ? [finding] : [],
  );
}
