import { formatMoney } from '../currency.js';
import { captured, givenBack, mayPay, oweRefund, paying, total, unallocated } from '../money.js';
import type { Booking, Order, Payment } from '../order.js';
import { checkedSince, report, type Pass } from './pass.js';

export function costsTheSame(booking: Booking, other: Pick<Order, 'amount' | 'currency'>): boolean {
  return other.amount === booking.amount && other.currency === booking.currency;
}

/**
 * A fee borne by the customer, an offer or a part payment: the provider's order vouches for the difference. It goes on
 * counting a payment that has been refunded, so then its word is worth nothing.
 */
function isVouchedFor({ order, unsure }: Pass, booking: Booking): boolean {
  const isKept = (part: Payment): boolean =>
    mayPay(part) && !unsure.has(part.id) && givenBack(order, part) === 0;
  const parts = captured(order);
  return order.paid && costsTheSame(booking, order) && (parts.length === 1 || parts.every(isKept));
}

function placeOf(pass: Pass, booking: Booking, payment: Payment): 'booking' | 'refund' | 'unclear' {
  if (booking.status === 'cancelled') return 'refund';
  const earlier = paying(pass.order);
  if (earlier.length === 0) {
    return costsTheSame(booking, payment) || isVouchedFor(pass, booking) ? 'booking' : 'unclear';
  }
  if ([payment, ...earlier].some(({ currency }) => currency !== booking.currency)) return 'unclear';
  if (total(earlier) >= booking.amount) return 'refund';
  return total(earlier) + payment.amount <= booking.amount ? 'booking' : 'unclear';
}

/** Gives each newly captured payment to the booking or to a refund, once and for all. */
export function allocate(pass: Pass, booking: Booking): void {
  const { order } = pass;
  const rank = (payment: Payment): number =>
    (givenBack(order, payment) > 0 ? 2 : 0) + (costsTheSame(booking, payment) ? 0 : 1);
  const waiting = unallocated(order).sort((a, b) => rank(a) - rank(b) || a.createdAt - b.createdAt);

  for (const payment of waiting) {
    if (pass.unsure.has(payment.id)) continue;
    const place = placeOf(pass, booking, payment);
    if (place === 'booking') payment.allocation = 'booking';
    else if (place === 'refund') oweRefund(payment, booking.reason === 'requested' ? 'app' : 'pakka');
    else if (givenBack(order, payment) >= payment.amount) oweRefund(payment, null);
  }
  // One that completes the price makes an extra of another that was unclear.
  if (waiting.length > 1 && unallocated(order).length < waiting.length) allocate(pass, booking);
}

/** Takes a payment that has found no place to a person, once the provider has had its say. */
export function reportUnclear(pass: Pass, booking: Booking): void {
  // The booking may have been cancelled since, which gives every payment a place.
  if (booking.status === 'cancelled') allocate(pass, booking);
  for (const payment of unallocated(pass.order)) {
    if (!checkedSince(pass, pass.order.newsAt)) pass.unsure.add(payment.id);
    if (pass.unsure.has(payment.id)) continue;
    const [paid, price] = [payment, booking].map(({ amount, currency }) =>
      formatMoney(amount, currency, pass.order.provider),
    );
    report(pass, payment, {
      reason: 'amount_mismatch',
      detail: `Paid ${paid ?? ''} for a booking of ${price ?? ''}.`,
    });
  }
}
