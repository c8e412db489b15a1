/** The life of one attempt at an intent: it begins, may send, and is answered. */
import type { AnswerKind, IntentKind } from '../../contracts/states.js';
import { applyRules } from '../advance.js';
import { fold } from '../orders/merge.js';
import { total } from '../orders/money.js';
import { draftOf, type Order } from '../orders/order.js';
import type { Report } from '../orders/snapshot.js';
import { closeCase, openCases } from '../reviews/cases.js';
import type { Policy, World } from '../rule-context.js';
import { chargeOutcome } from './charge.js';
import { failedLastingly, hasAttemptLimit, isLive, type Intent } from './operation.js';
import { isRecorded, isStillOwed } from './refunds.js';

/** Temporal's clock and the database's may differ a little. */
const CLOCK_SLACK_MS = 1000;
const FIRST_RETRY_MS = 100;
/** Five attempts span 0.1 + 0.5 + 2.5 + 12.5 s, which outlasts a ten-second blip. */
const LIMITED_BACKOFF = 5;
const PATIENT_BACKOFF = 2;
const LONGEST_BACKOFF_MS = { outage: 5 * 60_000, lasting: 3_600_000 };
/** Each stretched wait for a slow debit is about this many times the one before. */
const HELD_STRETCH = 6;
/** The code of a call that Pakka itself held back. It spends no attempt. */
export const NOT_SENT = 'not_sent_in_time';
const NOT_SENT_RETRY_MS = 1000;

/** What came of an attempt. With no `answer` the call worked, and its report says how. */
export interface Outcome {
  answer?: AnswerKind;
  code?: string;
  retryAfterMs?: number;
  report?: Report;
  /** The report is a complete look-up. */
  lookedUp?: boolean;
  /** The number of the send that this outcome answers. */
  send?: number;
  /** The failed payment that a decline left behind. */
  paymentId?: string;
  debitWindowMs?: number;
}

export interface Attempt {
  intentId: string;
  number: number;
  beganAt: number;
}

/** An attempt makes its preparing calls within one timeout and its main call within another. The third is slack. */
export function attemptTimeoutMs(kind: IntentKind, policy: Policy): number {
  return kind === 'ask_app' ? 2 * policy.appTimeoutMs : 3 * policy.bankTimeoutMs;
}

function currentStep(order: Order, intentId: string, world: World): Intent | null {
  const { step } = applyRules(order, world);
  return step?.id === intentId ? step : null;
}

/** Whether no other attempt has taken this one's place. Numbers start again with each round. */
function isCurrent(intent: Intent, attempt: Attempt): boolean {
  return intent.inFlight && intent.attempts === attempt.number && attempt.beganAt >= intent.roundAt;
}

/** Spends an attempt, if this intent is still what the order needs now. */
export function beginAttempt(order: Order, intentId: string, world: World): Intent | null {
  const intent = currentStep(order, intentId, world);
  if (!intent || world.now < intent.nextAttemptAt - CLOCK_SLACK_MS) return null;
  if (hasAttemptLimit(intent) && intent.attempts >= world.policy.bankMaxAttempts) return null;
  intent.attempts += 1;
  intent.inFlight = true;
  intent.nextAttemptAt = world.now + attemptTimeoutMs(intent.kind, world.policy);
  return intent;
}

/**
 * The compare-and-set before money moves. It gives the number of this send, or null when the attempt must not send:
 * another has, the bank has the charge already, the intent is no longer wanted (a charge's booking has lost its seats,
 * say), or Pakka is paused.
 */
export function markSent(order: Order, attempt: Attempt, sendsSeen: number, world: World): number | null {
  const intent = currentStep(order, attempt.intentId, world);
  if (intent?.sends !== sendsSeen || !isCurrent(intent, attempt)) return null;
  if (intent.kind === 'charge' && chargeOutcome(order, intent) !== null) return null;
  intent.sends += 1;
  intent.sentAt = world.now;
  return intent.sends;
}

/** Gives back an attempt that was stopped before it could send. */
export function withdrawAttempt(order: Order, attempt: Attempt, world: World): void {
  const intent = order.intents.find(({ id }) => id === attempt.intentId);
  if (!intent || !isCurrent(intent, attempt)) return;
  Object.assign(intent, { attempts: intent.attempts - 1, inFlight: false, nextAttemptAt: world.now });
}

/**
 * What a look-up comes to. One whose totals show money that its lists do not is no answer, though its facts are kept.
 */
