/** Brings a restored ledger up to date with the providers. Every step can be repeated. */
import type { Listing } from '../../domain/bookings/expiry.js';
import { HOLD_NOTE, readHoldNote } from '../../domain/bookings/hold-note.js';
import { snapshotArrival } from '../../domain/orders/events.js';
import type { OrderPage } from '../../providers/listed-orders.js';
import { LIST_KINDS, type Provider } from '../../providers/provider.js';
import { snapshotOf } from '../../providers/snapshots.js';
import { readControls } from '../../store/db/controls.js';
import type { Database } from '../../store/db/database.js';
import { readOrderMark } from '../../store/db/restore-state.js';
import { appendEvents } from '../../store/events/events.js';
import { latestOwnOrder } from '../../store/orders/keys.js';
import { expireAbandoned } from '../abandoned-holds.js';
import { begin, type PatientRecovery } from '../backfill.js';
import { noTally, scanPage, type Scan, type Tally } from '../page.js';
import * as lostBookings from './lost-bookings.js';
import type { FoundOrder } from './rebuild.js';

/** How far a provider's clock may be ahead of ours. */
const CLOCK_SKEW_MS = 5 * 60_000;

type Window = Pick<Listing, 'from' | 'to'>;

export interface Listed extends Tally {
  provider: string;
  orders: FoundOrder[];
  /** The orders of another Pakka on the same account. */
  foreign: string[];
  /** Null if a payment could not be read, so that the list does not show that a hold is unpaid. */
  listing: Listing | null;
}

async function recordOrders(
  { db, provider, ask }: PatientRecovery,
  window: Window,
): Promise<Pick<Listed, 'orders' | 'foreign'>> {
  const mark = await readOrderMark(db);
  const [orders, foreign]: [FoundOrder[], string[]] = [[], []];
  let cursor: string | null = null;
  do {
    const page: OrderPage = await ask((signal) => provider.listOrders({ ...window, cursor }, signal));
    const refs = page.orders.map(({ orderRef }) => orderRef);
    const booked = await lostBookings.bookedRefs(db, provider.name, refs);
    const arrivals = page.orders.flatMap(({ orderRef: ref, order, ...listed }) => {
      if (booked.has(ref)) return [];
      const noted = { ...listed, amount: order.amount, currency: order.currency };
      const note = order.notes?.[HOLD_NOTE];
      const hold = note === undefined ? null : readHoldNote(mark, noted, note);
      if (note !== undefined && !hold) {
        foreign.push(ref);
        return [];
      }
      orders.push({ ...noted, provider: provider.name, ref, seenWith: provider.keyFingerprint, hold });
      const snapshot = snapshotOf(ref, { order });
      const body = Buffer.from(JSON.stringify(snapshot));
      return snapshotArrival(
        { source: 'recovery', type: 'order.recovered', provider: provider.name, body },
        snapshot,
      );
    });
    await appendEvents(db, arrivals);
    cursor = page.next;
  } while (cursor !== null);
  return { orders, foreign };
}

/** Records what a provider has since a time and the ledger lacks. Fails with a `ProviderError` unless it reads it all. */
export async function recordLostTime(db: Database, provider: Provider, from: number): Promise<Listed> {
  const { now } = await readControls(db);
  const window = { from, to: now + CLOCK_SKEW_MS };
  const tally = noTally();
  const patient = await begin({ db, provider, period: window, tally, onPage: () => undefined });
  const recovery = { ...patient, backfill: false };
  // Another account's keys would list nothing, and no error.
  const own = await latestOwnOrder(db, provider.name);
  if (own) await recovery.ask((signal) => provider.checkOrder(own.ref, signal));

  const orders = await recordOrders(recovery, window);
  let listing: Listing | null = null;
  for (const kind of LIST_KINDS) {
    const scan: Scan = { kind, ...window, cursor: null, fetched: [] };
    while ((await scanPage(recovery, scan)) === 'more');
    if (kind === 'payments' && scan.wholeWith) listing = { from, to: now, keyFingerprint: scan.wholeWith };
  }
  return { provider: provider.name, ...tally, ...orders, listing };
}

/**
 * Returns how many bookings were rebuilt. Seats are freed before any are taken, since those of a booking that ended in
 * the lost time may have been sold again.
 */
export async function rebuildLostTime(db: Database, listed: Listed[]): Promise<number> {
  const { now } = await readControls(db);
  await lostBookings.applySnapshotsOnly(db);
  const lost = await lostBookings.linkKnownBookings(
    db,
    listed.flatMap(({ orders }) => orders),
  );
  await lostBookings.advanceSeatHolders(db);
  const listedUntil = new Map<string, number>();
  for (const { provider, listing } of listed) {
    if (!listing) continue;
    // The keys were tried on an order before anything was listed.
    await expireAbandoned(db, provider, listing, () => Promise.resolve(true));
    listedUntil.set(provider, listing.to);
  }
  await lostBookings.advanceLatePayers(db);
  const rebuilt = await lostBookings.rebuildBookings(db, lost, listedUntil);
  const foreign = listed.flatMap((each) => each.foreign);
  await lostBookings.markUnplaced(db, lost, foreign, now);
  return rebuilt;
}
