import { Refusal } from '../../contracts/refusal.js';
import type { BookingRequest } from '../../contracts/requests.js';
import { fingerprintOf, register, resumeCharge } from '../../domain/bookings/registration.js';
import { openOrUpdateCase } from '../../domain/evaluation.js';
import { moneyOf } from '../../domain/orders/currency.js';
import type { Order } from '../../domain/orders/order.js';
import { isAbout, openCasesOf, type CaseDraft } from '../../domain/reviews/cases.js';
import type { Transaction } from '../db/database.js';
import { bookingsWithoutRequest, lostOrdersOf } from './lost-requests.js';
import { createBlankOrders, ensureOrders, ordersOfBookings } from './orders.js';
import { draftByKey, updateOrders, type Drafts } from './update.js';

export interface Registration {
  request: BookingRequest;
  /** The ledger event of a charge request. */
  eventId?: number;
  /** A dead letter, which is only compared with the booking that it names. */
  dead?: boolean;
}

export type Registered = { order: Order; created: boolean } | Refusal | null;

/** For each order. A reused id would otherwise open a case for each message, and slow every change to the order. */
const MOST_CONFLICT_CASES = 10;

/** The order that each new booking will be on: the provider's, when the request names one, or else a blank one. */
async function homesFor(
  tx: Transaction,
  requests: BookingRequest[],
): Promise<{ homes: Map<BookingRequest, number>; blanks: number[] }> {
  const named = await ensureOrders(
    tx,
    requests.flatMap(({ provider, orderId }) => (orderId ? [{ provider, ref: orderId }] : [])),
  );
  const providers = requests.filter(({ orderId }) => !orderId).map(({ provider }) => provider);
  const made = await createBlankOrders(tx, providers);
  const blanks = made.map(({ key }) => key);
  const homes = new Map<BookingRequest, number>();
  for (const request of requests) {
    const { provider, orderId } = request;
    const key = orderId
      ? named.get({ provider, ref: orderId })
      : made.splice(
          made.findIndex((blank) => blank.provider === provider),
          1,
        )[0]?.key;
    if (key !== undefined) homes.set(request, key);
  }
  return { homes, blanks };
}

function repeat(
  order: Order,
  { request, eventId, dead }: Registration,
  drafts: Drafts,
  withoutRequest: Set<string>,
): Registered {
  const fingerprint = fingerprintOf(request);
  if (order.booking?.fingerprint === fingerprint) {
    if (withoutRequest.has(request.id)) order.booking.request ??= request;
    if (!dead) resumeCharge(order, request, drafts.context);
    return { order, created: false };
  }
  const { id } = request;
  const detail = `Booking ${id} exists already, from a request with another body.`;
  if (eventId === undefined) return new Refusal('conflict', 'id_taken', detail);
  const reason = 'conflicting_request';
  const about = { reason, subject: { kind: 'request', fingerprint } } as const;
  const dismissed = order.cases.some((known) => isAbout(known, about) && known.closedAt !== null);
  if (dismissed) return { order, created: false };
  const open = openCasesOf(order).filter((known) => known.reason === reason);
  const hasRoom = open.length < MOST_CONFLICT_CASES || open.some((known) => isAbout(known, about));
  const caseDraft: CaseDraft = hasRoom
    ? { ...about, detail, money: moneyOf(request, request) }
    : {
        reason,
        subject: { kind: 'more_requests' },
        detail: `${detail} This case stands for all past the first ${MOST_CONFLICT_CASES}: each is in the booking’s events.`,
      };
  openOrUpdateCase(order, { ...caseDraft, eventId }, drafts.context);
  return { order, created: false };
}

/** Creates bookings and holds their seats, in the order asked. Gives null for a dead letter that names no booking. */
export async function registerAll(tx: Transaction, registrations: Registration[]): Promise<Registered[]> {
  const existing = await ordersOfBookings(
    tx,
    registrations.map(({ request }) => request.id),
  );
  const withoutRequest = await bookingsWithoutRequest(tx, [...existing.keys()]);
  const fresh = registrations.filter(({ request, dead }) => !dead && !existing.has(request.id));
  const requests = fresh.map(({ request }) => request);
  const lost = await lostOrdersOf(
    tx,
    requests.filter(({ orderId }) => !orderId),
  );
  const { homes, blanks } = await homesFor(
    tx,
    requests.filter(({ id }) => !lost.has(id)),
  );

  const { value } = await updateOrders(tx, {
    keys: [...existing.values(), ...lost.values(), ...homes.values()],
    change(drafts) {
      const booked = new Map([...drafts.orders.values()].map((order) => [order.booking?.id, order]));
      const results = registrations.map((registration): Registered => {
        const { request } = registration;
        const known = booked.get(request.id);
        if (known) return repeat(known, registration, drafts, withoutRequest);
        const home = homes.get(request) ?? (registration.dead ? undefined : lost.get(request.id));
        if (home === undefined) return null;
        const order = draftByKey(drafts, home);
        try {
          register(order, request, drafts.context);
        } catch (error) {
          if (error instanceof Refusal) return error;
          throw error;
        }
        booked.set(request.id, order);
        return { order, created: !lost.has(request.id) };
      });
      const unused = blanks.map((key) => draftByKey(drafts, key)).filter(({ booking }) => !booking);
      for (const order of unused) drafts.discard(order);
      return results;
    },
  });
  return value;
}
