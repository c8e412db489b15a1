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

/** Those of these bookings that were rebuilt, and so have no request, metadata or card until the app repeats it. */
export async function bookingsWithoutRequest(sql: Sql, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const rows = await sql.query<{ id: string }>(
    'select id from pakka.bookings where id = any($1) and request is null',
    [ids],
  );
  return new Set(rows.map(({ id }) => id));
}
