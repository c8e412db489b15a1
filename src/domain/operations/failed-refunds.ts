/** A refund that fails leaves the payer owed, whoever made it. A person decides whether it is sent again. */
import type { Evaluation } from '../evaluation.js';
import { formatMoney, moneyOf } from '../orders/currency.js';
import { captured, refundsOf, total } from '../orders/money.js';
import type { Order, Payment } from '../orders/order.js';
import { isAbout, type Case, type CaseDraft } from '../reviews/cases.js';

/** The refunds that have been processed or still may be. */
function otherRefunds(order: Order, payment: Payment): number {
  return total(refundsOf(order, payment).filter(({ status }) => status !== 'failed'));
}

/** Adds each newly failed refund to what its payment owes, once. Those that Pakka sent are owed already. */
export function noteFailedRefunds({ order, context, unsure }: Evaluation): void {
  for (const payment of captured(order)) {
    if (payment.setAside || unsure.has(payment.id)) continue;
    const fresh = refundsOf(order, payment, 'failed').filter(({ failedAt }) => failedAt === null);
    for (const refund of fresh) refund.failedAt = context.now;
    const madeElsewhere = total(fresh.filter(({ operationId }) => operationId === null));
    if (madeElsewhere === 0) continue;
    const meant = Math.min(payment.amount, otherRefunds(order, payment) + madeElsewhere);
    payment.refundOwed = Math.max(payment.refundOwed, meant);
    // Money that was meant to go back whole is not offered to the app.
    if (!order.booking && meant === payment.amount) payment.allocation ??= 'refund';
  }
}

/** The case for a payment's latest failed refund, unless it has had one. That case covers the earlier failures too. */
export function failureToDecide(order: Order, payment: Payment): CaseDraft | null {
  const latest = refundsOf(order, payment, 'failed')
    .sort((a, b) => (a.failedAt ?? 0) - (b.failedAt ?? 0))
    .at(-1);
  if (!latest) return null;
  const about = { reason: 'refund_failed', subject: { kind: 'failed_refund', refundId: latest.id } } as const;
  // A case that closed itself opens again only if nobody has asked for a refund since.
  const isOver = (known: Case): boolean =>
    known.decidedBy !== null || (known.closedAt !== null && payment.refundBy !== null);
  if (order.cases.some((known) => isAbout(known, about) && isOver(known))) return null;
  if (latest.operationId !== null)
    return { ...about, detail: `The provider says that refund ${latest.id} failed.` };

  const others = otherRefunds(order, payment);
  const caution =
    others > 0
      ? ` Other refunds come to ${formatMoney(moneyOf(order, { ...payment, amount: others }))}: check that none replaced it.`
      : '';
  return { ...about, detail: `Refund ${latest.id}, made outside Pakka, has failed.${caution}` };
}
