/** What the app does to bookings. */
import type { BookingDocument } from '../../contracts/documents.js';
import { notFound } from '../../contracts/refusal.js';
import type { BookingRequest } from '../../contracts/requests.js';
import { cancelOnRequest } from '../../domain/bookings/cancellation.js';
import { moveBooking } from '../../domain/bookings/registration.js';
import type { Booking, Order } from '../../domain/orders/order.js';
import { bookingView } from '../../domain/orders/views.js';
import { Unavailable, type Database, type Sql, type Transaction } from '../db/database.js';
import { readOrderMark } from '../db/restore-state.js';
import { isolating, shareCalls } from '../db/shared-calls.js';
import { ownEvent } from '../events/events.js';
import { refusalsOf } from './no-seats.js';
import { findOrders, ordersOfBookings, readOrders } from './orders.js';
import { registerAll } from './registration.js';
import { updateOrders, type Drafts } from './update.js';

export interface Booked {
  order: Order;
  booking: Booking;
}

type Held = Booked & { created: boolean };

export interface Link {
  bookingId: string;
  provider: string;
  ref: string;
  /** The fingerprint of the keys that made the order, or have seen it. */
  seenWith: string;
}

/** Calls that many requests make at once, which share a transaction: a popular resource is then locked once for all. */
export interface Registrar {
  register: (request: BookingRequest) => Promise<Held>;
  /** What goes in a new provider order's note. Read by each winner of a rush alone, it would take the whole pool. */
  orderMark: () => Promise<string>;
  /** Gives a booking its provider order, unless a repeat of the request has already. */
  link: (link: Link) => Promise<Booked>;
}

/** Each statement of a batch waits for a turn of the event loop, and in a rush those are long. So batches are large. */
const SHARING = { batchWeight: 500, running: 1, waiting: 10, deadlineMs: 15_000 };
/** A request that has yet to hold seats loses nothing by a 503. One that has made its provider order waits on. */
const SHARING_BEFORE_HOLD = { ...SHARING, startWithinMs: 2000 };
/** A browser may replay its return, and each look-up spends the provider's rate limit. */
const RETURN_QUIET_MS = 5000;

function booked(order: Order | undefined, id: string): Booked {
  // The booking was moved to another order between finding it and locking it.
  if (order?.booking?.id !== id) throw new Unavailable(`Booking ${id} is being changed.`);
  return { order, booking: order.booking };
}

function draftOfBooking({ orders }: Pick<Drafts, 'orders'>, id: string): Booked {
  return booked(
    [...orders.values()].find(({ booking }) => booking?.id === id),
    id,
  );
}

export async function linkAll(tx: Transaction, links: Link[]): Promise<(Booked | Error)[]> {
  const homes = await ordersOfBookings(
    tx,
    links.map(({ bookingId }) => bookingId),
  );
  const known = await findOrders(tx, links);
  const updated = await updateOrders(tx, {
    keys: [...homes.values(), ...known.values()],
    change({ orders, context }) {
      for (const link of links) {
        const order = orders.get(homes.get(link.bookingId) ?? 0);
        if (order?.ref === link.ref) order.seenWith = link.seenWith;
        if (!order?.booking || order.ref !== null) continue;
        // A webhook about the new order may have come first, or recovery after a restore.
        const reported = orders.get(known.get(link) ?? 0);
        // Money on it for a booking that has ended meanwhile is for a person to place.
        if (reported && order.booking.status !== 'pending') continue;
        if (reported) moveBooking(order, reported, context);
        const { amount, currency } = (reported ?? order).booking ?? order;
        Object.assign(reported ?? order, { ref: link.ref, seenWith: link.seenWith, amount, currency });
      }
    },
  });
  return links.map(({ bookingId }) =>
    homes.has(bookingId) ? draftOfBooking(updated, bookingId) : notFound('booking', bookingId),
  );
}

async function holdAll(tx: Transaction, requests: BookingRequest[]): Promise<(Held | Error)[]> {
  const results = await registerAll(
    tx,
    requests.map((request) => ({ request })),
  );
  return requests.map(({ id }, index) => {
    const result = results[index];
    return result instanceof Error
      ? result
      : { ...booked(result?.order, id), created: result?.created === true };
  });
}

