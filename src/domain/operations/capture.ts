import { awaitsMoney, keepSeats } from '../bookings/seats.js';
import { checkedSince, reached, report, type Pass } from '../evaluation.js';
import { costsTheSame } from '../orders/allocation.js';
import { captured, mayPay, total } from '../orders/money.js';
import type { Booking, Payment } from '../orders/order.js';
import { giveUpIfSpent, intend, lastAnswerOf, liveIntent } from './operation.js';

/** Whether the booking has a use for this money. What is left uncaptured, the provider releases. */
function isWanted(pass: Pass, booking: Booking, payment: Payment): boolean {
  const { order } = pass;
  if (payment.status !== 'authorized' || !awaitsMoney(booking)) return false;
  const taken = total(captured(order).filter(mayPay));
  if (taken > 0 && taken + payment.amount > booking.amount) return false;
  return costsTheSame(booking, payment) || order.amount === null || costsTheSame(booking, order);
}

/** Captures one authorized payment at a time. Returns whether the booking is waiting for that. */
export function followCapture(pass: Pass, booking: Booking): boolean {
  const { order, world } = pass;
  const capture = liveIntent(order, 'capture');
  const current = order.payments.find(({ id }) => id === capture?.paymentId);
  if (capture && current) {
    if (isWanted(pass, booking, current)) {
      if (capture.answer === 'declined') capture.state = 'stuck';
      if (giveUpIfSpent(capture, world)) {
        report(pass, current, {
          reason: 'capture_failed',
          subject: capture.id,
          detail: lastAnswerOf(capture),
        });
      }
      return true;
    }
    capture.state = current.status === 'captured' ? 'done' : 'dropped';
  }

  const next = order.payments.find(
    (payment) =>
      isWanted(pass, booking, payment) &&
      !order.intents.some(({ kind, paymentId }) => kind === 'capture' && paymentId === payment.id),
  );
  if (!next) return false;
  if (!reached(pass, next.seenAt + world.policy.captureAfterMs)) return true;
  // Only the provider's order can vouch for another amount.
  if (!costsTheSame(booking, next) && order.amount === null) return !checkedSince(pass, next.seenAt);
  if (!keepSeats(booking, world, order)) return false;
  intend(order, world, { kind: 'capture', paymentId: next.id, amount: next.amount });
  return true;
}
