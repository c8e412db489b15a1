/** Money on an order with no booking. It may be another product's, so only the app or a person can say what it is for. */
import { confirm } from '../bookings/confirmation.js';
import { newBooking } from '../bookings/registration.js';
import { answeredSince, hasOpenCase, reached, report, type Pass } from '../evaluation.js';
import { giveUpIfSpent, intend, lastAnswerOf, liveIntent } from '../operations/operation.js';
import { givenBack, oweRefund, unallocated, wasTakenUp } from './money.js';
import type { Payment } from './order.js';

export function setAsideThePast({ order, world }: Pick<Pass, 'order' | 'world'>): void {
  for (const payment of unallocated(order)) {
    if (payment.createdAt < world.adoptFrom && !wasTakenUp(order, payment))
      payment.setAside = 'before_adoption';
  }
}

/** The app has confirmed an order that it never registered, which from now on has a booking under the order's id. */
function adopt({ order, world }: Pass, payment: Payment): void {
  const { currency } = payment;
  const amount = (order.currency === currency ? order.amount : null) ?? payment.amount;
  order.booking = newBooking({ id: order.ref ?? payment.id, amount, currency }, world);
  payment.allocation = 'booking';
  // What the app disowned may have been a part of the price.
  for (const other of order.payments) if (other.setAside === 'not_mine') other.setAside = null;
  confirm(order.booking, world.now);
}

/**
 * Returns false while the offer cannot be made. A look-up comes first: it shows that the keys can see the money, and
 * brings the order's present notes and what the payment came through.
 */
function offer(pass: Pass, payment: Payment, patienceMs: number): boolean {
  const { order, world } = pass;
  if (!answeredSince(pass, payment.seenAt)) {
    pass.unsure.add(payment.id);
    return false;
  }

  const asking =
    liveIntent(order, 'ask_app', payment.id) ??
    intend(order, world, { kind: 'ask_app', paymentId: payment.id });
  if (asking.answer === 'refused') asking.state = 'stuck';
  if (asking.answer === 'not_mine') payment.setAside = 'not_mine';
  else if (giveUpIfSpent(asking, world, patienceMs)) {
    report(pass, payment, { reason: 'offer_failed', subject: asking.id, detail: lastAnswerOf(asking) });
  }
  return true;
}

/** Whether the payment's offer, or the look-up before it, will reach a person by itself. */
function hasOtherCase(pass: Pass, { id }: Payment): boolean {
  // With CONFIRM_URL turned off, `endOffers` is about to end the offer.
  if (pass.world.policy.confirmForMs !== null && liveIntent(pass.order, 'ask_app', id)) return true;
  return pass.unsure.has(id) && hasOpenCase(pass, 'look_up_failed');
}

export function followUnregistered(pass: Pass): void {
  const { order, world } = pass;
  const { confirmForMs, unmatchedAfterMs } = world.policy;
  const waiting = unallocated(order);
  // First, since a booking changes what the order's other payments need.
  const accepted = waiting.find(({ id }) => liveIntent(order, 'ask_app', id)?.answer === 'confirmed');
  if (accepted) return adopt(pass, accepted);

  for (const payment of waiting) {
    const sure = !pass.unsure.has(payment.id);
    if (sure && givenBack(order, payment) >= payment.amount) oweRefund(payment, null);
    else if (sure && confirmForMs !== null && !order.formerBookingId && offer(pass, payment, confirmForMs))
      continue;
    else if (reached(pass, payment.seenAt + unmatchedAfterMs) && !hasOtherCase(pass, payment)) {
      report(pass, payment, {
        reason: 'unmatched_payment',
        detail: order.formerBookingId
          ? `It is on the order that booking ${order.formerBookingId} had until another payment was attached to it.`
          : `No booking names ${order.ref ?? 'its order'}.`,
      });
    }
  }
}

/** Ends each offer whose payment has found its place, so that a late answer to it decides nothing. */
export function endOffers({ order, world }: Pass): void {
  const waiting = order.booking || world.policy.confirmForMs === null ? [] : unallocated(order);
  for (const intent of order.intents) {
    if (intent.kind !== 'ask_app' || intent.paymentId === null || intent.state === 'done') continue;
    if (!waiting.some(({ id }) => id === intent.paymentId)) intent.state = 'done';
  }
}
