import { Refusal } from '../../contracts/refusal.js';
import { paying, unallocated } from '../orders/money.js';
import type { Booking, Order } from '../orders/order.js';

/**
 * Refuses a part refund that would be taken in another currency than the app means.
 * @param meant The currency that the request names. Without one, it means the booking's.
 */
export function requireRefundCurrency(
  order: Order,
  booking: Booking,
  meant: string = booking.currency,
): void {
  const payments = paying(order).length > 0 ? paying(order) : unallocated(order);
  const paidIn = [...new Set(payments.map(({ currency }) => currency))];
  if (paidIn.every((currency) => currency === meant)) return;
  const names = paidIn.join(' and ');
  const advice =
    paidIn.length === 1
      ? `Give refundAmount in ${names}, with "currency": "${names}"`
      : 'Refund all of it or none, or refund a part in the provider’s dashboard';
  const detail = `currency: booking ${booking.id} was paid in ${names}, and refundAmount is in ${meant}. ${advice}.`;
  throw new Refusal('invalid', 'wrong_currency', detail);
}
