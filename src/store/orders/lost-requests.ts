/** What the app's repeat of a request gives back to a ledger that was restored. */
import type { BookingRequest } from '../../contracts/requests.js';
import type { Sql } from '../db/database.js';

/** The key of the order that was made for each request before a restore lost its booking, by booking id. */
export async function lostOrdersOf(sql: Sql, requests: BookingRequest[]): Promise<Map<string, number>> {
  if (requests.length === 0) return new Map();
  const rows = await sql.query<
    Pick<BookingRequest, 'id' | 'provider' | 'amount' | 'currency'> & { key: number }
  >(
    `select key, notes ->> 'pakka_booking_id' as id, provider, amount, currency from pakka.payment_orders
     where lost and notes ->> 'pakka_booking_id' = any($1) and not exists (select from pakka.bookings where order_key = key)`,
    [requests.map(({ id }) => id)],
  );
  const isAsked = (row: (typeof rows)[number]): boolean =>
    requests.some((request) =>
      (['id', 'provider', 'amount', 'currency'] as const).every((field) => request[field] === row[field]),
    );
  return new Map(rows.filter(isAsked).map(({ id, key }) => [id, key]));
}

/** A rebuilt booking has no request, and so no metadata and no card, until the app repeats it. */
export async function fillInRequests(sql: Sql, repeats: BookingRequest[]): Promise<void> {
  if (repeats.length === 0) return;
  await sql.query(
    `update pakka.bookings set request = ($2::json[])[array_position($1, id)] where id = any($1::text[]) and request is null`,
    [repeats.map(({ id }) => id), repeats.map((request) => JSON.stringify(request))],
  );
}
