/** Asks the provider when a rule wants its word, and tells a person when that keeps failing. */
import { answeredSince, openCase, reached, type Evaluation } from '../evaluation.js';
import { captured, outstanding, unallocated } from '../orders/money.js';
import type { Order, Payment } from '../orders/order.js';
import { isAbout, openCasesOf } from '../reviews/cases.js';
import {
  addOperation,
  isHopeless,
  isUnderWay,
  lastAnswerOf,
  liveOperation,
  type LookUpOperation,
} from './operation.js';

/** With the backoff between attempts, this is about an hour. */
const ATTEMPTS_IN_AN_OUTAGE = 24;

/**
 * A signature shows only who knows the webhook secret, which another account or test mode may share. So money counts
 * only on an order that the keys in use have seen.
 */
export function isSeenByKeys(evaluation: Evaluation, payment: Payment): boolean {
  const { order, context } = evaluation;
  return (
    order.seenWith === context.policy.keys?.[order.provider] || answeredSince(evaluation, payment.seenAt)
  );
}

export function doubtUnseenMoney(evaluation: Evaluation): void {
  for (const payment of unallocated(evaluation.order))
    if (!isSeenByKeys(evaluation, payment)) evaluation.unsure.add(payment.id);
}

/** The first payment that has no ending yet, and so waits for the answer too. */
function waitingPayment(order: Order): Payment | undefined {
  return captured(order).find(
    (payment) => !payment.setAside && (payment.allocation === null || outstanding(order, payment) > 0),
  );
}

function followFailures(evaluation: Evaluation, lookUp: LookUpOperation): void {
  const { order, context } = evaluation;
  const about = { reason: 'look_up_failed', subject: { kind: 'operation', operationId: lookUp.id } } as const;
  const failures = lookUp.attempts - Number(isUnderWay(lookUp, context.now));
  const isCase = openCasesOf(order).some((open) => isAbout(open, about));
  if (!isCase && !isHopeless(lookUp, context.now) && failures < ATTEMPTS_IN_AN_OUTAGE) return;

  // From here on it is tried once at each due time, so that no activity is left retrying for ever.
  lookUp.state =
    lookUp.inFlight || reached(evaluation, lookUp.nextAttemptAt, 'before asking the provider again')
      ? 'open'
      : 'stuck';
  const caseDraft = { ...about, detail: lastAnswerOf(lookUp) };
  const payment = waitingPayment(order);
  if (payment) openCase(evaluation, payment, caseDraft);
  else evaluation.caseDrafts.push({ ...caseDraft, paymentId: null, money: null });
}

export function followLookUp(evaluation: Evaluation): void {
  const lookUp = liveOperation(evaluation.order, 'look_up');
  if (lookUp && evaluation.wantsLookUp) followFailures(evaluation, lookUp);
  else if (lookUp) lookUp.state = 'dropped';
  else if (evaluation.wantsLookUp) addOperation(evaluation.order, evaluation.context, { kind: 'look_up' });
}
