/**
 * A refund that bears Pakka's note, but whose operation is not stored, was made after the backup that was restored.
 * Pakka refunds money that pays for a booking only when it cancels that booking, so the cancellation is lost too.
 */
import { cancel } from '../bookings/seats.js';
import {
  captured,
  givenBack,
  mayPay,
  oweRefund,
  paying,
  refundsOf,
  total,
  unallocated,
} from '../orders/money.js';
import type { Booking, Order, Payment } from '../orders/order.js';

/** How much Pakka asked to have refunded after that backup, and how much of that has failed and is still owed. */
export function lostRefund(order: Order, payment: Payment): { asked: number; failed: number } {
  const lost = refundsOf(order, payment).filter(
    ({ operationId }) => operationId !== null && !order.operations.some(({ id }) => id === operationId),
  );
  const made = total(lost.filter(({ status }) => status !== 'failed'));
  // One that failed may have been made again, so it is not added.
  const asked = Math.max(made, ...lost.map(({ amount }) => amount));
  return { asked, failed: asked - made };
}

/** Pakka refunds an extra payment whole. So one refunded in part was the booking's, and one beside it was extra. */
export function allocateByLostRefunds(order: Order, booking: Booking): void {
  if (order.refunds.length === 0) return;
  const isKept = (payment: Payment): boolean =>
    mayPay(payment) && givenBack(order, payment) + lostRefund(order, payment).failed < payment.amount;
  for (const payment of unallocated(order)) {
    if (lostRefund(order, payment).asked === 0) continue;
    if (isKept(payment)) payment.allocation = 'booking';
    else if (payment.amount >= booking.amount && captured(order).some(isKept)) oweRefund(payment, 'pakka');
  }
}

export function redoLostCancellation(order: Order, booking: Booking): void {
  if (booking.status === 'cancelled' || order.refunds.length === 0) return;
  const shares = paying(order).map((payment) => ({ payment, ...lostRefund(order, payment) }));
  const asked = shares.reduce((sum, share) => sum + share.asked, 0);
  if (asked === 0) return;

  for (const { payment, failed } of shares)
    oweRefund(payment, 'app', Math.min(payment.amount, givenBack(order, payment) + failed));
  // Only the app can keep a part. A whole refund may also have been for want of seats, or on the app's refusal.
  if (shares.every(({ payment }) => payment.refundOwed === payment.amount))
    return cancel(booking, 'refunded');
  cancel(booking, 'requested');
  booking.cancelRefund = asked;
}
