/**
 * Replaces the payment and review runs that version 0.1.0 left open, whose histories today's workflows cannot replay.
 * Postgres has all that they knew, except a `decide` signal that no worker had processed. Every step can be repeated.
 */
import { defaultPayloadConverter, type Client, type Payload } from '@temporalio/client';
import pLimit from 'p-limit';
import { DECIDE, PAYMENTS_AND_REVIEWS, reviewWorkflowId, RUN_FORMAT } from '../contracts/temporal-names.js';
import { workflowIdOf } from '../domain/orders/order.js';
import { readCursor } from '../store/db/cursors.js';
import type { Database, Sql } from '../store/db/database.js';
import { decideThroughTemporal } from '../store/reviews/decide-through-temporal.js';
import { askAboutRun, listRuns, restartRuns } from './runs.js';

const TO_DO = 'replace-old-runs';
const AT_ONCE = 16;
const LIST_TIMEOUT_MS = 120_000;

/** By Postgres, since Temporal's list may lag, and lacks a run that an interrupted try has terminated. */
async function openWorkflowIds(sql: Sql): Promise<string[]> {
  const cases = await sql.query<{ id: string }>('select id from pakka.cases where closed_at is null');
  const orders = await sql.query<Parameters<typeof workflowIdOf>[0]>(
    `select key, ref, (select json_build_object('id', id) from pakka.bookings where order_key = key) as booking
     from pakka.payment_orders
     where key in (select order_key from pakka.operations where state = 'open'
                   union select order_key from pakka.cases where closed_at is null)`,
  );
  return [...cases.map(({ id }) => reviewWorkflowId(id)), ...orders.map(workflowIdOf)];
}

/** A signal may be in an encoding that Pakka does not know. It is then refused, as any other that is no decision. */
function valueOf(payload: Payload): unknown {
  try {
    return defaultPayloadConverter.fromPayload(payload);
  } catch {
    return undefined;
  }
}

/** The old workflow took its signals in order, and left one marker for each. */
async function carryOutDecisions(
  db: Database,
  client: Client,
  workflowId: string,
  runId: string,
): Promise<void> {
  const history = await askAboutRun(client, () =>
    client.workflow.getHandle(workflowId, runId).fetchHistory(),
  );
  const events = history?.events ?? [];
  const signals = events.flatMap(({ workflowExecutionSignaledEventAttributes: signal }) =>
    signal?.signalName === DECIDE ? [signal.input?.payloads?.[0]] : [],
  );
  const processed = events.filter(({ markerRecordedEventAttributes: marker }) => {
    const data = marker?.details?.data?.payloads?.[0];
    return (
      data && defaultPayloadConverter.fromPayload<{ activity_type?: string }>(data).activity_type === 'decide'
    );
  });
  const caseId = workflowId.slice(reviewWorkflowId('').length);
  for (const payload of signals.slice(processed.length))
    await decideThroughTemporal(db, caseId, payload && valueOf(payload));
}

/** Returns whether there was an old run. */
async function replace(db: Database, client: Client, workflowId: string): Promise<boolean> {
  const run = await askAboutRun(client, () => client.workflow.getHandle(workflowId).describe());
  if (run?.memo?.format === RUN_FORMAT.format) return false;
  // First, so that an interruption leaves no stopped run whose order is not due.
  await restartRuns(db, [workflowId]);
  if (!run) return false;
  if (run.status.name === 'RUNNING') {
    const reason = 'Replaced by a new run under the same id, for an upgrade of Pakka.';
    await askAboutRun(client, () => client.workflow.getHandle(workflowId, run.runId).terminate(reason));
  }
  if (run.type === 'PaymentReview') await carryOutDecisions(db, client, workflowId, run.runId);
  return run.status.name === 'RUNNING';
}

/** A worker calls this before it polls, so that no old run reaches today's code. */
export async function replaceOldRuns(db: Database, client: Client): Promise<void> {
  if (!(await readCursor(db, TO_DO))) return;
  const running = await listRuns(
    client,
    `${PAYMENTS_AND_REVIEWS} AND ExecutionStatus = "Running"`,
    LIST_TIMEOUT_MS,
  );
  const workflowIds = new Set([
    ...running.map(({ workflowId }) => workflowId),
    ...(await openWorkflowIds(db)),
  ]);
  const replaced = await pLimit(AT_ONCE).map(workflowIds, (workflowId) => replace(db, client, workflowId));
  await db.query('delete from pakka.cursors where name = $1', [TO_DO]);
  db.log.info({ runs: replaced.filter(Boolean).length }, 'replaced the runs of the earlier version');
}
