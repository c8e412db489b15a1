/** The life of one attempt at an operation: it begins, may send, and is answered. */
import { BACKOFFS, waitAfter, type Backoff } from '../../contracts/backoff.js';
import type { AnswerKind, OperationKind } from '../../contracts/states.js';
import { applySnapshot } from '../orders/merge.js';
import { total } from '../orders/money.js';
import { draftOf, type Order } from '../orders/order.js';
import type { Snapshot } from '../orders/snapshot.js';
import { closeCase, openCasesOf } from '../reviews/cases.js';
import type { Policy, RuleContext } from '../rule-context.js';
import { applyRules } from '../rules.js';
import { chargeOutcome } from './charge.js';
import { failedLastingly, hasAttemptLimit, isLive, type Operation } from './operation.js';
import { isRecorded, isStillOwed } from './refunds.js';

/** Temporal's clock and the database's may differ a little. */
const CLOCK_SLACK_MS = 1000;
/** Each stretched wait for a slow debit is about this many times the one before. */
const PENDING_DEBIT_STRETCH = 6;
/** The code of a call that Pakka itself held back. It spends no attempt. */
export const NOT_SENT = 'not_sent_in_time';
const NOT_SENT_RETRY_MS = 1000;

/** What came of an attempt. With no `answer` the call worked, and its snapshot says how. */
export interface Outcome {
  answer?: AnswerKind;
  code?: string;
  retryAfterMs?: number;
  snapshot?: Snapshot;
  /** The snapshot is a complete look-up. */
  lookedUp?: boolean;
  /** The number of the send that this outcome answers. */
  send?: number;
  /** The failed payment that a decline left behind. */
  paymentId?: string;
  debitWindowMs?: number;
}

export interface Attempt {
  operationId: string;
  number: number;
  beganAt: number;
}

/** An attempt makes its preparing calls within one timeout and its main call within another. The third is slack. */
export function attemptTimeoutMs(kind: OperationKind, policy: Policy): number {
  return kind === 'ask_app' ? 2 * policy.appTimeoutMs : 3 * policy.bankTimeoutMs;
}

function currentStep(order: Order, operationId: string, context: RuleContext): Operation | null {
  const { step } = applyRules(order, context, false);
  return step?.id === operationId ? step : null;
}

/** Whether no other attempt has taken this one's place. Numbers start again with each round. */
function isCurrent(operation: Operation, attempt: Attempt): boolean {
  return operation.inFlight && operation.attempts === attempt.number && attempt.beganAt >= operation.roundAt;
}

/** Spends an attempt, if this operation is still what the order needs now. */
export function beginAttempt(order: Order, operationId: string, context: RuleContext): Operation | null {
  const operation = currentStep(order, operationId, context);
  if (!operation || context.now < operation.nextAttemptAt - CLOCK_SLACK_MS) return null;
  if (hasAttemptLimit(operation) && operation.attempts >= context.policy.bankMaxAttempts) return null;
  operation.attempts += 1;
  operation.inFlight = true;
  operation.nextAttemptAt = context.now + attemptTimeoutMs(operation.kind, context.policy);
  return operation;
}

/**
 * The compare-and-set before money moves. It gives the number of this send, or null when the attempt must not send:
 * another has, the bank has the charge already, the operation is no longer wanted (a charge's booking has lost its seats,
 * say), or Pakka is paused.
 */
export function markSent(
  order: Order,
  attempt: Attempt,
  sendsSeen: number,
  context: RuleContext,
): number | null {
  const operation = currentStep(order, attempt.operationId, context);
  if (operation?.sends !== sendsSeen || !isCurrent(operation, attempt)) return null;
  if (operation.kind === 'charge' && chargeOutcome(order, operation) !== null) return null;
  operation.sends += 1;
  operation.sentAt = context.now;
  return operation.sends;
}

/** Gives back an attempt that was stopped before it could send. */
export function withdrawAttempt(order: Order, attempt: Attempt, context: RuleContext): void {
  const operation = order.operations.find(({ id }) => id === attempt.operationId);
  if (!operation || !isCurrent(operation, attempt)) return;
  Object.assign(operation, { attempts: operation.attempts - 1, inFlight: false, nextAttemptAt: context.now });
}

/**
 * What a look-up comes to. One whose totals show money that its lists do not is no answer, though its facts are kept.
 */
export function lookedUp(snapshot: Snapshot): Outcome {
  const payments = snapshot.payments.filter(({ status }) => status === 'captured');
  const lacksPayment = snapshot.order?.paid === true && payments.length === 0;
  const lacksRefund = payments.some(
    ({ id, refundedHint }) =>
      refundedHint >
      total(snapshot.refunds.filter((refund) => refund.paymentId === id && refund.status !== 'failed')),
  );
  return lacksPayment || lacksRefund
    ? { snapshot, answer: 'unreachable', code: 'incomplete_reply' }
    : { snapshot, lookedUp: true };
}

