import type { CancelReason } from '../../contracts/states.js';
import type { Evaluation } from '../evaluation.js';
import {
  addOperation,
  giveUpIfSpent,
  isUnderWay,
  lastAnswerOf,
  liveOperation,
  type AskAppOperation,
} from '../operations/operation.js';
import { moneyOf } from '../orders/currency.js';
import { oweRefund, paying, refunded, total } from '../orders/money.js';
import type { Booking, Order, Payment } from '../orders/order.js';
import type { RuleContext } from '../rule-context.js';
import { awaitsMoney, cancel, keepSeats } from './seats.js';

export function cancelAndRefund(
  order: Order,
  booking: Booking,
  reason: CancelReason,
  by: Payment['refundBy'],
): void {
  cancel(booking, reason);
  for (const payment of paying(order)) oweRefund(payment, by);
}

export function confirm(booking: Booking, now: number): void {
  booking.status = 'confirmed';
  booking.confirmedAt = now;
}

/** An order's workflow confirms in a step of its own, so that its history shows it. */
function confirmOrLeave(evaluation: Evaluation, booking: Booking): void {
  if (evaluation.confirms) confirm(booking, evaluation.context.now);
  else evaluation.readyToConfirm = true;
}

/** Marks the question stuck once the app is not to be asked again, and then says why. */
function whyUnanswered(asking: AskAppOperation, context: RuleContext): string | null {
  const { confirmForMs } = context.policy;
  if (asking.answer === 'not_mine') asking.state = 'stuck';
  if (confirmForMs !== null)
    return giveUpIfSpent(asking, context, confirmForMs) ? lastAnswerOf(asking) : null;

  // An answer that is on its way is still waited for.
  if (isUnderWay(asking, context.now)) return null;
  asking.state = 'stuck';
  const off = 'CONFIRM_URL was turned off before the app had agreed, so it cannot be asked again.';
  return asking.answer === null ? off : `${off} ${lastAnswerOf(asking)}`;
}

function askApp(evaluation: Evaluation, booking: Booking): void {
  const { order, context } = evaluation;
  const asked = liveOperation(order, 'ask_app');
  // A booking that has once waited for the app's word is confirmed only by the app or by a person.
  if (!asked && context.policy.confirmForMs === null) return confirmOrLeave(evaluation, booking);

  const asking = asked ?? addOperation(order, context, { kind: 'ask_app', paymentId: null });
  if (asking.answer === 'confirmed') return confirmOrLeave(evaluation, booking);
  if (asking.answer === 'refused') return cancelAndRefund(order, booking, 'refused', 'pakka');
  const detail = whyUnanswered(asking, context);
  if (detail === null) return;
  evaluation.caseDrafts.push({
    reason: asking.answer === 'not_mine' ? 'app_disowned' : 'app_unanswered',
    subject: { kind: 'operation', operationId: asking.id },
    detail,
    paymentId: paying(order)[0]?.id ?? null,
    money: moneyOf(order, {
      amount: total(paying(order)),
      currency: paying(order)[0]?.currency ?? booking.currency,
    }),
  });
}

/** Takes a paid booking to `confirmed`, or to `cancelled` when it cannot be had or its money has gone back. */
export function followBooking(evaluation: Evaluation, booking: Booking): void {
  const { order, context } = evaluation;
  const payments = paying(order);
  const allRefunded =
    payments.length > 0 &&
    payments.every(
      (payment) => !evaluation.unsure.has(payment.id) && refunded(order, payment) >= payment.amount,
    );
  // The refund stays owed, so that a case opens should it fail after all.
  if (allRefunded && booking.status !== 'cancelled') cancelAndRefund(order, booking, 'refunded', null);

  if (awaitsMoney(booking) && (payments.length > 0 || booking.vouchedBy !== null)) {
    if (keepSeats(booking, context)) booking.status = 'confirming';
    else cancelAndRefund(order, booking, 'sold_out', 'pakka');
  }
  if (booking.status === 'confirming') askApp(evaluation, booking);

  const asking = liveOperation(order, 'ask_app');
  if (asking && booking.status !== 'confirming') asking.state = 'done';
}
