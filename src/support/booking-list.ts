import type { BookingDocument } from '../contracts/documents.js';
import type { BookingQuery } from '../contracts/queries.js';
import { Refusal } from '../contracts/refusal.js';
import type { BookingRequest } from '../contracts/requests.js';
import { BOOKING_STATUSES } from '../contracts/states.js';
import type { Sql } from '../store/db/database.js';
import { fromMs } from '../store/db/tables.js';
import { bookingDocument } from '../store/orders/bookings.js';
import { readOrders } from '../store/orders/orders.js';
import { pageOf, type Listed } from './case-list.js';

const AFTER = '(select created_at from pakka.bookings where id = $5)';
/** The newest of each status, merged, so that one index serves the list with and without that filter. */
const LIST = `
  select id, order_key as key, request from unnest($1::text[]) as wanted (name), lateral (
    select id, order_key, request, created_at from pakka.bookings
    where status = wanted.name and ($2::text is null or resource_id = $2)
      and ($3::float8 is null or created_at >= ${fromMs('$3')}) and ($4::float8 is null or created_at < ${fromMs('$4')})
      and ($5::text is null or (created_at <= ${AFTER} and (created_at, id) < (${AFTER}, $5)))
    order by created_at desc, id desc limit $6) as newest
  order by created_at desc, id desc limit $6`;

/** Newest first. */
export async function listBookings(sql: Sql, filter: BookingQuery): Promise<Listed<BookingDocument>> {
  const { status, resourceId, from, to, after, limit } = filter;
  if (
    after !== undefined &&
    (await sql.query('select from pakka.bookings where id = $1', [after])).length === 0
  )
    throw new Refusal('invalid', 'invalid_request', `after: there is no booking ${after}`);
  const rows = await sql.query<{ id: string; key: number; request: BookingRequest | null }>(LIST, [
    status ? [status] : BOOKING_STATUSES,
    resourceId,
    from,
    to,
    after,
    limit + 1,
  ]);
  const { items, next } = pageOf(rows, limit);
  const orders = await readOrders(
    sql,
    items.map(({ key }) => key),
  );
  const byBooking = new Map(orders.map((order) => [order.booking?.id, order]));
  return {
    items: items.flatMap(({ id, request }) => {
      const order = byBooking.get(id);
      return order?.booking ? bookingDocument({ order, booking: order.booking }, request) : [];
    }),
    next,
  };
}
