/** What a listed entry adds to what the ledger knows of its order. */
import { applySnapshot } from '../domain/orders/merge.js';
import { refundsOf, total } from '../domain/orders/money.js';
import { draftOf, type Order } from '../domain/orders/order.js';
import type { Snapshot } from '../domain/orders/snapshot.js';

/** The types of recovery's events. Only `payment.found` means that captured money went unreported. */
type RecoveryType =
  | 'payment.found'
  | 'payment.recovered'
  | 'refund.recovered'
  | 'dispute.recovered'
  | 'payment.detailed'
  | 'refund.detailed';

export function unknownOrder(provider: string, ref: string): Order {
  return {
    ...{ key: 0, provider, ref, amount: null, currency: null, paid: false, notes: null },
    ...{ notesAt: null, origins: null, attempts: 0, seenWith: null },
    ...{ newsAt: null, checkedAt: null, checkAfter: null, dueAt: null, leaseUntil: null },
    ...{ owedSince: null, advancedAt: null, askAt: null, lost: false, booking: null, formerBookingId: null },
    ...{ payments: [], refunds: [], disputes: [], operations: [], cases: [] },
  };
}

/** Whether all that is listed was made before a time. */
export function predates({ payments, refunds, disputes }: Omit<Snapshot, 'orderRef'>, time: number): boolean {
  return [...payments, ...refunds, ...disputes].every(({ createdAt }) => createdAt < time);
}

/** The rows whose `fields` a apply has changed. It only ever appends, so they are compared by position. */
function changed<Row>(before: Row[], after: Row[], ...fields: (keyof Row)[]): Row[] {
  return after.filter((row, index) => fields.some((field) => row[field] !== before[index]?.[field]));
}

/** Null when the snapshot holds nothing worth a row: notes, a failure's code and a creation time are not. */
export function newsIn(known: Order, snapshot: Snapshot, adoptFrom: number): RecoveryType | null {
  const draft = draftOf(known);
  if (!applySnapshot(draft, snapshot, 0)) return null;

  const moved = changed(known.payments, draft.payments, 'status');
  if (moved.some(({ status, createdAt }) => status === 'captured' && createdAt >= adoptFrom))
    return 'payment.found';
  if (changed(known.refunds, draft.refunds, 'reported').length > 0) return 'refund.recovered';
  if (changed(known.disputes, draft.disputes, 'status', 'round', 'amount', 'respondBy').length > 0)
    return 'dispute.recovered';
  const hintsAtRefunds = changed(known.payments, draft.payments, 'refundedHint').some(
    (payment) => payment.refundedHint > total(refundsOf(draft, payment)),
  );
  if (moved.length > 0 || hintsAtRefunds || draft.paid !== known.paid) return 'payment.recovered';

  const detailed = changed(known.payments, draft.payments, 'fee', 'tax', 'bankReference');
  if (detailed.some(({ status }) => status === 'captured')) return 'payment.detailed';
  return changed(known.refunds, draft.refunds, 'bankReference').length > 0 ? 'refund.detailed' : null;
}