export function lookedUp(report: Report): Outcome {
  const payments = report.payments.filter(({ status }) => status === 'captured');
  const lacksPayment = report.order?.paid === true && payments.length === 0;
  const lacksRefund = payments.some(
    ({ id, refundedHint }) =>
      refundedHint >
      total(report.refunds.filter((refund) => refund.paymentId === id && refund.status !== 'failed')),
  );
  return lacksPayment || lacksRefund
    ? { report, answer: 'unreachable', code: 'incomplete_reply' }
    : { report, lookedUp: true };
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
  { order, intent, beganAt, policy }: { order: Order; intent: Intent; beganAt: number; policy: Policy },
  lookUp: Outcome,
): boolean {
  if (!lookUp.lookedUp || !lookUp.report) return false;
  const known = draftOf(order);
  fold(known, lookUp.report, beganAt, beganAt);
  if (intent.kind === 'refund') return isStillOwed(known, intent);
  if (chargeOutcome(known, intent) !== null) return false;
  if (intent.sentAt === null) return true;
  return intent.answer === 'not_found' && beganAt >= intent.sentAt + policy.chargeQuietMs;
}

function heldDelayMs(intent: Intent, outcome: Outcome, world: World): number {
  const { bankHoldMs, bankMaxAttempts } = world.policy;
  const attemptsLeft = bankMaxAttempts - intent.attempts;
  if (intent.holds === 1 && attemptsLeft > 1) return bankHoldMs;
  const windowLeftMs = (intent.sentAt ?? 0) + (outcome.debitWindowMs ?? 0) - world.now;
  return Math.max(bankHoldMs, Math.ceil(windowLeftMs / HELD_STRETCH ** Math.max(0, attemptsLeft - 1)));
}

function retryDelayMs(intent: Intent, outcome: Outcome, world: World): number {
  if (intent.answer === 'held') return heldDelayMs(intent, outcome, world);
  const growth = hasAttemptLimit(intent) ? LIMITED_BACKOFF : PATIENT_BACKOFF;
  return Math.max(
    Math.min(
      FIRST_RETRY_MS * growth ** (intent.attempts - 1),
      LONGEST_BACKOFF_MS[failedLastingly(intent) ? 'lasting' : 'outage'],
    ),
    outcome.retryAfterMs ?? 0,
    intent.answer === 'not_found' ? (intent.sentAt ?? 0) + world.policy.chargeQuietMs - world.now : 0,
  );
}

function answerInReport(order: Order, intent: Intent): AnswerKind {
  if (intent.kind === 'charge') return chargeOutcome(order, intent) ?? 'not_found';
  if (intent.kind === 'refund' && !isRecorded(order, intent)) return 'not_found';
  if (intent.kind !== 'capture') return 'accepted';
  const status = order.payments.find(({ id }) => id === intent.paymentId)?.status;
  return status === 'captured' ? 'charged' : status === 'authorized' ? 'held' : 'declined';
}

/** Folds in what an attempt learnt and sets the time of the next. Returns the answer in one word. */
export function applyOutcome(order: Order, attempt: Attempt, outcome: Outcome, world: World): AnswerKind {
  if (outcome.report) fold(order, outcome.report, world.now, attempt.beganAt);
  const intent = order.intents.find(({ id }) => id === attempt.intentId);
  if (!intent) throw new Error(`Order ${order.key} has no intent ${attempt.intentId}.`);
  const answer = outcome.answer ?? answerInReport(order, intent);

  if (outcome.lookedUp) order.checkedAt = Math.max(order.checkedAt ?? 0, attempt.beganAt);
  // An answer has gone through the rules, so whatever kept the order from being processed has passed.
  if (outcome.report)
    for (const open of openCases(order))
      if (open.reason === 'unprocessable_order') closeCase(open, world.now);
  // An answer that comes after a later attempt has begun adds its facts, and nothing else.
  if (!isCurrent(intent, attempt)) return answer;

  Object.assign(intent, { inFlight: false, answer, answerCode: outcome.code ?? null });
  if (answer === 'held') intent.holds += 1;
  // The bank was not asked, and Pakka's own slowness must not send a good card to a person.
  if (outcome.code === NOT_SENT) intent.attempts -= 1;
  if (intent.kind === 'charge' && outcome.paymentId) intent.paymentId = outcome.paymentId;
  if (outcome.send === intent.sends && (answer === 'unreachable' || answer === 'rejected')) {
    // A refund is resent with no quiet time, so an earlier send of it may still land.
    if (intent.kind === 'charge' || intent.sends === 1) intent.sentAt = null;
    if (intent.kind === 'refund' && intent.sentAt === null) intent.sends = 0;
  }
  if (intent.kind === 'refund' && failedLastingly(intent)) order.checkAfter = world.now;
  if (intent.kind === 'look_up' && outcome.lookedUp) intent.state = 'done';
  if (isLive(intent)) intent.nextAttemptAt = world.now + retryDelayMs(intent, outcome, world);
  return answer;
}
