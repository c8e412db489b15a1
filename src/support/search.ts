/** Finds what an id names. Every branch is one index look-up. */
import { storable } from '../contracts/text.js';
import type { Sql } from '../store/db/database.js';
import { toMs } from '../store/db/tables.js';

const MAX_MATCHES = 50;

export interface Match {
  /** What the text turned out to be. */
  matched: 'booking' | 'order' | 'payment' | 'refund' | 'dispute' | 'case' | 'bank_reference';
  /** Names its timeline. */
  id: string;
  bookingId: string | null;
  orderId: string | null;
  caseId: string | null;
  amount: number | null;
  currency: string | null;
  provider: string | null;
  at: number | null;
  /** Null when only events or a case know of it so far. */
  orderKey: number | null;
}

/** No id holds a space, and pasted ones bring quotes, invisible marks and the end of a sentence with them. */
function spellings(text: string): string[] {
  const bare = storable(text.normalize('NFKC')).replace(/[\s\p{Cf}"'`“”‘’<>()[\]#,;]/gu, '');
  return [...new Set([bare, bare.replace(/[.:]$/, ''), bare.replace(/^(payment|review)-/, '')])];
}

const BY_REFERENCE = `upper(replace(bank_reference, ' ', '')) = upper(text) and bank_reference is not null`;
const SEARCH = `
  select matched, coalesce(b.id, found.booking_id, o.ref, found.ref, case_id, text) as id,
         coalesce(b.id, found.booking_id) as "bookingId", coalesce(o.ref, found.ref) as "orderId", case_id as "caseId",
         coalesce(found.amount, b.amount, o.amount) as amount, coalesce(found.currency, b.currency, o.currency) as currency,
         coalesce(o.provider, (select provider from pakka.cases where id = case_id)) as provider,
         ${toMs('coalesce(found.at, b.created_at, o.news_at)')} as at, found.key as "orderKey"
  from unnest($1::text[]) with ordinality as spelling (text, place), lateral (
    select 1 as rank, 'booking' as matched, order_key as key, null as booking_id, null as ref, null as case_id,
           amount, currency, created_at as at from pakka.bookings where id = text
    union all select 2, 'order', key, null, null, null, null, null, null from pakka.payment_orders where ref = text
    union all select 3, 'payment', order_key, null, null, null, amount, currency, created_at from pakka.payments where id = text
    union all select 4, 'refund', order_key, null, null, null, amount, currency, created_at from pakka.refunds where id = text
    union all select 5, 'dispute', order_key, null, null, null, amount, currency, created_at from pakka.disputes where id = text
    union all select 6, 'case', order_key, booking_id, null, id, amount, currency, opened_at from pakka.cases where id = lower(text)
    union all (select 7, 'bank_reference', order_key, null, null, null, amount, currency, created_at
               from pakka.payments where ${BY_REFERENCE} limit $2)
    union all (select 7, 'bank_reference', order_key, null, null, null, amount, currency, created_at
               from pakka.refunds where ${BY_REFERENCE} limit $2)
    union all (select 8, 'booking', null, booking_id, null, null, null, null, received_at
               from pakka.payment_events where booking_id = text order by booking_id limit 1)
    union all (select 9, 'order', null, null, order_ref, null, null, null, received_at
               from pakka.payment_events where order_ref = text order by order_ref limit 1)
  ) as found
  left join pakka.payment_orders o on o.key = found.key
  left join pakka.bookings b on b.order_key = found.key
  order by place, rank, found.at desc`;

/** Takes a booking, order, payment, refund, dispute, case or workflow id, or a bank reference. The best match is first. */
export async function search(sql: Sql, text: string): Promise<Match[]> {
  const rows = await sql.query<Match>(SEARCH, [spellings(text), MAX_MATCHES]);
  const isRepeat = (row: Match, earlier: Match): boolean =>
    earlier.id === row.id ||
    (row.orderKey === null && row.orderId !== null && earlier.orderId === row.orderId);
  return rows
    .filter((row, index) => !rows.slice(0, index).some((earlier) => isRepeat(row, earlier)))
    .slice(0, MAX_MATCHES);
}
