/** Sums and states that follow from an order's rows. */
import { CASE_KINDS } from '../reviews/case-kinds.js';
import { openCasesOf } from '../reviews/cases.js';
import type { Order, Payment, Refund, Standing } from './order.js';
import type { DisputeFact, RefundStatus } from './snapshot.js';

export function total(rows: readonly { amount: number }[]): number {
  return rows.reduce((sum, row) => sum + row.amount, 0);
}

export function captured(order: Order): Payment[] {
  return order.payments.filter((payment) => payment.status === 'captured');
}

/** Whether a payment is under way, be it one that the provider counts and does not list. */
export function hasPendingPayment({ payments, attempts }: Order): boolean {
  return attempts > payments.length || payments.some(({ status }) => status === 'pending');
}

/** Captured money that still has to go to the booking or to a refund. */
export function unallocated(order: Order): Payment[] {
  return captured(order).filter((payment) => payment.allocation === null && payment.setAside === null);
}

/** Whether a person or the app has been asked what to do with a payment. */
export function wasTakenUp({ cases, operations }: Order, { id }: Payment): boolean {
  return (
    cases.some(({ paymentId, reason }) => paymentId === id && CASE_KINDS[reason].money) ||
    operations.some((operation) => operation.kind === 'ask_app' && operation.paymentId === id)
  );
}

/** Whether a payment pays for the booking, or still may. */
export function mayPay({ allocation, setAside }: Payment): boolean {
  return allocation !== 'refund' && !setAside;
}

/** The payments that pay for the booking. */
export function paying(order: Order): Payment[] {
  return order.payments.filter((payment) => payment.allocation === 'booking');
}

/** The currency of the money that pays for the booking, or else of the money that there is. Null with no payment. */
export function paidCurrency(order: Order): string | null {
  return (paying(order)[0] ?? captured(order)[0])?.currency ?? null;
}

export function refundsOf(order: Order, payment: Payment, status?: RefundStatus): Refund[] {
  return order.refunds.filter(
    (refund) => refund.paymentId === payment.id && (!status || refund.status === status),
  );
}

export function refunded(order: Order, payment: Payment): number {
  return total(refundsOf(order, payment, 'processed'));
}

export function disputesOf(order: Order, payment: Payment): DisputeFact[] {
  return order.disputes.filter(({ paymentId }) => paymentId === payment.id);
}

/**
 * What lost disputes have taken, whether or not it had been refunded too. A dispute in another currency counts as the
 * whole payment, since no rate is known.
 */
export function chargedBack(order: Order, payment: Payment): number {
  const lost = disputesOf(order, payment).filter(({ status }) => status === 'lost');
  return total(lost.map((dispute) => (dispute.currency === payment.currency ? dispute : payment)));
}

/** What has gone back to the payer or is on its way. */
export function givenBack(order: Order, payment: Payment): number {
  return refunded(order, payment) + total(refundsOf(order, payment, 'pending')) + chargedBack(order, payment);
}

/** What is left of a payment once all that has gone back to the payer, or is owed to them, is taken off. */
export function netAmount(order: Order, payment: Payment): number {
  return Math.max(0, payment.amount - Math.max(givenBack(order, payment), payment.refundOwed));
}

/** What is owed to the payer and not yet asked of the provider. */
export function outstanding(order: Order, payment: Payment): number {
  return payment.setAside ? 0 : Math.max(0, payment.refundOwed - givenBack(order, payment));
}

/** @param by Null for money that has gone back with no decision of ours: should it return, a person is asked. */
export function oweRefund(payment: Payment, by: Payment['refundBy'], amount: number = payment.amount): void {
  payment.allocation ??= 'refund';
  payment.refundOwed = amount;
  payment.refundBy = by;
}

function standingOf(order: Order, payment: Payment): Standing {
  const returned = payment.refunded + payment.chargedBack;
  if (returned >= payment.amount) return 'returned';
  if (payment.setAside) return 'set_aside';
  const inReview = openCasesOf(order).some(
    ({ paymentId, reason }) =>
      paymentId === payment.id ||
      (CASE_KINDS[reason].money === 'booking' && payment.allocation === 'booking'),
  );
  if (inReview) return 'in_review';
  if (payment.allocation === null || outstanding(order, payment) > 0) return 'in_flight';
  if (returned < payment.refundOwed) return 'refunding';
  // What the app kept when it cancelled counts as booked.
  return order.booking?.status === 'confirmed' || order.booking?.status === 'cancelled'
    ? 'booked'
    : 'in_flight';
}

/** Brings the derived fields of a draft's payments up to date. */
export function restate(order: Order, now: number): void {
  for (const payment of captured(order)) {
    payment.refunded = refunded(order, payment);
    payment.chargedBack = chargedBack(order, payment);
    const standing = standingOf(order, payment);
    if (payment.standing !== null && standing !== payment.standing) payment.standingAt = now;
    payment.standing = standing;
  }
}
