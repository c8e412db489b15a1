/**
 * Merges snapshots into the provider's truth. Each field only ever moves up a fixed ranking, so the truth is the same
 * whatever the order of the snapshots and however often one is repeated.
 */
import { sameRow, type Order, type Payment, type Refund } from './order.js';
import { mergeOrigins } from './origins.js';
import {
  PAYMENT_STATUSES,
  type DisputeFact,
  type OrderFact,
  type PaymentFact,
  type RefundFact,
  type Snapshot,
} from './snapshot.js';

const DISPUTE_STATUSES = ['open', 'won', 'closed', 'lost'];

/** The greater of two values, null being least. Of two equal ones the first, so that no change is seen. */
function greater<Value>(a: Value, b: Value): Value {
  if (a === b || b === null) return a;
  if (a === null) return b;
  if (typeof a === 'number' && typeof b === 'number') return b > a ? b : a;
  return JSON.stringify(b) > JSON.stringify(a) ? b : a;
}

/** `known`, with each field of `fact` merged in. An adapter that must guess a creation time guesses late. */
function fieldwise<Fact extends object, Row extends Fact>(known: Row, fact: Fact): Row {
  const merged: Fact = { ...known };
  for (const field in fact) {
    const [old, fresh]: Fact[typeof field][] = [known[field], fact[field]];
    const value = field === 'createdAt' ? (Number(fresh) < Number(old) ? fresh : old) : greater(old, fresh);
    merged[field] = value as Fact[typeof field];
  }
  return merged as Row;
}

type Noted = Pick<Order, 'notes' | 'notesAt'>;

/** Notes can be edited and carry no version, so the latest fetch has the last word. */
function laterNotes(known: Noted, notes: Noted['notes'], fetchedAt: number | null): Noted {
  if (fetchedAt === known.notesAt) return { notes: greater(known.notes, notes), notesAt: fetchedAt };
  if ((fetchedAt ?? -1) < (known.notesAt ?? -1)) return { notes: known.notes, notesAt: known.notesAt };
  return { notes, notesAt: fetchedAt };
}

function mergeOrder(known: Order, fact: OrderFact, fetchedAt: number | null): Order {
  if (fact.paid === known.paid) {
    const merged = fieldwise<Pick<Order, keyof OrderFact>, Order>(known, fact);
    return { ...merged, ...laterNotes(known, fact.notes, fetchedAt) };
  }
  // An order's price and notes may be changed until it is paid.
  return fact.paid ? { ...known, ...fact, notesAt: fetchedAt } : known;
}

function mergePayment(
  known: Payment | undefined,
  fact: PaymentFact,
  now: number,
  fetchedAt: number | null,
): Payment {
  if (!known) {
    const untouched = { allocation: null, setAside: null, refundOwed: 0, refundBy: null };
    return {
      ...fact,
      ...untouched,
      seenAt: now,
      notesAt: fetchedAt,
      standing: null,
      standingAt: null,
      refunded: 0,
      chargedBack: 0,
    };
  }
  const merged = Object.assign(fieldwise(known, fact), laterNotes(known, fact.notes, fetchedAt));
  const lead = PAYMENT_STATUSES.indexOf(fact.status) - PAYMENT_STATUSES.indexOf(known.status);
  // A captured amount rises only with a refund that makes up the difference, and that refund pays none of what is owed.
  if (lead === 0 && known.refundOwed > 0) merged.refundOwed += merged.amount - known.amount;
  if (lead === 0) return merged;
  // Less may be captured than was authorized, so the later status decides the amount.
  const { status, amount } = lead > 0 ? fact : known;
  return { ...merged, status, amount, seenAt: lead > 0 ? now : known.seenAt };
}

function mergeRefund(known: Refund | undefined, fact: RefundFact, fetchedAt: number | null): Refund {
  const refund: Refund = known
    ? fieldwise(known, fact)
    : {
        ...fact,
        reported: fact.status,
        fetchedStatus: null,
        fetchedAt: null,
        completedAt: null,
        failedAt: null,
      };
  if (fact.status !== 'pending' && fact.status !== refund.reported) {
    refund.reported = refund.reported === 'pending' ? fact.status : 'conflict';
  }
  if (fetchedAt !== null && fetchedAt >= (refund.fetchedAt ?? 0)) {
    refund.fetchedStatus =
      fetchedAt === refund.fetchedAt ? greater(refund.fetchedStatus, fact.status) : fact.status;
    refund.fetchedAt = fetchedAt;
  }
  refund.status = refund.reported === 'conflict' ? (refund.fetchedStatus ?? 'pending') : refund.reported;
  return refund;
}

function mergeDispute(known: DisputeFact | undefined, fact: DisputeFact): DisputeFact {
  if (!known) return { ...fact };
  const lead =
    fact.round - known.round ||
    DISPUTE_STATUSES.indexOf(fact.status) - DISPUTE_STATUSES.indexOf(known.status);
  return { ...fieldwise(known, fact), status: (lead > 0 ? fact : known).status };
}

function mergeInto<Fact extends { id: string }, Row extends Fact>(
  rows: Row[],
  facts: Fact[],
  merge: (known: Row | undefined, fact: Fact) => Row,
): boolean {
  let news = false;
  for (const fact of facts) {
    const known = rows.find((row) => row.id === fact.id);
    const merged = merge(known, fact);
    if (sameRow(known, merged)) continue;
    if (known) Object.assign(known, merged);
    else rows.push(merged);
    news = true;
  }
  return news;
}

function conflicts({ refunds }: Order): number {
  return refunds.filter(({ reported }) => reported === 'conflict').length;
}

/**
 * Merges a snapshot into a draft, and says whether it held news.
 * @param fetchedAt When the request that brought the snapshot began; null when the provider volunteered it.
 */
export function applySnapshot(
  order: Order,
  snapshot: Snapshot,
  now: number,
  fetchedAt: number | null = null,
): boolean {
  const conflictsBefore = conflicts(order);
  const merged = snapshot.order && mergeOrder(order, snapshot.order, fetchedAt);
  const news = [
    merged !== null && !sameRow(order, merged),
    mergeInto(order.payments, snapshot.payments, (known, fact) => mergePayment(known, fact, now, fetchedAt)),
    mergeInto(order.refunds, snapshot.refunds, (known, fact) => mergeRefund(known, fact, fetchedAt)),
    mergeInto(order.disputes, snapshot.disputes, mergeDispute),
  ].includes(true);
  Object.assign(order, merged);
  if (snapshot.attempts !== undefined && fetchedAt !== null && fetchedAt >= (order.checkedAt ?? 0))
    order.attempts = snapshot.attempts;
  if (snapshot.origins && !order.booking) mergeOrigins(order, snapshot.origins, fetchedAt !== null);
  // Requests can overtake one another, so only one begun after a conflict has come to light can settle it.
  if (news && (fetchedAt === null || conflicts(order) > conflictsBefore)) order.newsAt = now;
  return news;
}
