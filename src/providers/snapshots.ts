import type { PaymentFact, RefundFact, Snapshot } from '../domain/orders/snapshot.js';
import { codeOrNull, member, Unreadable } from './fields.js';
import { ProviderError, type Page } from './provider.js';

/** The most that either provider lists in one reply. */
export const PAGE_SIZE = 100;
/** Ten thousand entries: far more than one order or one payment has. */
export const MAX_PAGES = 100;

export function snapshotOf<Ref extends string | null>(
  orderRef: Ref,
  facts: Partial<Omit<Snapshot, 'orderRef'>>,
): Omit<Snapshot, 'orderRef'> & { orderRef: Ref } {
  return { orderRef, order: null, payments: [], refunds: [], disputes: [], ...facts };
}

/** A payment that is known only from the mention of it. */
export function barePayment(
  known: Pick<PaymentFact, 'id' | 'status' | 'amount' | 'currency' | 'createdAt'>,
): PaymentFact {
  const details = {
    fee: null,
    tax: null,
    feeCurrency: null,
    bankReference: null,
    failure: null,
    notes: null,
  };
  return { ...known, ...details, refundedHint: 0 };
}

export async function withRefunds(
  fetching: Promise<Snapshot>,
  fetchRefunds: (paymentId: string) => Promise<RefundFact[]>,
): Promise<Snapshot> {
  const snapshot = await fetching;
  for (const { id, status } of snapshot.payments) {
    // Even with nothing shown as refunded: a refund that fails is taken off that total.
    if (status === 'captured' || status === 'voided') snapshot.refunds.push(...(await fetchRefunds(id)));
  }
  return snapshot;
}

/** A window of epoch milliseconds in Unix seconds, rounded outwards. */
export function inSeconds({ from, to }: { from: number; to: number }): { from: number; to: number } {
  return { from: Math.floor(from / 1000), to: Math.ceil(to / 1000) };
}

export function pageOf(
  entries: unknown[],
  readEntry: (entry: unknown) => Page['items'][number],
  next: string | null,
): Page {
  const page: Page = { items: [], unreadable: [], next };
  for (const entry of entries) {
    try {
      page.items.push(readEntry(entry));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const seconds = member(entry, 'created_at') ?? member(entry, 'created');
      const createdAt = typeof seconds === 'number' && seconds > 0 ? seconds * 1000 : undefined;
      page.unreadable.push({
        id: codeOrNull(member(entry, 'id')) ?? 'unknown',
        reason: error.message,
        createdAt,
      });
    }
  }
  return page;
}

/** Null for an entry of a list that makes no sense, so that it does not stop the rest. */
export function unlessOdd<T>(readEntry: () => T | null): T | null {
  try {
    return readEntry();
  } catch (error) {
    if (error instanceof Unreadable || error instanceof ProviderError) return null;
    throw error;
  }
}

/** Reads a provider's reply. One that makes no sense leaves open what the provider did. */
export function fromReply<T>(readReply: (reply: unknown) => T, reply: unknown): T {
  try {
    return readReply(reply);
  } catch (error) {
    throw error instanceof Unreadable ? new ProviderError('unknown', 'unreadable_reply') : error;
  }
}
