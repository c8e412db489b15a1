/** When a refund needs a person's approval, and what an approval covers. */
import { wasAttached } from '../orders/allocation.js';
import { formatMoney, moneyOf } from '../orders/currency.js';
import { disputesOf } from '../orders/money.js';
import type { Order, Payment } from '../orders/order.js';
import { CASE_KINDS } from './case-kinds.js';
import { openCasesOf, type Case } from './cases.js';
import type { Subject } from './subject.js';

/** Whether a case is an approval that names each dispute of a payment, and the present round of those not won. */
function namesDisputes(order: Order, payment: Payment, { subject }: Case): boolean {
  if (subject.kind !== 'approval' || subject.paymentId !== payment.id) return false;
  return disputesOf(order, payment).every(({ id, round, status }) =>
    subject.disputes.some(
      (named) => named.disputeId === id && (named.round === round || status === 'won' || status === 'closed'),
    ),
  );
}

/**
 * The subject of a `refund_approval` case lists the payment's disputes. So a new dispute, or a new round of one, closes
 * the case and opens another, and nobody can approve on a case that they read before it.
 */
export function approvalSubject(order: Order, payment: Payment): Subject {
  const asked = openCasesOf(order).find((open) => namesDisputes(order, payment, open));
  const disputes = disputesOf(order, payment).map(({ id, round }) => ({ disputeId: id, round }));
  return asked?.subject ?? { kind: 'approval', paymentId: payment.id, disputes };
}

/** The case on which a person last asked for this payment to be refunded. */
function lastApproval(order: Order, payment: Payment): Case | undefined {
  return order.cases
    .filter(
      ({ reason, outcome, paymentId }) =>
        (outcome === 'refund' || (outcome === 'retry' && reason === 'refund_failed')) &&
        (paymentId === payment.id || CASE_KINDS[reason].money === 'booking'),
    )
    .sort((a, b) => (a.closedAt ?? 0) - (b.closedAt ?? 0))
    .at(-1);
}

/** Names the payment's disputes, unless the case on which its refund was decided did. */
function unapprovedDisputes(order: Order, payment: Payment): string | null {
  const disputes = disputesOf(order, payment);
  if (disputes.length === 0) return null;
  const approval = payment.refundBy === 'operator' ? lastApproval(order, payment) : undefined;
  if (approval && namesDisputes(order, payment, approval)) return null;
  const named = disputes.map(
    (dispute) => `${dispute.id} (${formatMoney(moneyOf(order, dispute))}, ${dispute.status})`,
  );
  return `The payment has been disputed: ${named.join(', ')}. A dispute that is lost takes its money on top of any refund.`;
}

export function whyAPersonMustApprove(order: Order, payment: Payment): string | null {
  const disputes = unapprovedDisputes(order, payment);
  if (disputes !== null || payment.refundBy === 'operator') return disputes;
  if (payment.refundBy === null)
    return 'It had gone back to the payer, and has been returned to the account.';
  const dismissed = order.cases.filter(
    ({ paymentId, reason, outcome }) =>
      paymentId === payment.id && outcome === 'dismiss' && CASE_KINDS[reason].money,
  );
  if (dismissed.some(({ reason }) => CASE_KINDS[reason].aboutRefund))
    return 'A person dismissed an earlier refund of it, which may have been repaid another way.';
  if (payment.refundBy === 'app') return null;
  if (order.booking?.provenance === 'adopted' || wasAttached(order)) return 'Its order was never registered.';
  return dismissed.length > 0 ? 'A person once said that it is not ours.' : null;
}
