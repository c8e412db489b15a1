/** Takes an attempt that has begun through its call, to an answer that is stored, counted and logged. */
import { ApplicationFailure } from '@temporalio/activity';
import pRetry from 'p-retry';
import { UNPROCESSABLE } from '../contracts/temporal-names.js';
import { messageOf } from '../contracts/text.js';
import { confirmRequest } from '../domain/bookings/confirm-request.js';
import { NOT_SENT, type Outcome } from '../domain/operations/outcome.js';
import { workflowIdOf } from '../domain/orders/order.js';
import { iso } from '../domain/orders/views.js';
import type { ConfirmUrl } from '../merchant/app.js';
import type { CountAnswer } from '../monitoring/answer-metrics.js';
import { only, Unavailable, type Database } from '../store/db/database.js';
import { isolating, shareCalls } from '../store/db/shared-calls.js';
import { answerAll, type Answered, type Begun, type Reply } from '../store/orders/attempts.js';
import { quarantine } from '../store/orders/quarantine.js';

export interface TimedReply extends Reply {
  seconds: number;
}

export interface Answers {
  /** Gives null if `call` does, for an attempt that was withdrawn. */
  call: (begun: Begun, call: () => Promise<Outcome | null>) => Promise<TimedReply | null>;
  store: (reply: TimedReply) => Promise<Answered>;
}

export function askApp(
  { confirm }: ConfirmUrl,
  { order, operation, request, policy }: Begun,
): Promise<Outcome> {
  const offeredId = operation.kind === 'ask_app' ? operation.paymentId : null;
  return confirm(operation.id, confirmRequest(order, offeredId, request), policy.appTimeoutMs);
}

/** The rules themselves fail on this order. It goes to a person, and an activity that throws this is not retried. */
export async function putAside(db: Database, orderKey: number, error: unknown): Promise<never> {
  if (error instanceof Unavailable) throw error;
  await quarantine(db, orderKey, messageOf(error));
  throw ApplicationFailure.nonRetryable('The order cannot be processed, and is now a case.', UNPROCESSABLE);
}

/** An attempt that Pakka could not carry through, or whose answer it could not store, counts as one with no answer. */
function unusable(db: Database, { order, operation }: Begun, error: unknown): Outcome {
  if (error instanceof Unavailable) throw error;
  const about = { workflowId: workflowIdOf(order), step: operation.kind, cause: messageOf(error) };
  db.log.error(about, 'an attempt could not be used');
  const code = 'unusable_reply';
  return operation.kind === 'ask_app'
    ? { kind: 'app_answered', answer: 'later', code }
    : { kind: 'failed', answer: 'unknown', code };
}

export function createAnswers(db: Database, count: CountAnswer): Answers {
  /** Tries again while Postgres is down, since without the answer the outcome is unknown. */
  const storeAll = (replies: Reply[]): Promise<Answered[]> =>
    pRetry(() => answerAll(db, replies), {
      minTimeout: 100,
      maxRetryTime: replies[0]?.begun.policy.bankTimeoutMs,
      shouldRetry: ({ error }) => error instanceof Unavailable,
    });
  const storeShared = shareCalls<Reply, Answered>(
    (replies) => isolating<Reply, Answered | Error>(replies, storeAll, (_reply, error) => error),
    { batchWeight: 500, running: 1, waiting: 100, deadlineMs: 60_000 },
  );
  /** The processor's answers share transactions. A workflow's has its own, so that it waits for no other order's lock. */
  const store = (reply: Reply): Promise<Answered> =>
    reply.begun.workflowId === null ? storeShared(reply) : storeAll([reply]).then(only);

  function report({ begun, seconds }: TimedReply, { answer, code, advanced }: Answered): void {
    const { order, operation, number } = begun;
    // The provider was not asked, so this says nothing of its health.
    if (code !== NOT_SENT) count({ provider: order.provider, step: operation.kind, answer }, seconds);
    const step = advanced?.plan.step;
    const nextAttemptAt = step?.id === operation.id ? iso(step.nextAttemptAt) : null;
    const workflowId = workflowIdOf(advanced?.order ?? order);
    // Every ordinary payment has this answer.
    db.log[answer === 'confirmed' && number === 1 ? 'debug' : 'info'](
      { workflowId, step: operation.kind, attempt: number, answer, code, nextAttemptAt },
      'attempt answered',
    );
  }

  return {
    async call(begun, call) {
      const askedAt = performance.now();
      let outcome: Outcome | null;
      try {
        outcome = await call();
      } catch (error) {
        outcome = unusable(db, begun, error);
      }
      return outcome && { begun, outcome, seconds: (performance.now() - askedAt) / 1000 };
    },
    async store(reply) {
      const { begun } = reply;
      const answered = await store(reply)
        .catch((error: unknown) => store({ begun, outcome: unusable(db, begun, error) }))
        .catch((error: unknown) => putAside(db, begun.orderKey, error));
      report(reply, answered);
      return answered;
    },
  };
}
