/** Paid bookings that hold no seats, and money whose seats a restore has lost track of. */
import { openCase, reached, wasDecided, type Evaluation } from '../evaluation.js';
import { lostRefund } from '../operations/lost-refunds.js';
import { isLive } from '../operations/operation.js';
import { givenBack, paying, total, unallocated } from '../orders/money.js';
import type { Booking } from '../orders/order.js';
import { claimOf, keptPayments } from './seats.js';

const RETRY_MS = { first: 1000, longest: 5 * 60_000 };

/**
 * Takes an expired booking's seats back for its payer. Returns true if it must wait for them, since it is not certain
 * that they are gone: after a restore the seats may be counted wrongly, and the payer may have been confirmed already.
 */
export function waitsForSeats(evaluation: Evaluation, booking: Booking): boolean {
  const { order, context } = evaluation;
  const { resourceId, seats, expiresAt } = booking;
  if (booking.status !== 'expired') order.lost = false;
  if (booking.status !== 'expired' || resourceId === null) return false;
  const payments = keptPayments(order).filter((payment) =>
    order.lost
      ? payment.status === 'captured' && lostRefund(order, payment).asked === 0
      : paying(order).includes(payment),
  );
  const [first] = payments;
  if (!first) return false;

  const claim = claimOf(order, context);
  // A hold that was paid in time is honoured after the resource has closed.
  if (order.lost && claim.at <= expiresAt) claim.at = 0;
  const answer = context.takeSeats(resourceId, seats, claim);
  if (answer === 'taken') {
    booking.status = 'pending';
    order.lost = false;
    return false;
  }
  if (order.lost) {
    const detail = `Resource ${resourceId} ${answer === 'closed' ? 'had closed when it was paid' : 'has too few free seats'}, as far as the backup knows.`;
    openCase(evaluation, first, {
      reason: 'seats_missing',
      subject: { kind: 'resource', resourceId },
      amount: total(payments),
      detail,
    });
  } else if (answer !== 'seats_unknown') return false;
  const waitedMs = context.now - first.seenAt;
  reached(
    evaluation,
    context.now + Math.min(Math.max(waitedMs / 2, RETRY_MS.first), RETRY_MS.longest),
    'for seats',
  );
  return true;
}

/**
 * Money with no booking that may have bought seats in the lost time. Returns true while it waits for its booking or for
 * a person. It is not offered to the app meanwhile, since a booking made that way has no seats.
 */
export function waitsForLostBooking(evaluation: Evaluation): boolean {
  const { order } = evaluation;
  if (!order.lost) return false;
  const reason = 'seats_unknown';
  const waiting = unallocated(order).filter(
    (payment) =>
      givenBack(order, payment) < payment.amount &&
      !wasDecided(evaluation, { reason, subject: { kind: 'payment', paymentId: payment.id } }),
  );
  for (const payment of waiting) {
    const detail = `If ${order.ref ?? 'its order'} was a booking’s, have the app send that booking’s request again.`;
    openCase(evaluation, payment, { reason, detail });
  }
  if (waiting.length === 0) return false;
  for (const operation of order.operations)
    if (operation.kind === 'ask_app' && isLive(operation)) operation.state = 'done';
  return true;
}
