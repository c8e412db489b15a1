import { type Client } from '@temporalio/client';
import pLimit from 'p-limit';
import { PAYMENTS_AND_REVIEWS } from '../../contracts/temporal-names.js';
import type { Sql } from '../../store/db/database.js';
import { askAboutRun, listRuns } from '../runs.js';
import { expectedWorkflows } from './checks.js';
import type { Finding } from './findings.js';

const RUNNING = `${PAYMENTS_AND_REVIEWS} AND ExecutionStatus = 'Running'`;
const DESCRIBES_AT_ONCE = 8;
const LIST_TIMEOUT_MS = 30_000;
/** More than this are left to the next audit. */
const MOST_DESCRIBED = 10_000;

async function isRunning(client: Client, workflowId: string): Promise<boolean> {
  const run = await askAboutRun(client, () => client.workflow.getHandle(workflowId).describe());
  return run?.status.name === 'RUNNING';
}

/** The orders and cases whose workflow should be running and is not. */
export async function missingWorkflows(sql: Sql, client: Client): Promise<Finding[]> {
  const unseen = new Map((await expectedWorkflows(sql)).map((expected) => [expected.workflowId, expected]));
  if (unseen.size === 0) return [];
  // The list is cheap but lags, so it only says whom there is no need to ask about.
  for (const { workflowId } of await listRuns(client, RUNNING, LIST_TIMEOUT_MS)) unseen.delete(workflowId);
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
