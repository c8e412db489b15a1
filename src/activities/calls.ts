/** The activities that call the bank or the app. Each makes one attempt, and tells Temporal's retry policy what comes next. */
import { activityInfo, ApplicationFailure, Context } from '@temporalio/activity';
import type { AnswerKind } from '../contracts/states.js';
import { ATTEMPTED_SIGNAL } from '../contracts/temporal-names.js';
import { messageOf } from '../contracts/text.js';
import type { Call, CallInput, OrderStatus, Progress } from '../contracts/workflows.js';
import { NOT_SENT, type Outcome } from '../domain/operations/outcome.js';
import type { ConfirmUrl } from '../merchant/app.js';
import type { Providers } from '../providers/provider.js';
import { Unavailable, type Database } from '../store/db/database.js';
import { begin, type Answered, type Begun } from '../store/orders/attempts.js';
import { askApp, putAside, type Answers } from './answers.js';
import { callBank } from './bank.js';
import { leaveToOtherWorkers } from './missing-url.js';
import { callingWorkflow, progressOf } from './progress.js';

/** Gives null if the order no longer needed this call. */
type CallActivity = (input: CallInput) => Promise<Progress | null>;
export type CallActivities = Record<'charge' | 'capture' | 'refund' | 'lookUp' | 'askApp', CallActivity>;

const COMPLETING: readonly AnswerKind[] = ['charged', 'accepted', 'confirmed', 'refused', 'not_mine'];
const SIGNAL_TIMEOUT_MS = 3000;
const POSTGRES_RETRY_MS = 2000;

/** Temporal tells a workflow nothing of an attempt that it retries, so this does. The ledger has it either way. */
async function tellWorkflow(db: Database, status: OrderStatus | null): Promise<void> {
  const workflowId = callingWorkflow();
  const { client } = Context.current();
  await client
    .withDeadline(Date.now() + SIGNAL_TIMEOUT_MS, () =>
      client.workflow.getHandle(workflowId).signal(ATTEMPTED_SIGNAL, status),
    )
    .catch((error: unknown) =>
      db.log.debug({ workflowId, cause: messageOf(error) }, 'attempt not signalled'),
    );
}

/** @param again The same call, if the rules want another attempt at it. */
function failure({ answer: word, code }: Answered, again: Call | null): ApplicationFailure {
  const { attempt, retryPolicy } = activityInfo();
  const final = word === 'declined' || word === 'rejected';
  return ApplicationFailure.create({
    type: word,
    message: code ? `${word} (${code})` : word,
    // On its last attempt the policy itself ends the activity.
    nonRetryable: !again && (final || attempt !== retryPolicy?.maximumAttempts),
    nextRetryDelay: again ? Math.max(1, again.waitMs) : undefined,
    category: 'BENIGN',
  });
}

/** The backoff is for the bank and the app. However long Postgres was away, work goes on soon after it is back. */
function retrySoon(error: unknown): never {
  if (!(error instanceof Unavailable)) throw error;
  throw ApplicationFailure.create({
    type: error.name,
    message: error.message,
    nextRetryDelay: POSTGRES_RETRY_MS,
  });
}

/** Begins an attempt for the calling workflow. Null when the operation is not what the order needs now. */
export function beginOwn(db: Database, { orderKey, operationId }: CallInput): Promise<Begun | null> {
  return begin(db, { orderKey, workflowId: callingWorkflow() }, operationId).catch((error: unknown) =>
    putAside(db, orderKey, error),
  );
}

/** @param confirmUrl Null in a worker that has no CONFIRM_URL. */
export function callActivities(
  db: Database,
  providers: Providers,
  confirmUrl: ConfirmUrl | null,
  answers: Answers,
): CallActivities {
  /** The stored operation says which call to make. The activities' names are for Temporal's history. */
  async function call(begun: Begun): Promise<Outcome | null> {
    const { order, operation } = begun;
    if (operation.kind === 'ask_app') return confirmUrl && askApp(confirmUrl, begun);
    const provider = providers.get(order.provider);
    if (!provider) return { kind: 'failed', answer: 'unreachable', code: 'provider_not_configured' };
    return callBank(db, provider, { ...begun, operation });
  }

  async function attempt(input: CallInput): Promise<Progress | null> {
    const begun = await beginOwn(db, input);
    const reply = begun && (await answers.call(begun, () => call(begun)));
    if (!reply) return null;
    const answered = await answers.store(reply);
    const progress = await progressOf(db, input.orderKey, answered.advanced);
    const { next, status } = progress;
    const again = 'operationId' in next && next.operationId === input.operationId ? next : null;
    if (!again && COMPLETING.includes(answered.answer)) return progress;
    if (again && answered.code !== NOT_SENT) await tellWorkflow(db, status);
    throw failure(answered, again);
  }

  const step: CallActivity = (input) => attempt(input).catch(retrySoon);
  return {
    ...{ charge: step, capture: step, refund: step, lookUp: step },
    askApp: confirmUrl ? step : () => leaveToOtherWorkers(db.log, 'CONFIRM_URL'),
  };
}