/** The claim of a send took so long that the send was not made. */
export function notSentInTime(send: number): Outcome {
  return { answer: 'unreachable', code: NOT_SENT, retryAfterMs: NOT_SENT_RETRY_MS, send };
}

/**
 * Whether what may have been sent before may be sent again, given the look-up that this attempt has made. A charge has
 * no idempotency key, so it needs look-ups that found nothing, the last begun after the quiet time.
 */
export function mayResend(
  {
    order,
    operation,
    beganAt,
    policy,
  }: { order: Order; operation: Operation; beganAt: number; policy: Policy },
  lookUp: Outcome,
): boolean {
  if (!lookUp.lookedUp || !lookUp.snapshot) return false;
  const known = draftOf(order);
  applySnapshot(known, lookUp.snapshot, beganAt, beganAt);
  if (operation.kind === 'refund') return isStillOwed(known, operation);
  if (chargeOutcome(known, operation) !== null) return false;
  if (operation.sentAt === null) return true;
  return operation.answer === 'not_found' && beganAt >= operation.sentAt + policy.chargeQuietMs;
}

export function backoffOf(operation: Operation): Backoff {
  if (hasAttemptLimit(operation)) return BACKOFFS.limited;
  return failedLastingly(operation) ? BACKOFFS.hopeless : BACKOFFS.patient;
}

function pendingDebitDelayMs(operation: Operation, outcome: Outcome, context: RuleContext): number {
  const { bankHoldMs, bankMaxAttempts } = context.policy;
  const attemptsLeft = bankMaxAttempts - operation.attempts;
  if (operation.pendingAnswers === 1 && attemptsLeft > 1) return bankHoldMs;
  const windowLeftMs = (operation.sentAt ?? 0) + (outcome.debitWindowMs ?? 0) - context.now;
  return Math.max(
    bankHoldMs,
    Math.ceil(windowLeftMs / PENDING_DEBIT_STRETCH ** Math.max(0, attemptsLeft - 1)),
  );
}

function retryDelayMs(operation: Operation, outcome: Outcome, context: RuleContext): number {
  if (operation.answer === 'held') return pendingDebitDelayMs(operation, outcome, context);
  return Math.max(
    waitAfter(operation.attempts, backoffOf(operation)),
    outcome.retryAfterMs ?? 0,
    operation.answer === 'not_found'
      ? (operation.sentAt ?? 0) + context.policy.chargeQuietMs - context.now
      : 0,
  );
}

function answerInSnapshot(order: Order, operation: Operation): AnswerKind {
  if (operation.kind === 'charge') return chargeOutcome(order, operation) ?? 'not_found';
  if (operation.kind === 'refund' && !isRecorded(order, operation)) return 'not_found';
  if (operation.kind !== 'capture') return 'accepted';
  const status = order.payments.find(({ id }) => id === operation.paymentId)?.status;
  return status === 'captured' ? 'charged' : status === 'authorized' ? 'held' : 'declined';
}

/** Applies in what an attempt learnt and sets the time of the next. Returns the answer in one word. */
export function applyOutcome(
  order: Order,
  attempt: Attempt,
  outcome: Outcome,
  context: RuleContext,
): AnswerKind {
  if (outcome.snapshot) applySnapshot(order, outcome.snapshot, context.now, attempt.beganAt);
  const operation = order.operations.find(({ id }) => id === attempt.operationId);
  if (!operation) throw new Error(`Order ${order.key} has no operation ${attempt.operationId}.`);
  const answer = outcome.answer ?? answerInSnapshot(order, operation);

  if (outcome.lookedUp) order.checkedAt = Math.max(order.checkedAt ?? 0, attempt.beganAt);
  // An answer has gone through the rules, so whatever kept the order from being processed has passed.
  if (outcome.snapshot)
    for (const open of openCasesOf(order))
      if (open.reason === 'unprocessable_order') closeCase(open, context.now);
  // An answer that comes after a later attempt has begun adds its facts, and nothing else.
  if (!isCurrent(operation, attempt)) return answer;

  Object.assign(operation, { inFlight: false, answer, answerCode: outcome.code ?? null });
  if (answer === 'held') operation.pendingAnswers += 1;
  // The bank was not asked, and Pakka's own slowness must not send a good card to a person.
  if (outcome.code === NOT_SENT) operation.attempts -= 1;
  if (operation.kind === 'charge' && outcome.paymentId) operation.paymentId = outcome.paymentId;
  if (outcome.send === operation.sends && (answer === 'unreachable' || answer === 'rejected')) {
    // A refund is resent with no quiet time, so an earlier send of it may still land.
    if (operation.kind === 'charge' || operation.sends === 1) operation.sentAt = null;
    if (operation.kind === 'refund' && operation.sentAt === null) operation.sends = 0;
  }
  if (operation.kind === 'refund' && failedLastingly(operation)) order.checkAfter = context.now;
  if (operation.kind === 'look_up' && outcome.lookedUp) operation.state = 'done';
  if (isLive(operation)) operation.nextAttemptAt = context.now + retryDelayMs(operation, outcome, context);
  return answer;
}
