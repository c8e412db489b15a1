import { giveUpIfSpent, lastAnswerOf, liveIntent, type Intent } from '../intents.js';
import type { Booking, Order } from '../order.js';
import type { Pass } from './pass.js';
import { awaitsMoney, cancel, keepSeats } from './seats.js';

/** What the order's payments say of a charge; null when they show no trace of it. */
export function chargeOutcome(order: Order, charge: Intent): 'charged' | 'held' | 'declined' | null {
  if (order.payments.some(({ status }) => status === 'captured' || status === 'authorized')) return 'charged';
  if (order.attempts > order.payments.length) return 'held';
  const made = order.payments.filter(({ id }) => !charge.earlierPayments.includes(id));
  if (made.length === 0) return null;
  return made.some(({ status }) => status === 'pending') ? 'held' : 'declined';
}

/** A charge that is being tried, or whose debit is pending or unknown. */
export function isDebiting(order: Order): boolean {
  const charge = liveIntent(order, 'charge');
  return (
    charge !== undefined &&
    (charge.state === 'open' || (charge.sentAt !== null && charge.answer !== 'declined'))
  );
}

export function followCharge(pass: Pass, booking: Booking): void {
  const { order, world } = pass;
  const charge = liveIntent(order, 'charge');
  if (!charge) return;
  const outcome = chargeOutcome(order, charge);
  // The bank's word outweighs the ledger's memory, which a restore may have cut short.
  if (outcome === 'held') charge.sentAt ??= world.now;

  if (outcome === 'charged') {
    charge.state = 'done';
  } else if (!awaitsMoney(booking) || booking.vouchedBy !== null) {
    charge.state = 'dropped';
  } else if (charge.state === 'stuck' && charge.answer === 'declined') {
    // Declined on the last attempt: it stays with a person.
  } else if ((outcome === 'declined' && charge.answer !== 'rejected') || charge.answer === 'declined') {
    const onLastAttempt = charge.state === 'open' && charge.attempts >= world.policy.bankMaxAttempts;
    // The webhook may have beaten the reply, which then has nothing to add.
    charge.inFlight = false;
    charge.answer = 'declined';
    charge.state = onLastAttempt ? 'stuck' : 'done';
    if (!onLastAttempt) cancel(booking, 'declined');
  } else if (!giveUpIfSpent(charge, world) && !keepSeats(booking, world)) {
    charge.state = 'dropped';
    cancel(booking, 'sold_out');
  }

  if (charge.state !== 'stuck') return;
  const doubt = isDebiting(order) ? ' The card may still be debited, so the seats stay held.' : '';
  const { amount, currency } = booking;
  pass.problems.push({
    reason: 'charge_failed',
    subject: charge.id,
    detail: lastAnswerOf(charge) + doubt,
    amount,
    currency,
  });
}
