import { Refusal } from '../../contracts/refusal.js';
import { netAmount, oweRefund, paying, unallocated } from '../orders/money.js';
import type { Booking, Order } from '../orders/order.js';
import type { RuleContext } from '../rule-context.js';
import { applyRules } from '../rules.js';
import { requireRefundCurrency } from './refund-currency.js';
import { cancel } from './seats.js';

/** The app calls a booking off. Returns false when there was nothing left to do. After a `Refusal`, discard the draft. */
export function cancelOnRequest(
  order: Order,
  booking: Booking,
  refundAmount: number | null,
  context: RuleContext,
  currency?: string,
): boolean {
  // First, so that a second payment is known as extra and is refunded whole, whatever the app keeps of the first, and
  // so that a cancellation which a restore has lost is known.
  const { unsure } = applyRules(order, context);
  if (booking.reason === 'requested' && booking.cancelRefund !== refundAmount) {
    const earlier =
      booking.cancelRefund === null ? 'a full refund' : `a refundAmount of ${booking.cancelRefund}`;
    throw new Refusal(
      'conflict',
      'already_cancelled',
      `Booking ${booking.id} was already cancelled with ${earlier}.`,
    );
  }
  if (refundAmount) requireRefundCurrency(order, booking, currency);
  if (booking.status === 'cancelled') return false;
  // A part refund comes on top of those made already, so they must all be known.
  if (refundAmount !== null && refundAmount > 0 && unsure.size > 0) {
    const detail = `Pakka is asking the provider what has been paid and refunded for booking ${booking.id}. Repeat the request.`;
    throw new Refusal('later', 'checking_refunds', detail);
  }
  cancel(booking, 'requested');
  booking.cancelRefund = refundAmount;
  if (paying(order).length === 0) for (const payment of unallocated(order)) payment.allocation = 'booking';

  let left = refundAmount ?? Infinity;
  for (const payment of paying(order)) {
    const back = payment.amount - netAmount(order, payment);
    const share = Math.min(left, payment.amount - back);
    // If no refund was asked for, do not count unverified refunds as owed.
    oweRefund(
      payment,
      'app',
      refundAmount === 0 && unsure.has(payment.id) ? payment.refundOwed : back + share,
    );
    left -= share;
  }
  if (refundAmount !== null && left > 0) {
    const detail = `refundAmount: must be at most ${refundAmount - left}, which is what was paid and not yet refunded`;
    throw new Refusal('invalid', 'invalid_request', detail);
  }
  return true;
}
