/** Gathers all that the ledger holds about one payment. */
import { notFound, Refusal } from '../contracts/refusal.js';
import type { Case } from '../domain/reviews/cases.js';
import type { Sql } from '../store/db/database.js';
import { unpack, type Packing } from '../store/db/packing.js';
import { toMs } from '../store/db/tables.js';
import { readOrders } from '../store/orders/orders.js';
import { DATA_COLUMNS, dataOf, type StoredData } from '../store/outbox/notice-data.js';
import { SELECT_CASES } from '../store/reviews/cases.js';
import { search, type Match } from './search.js';
import type { SentNotice } from './timeline-entries.js';
import type { StoredEvent } from './timeline-events.js';
import { timelineOf, type Timeline } from './timeline.js';

/** A refund that is followed for a fortnight leaves thousands of look-ups. The first and the last events tell the story. */
const EVENTS_FROM_EACH_END = 150;

const eventColumns = (body: string): string => `
  id, ${toMs('received_at')} as at, source, type, provider, external_id as "externalId", order_ref as "orderRef",
  booking_id as "bookingId", context, packing, ${body} as body,
  exists (select from pakka.event_queue where event_id = id) as queued`;

type EventRow = StoredEvent & { packing: Packing };
type WholeEvent = StoredEvent & { body: Buffer };

function unpacked({ packing, body, ...event }: EventRow): StoredEvent {
  return { ...event, body: body && unpack(packing, body) };
}

export async function readEvent(sql: Sql, id: number): Promise<WholeEvent | undefined> {
  const text = `select ${eventColumns('body')} from pakka.payment_events where id = $1`;
  return (await sql.query<EventRow>(text, [id])).map(unpacked)[0] as WholeEvent | undefined;
}

/** @param id As a person typed it. */
export async function requireEvent(sql: Sql, id: string): Promise<WholeEvent> {
  const event = /^\d{1,15}$/.test(id) ? await readEvent(sql, Number(id)) : undefined;
  if (!event) throw notFound('event', id);
  return event;
}

/** A booking that was attached to another order brings the events of its first order with it. */
const EVENTS = `
  with own as (select id, order_ref from pakka.payment_events where booking_id = $1),
  ids as (
    select id from own
    union select id from pakka.payment_events
          where order_ref = any(array(select distinct order_ref from own) || $2::text)
    union select unnest($3::bigint[])
  ), placed as (select id as kept, row_number() over (order by id) as place, count(*) over () as total from ids)
  select total, ${eventColumns(`case when source in ('bank', 'app', 'operator', 'pakka') or type = 'cancel.requested' then body end`)}
  from placed, lateral (select * from pakka.payment_events where id = kept limit 1) as event
  where place <= $4 or place > total - $4 order by id`;

const NOTICES = `
  select type, ${toMs('created_at')} as at, ${toMs('delivered_at')} as "deliveredAt", deliver_at is not null as pending,
         attempts, last_answer as "lastAnswer", ${DATA_COLUMNS}
  from pakka.notifications
  where booking_id = $1 or (booking_id is null and data -> 'payment' ->> 'orderId' = $2) order by key`;

async function timelineOfMatch(sql: Sql, match: Match): Promise<Timeline> {
  const { orderKey, bookingId, orderId, caseId } = match;
  const [orders, cases, noticeRows] = await Promise.all([
    readOrders(sql, orderKey === null ? [] : [orderKey]),
    sql.query<Case>(`${SELECT_CASES} where order_key = $1 or booking_id = $2 or id = $3 order by opened_at`, [
      orderKey,
      bookingId,
      caseId,
    ]),
    sql.query<Omit<SentNotice, 'reason'> & StoredData>(NOTICES, [bookingId, orderId]),
  ]);
  const eventRows = await sql.query<EventRow & { total: number }>(EVENTS, [
    bookingId,
    orderId,
    cases.flatMap(({ eventId }) => eventId ?? []),
    EVENTS_FROM_EACH_END,
  ]);
  const notices = noticeRows.map((row) => ({ ...row, reason: dataOf(row).booking?.reason ?? null }));
  const events = eventRows.map(unpacked);
  const omitted = (eventRows[0]?.total ?? 0) - events.length;
  return timelineOf(match.id, { order: orders[0] ?? null, cases, notices, events, omitted });
}

/** @param text Anything that `search` takes. A bank reference that several payments share is refused, naming them. */
export async function readTimeline(sql: Sql, text: string): Promise<Timeline> {
  const matches = await search(sql, text);
  const [best] = matches;
  if (!best) throw notFound('booking, order, payment, refund, case or bank reference', text.trim());
  if (best.matched === 'bank_reference' && matches.length > 1) {
    const ids = matches.map(({ id }) => id).join(', ');
    throw new Refusal(
      'conflict',
      'ambiguous',
      `Several payments have that bank reference. Choose one of: ${ids}.`,
    );
  }
  return timelineOfMatch(sql, best);
}