export function createRegistrar(db: Database): Registrar {
  const inTransaction =
    <Item, Result>(run: (tx: Transaction, items: Item[]) => Promise<(Result | Error)[]>) =>
    (items: Item[]): Promise<(Result | Error)[]> =>
      isolating(
        items,
        (batch) => db.transaction((tx) => run(tx, batch)),
        (_item, error) => error,
      );
  const refuseIfNoSeats = shareCalls<BookingRequest, null>(
    (requests) => refusalsOf({ query: db.prepared }, requests),
    SHARING_BEFORE_HOLD,
  );
  const hold = shareCalls<BookingRequest, Held>(inTransaction(holdAll), SHARING_BEFORE_HOLD);
  const orderMark = shareCalls<null, string>(
    async (calls) => Array<string>(calls.length).fill(await readOrderMark(db)),
    SHARING,
  );
  return {
    orderMark: () => orderMark(null),
    link: shareCalls<Link, Booked>(inTransaction(linkAll), SHARING),
    async register(request) {
      if (request.resourceId) await refuseIfNoSeats(request);
      return hold(request);
    },
  };
}

async function updateBooking(
  db: Database,
  id: string,
  change: (booked: Booked, drafts: Drafts) => void,
): Promise<Booked> {
  return db.transaction(async (tx) => {
    const keys = [...(await ordersOfBookings(tx, [id])).values()];
    if (keys.length === 0) throw notFound('booking', id);
    return draftOfBooking(
      await updateOrders(tx, { keys, change: (drafts) => change(draftOfBooking(drafts, id), drafts) }),
      id,
    );
  });
}

export function cancelBooking(
  db: Database,
  id: string,
  refundAmount: number | null,
  currency?: string,
): Promise<Booked> {
  return updateBooking(db, id, ({ order, booking }, { context, record }) => {
    if (cancelOnRequest(order, booking, refundAmount, context, currency)) {
      record(ownEvent('api', 'cancel.requested', order, { refundAmount }));
    }
  });
}

/** The payer is back from checkout. Asks for a look-up now, unless the provider has already told of that payment. */
export function noteReturn(db: Database, id: string, paymentId: string): Promise<Booked> {
  return updateBooking(db, id, ({ order }, { context, record }) => {
    const known = order.payments.find((payment) => payment.id === paymentId)?.status;
    const askedAt = order.checkAfter ?? 0;
    const asking = askedAt > (order.checkedAt ?? 0) || context.now < askedAt + RETURN_QUIET_MS;
    if (asking || (known && known !== 'pending' && known !== 'failed')) return;
    order.checkAfter = context.now;
    record(ownEvent('api', 'checkout.returned', order, { paymentId }));
  });
}

/** Takes back a booking whose order the provider refused to create, so that its id can be used for a mended request. */
export async function withdrawBooking(db: Database, { order: { key } }: Booked, code: string): Promise<void> {
  await db.transaction((tx) =>
    updateOrders(tx, {
      keys: [key],
      change({ orders, discard, record }) {
        const order = orders.get(key);
        if (order?.ref !== null || order.booking?.sequence !== 0 || order.cases.length > 0) return;
        discard(order);
        record(ownEvent('bank', 'order.rejected', order, { code }));
      },
    }),
  );
}

/** By booking id. */
export async function readRequests(sql: Sql, ids: string[]): Promise<Map<string, BookingRequest | null>> {
  if (ids.length === 0) return new Map();
  const rows = await sql.query<{ id: string; request: BookingRequest | null }>(
    'select id, request from pakka.bookings where id = any($1)',
    [ids],
  );
  return new Map(rows.map(({ id, request }) => [id, request]));
}

export async function readRequest(sql: Sql, id: string): Promise<BookingRequest | null> {
  return (await readRequests(sql, [id])).get(id) ?? null;
}

export async function readBooking(db: Database, id: string): Promise<Booked | undefined> {
  return db.transaction(async (tx) => {
    const keys = [...(await ordersOfBookings(tx, [id])).values()];
    return keys.length === 0 ? undefined : booked((await readOrders(tx, keys))[0], id);
  });
}

/** A booking as the app gets it: with the metadata that the app gave. */
export function bookingDocument({ order, booking }: Booked, request: BookingRequest | null): BookingDocument {
  return { ...bookingView(order, booking), metadata: request?.metadata ?? null };
}
