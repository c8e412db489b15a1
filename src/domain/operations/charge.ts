import { awaitsMoney, cancel, keepSeats } from '../bookings/seats.js';
import type { Evaluation } from '../evaluation.js';
import { moneyOf } from '../orders/currency.js';
import type { Booking, Order, Payment } from '../orders/order.js';
import { TECHNICAL_FAILURE, UNANSWERED_FAILURE } from '../orders/snapshot.js';
import { giveUpIfSpent, lastAnswerOf, liveOperation, type ChargeOperation } from './operation.js';

function isUnanswered({ status, failure }: Payment): boolean {
  return status === 'failed' && failure === UNANSWERED_FAILURE;
}

/** A technical failure is no verdict on the card. Nor is an unanswered payment, once a person has chosen to retry. */
function bearsOn(charge: ChargeOperation, payment: Payment): boolean {
  if (charge.earlierPayments.includes(payment.id) || payment.failure === TECHNICAL_FAILURE) return false;
  return !isUnanswered(payment) || payment.seenAt >= charge.roundAt;
}

/** What the order's payments say of a charge; null when they show no trace of it. */
export function chargeOutcome(order: Order, charge: ChargeOperation): 'charged' | 'held' | 'declined' | null {
  if (order.payments.some(({ status }) => status === 'captured' || status === 'authorized')) return 'charged';
  if (order.attempts > order.payments.length) return 'held';
  const made = order.payments.filter((payment) => bearsOn(charge, payment));
  if (made.length === 0) return null;
  return made.some((payment) => payment.status === 'pending' || isUnanswered(payment)) ? 'held' : 'declined';
}

/** A charge that is being tried, or whose debit is pending or unknown. */
export function isDebiting(order: Order): boolean {
  const charge = liveOperation(order, 'charge');
  return (
    charge !== undefined &&
    (charge.state === 'open' || (charge.sentAt !== null && charge.answer !== 'declined'))
  );
}

export function followCharge(evaluation: Evaluation, booking: Booking): void {
  const { order, context } = evaluation;
  const charge = liveOperation(order, 'charge');
  if (!charge) return;
  const outcome = chargeOutcome(order, charge);
  // The bank's word outweighs the ledger's memory, which a restore may have cut short.
  if (outcome === 'held') charge.sentAt ??= context.now;
  if (outcome === null && charge.answer === 'held' && !charge.inFlight) {
    // The held debit has failed technically. A last attempt would wait out the whole debit window, so a person is asked.
    Object.assign(charge, { answer: 'not_found', answerCode: TECHNICAL_FAILURE });
    if (charge.attempts >= context.policy.bankMaxAttempts - 1) charge.state = 'stuck';
  }

  if (outcome === 'charged') {
    charge.state = 'done';
  } else if (!awaitsMoney(booking) || booking.vouchedBy !== null) {
    charge.state = 'dropped';
  } else if (charge.state === 'stuck' && charge.answer === 'declined') {
    // Declined on the last attempt: it stays with a person.
  } else if ((outcome === 'declined' && charge.answer !== 'rejected') || charge.answer === 'declined') {
    const onLastAttempt = charge.state === 'open' && charge.attempts >= context.policy.bankMaxAttempts;
    // The webhook may have beaten the reply, which then has nothing to add.
    charge.inFlight = false;
    charge.answer = 'declined';
    charge.state = onLastAttempt ? 'stuck' : 'done';
    if (!onLastAttempt) cancel(booking, 'declined');
  } else if (!giveUpIfSpent(charge, context) && !keepSeats(booking, context)) {
    charge.state = 'dropped';
    cancel(booking, 'sold_out');
  }

  if (charge.state !== 'stuck') return;
  const doubt = isDebiting(order) ? ' The card may still be debited, so the seats stay held.' : '';
  evaluation.caseDrafts.push({
    reason: 'charge_failed',
    subject: { kind: 'operation', operationId: charge.id },
    detail: lastAnswerOf(charge) + doubt,
    money: moneyOf(order, booking),
  });
}
