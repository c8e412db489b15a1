/** The life of one attempt at an operation: it begins, may send, and is answered. */
import { BACKOFFS, waitAfter, type Backoff } from '../../contracts/backoff.js';
import type { AnswerKind, OperationKind } from '../../contracts/states.js';
import { applySnapshot } from '../orders/merge.js';
import { draftOf, type Order } from '../orders/order.js';
import { closeCase, openCasesOf } from '../reviews/cases.js';
import type { Policy, RuleContext } from '../rule-context.js';
import { applyRules } from '../rules.js';
import { chargeOutcome } from './charge.js';
import {
  failedLastingly,
  hasAttemptLimit,
  isLive,
  movesMoney,
  type CaptureOperation,
  type ChargeOperation,
  type MoneyOperation,
  type Operation,
  type RefundOperation,
} from './operation.js';
import { detailsOf, NOT_SENT, type LookUpOutcome, type Outcome, type SendFailed } from './outcome.js';
import { isRecorded, isStillOwed } from './refunds.js';

/** Temporal's clock and the database's may differ a little. */
const CLOCK_SLACK_MS = 1000;
/** Each stretched wait for a slow debit is about this many times the one before. */
const PENDING_DEBIT_STRETCH = 6;

export interface Attempt {
  operationId: string;
  number: number;
  beganAt: number;
}

/** An attempt makes its preparing calls within one timeout and its main call within another. The third is slack. */
export function attemptTimeoutMs(kind: OperationKind, policy: Policy): number {
  return kind === 'ask_app' ? 2 * policy.appTimeoutMs : 3 * policy.bankTimeoutMs;
}

function currentStep(
  order: Order,
  isWanted: (step: Operation) => boolean,
  context: RuleContext,
): Operation | null {
  const { step } = applyRules(order, context, false);
  return step && isWanted(step) ? step : null;
}

/** Whether no other attempt has taken this one's place. Numbers start again with each round. */
function isCurrent(operation: Operation, attempt: Attempt): boolean {
  return operation.inFlight && operation.attempts === attempt.number && attempt.beganAt >= operation.roundAt;
}

export function spendAttempt(operation: Operation, { now, policy }: RuleContext): void {
  operation.attempts += 1;
  operation.inFlight = true;
  operation.nextAttemptAt = now + attemptTimeoutMs(operation.kind, policy);
}

