/** Refuses those who cannot have seats, from one read: no transaction, lock or write. Most of an on-sale ends here. */
import type { Refusal } from '../../contracts/refusal.js';
import type { BookingRequest } from '../../contracts/requests.js';
import { noSeats } from '../../domain/bookings/registration.js';
import { only, type Sql } from '../db/database.js';
import { IS_RESTORING } from '../db/restore-state.js';
import { NOW_MS } from '../db/tables.js';
import { seatsAnswer, SELECT_SEATS, type Seats } from './quotas.js';

interface Found {
  now: number;
  restoring: boolean;
  resources: Seats[] | null;
  knownIds: string[];
  knownRefs: string[];
}

/** One statement, so that the seats and the bookings that hold them are seen at the same moment. */
const FIND = `
  select ${NOW_MS} as now, ${IS_RESTORING} as restoring,
    (select json_agg(seats) from (${SELECT_SEATS}) as seats) as resources,
    array(select id from pakka.bookings where id = any($2) union all
          select notes ->> 'pakka_booking_id' from pakka.payment_orders
          where lost and notes ->> 'pakka_booking_id' = any($2)) as "knownIds",
    array(select ref from pakka.payment_orders where ref = any($3) union all
          select order_ref from pakka.event_queue where order_ref = any($3)) as "knownRefs"`;

/**
 * The refusal of each request, or null where `registerAll` must decide: there are seats, or the ledger knows the
 * request's id or its order, or a restore may yet bring them back, or it is a charge, which is booked even when full.
 */
export async function refusalsOf(sql: Sql, requests: BookingRequest[]): Promise<(Refusal | null)[]> {
  const found = only(
    await sql.query<Found>(FIND, [
      [...new Set(requests.flatMap(({ resourceId }) => resourceId ?? []))],
      requests.map(({ id }) => id),
      requests.flatMap(({ orderId }) => orderId ?? []),
    ]),
  );
  const resources = new Map(found.resources?.map((resource) => [resource.id, resource]));
  const knownIds = new Set(found.knownIds);
  const knownRefs = new Set<string | undefined>(found.knownRefs);
  return requests.map(({ id, orderId, resourceId, seats, card }) => {
    if (!resourceId || card || found.restoring || knownIds.has(id) || knownRefs.has(orderId)) return null;
    const answer = seatsAnswer(resources.get(resourceId), seats, { at: found.now, lost: false });
    return answer === 'taken' ? null : noSeats(answer, resourceId);
  });
}
