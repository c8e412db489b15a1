/** Puts the rules' plan to an order's workflow, in the words that its history will show. */
import type { CancelReason } from '../contracts/states.js';
import { asPlainText } from '../contracts/text.js';
import type { Call, NextAction } from '../contracts/workflows.js';
import { attemptTimeoutMs, backoffOf } from './operations/attempts.js';
import { hasAttemptLimit, isFirstAsk, type Operation } from './operations/operation.js';
import { formatMoney, moneyOf } from './orders/currency.js';
import type { Booking, Order, Payment } from './orders/order.js';
import { paymentView } from './orders/views.js';
import { openCasesOf } from './reviews/cases.js';
import type { RuleContext } from './rule-context.js';
import type { Plan } from './rules.js';

const REFUND_CAUSES: Record<CancelReason, string> = {
  requested: 'the app cancelled the booking',
  refused: 'the booking was refused',
  sold_out: 'the seats had gone',
  declined: 'the booking had been cancelled',
  refunded: 'an earlier refund did not go through',
};

const money = (order: Order, amount: number, currency: string): string =>
  formatMoney(moneyOf(order, { amount, currency }));
const price = (order: Order, booking: Booking): string => money(order, booking.amount, booking.currency);

function refundCause({ booking }: Order, payment: Payment): string {
  if (payment.refundBy === 'operator') return 'a person decided so';
  return booking?.reason ? REFUND_CAUSES[booking.reason] : 'the booking was paid already';
}

function callSummary(order: Order, operation: Operation): string {
  const { booking } = order;
  const paymentId = 'paymentId' in operation ? operation.paymentId : null;
  const payment = order.payments.find(({ id }) => id === paymentId);
  const amount = ('amount' in operation ? operation.amount : null) ?? payment?.amount ?? 0;
  const ofPayment = payment
    ? `${money(order, amount, payment.currency)} of payment ${asPlainText(payment.id)}`
    : '';
  const ofBooking = booking ? `booking ${asPlainText(booking.id)}, ${price(order, booking)}` : '';
  switch (operation.kind) {
    case 'charge':
      return `Charge the saved card for ${ofBooking}`;
    case 'capture':
      return `Capture ${ofPayment}`;
    case 'refund':
      return `Refund ${ofPayment}${payment ? `: ${refundCause(order, payment)}` : ''}`;
    case 'look_up':
      return `Ask ${order.provider} what has been paid and refunded on ${asPlainText(order.ref ?? 'the order')}`;
    case 'ask_app':
      return booking
        ? `Ask the app to confirm ${ofBooking}`
        : `Offer the app ${ofPayment}, which has no booking`;
  }
}

function callOf(order: Order, operation: Operation, { policy, now }: RuleContext): Call {
  const attemptsLeft = Math.max(1, policy.bankMaxAttempts - operation.attempts);
  const hasMoney = order.payments.some(({ status }) => status === 'captured' || status === 'authorized');
  return {
    kind: operation.kind,
    summary: callSummary(order, operation),
    operationId: operation.id,
    isFirstAsk: isFirstAsk(operation),
    givesWay: operation.kind === 'look_up' && !hasMoney,
    waitMs: Math.max(0, operation.nextAttemptAt - now),
    timeoutMs: attemptTimeoutMs(operation.kind, policy),
    retry: { ...backoffOf(operation), ...(hasAttemptLimit(operation) && { maximumAttempts: attemptsLeft }) },
  };
}

function endingSummary(order: Order): string {
  const { booking } = order;
  const { amountCaptured, amountRefunded, currency } = paymentView(order);
  const state = booking
    ? `booking ${asPlainText(booking.id)} is ${booking.status}${booking.reason ? ` (${booking.reason})` : ''}`
    : 'there is no booking';
  const setAside = order.payments.find((payment) => payment.setAside)?.setAside;
  const sums = [
    currency && amountCaptured > 0 ? `${money(order, amountCaptured, currency)} paid` : 'nothing paid',
    currency && amountRefunded > 0 && `${money(order, amountRefunded, currency)} refunded`,
    setAside && `set aside as ${setAside}`,
  ];
  return `Done: ${state}; ${sums.filter(Boolean).join(', ')}`;
}

export function nextAction(order: Order, plan: Plan, context: RuleContext): NextAction {
  const { booking } = order;
  if (booking && plan.readyToConfirm)
    return {
      kind: 'confirm',
      summary: `Confirmed booking ${asPlainText(booking.id)}, ${price(order, booking)}`,
    };
  if (plan.step) return callOf(order, plan.step, context);

  const deadline = plan.deadline && {
    summary: `Wait ${plan.deadline.why}`,
    waitMs: plan.deadline.at - context.now,
  };
  if (openCasesOf(order).length > 0) return { kind: 'review', deadline };
  return deadline ? { kind: 'wait', ...deadline } : { kind: 'done', summary: endingSummary(order) };
}
