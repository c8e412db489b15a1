/** Compares one page of a provider's list with the ledger, and records what the ledger lacks. */
import { setTimeout as delay } from 'node:timers/promises';
import { snapshotArrival, unreadableArrival, type Arrival } from '../domain/orders/events.js';
import { applySnapshot } from '../domain/orders/merge.js';
import type { Snapshot } from '../domain/orders/snapshot.js';
import {
  ProviderError,
  type ChangesPage,
  type ListQuery,
  type Page,
  type Provider,
} from '../providers/provider.js';
import type { Database } from '../store/db/database.js';
import { appendEvents } from '../store/events/events.js';
import { knownOrders, ordersOfPayments } from './known-orders.js';
import { newsIn, predates, unknownOrder } from './news.js';

export interface Tally {
  requests: number;
  listed: number;
  /** Events appended, and how many of them are `payment.found`. */
  recorded: number;
  found: number;
}

export interface Scan extends Omit<ListQuery, 'kind'> {
  kind: ListQuery['kind'] | 'changes';
  /** Whether any page so far had an entry. */
  foundAny?: boolean;
  /** Payments already fetched for the page at `cursor`, so that a page too costly for one run still gets done. */
  fetched: string[];
  /** The keys under which all of it so far was listed and read. Null once it can no longer show that a payment is absent. */
  wholeWith?: string | null;
}

export interface Recovery {
  db: Database;
  provider: Provider;
  adoptFrom: number;
  /** Whether to record the account's past too. */
  backfill: boolean;
  tally: Tally;
  /** Makes a request, or gives null when no more may be made for now. */
  ask: <Reply>(call: (signal: AbortSignal) => Promise<Reply>) => Promise<Reply | null>;
}

type Item = Page['items'][number];

export const noTally = (): Tally => ({ requests: 0, listed: 0, recorded: 0, found: 0 });

const paymentOf = ({ refunds, disputes }: Item): string => (refunds[0] ?? disputes[0])?.paymentId ?? '';

/** Its body is the same at every listing, and a repeated body is dropped, so it makes one case. */
function unreadable({ provider }: Recovery, id: string, reason: string): Arrival {
  const body = Buffer.from(JSON.stringify({ provider: provider.name, id, reason }));
  const event = { source: 'recovery', provider: provider.name, externalId: id, body } as const;
  return unreadableArrival(event, `${provider.name} lists ${id}, which cannot be read: ${reason}`);
}

async function lacking(recovery: Recovery, snapshots: Snapshot[]): Promise<Arrival[]> {
  const { db, provider, adoptFrom, backfill } = recovery;
  const refs = snapshots.map(({ orderRef }) => orderRef);
  const orders = await knownOrders(db, provider.name, refs);
  return snapshots.flatMap((snapshot) => {
    const known = orders.get(snapshot.orderRef);
    if (!known && !backfill && predates(snapshot, adoptFrom)) return [];
    const order = known ?? unknownOrder(provider.name, snapshot.orderRef);
    const type = newsIn(order, snapshot, adoptFrom);
    if (type === null) return [];
    applySnapshot(order, snapshot, 0);
    orders.set(snapshot.orderRef, order);
    const body = Buffer.from(JSON.stringify(snapshot));
    return snapshotArrival({ source: 'recovery', type, provider: provider.name, body }, snapshot);
  });
}

async function record({ db, tally }: Recovery, arrivals: Arrival[]): Promise<void> {
  if (arrivals.length === 0) return;
  const stored = await appendEvents(db, arrivals);
  tally.recorded += stored;
  tally.found += Math.min(stored, arrivals.filter(({ type }) => type === 'payment.found').length);
}

