import { awaitsMoney, keepSeats } from '../bookings/seats.js';
import { checkedSince, openCase, reached, type Evaluation } from '../evaluation.js';
import { costsTheSame } from '../orders/allocation.js';
import { captured, mayPay, total } from '../orders/money.js';
import type { Booking, Payment } from '../orders/order.js';
import { addOperation, giveUpIfSpent, lastAnswerOf, liveOperation } from './operation.js';

/** Whether the booking has a use for this money. What is left uncaptured, the provider releases. */
function isWanted(evaluation: Evaluation, booking: Booking, payment: Payment): boolean {
  const { order } = evaluation;
  if (payment.status !== 'authorized' || !awaitsMoney(booking)) return false;
  const taken = total(captured(order).filter(mayPay));
  if (taken > 0 && taken + payment.amount > booking.amount) return false;
  return costsTheSame(booking, payment) || order.amount === null || costsTheSame(booking, order);
}

/** Captures one authorized payment at a time. Returns whether the booking is waiting for that. */
export function followCapture(evaluation: Evaluation, booking: Booking): boolean {
  const { order, context } = evaluation;
  const capture = liveOperation(order, 'capture');
  const current = order.payments.find(({ id }) => id === capture?.paymentId);
  if (capture && current) {
    if (isWanted(evaluation, booking, current)) {
      if (capture.answer === 'declined') capture.state = 'stuck';
      if (giveUpIfSpent(capture, context)) {
        openCase(evaluation, current, {
          reason: 'capture_failed',
          subject: { kind: 'operation', operationId: capture.id },
          detail: lastAnswerOf(capture),
        });
      }
      return true;
    }
    capture.state = current.status === 'captured' ? 'done' : 'dropped';
  }

  const next = order.payments.find(
    (payment) =>
      isWanted(evaluation, booking, payment) &&
      !order.operations.some(
        (operation) => operation.kind === 'capture' && operation.paymentId === payment.id,
      ),
  );
  if (!next) return false;
  const { captureAfterMs } = context.policy;
  if (
    !reached(evaluation, next.seenAt + captureAfterMs, 'for the provider to capture the payment by itself')
  ) {
    // It usually does within seconds. Such a payment then needs no timer, and its workflow stays one task long.
    const halfway = next.seenAt + Math.floor(captureAfterMs / 2);
    if (context.now < halfway) evaluation.startWorkflowAt = halfway;
    return true;
  }
  // Only the provider's order can vouch for another amount.
  if (!costsTheSame(booking, next) && order.amount === null) return !checkedSince(evaluation, next.seenAt);
  if (!keepSeats(booking, context, order)) return false;
  addOperation(order, context, { kind: 'capture', paymentId: next.id, amount: next.amount });
  return true;
}
