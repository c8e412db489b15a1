/** Money on an order with no booking. It may be another product's, so only the app or a person can say what it is for. */
import { confirm } from '../bookings/confirmation.js';
import { newBooking } from '../bookings/registration.js';
import { answeredSince, hasOpenCase, openCase, reached, type Evaluation } from '../evaluation.js';
import { addOperation, giveUpIfSpent, lastAnswerOf, liveOperation } from '../operations/operation.js';
import { givenBack, oweRefund, unallocated, wasTakenUp } from './money.js';
import type { Payment } from './order.js';

export function setAsideEarlierPayments({ order, context }: Pick<Evaluation, 'order' | 'context'>): void {
  for (const payment of unallocated(order)) {
    if (payment.createdAt < context.adoptFrom && !wasTakenUp(order, payment))
      payment.setAside = 'before_adoption';
  }
}

/** The app has confirmed an order that it never registered, which from now on has a booking under the order's id. */
function adopt({ order, context }: Evaluation, payment: Payment): void {
  const { currency } = payment;
  const amount = (order.currency === currency ? order.amount : null) ?? payment.amount;
  const id = order.ref ?? payment.id;
  order.booking = newBooking({ provenance: 'adopted', fingerprint: null, id, amount, currency }, context);
  payment.allocation = 'booking';
  // What the app disowned may have been a part of the price.
  for (const other of order.payments) if (other.setAside === 'not_mine') other.setAside = null;
  confirm(order.booking, context.now);
}

/**
 * Returns false while the offer cannot be made. A look-up comes first: it shows that the keys can see the money, and
 * brings the order's present notes and what the payment came through.
 */
function offer(evaluation: Evaluation, payment: Payment, patienceMs: number): boolean {
  const { order, context } = evaluation;
  if (!answeredSince(evaluation, payment.seenAt)) {
    evaluation.unsure.add(payment.id);
    return false;
  }

  const asking =
    liveOperation(order, 'ask_app', payment.id) ??
    addOperation(order, context, { kind: 'ask_app', paymentId: payment.id });
  if (asking.answer === 'refused') asking.state = 'stuck';
  if (asking.answer === 'not_mine') payment.setAside = 'not_mine';
  else if (giveUpIfSpent(asking, context, patienceMs)) {
    openCase(evaluation, payment, {
      reason: 'offer_failed',
      subject: { kind: 'operation', operationId: asking.id },
      detail: lastAnswerOf(asking),
    });
  }
  return true;
}

/** Whether the payment's offer, or the look-up before it, will reach a person by itself. */
function hasOtherCase(evaluation: Evaluation, { id }: Payment): boolean {
  // With CONFIRM_URL turned off, `endOffers` is about to end the offer.
  if (evaluation.context.policy.confirmForMs !== null && liveOperation(evaluation.order, 'ask_app', id))
    return true;
  return evaluation.unsure.has(id) && hasOpenCase(evaluation, 'look_up_failed');
}

export function followUnregistered(evaluation: Evaluation): void {
  const { order, context } = evaluation;
  const { confirmForMs, unmatchedAfterMs } = context.policy;
  const waiting = unallocated(order);
  // First, since a booking changes what the order's other payments need.
  const accepted = waiting.find(({ id }) => liveOperation(order, 'ask_app', id)?.answer === 'confirmed');
  if (accepted) return adopt(evaluation, accepted);

  for (const payment of waiting) {
    const sure = !evaluation.unsure.has(payment.id);
    if (sure && givenBack(order, payment) >= payment.amount) oweRefund(payment, null);
    else if (
      sure &&
      confirmForMs !== null &&
      !order.formerBookingId &&
      offer(evaluation, payment, confirmForMs)
    )
      continue;
    else if (
      reached(evaluation, payment.seenAt + unmatchedAfterMs, 'for a booking to claim the payment') &&
      !hasOtherCase(evaluation, payment)
    ) {
      openCase(evaluation, payment, {
        reason: 'unmatched_payment',
        detail: order.formerBookingId
          ? `It is on the order that booking ${order.formerBookingId} had until another payment was attached to it.`
          : `No booking names ${order.ref ?? 'its order'}.`,
      });
    }
  }
}

/** Ends each offer whose payment has found its place, so that a late answer to it decides nothing. */
export function endOffers({ order, context }: Evaluation): void {
  const waiting = order.booking || context.policy.confirmForMs === null ? [] : unallocated(order);
  for (const operation of order.operations) {
    if (operation.kind !== 'ask_app' || operation.paymentId === null || operation.state === 'done') continue;
    if (!waiting.some(({ id }) => id === operation.paymentId)) operation.state = 'done';
  }
}