/** Records a payment, with the refunds or disputes that only it can place. False if it may not ask. */
async function recordWithPayment(recovery: Recovery, paymentId: string, items: Item[]): Promise<boolean> {
  try {
    const snapshot = await recovery.ask((signal) => recovery.provider.fetchPayment(paymentId, signal));
    if (!snapshot) return false;
    const refunds = items.flatMap((item) => item.refunds);
    const disputes = items.flatMap((item) => item.disputes);
    await record(recovery, await lacking(recovery, [{ ...snapshot, refunds, disputes }]));
  } catch (error) {
    if (!(error instanceof ProviderError) || (error.kind !== 'rejected' && error.code !== 'unreadable_reply'))
      throw error;
    const why = items.length > 0 ? 'it has a refund or a dispute' : 'it has changed';
    const reason = `${why}, and fetching it gives ${error.code}`;
    await record(recovery, [unreadable(recovery, paymentId, reason)]);
  }
  return true;
}

async function fetchPage(provider: Provider, scan: Scan, signal: AbortSignal): Promise<ChangesPage> {
  const { kind } = scan;
  if (kind !== 'changes') return { ...(await provider.list({ ...scan, kind }, signal)), toFetch: [] };
  if (!provider.changes) throw new Error(`${provider.name} lists no changes.`);
  return provider.changes.list(scan, signal);
}

/** Those of the payments that the ledger has as authorized, or as captured with no fee. */
async function worthFetching(
  { db, provider }: Recovery,
  payments: ChangesPage['toFetch'],
): Promise<string[]> {
  const refs = payments.map(({ orderRef }) => orderRef);
  const orders = await knownOrders(db, provider.name, refs);
  return payments.flatMap(({ orderRef, paymentId }) => {
    const known = orders.get(orderRef)?.payments.find(({ id }) => id === paymentId);
    return known?.status === 'authorized' || (known?.status === 'captured' && known.fee === null)
      ? paymentId
      : [];
  });
}

/**
 * Takes a scan one page on. Its window stays fixed, and providers never delete, so an entry that appears in
 * mid-scan can push others onto the next page, where they are seen again, but cannot make an offset skip one.
 * @param graceMs How long a webhook that is on its way is given to arrive first.
 */
export async function scanPage(
  recovery: Recovery,
  scan: Scan,
  graceMs: number = 0,
): Promise<'more' | 'done' | 'spent'> {
  const { db, provider, adoptFrom, backfill } = recovery;
  const page = await recovery.ask((signal) => fetchPage(provider, scan, signal));
  if (!page) return 'spent';
  recovery.tally.listed += page.items.length + page.unreadable.length;
  scan.foundAny ||= page.items.length + page.unreadable.length > 0;
  const wasWhole = scan.cursor === null || scan.wholeWith === provider.keyFingerprint;
  scan.wholeWith = wasWhole && page.unreadable.length === 0 ? provider.keyFingerprint : null;

  const orderless = page.items.filter(({ orderRef }) => orderRef === null);
  const refs = await ordersOfPayments(db, provider.name, orderless.map(paymentOf));
  const snapshots: Snapshot[] = [];
  const strays: Item[] = [];
  for (const item of page.items) {
    const orderRef = item.orderRef ?? refs.get(paymentOf(item));
    if (orderRef !== undefined) snapshots.push({ ...item, orderRef });
    else if (backfill || !predates(item, adoptFrom)) strays.push(item);
  }

  let news = await lacking(recovery, snapshots);
  if (graceMs > 0 && news.some(({ type }) => type === 'payment.found')) {
    await delay(graceMs);
    news = await lacking(recovery, snapshots);
  }
  await record(recovery, [
    ...news,
    ...page.unreadable
      .filter(({ createdAt = adoptFrom }) => backfill || createdAt >= adoptFrom)
      .map(({ id, reason }) => unreadable(recovery, id, reason)),
  ]);

  for (const paymentId of [...strays.map(paymentOf), ...(await worthFetching(recovery, page.toFetch))]) {
    if (scan.fetched.includes(paymentId)) continue;
    const items = strays.filter((item) => paymentOf(item) === paymentId);
    if (!(await recordWithPayment(recovery, paymentId, items))) return 'spent';
    scan.fetched.push(paymentId);
  }
  scan.cursor = page.next;
  scan.fetched = [];
  return page.next === null ? 'done' : 'more';
}
