/** Puts back the bookings that a restore has lost, once the providers' lists are in the ledger. */
import type { Database, Sql } from '../../store/db/database.js';
import { isolating } from '../../store/db/shared-calls.js';
import { fromMs } from '../../store/db/tables.js';
import { advanceInBatches } from '../../store/orders/advance.js';
import { linkAll } from '../../store/orders/bookings.js';
import { byName } from '../../store/orders/by-name.js';
import { ensureOrders, findOrders, type OrderName } from '../../store/orders/orders.js';
import { updateOrders } from '../../store/orders/update.js';
import { openStandaloneCases } from '../../store/reviews/cases.js';
import { rebuild, type FoundOrder } from './rebuild.js';

const BATCH = 500;
/** Room for every lost booking. The end of the restore lowers it to the seats that they took. */
const ANY_CAPACITY = 1e9;

async function inBatches<Item>(items: Item[], use: (batch: Item[]) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < items.length; start += BATCH) {
    // One that fails alone is left to the workers, which make a case of it.
    await isolating<Item, unknown>(
      items.slice(start, start + BATCH),
      async (batch) => [await use(batch)],
      () => null,
    );
  }
}

async function keysOf(sql: Sql, text: string, values?: unknown[]): Promise<number[]> {
  return (await sql.query<{ key: number }>(text, values)).map(({ key }) => key);
}

/** Those of a provider's orders that have a booking. */
export async function bookedRefs(sql: Sql, provider: string, refs: string[]): Promise<Set<string>> {
  const rows = await sql.query<{ ref: string }>(
    'select ref from pakka.payment_orders join pakka.bookings on order_key = key where provider = $1 and ref = any($2)',
    [provider, refs],
  );
  return new Set(rows.map(({ ref }) => ref));
}

/** Applies what the providers said, and applies no rule. Charge requests stay queued: they may be of a lost booking. */
export async function applySnapshotsOnly(db: Database): Promise<void> {
  const names = await db.query<OrderName>(
    'select distinct provider, order_ref as ref from pakka.event_queue where order_ref is not null',
  );
  await inBatches(names, (batch) =>
    db.transaction(async (tx) => updateOrders(tx, { keys: [...(await ensureOrders(tx, batch)).values()] })),
  );
}

/**
 * Gives each booking that had no order yet the one that was then made for it. Returns the orders whose booking is not
 * in the ledger at all, one for each booking.
 */
export async function linkKnownBookings(db: Database, found: FoundOrder[]): Promise<FoundOrder[]> {
  // Repeats of a request can make several orders. Only one is given out: the oldest, unless another was paid.
  const byBooking = new Map<string, FoundOrder>();
  for (const order of found.toSorted((a, b) => b.attempts - a.attempts || a.createdAt - b.createdAt))
    if (!byBooking.has(order.bookingId)) byBooking.set(order.bookingId, order);

  const known = await db.query<{ id: string; receipt: string; ref: string | null }>(
    'select id, receipt, ref from pakka.bookings join pakka.payment_orders on key = order_key where id = any($1)',
    [[...byBooking.keys()]],
  );
  const links = known.flatMap(({ id, receipt, ref }) => {
    const order = byBooking.get(id);
    byBooking.delete(id);
    return ref === null && order?.receipt === receipt ? [order] : [];
  });
  await inBatches(links, (batch) => db.transaction((tx) => linkAll(tx, batch)));
  return [...byBooking.values()];
}

/** Applies the rules to the bookings that hold seats, so that those cancelled in the lost time give them up. */
export async function advanceSeatHolders(db: Database): Promise<void> {
  const keys = await keysOf(
    db,
    `select key from pakka.payment_orders join pakka.bookings on order_key = key
     where due_at <= now() and status <> 'expired' order by key`,
  );
  await advanceInBatches(db, keys, () => undefined);
}

/** Bookings that had expired by the backup, and were paid after it. They may have been confirmed since. */
export async function advanceLatePayers(db: Database): Promise<void> {
  const keys = await keysOf(
    db,
    `select distinct order_key as key from pakka.payments join pakka.bookings b using (order_key)
     where standing = 'in_flight' and allocation is null and b.status = 'expired' order by 1`,
  );
  await advanceInBatches(db, keys, (order) => (order.lost = true));
}

async function addLostResources(db: Database, found: FoundOrder[]): Promise<void> {
  const ids = [...new Set(found.flatMap(({ hold }) => hold?.resourceId ?? []))];
  await db.transaction(async (tx) => {
    const added = await tx.query<{ id: string }>(
      'insert into pakka.resources (id, capacity) select unnest($1::text[]), $2 on conflict do nothing returning id',
      [ids, ANY_CAPACITY],
    );
    await openStandaloneCases(
      tx,
      added.map(({ id }) => ({
        reason: 'resource_lost',
        subject: { kind: 'resource', resourceId: id },
        detail: `Have the app send PUT /v1/resources/${id} again.`,
      })),
    );
  });
}

/**
 * Returns how many were rebuilt. Those that somebody tried to pay for get their seats first.
 * @param listedUntil By provider, the time before which all payments are in the ledger.
 */
export async function rebuildBookings(
  db: Database,
  lost: FoundOrder[],
  listedUntil: ReadonlyMap<string, number>,
): Promise<number> {
  const found = lost.filter(({ hold }) => hold !== null);
  await addLostResources(db, found);
  const listings = byName(found, (order) => order);
  const keys = [...(await findOrders(db, found)).values()];
  const paid = new Set(
    await keysOf(
      db,
      `select order_key as key from pakka.payments where order_key = any($1) and status = 'captured'`,
      [keys],
    ),
  );
  for (const isPaid of [true, false]) {
    const turn = keys.filter((key) => paid.has(key) === isPaid);
    await advanceInBatches(db, turn, (order, context) => {
      const listed = listings.get(order);
      if (listed) rebuild(order, listed, listedUntil.get(order.provider) ?? null, context);
    });
  }
  return (await keysOf(db, 'select order_key as key from pakka.bookings where order_key = any($1)', [keys]))
    .length;
}

/**
 * Marks the orders that may have had a booking which cannot be rebuilt: those that Pakka made, and, where Pakka keeps
 * seats, any with money that no case is about. The app may have registered those with `orderId`.
 * @param foreign The orders of another Pakka on the same account.
 * @param since When this run began.
 */
export async function markUnplaced(
  db: Database,
  lost: FoundOrder[],
  foreign: string[],
  since: number,
): Promise<void> {
  const keys = await keysOf(
    db,
    `select key from pakka.payment_orders
     where key in (select unnest($1::bigint[])
                   union select order_key from pakka.payments
                   where exists (select from pakka.resources)
                     and (standing = 'in_flight' and allocation is null
                          or status in ('pending', 'authorized') and seen_at >= ${fromMs('$3')}))
       and ref not in (select unnest($2::text[]))
       and not exists (select from pakka.bookings where order_key = key)
       and not exists (select from pakka.cases where order_key = key and closed_at is null)
     order by key`,
    [[...(await findOrders(db, lost)).values()], foreign, since],
  );
  await advanceInBatches(db, keys, (order) => (order.lost = true));
}