/** Spends an attempt at what the order needs now, if that is a step which the caller has come to take. */
export function beginAttempt(
  order: Order,
  isWanted: (step: Operation) => boolean,
  context: RuleContext,
): Operation | null {
  const operation = currentStep(order, isWanted, context);
  if (!operation || context.now < operation.nextAttemptAt - CLOCK_SLACK_MS) return null;
  if (hasAttemptLimit(operation) && operation.attempts >= context.policy.bankMaxAttempts) return null;
  spendAttempt(operation, context);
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
  const operation = currentStep(order, ({ id }) => id === attempt.operationId, context);
  if (!operation || !movesMoney(operation)) return null;
  if (operation.sends !== sendsSeen || !isCurrent(operation, attempt)) return null;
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
 * Whether what may have been sent before may be sent again, given the look-up that this attempt has made. No key
 * protects a charge across sends, so it needs look-ups that found nothing, the last begun after the quiet time.
 */
export function mayResend(
  {
    order,
    operation,
    beganAt,
    policy,
  }: { order: Order; operation: ChargeOperation | RefundOperation; beganAt: number; policy: Policy },
  lookUp: LookUpOutcome,
): boolean {
  if (lookUp.kind !== 'looked_up') return false;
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

function pendingDebitDelayMs(
  operation: ChargeOperation | CaptureOperation,
  outcome: Outcome,
  context: RuleContext,
): number {
  const { bankHoldMs, bankMaxAttempts } = context.policy;
  const attemptsLeft = bankMaxAttempts - operation.attempts;
  if (operation.pendingAnswers === 1 && attemptsLeft > 1) return bankHoldMs;
  const windowMs = 'debitWindowMs' in outcome ? outcome.debitWindowMs : 0;
  const windowLeftMs = (operation.sentAt ?? 0) + (windowMs ?? 0) - context.now;
  return Math.max(
    bankHoldMs,
    Math.ceil(windowLeftMs / PENDING_DEBIT_STRETCH ** Math.max(0, attemptsLeft - 1)),
  );
}

function retryDelayMs(operation: Operation, outcome: Outcome, context: RuleContext): number {
  if (operation.answer === 'held') return pendingDebitDelayMs(operation, outcome, context);
  return Math.max(
    waitAfter(operation.attempts, backoffOf(operation)),
    'retryAfterMs' in outcome ? (outcome.retryAfterMs ?? 0) : 0,
    operation.answer === 'not_found'
      ? (operation.sentAt ?? 0) + context.policy.chargeQuietMs - context.now
      : 0,
  );
}

/** The answer to a call that worked, read from the order once the call's snapshot is in it. */
function answerInSnapshot(order: Order, operation: Operation): AnswerKind {
  if (operation.kind === 'charge') return chargeOutcome(order, operation) ?? 'not_found';
  if (operation.kind === 'refund' && !isRecorded(order, operation)) return 'not_found';
  if (operation.kind !== 'capture') return 'accepted';
  const status = order.payments.find(({ id }) => id === operation.paymentId)?.status;
  return status === 'captured' ? 'charged' : status === 'authorized' ? 'held' : 'declined';
}

/** Notes the payment that a failed send left behind, and forgets a send that certainly moved no money. */
function applyFailedSend(operation: MoneyOperation, { send, answer, paymentId }: SendFailed): void {
  if (operation.kind === 'charge' && paymentId) operation.paymentId = paymentId;
  if (send !== operation.sends || (answer !== 'unreachable' && answer !== 'rejected')) return;
  // A refund is resent with no quiet time, so an earlier send of it may still land.
  if (operation.kind === 'charge' || operation.sends === 1) operation.sentAt = null;
  if (operation.kind === 'refund' && operation.sentAt === null) operation.sends = 0;
}

/** Applies what an attempt learnt and sets the time of the next. Returns the answer in one word. */
export function applyOutcome(
  order: Order,
  attempt: Attempt,
  outcome: Outcome,
  context: RuleContext,
): AnswerKind {
  const { code, snapshot } = detailsOf(outcome);
  if (snapshot) applySnapshot(order, snapshot, context.now, attempt.beganAt);
  const operation = order.operations.find(({ id }) => id === attempt.operationId);
  if (!operation) throw new Error(`Order ${order.key} has no operation ${attempt.operationId}.`);
  const answer = 'answer' in outcome ? outcome.answer : answerInSnapshot(order, operation);

  if (outcome.kind === 'looked_up' || outcome.kind === 'debit_failed')
    order.checkedAt = Math.max(order.checkedAt ?? 0, attempt.beganAt);
  // An answer has gone through the rules, so whatever kept the order from being processed has passed.
  if (snapshot)
    for (const open of openCasesOf(order))
      if (open.reason === 'unprocessable_order') closeCase(open, context.now);
  // An answer that comes after a later attempt has begun adds its facts, and nothing else.
  if (!isCurrent(operation, attempt)) return answer;

  Object.assign(operation, { inFlight: false, answer, answerCode: code ?? null });
  if (operation.answer === 'held') operation.pendingAnswers += 1;
  // The bank was not asked, and Pakka's own slowness must not send a good card to a person.
  if (code === NOT_SENT) operation.attempts -= 1;
  if (outcome.kind === 'send_failed' && movesMoney(operation)) applyFailedSend(operation, outcome);
  if (operation.kind === 'refund' && failedLastingly(operation)) order.checkAfter = context.now;
  if (operation.kind === 'look_up' && outcome.kind === 'looked_up') operation.state = 'done';
  if (isLive(operation)) operation.nextAttemptAt = context.now + retryDelayMs(operation, outcome, context);
  return answer;
}
