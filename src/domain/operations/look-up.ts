/** Asks the provider when a rule wants its word, and tells a person when that keeps failing. */
import { answeredSince, reached, report, type Pass } from '../evaluation.js';
import { captured, outstanding, unallocated } from '../orders/money.js';
import type { Order, Payment } from '../orders/order.js';
import { isAbout, openCases } from '../reviews/cases.js';
import { intend, isHopeless, isUnderWay, lastAnswerOf, liveIntent, type Intent } from './operation.js';

/** With the backoff between attempts, this is about an hour. */
const ATTEMPTS_IN_AN_OUTAGE = 24;

/**
 * A signature shows only who knows the webhook secret, which another account or test mode may share. So money counts
 * only on an order that the keys in use have seen.
 */
export function isSeenByKeys(pass: Pass, payment: Payment): boolean {
  const { order, world } = pass;
  return order.seenWith === world.policy.keys?.[order.provider] || answeredSince(pass, payment.seenAt);
}

export function doubtUnseenMoney(pass: Pass): void {
  for (const payment of unallocated(pass.order))
    if (!isSeenByKeys(pass, payment)) pass.unsure.add(payment.id);
}

/** The first payment that has no ending yet, and so waits for the answer too. */
function waitingPayment(order: Order): Payment | undefined {
  return captured(order).find(
    (payment) => !payment.setAside && (payment.allocation === null || outstanding(order, payment) > 0),
  );
}

function followFailures(pass: Pass, lookUp: Intent): void {
  const { order, world } = pass;
  const about = { reason: 'look_up_failed', subject: lookUp.id } as const;
  const failures = lookUp.attempts - Number(isUnderWay(lookUp, world.now));
  const isCase = openCases(order).some((open) => isAbout(open, about));
  if (!isCase && !isHopeless(lookUp, world.now) && failures < ATTEMPTS_IN_AN_OUTAGE) return;

  // From here on it is tried once at each due time, so that no activity is left retrying for ever.
  lookUp.state = lookUp.inFlight || reached(pass, lookUp.nextAttemptAt) ? 'open' : 'stuck';
  const problem = { ...about, detail: lastAnswerOf(lookUp) };
  const payment = waitingPayment(order);
  if (payment) report(pass, payment, problem);
  else pass.problems.push({ ...problem, paymentId: null, amount: null, currency: null });
}

export function followLookUp(pass: Pass): void {
  const lookUp = liveIntent(pass.order, 'look_up');
  if (lookUp && pass.wantsLookUp) followFailures(pass, lookUp);
  else if (lookUp) lookUp.state = 'dropped';
  else if (pass.wantsLookUp) intend(pass.order, pass.world, { kind: 'look_up' });
}
