/** The activities behind a workflow's steps. Each makes one attempt, and tells Temporal's retry policy what comes next. */
import { activityInfo, ApplicationFailure, Context } from '@temporalio/activity';
import pRetry from 'p-retry';
import type { AnswerKind } from '../contracts/states.js';
import { ATTEMPTED_SIGNAL } from '../contracts/temporal-names.js';
import { messageOf } from '../contracts/text.js';
import { confirmRequest } from '../domain/bookings/confirm-request.js';
import { NOT_SENT, type Outcome } from '../domain/operations/attempts.js';
import type { App } from '../merchant/app.js';
import type { CountAnswer } from '../monitoring/answer-metrics.js';
import type { Providers } from '../providers/provider.js';
import { Unavailable, type Database } from '../store/db/database.js';
import { answer, begin, type Answered, type Begun } from '../store/orders/attempts.js';
import { quarantine } from '../store/reviews/cases.js';
import * as bank from './bank.js';
import { callingWorkflow } from './store.js';

type StepActivity = (input: { orderKey: number; operationId: string }) => Promise<AnswerKind | 'superseded'>;
export type StepActivities = Record<'charge' | 'capture' | 'refund' | 'lookUp' | 'askApp', StepActivity>;

const COMPLETING: readonly AnswerKind[] = ['charged', 'accepted', 'confirmed', 'refused', 'not_mine'];
const SIGNAL_TIMEOUT_MS = 3000;

/** Lets the `status` query show an attempt that is about to be retried. The ledger has it either way. */
async function tellWorkflow(db: Database, { workflowId }: Begun, { status }: Answered): Promise<void> {
  const { client } = Context.current();
  await client
    .withDeadline(Date.now() + SIGNAL_TIMEOUT_MS, () =>
      client.workflow.getHandle(workflowId).signal(ATTEMPTED_SIGNAL, status),
    )
    .catch((error: unknown) =>
      db.log.debug({ workflowId, cause: messageOf(error) }, 'attempt not signalled'),
    );
}

function failure({ answer: word, code, step }: Answered, retry: boolean): ApplicationFailure {
  const { attempt, retryPolicy } = activityInfo();
  const final = word === 'declined' || word === 'rejected';
  return ApplicationFailure.create({
    type: word,
    message: code ? `${word} (${code})` : word,
    // On its last attempt the policy itself ends the activity.
    nonRetryable: !retry && (final || attempt !== retryPolicy?.maximumAttempts),
    nextRetryDelay: retry && step ? Math.max(1, step.waitMs) : undefined,
    category: 'BENIGN',
  });
}

/** An answer is worth some patience with Postgres: without it the outcome is unknown. */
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
  return { answer: operation.kind === 'ask_app' ? 'later' : 'unknown', code: 'unusable_reply' };
}

/** The rules themselves fail on this order. It goes to a person, and the activity is not retried. */
async function putAside(db: Database, orderKey: number, error: unknown): Promise<never> {
  if (error instanceof Unavailable) throw error;
  await quarantine(db, orderKey, messageOf(error));
  throw ApplicationFailure.nonRetryable('The order cannot be processed, and is now a case.', 'unprocessable');
}

export function stepActivities(
  db: Database,
  providers: Providers,
  app: App,
  count: CountAnswer,
): StepActivities {
  const attempt =
    (call: (begun: Begun) => Promise<Outcome | null>): StepActivity =>
    async ({ orderKey, operationId }) => {
      const begun = await begin(db, { orderKey, workflowId: callingWorkflow() }, operationId).catch(
        (error: unknown) => putAside(db, orderKey, error),
      );
      const askedAt = performance.now();
      const given = begun && (await call(begun).catch((error: unknown) => unusable(db, begun, error)));
      if (!begun || !given) return 'superseded';
      const seconds = (performance.now() - askedAt) / 1000;

      const answered = await record(db, begun, given)
        .catch((error: unknown) => record(db, begun, unusable(db, begun, error)))
        .catch((error: unknown) => putAside(db, orderKey, error));
      const retry = answered.step?.operationId === operationId;
      const { workflowId, number, operation } = begun;
      const nextAttemptAt = retry ? answered.status.nextAttemptAt : null;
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

      if (!retry && COMPLETING.includes(answered.answer)) return answered.answer;
      if (retry) await tellWorkflow(db, begun, answered);
      throw failure(answered, retry);
    };

  const atBank = (call: bank.BankCall): StepActivity =>
    attempt(async (begun) => {
      const provider = providers.get(begun.order.provider);
      if (!provider) return { answer: 'unreachable', code: 'provider_not_configured' };
      return call(db, provider, begun).catch(bank.failedToAsk);
    });

  return {
    charge: atBank(bank.charge),
    capture: atBank(bank.capture),
    refund: atBank(bank.refund),
    lookUp: atBank(bank.lookUp),
    askApp: attempt(({ order, operation, request, policy }) =>
      app.confirm(operation.id, confirmRequest(order, operation.paymentId, request), policy.appTimeoutMs),
    ),
  };
}
