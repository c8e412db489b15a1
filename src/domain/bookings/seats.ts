import type { CancelReason } from '../../contracts/states.js';
import { givenBack, mayPay } from '../orders/money.js';
import type { Booking, Order, Payment } from '../orders/order.js';
import type { RuleContext, SeatsClaim } from '../rule-context.js';

/** Providers give times in whole seconds, so a payment may have been made this much later than it says. */
const ROUNDING_MS = 999;

function holdsSeats(booking: Booking): boolean {
  return booking.status !== 'expired' && booking.status !== 'cancelled';
}

/** Neither paid for nor called off, so money can still confirm it. */
export function awaitsMoney(booking: Booking): boolean {
  return booking.status === 'pending' || booking.status === 'expired';
}

/** The payments that were made and may pay for seats, and have not gone back. */
export function keptPayments(order: Order): Payment[] {
  return order.payments.filter(
    (payment) =>
      (payment.status === 'captured' || payment.status === 'authorized') &&
      mayPay(payment) &&
      givenBack(order, payment) < payment.amount,
  );
}

/** A payer who paid before the resource closed is in time, however late Pakka hears of it. */
export function claimOf(order: Order, { now }: RuleContext): SeatsClaim {
  const paidAt = keptPayments(order).map(({ createdAt }) => createdAt + ROUNDING_MS);
  return { at: Math.min(now, ...paidAt), lost: order.lost && order.payments.length > 0 };
}

/**
 * Whether the booking holds its seats. An expired one takes them back, if they are free and were still on sale.
 * @param paidOn The order whose money pays for them. Without one they must be on sale now.
 */
export function keepSeats(booking: Booking, context: RuleContext, paidOn?: Order): boolean {
  if (booking.status !== 'expired') return holdsSeats(booking);
  const claim = paidOn ? claimOf(paidOn, context) : { at: context.now, lost: false };
  if (booking.resourceId !== null && context.takeSeats(booking.resourceId, booking.seats, claim) !== 'taken')
    return false;
  booking.status = 'pending';
  return true;
}

export function cancel(booking: Booking, reason: CancelReason): void {
  booking.status = 'cancelled';
  booking.reason = reason;
}
