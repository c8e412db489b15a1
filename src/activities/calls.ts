/** The activities that call the bank or the app. Each makes one attempt, and tells Temporal's retry policy what comes next. */
import { activityInfo, ApplicationFailure, Context } from '@temporalio/activity';
import pRetry from 'p-retry';
import type { AnswerKind } from '../contracts/states.js';
import { ATTEMPTED_SIGNAL, UNPROCESSABLE } from '../contracts/temporal-names.js';
import { messageOf } from '../contracts/text.js';
import type { Call, OrderStatus, Progress } from '../contracts/workflows.js';
import { confirmRequest } from '../domain/bookings/confirm-request.js';
import { NOT_SENT, type Outcome } from '../domain/operations/outcome.js';
import type { App } from '../merchant/app.js';
import type { CountAnswer } from '../monitoring/answer-metrics.js';
import type { Providers } from '../providers/provider.js';
import { Unavailable, type Database } from '../store/db/database.js';
import { answer, begin, type Answered, type Begun } from '../store/orders/attempts.js';
import { quarantine } from '../store/orders/quarantine.js';
import { callBank } from './bank.js';
import { callingWorkflow, progressOf } from './progress.js';

/** Gives null if the order no longer needed this call. */
type CallActivity = (input: { orderKey: number; operationId: string }) => Promise<Progress | null>;
export type CallActivities = Record<'charge' | 'capture' | 'refund' | 'lookUp' | 'askApp', CallActivity>;

const COMPLETING: readonly AnswerKind[] = ['charged', 'accepted', 'confirmed', 'refused', 'not_mine'];
const SIGNAL_TIMEOUT_MS = 3000;
const POSTGRES_RETRY_MS = 2000;

/** Temporal tells a workflow nothing of an attempt that it retries, so this does. The ledger has it either way. */
async function tellWorkflow(db: Database, { workflowId }: Begun, status: OrderStatus | null): Promise<void> {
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

/** Tries again to store the answer while Postgres is down, since without it the outcome is unknown. */
function record(db: Database, begun: Begun, outcome: Outcome): Promise<Answered> {
  return pRetry(() => answer(db, begun, outcome), {
    minTimeout: 100,
    maxRetryTime: begun.policy.bankTimeoutMs,
    shouldRetry: ({ error }) => error instanceof Unavailable,
  });
}

/** An attempt that Pakka could not carry through, or whose answer it could not store, counts as one with no answer. */
function unusable(db: Database, { workflowId, operation }: Begun, error: unknown): Outcome {
  if (error instanceof Unavailable) throw error;
  db.log.error({ workflowId, step: operation.kind, cause: messageOf(error) }, 'an attempt could not be used');
  const code = 'unusable_reply';
  return operation.kind === 'ask_app'
    ? { kind: 'app_answered', answer: 'later', code }
    : { kind: 'failed', answer: 'unknown', code };
}

/** The rules themselves fail on this order. It goes to a person, and the activity is not retried. */
async function putAside(db: Database, orderKey: number, error: unknown): Promise<never> {
  if (error instanceof Unavailable) throw error;
  await quarantine(db, orderKey, messageOf(error));
  throw ApplicationFailure.nonRetryable('The order cannot be processed, and is now a case.', UNPROCESSABLE);
}

export function callActivities(
  db: Database,
  providers: Providers,
  app: App,
  count: CountAnswer,
): CallActivities {
  const attemptOnce =
    (call: (begun: Begun) => Promise<Outcome | null>): CallActivity =>
    async ({ orderKey, operationId }) => {
      const begun = await begin(db, { orderKey, workflowId: callingWorkflow() }, operationId).catch(
        (error: unknown) => putAside(db, orderKey, error),
      );
      const askedAt = performance.now();
      const given = begun && (await call(begun).catch((error: unknown) => unusable(db, begun, error)));
      if (!begun || !given) return null;
      const seconds = (performance.now() - askedAt) / 1000;

      const answered = await record(db, begun, given)
        .catch((error: unknown) => record(db, begun, unusable(db, begun, error)))
        .catch((error: unknown) => putAside(db, orderKey, error));
      const progress = await progressOf(db, orderKey, answered.advanced);
      const { next, status } = progress;
      const again = 'operationId' in next && next.operationId === operationId ? next : null;
      const { workflowId, number, operation } = begun;
      const nextAttemptAt = again ? status?.nextAttemptAt : null;
      const about = {
        workflowId,
        step: operation.kind,
        attempt: number,
        answer: answered.answer,
        code: answered.code,
      };
      // The provider was not asked, so this says nothing of its health.
      if (answered.code !== NOT_SENT)
        count({ provider: begun.order.provider, step: operation.kind, answer: answered.answer }, seconds);
      db.log.info({ ...about, nextAttemptAt }, 'attempt answered');

      if (!again && COMPLETING.includes(answered.answer)) return progress;
      if (again && answered.code !== NOT_SENT) await tellWorkflow(db, begun, status);
      throw failure(answered, again);
    };
  const attempt =
    (call: Parameters<typeof attemptOnce>[0]): CallActivity =>
    (input) =>
      attemptOnce(call)(input).catch(retrySoon);

  // The stored operation says which call to make. The activities' names are for Temporal's history.
  const step = attempt(async (begun) => {
    const { order, operation, request, policy } = begun;
    if (operation.kind === 'ask_app')
      return app.confirm(
        operation.id,
        confirmRequest(order, operation.paymentId, request),
        policy.appTimeoutMs,
      );
    const provider = providers.get(order.provider);
    if (!provider) return { kind: 'failed', answer: 'unreachable', code: 'provider_not_configured' };
    return callBank(db, provider, { ...begun, operation });
  });
  return { charge: step, capture: step, refund: step, lookUp: step, askApp: step };
}
