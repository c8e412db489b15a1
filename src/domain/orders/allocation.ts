import { checkedSince, openCase, type Evaluation } from '../evaluation.js';
import { formatMoney, moneyOf } from './currency.js';
import { captured, mayPay, netAmount, oweRefund, paying, total, unallocated } from './money.js';
import type { Booking, Order, Payment } from './order.js';

export function costsTheSame(booking: Booking, other: Pick<Order, 'amount' | 'currency'>): boolean {
  return other.amount === booking.amount && other.currency === booking.currency;
}

/** Whether the booking came to this order by a person's `attach`: of this payment, if one is given. */
export function wasAttached({ cases }: Order, payment?: Payment): boolean {
  return cases.some(
    ({ outcome, paymentId }) => outcome === 'attach' && (!payment || paymentId === payment.id),
  );
}

/**
 * What a payment counts for. Money that was there before the booking brings only what is left of it. A refund of money
 * paid for the booking does not undo the paying, whichever of the two Pakka hears of first.
 */
function worthOf(order: Order, booking: Booking, payment: Payment): number {
  const cameFirst = wasAttached(order) || payment.seenAt < booking.createdAt;
  return cameFirst ? netAmount(order, payment) : payment.amount;
}

/** Whether a payment is exactly the price, perhaps since what was too much has been refunded. */
function isThePrice(order: Order, booking: Booking, payment: Payment): boolean {
  const amounts = [worthOf(order, booking, payment), netAmount(order, payment)];
  return payment.currency === booking.currency && amounts.includes(booking.amount);
}

/**
 * Accepts an amount other than the price if the provider marks the order as paid, as with a fee borne by the customer, an
 * offer or a part payment. That mark survives a refund, so it does not count after one.
 */
function isVouchedFor({ order, unsure }: Evaluation, booking: Booking, payment: Payment): boolean {
  if (!order.paid || !costsTheSame(booking, order)) return false;
  const parts = captured(order);
  if (parts.length === 1) return worthOf(order, booking, payment) === payment.amount;
  return parts.every(
    (part) => mayPay(part) && !unsure.has(part.id) && netAmount(order, part) === part.amount,
  );
}

function placeOf(
  evaluation: Evaluation,
  booking: Booking,
  payment: Payment,
): 'booking' | 'refund' | 'unclear' {
  const { order } = evaluation;
  if (booking.status === 'cancelled') return 'refund';
  const earlier = paying(order);
  if (earlier.length === 0) {
    return isThePrice(order, booking, payment) || isVouchedFor(evaluation, booking, payment)
      ? 'booking'
      : 'unclear';
  }
  if ([payment, ...earlier].some(({ currency }) => currency !== booking.currency)) return 'unclear';
  const paid = total(earlier);
  if (paid >= booking.amount) return 'refund';
  const worth = worthOf(order, booking, payment);
  return worth > 0 && paid + worth <= booking.amount ? 'booking' : 'unclear';
}

/** Gives each newly captured payment to the booking or to a refund, once and for all. */
export function allocate(evaluation: Evaluation, booking: Booking): void {
  const { order } = evaluation;
  function rank(payment: Payment): number {
    const exact = isThePrice(order, booking, payment);
    if (exact && wasAttached(order, payment)) return -1;
    return (netAmount(order, payment) < payment.amount ? 2 : 0) + (exact ? 0 : 1);
  }
  const waiting = unallocated(order).sort((a, b) => rank(a) - rank(b) || a.createdAt - b.createdAt);

  for (const payment of waiting) {
    if (evaluation.unsure.has(payment.id)) continue;
    const place = placeOf(evaluation, booking, payment);
    if (place === 'booking') payment.allocation = 'booking';
    else if (place === 'refund') oweRefund(payment, booking.reason === 'requested' ? 'app' : 'pakka');
    else if (netAmount(order, payment) === 0) oweRefund(payment, null);
  }
  // Once the price is met, a payment that was undecided may be an extra one, so allocate again.
  if (waiting.length > 1 && unallocated(order).length < waiting.length) allocate(evaluation, booking);
}

function describeMismatch(order: Order, booking: Booking, payment: Payment): string {
  const money = (amount: number, { currency }: Payment | Booking = payment): string =>
    formatMoney(moneyOf(order, { amount, currency }));
  const net = netAmount(order, payment);
  const others = captured(order)
    .filter((other) => other !== payment && mayPay(other))
    .map((other) => money(netAmount(order, other), other));
  return [
    `Paid ${money(payment.amount)} for a booking of ${money(booking.amount, booking)}.`,
    net < payment.amount &&
      `${money(payment.amount - net)} of it has gone back or is owed, which leaves ${money(net)}.`,
    others.length > 0 && `The order also has ${others.join(' and ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Takes a payment that has found no place to a person, once the provider has had its say. */
export function openMismatchCases(evaluation: Evaluation, booking: Booking): void {
  // The booking may have been cancelled since, which gives every payment a place.
  if (booking.status === 'cancelled') allocate(evaluation, booking);
  for (const payment of unallocated(evaluation.order)) {
    if (!checkedSince(evaluation, evaluation.order.newsAt)) evaluation.unsure.add(payment.id);
    if (evaluation.unsure.has(payment.id)) continue;
    const detail = describeMismatch(evaluation.order, booking, payment);
    openCase(evaluation, payment, { reason: 'amount_mismatch', detail });
  }
}
