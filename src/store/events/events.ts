import { hash } from 'node:crypto';
import type { Arrival, EventSource, LedgerEvent } from '../../domain/orders/events.js';
import type { Order } from '../../domain/orders/order.js';
import type { Sql } from '../db/database.js';
import { pack } from '../db/packing.js';
import { wakeSql } from '../db/wake.js';

/**
 * The bodies travel as one binary parameter, which spares Postgres from decoding hex. They are inserted in the order of
 * their digests, so that two processes storing the same repeats cannot deadlock.
 */
const APPEND = `
  with arrived as (
    select nextval('pakka.payment_events_id_seq') as id, * from json_to_recordset($1) as event (
      source text, type text, provider text, "externalId" text, "orderRef" text, "bookingId" text, context json,
      digest uuid, parsed json, packing smallint, start integer, length integer, at float8)
  ), stored as (
    insert into pakka.payment_events (id, source, type, provider, external_id, order_ref, booking_id, context, digest,
      packing, body, received_at)
    select id, source, type, provider, "externalId", "orderRef", "bookingId", context, digest, packing,
           substring($2::bytea from start for length), coalesce(to_timestamp(at / 1000), clock_timestamp())
    from arrived order by digest
    on conflict (digest) where digest is not null do nothing
    returning id
  ), queued as (
    insert into pakka.event_queue (event_id, provider, order_ref, parsed)
    select id, provider, "orderRef", parsed from arrived where parsed is not null and id in (select id from stored)
    returning 1
  )
  select (select count(*) from stored) as stored, (select ${wakeSql(`'applyEvents'`)} from queued limit 1)`;

/**
 * 120 bits of SHA-256, and 8 for the source: a dead letter is not a repeat of its message. A charge request that is sent
 * anew is no repeat either, since the first may have made no booking. Where it did, the booking is what stops a second.
 * Nor is another message with the same data, whose attributes may differ.
 */
function digestOf({ source, body, parsed, externalId }: Arrival): string | null {
  const isRequest = parsed?.kind === 'charge' || source === 'pubsub' || source === 'dead_letter';
  const content = isRequest ? externalId && Buffer.concat([body, Buffer.from(externalId)]) : body;
  return content ? hash('sha256', content).slice(0, 30) + source.charCodeAt(0).toString(16) : null;
}

/** Appends to the ledger, and queues arrivals for applying. A repeated arrival is dropped. Returns how many were new. */
export async function appendEvents(sql: Sql, events: readonly (LedgerEvent | Arrival)[]): Promise<number> {
  const bodies: Buffer[] = [];
  let end = 1;
  const rows = events.map((event) => {
    const { packing, bytes } = pack(event.body, event.source === 'webhook' ? event.provider : null);
    bodies.push(bytes);
    const start = end;
    end += bytes.length;
    const digest = 'parsed' in event ? digestOf(event) : null;
    return { ...event, body: undefined, digest, packing, start, length: bytes.length };
  });
  const [row] = await sql.query<{ stored: number }>(APPEND, [JSON.stringify(rows), Buffer.concat(bodies)]);
  return row?.stored ?? 0;
}

/** An event that Pakka writes down itself: an answer that it was given, a decision, a send. */
export function ownEvent(source: EventSource, type: string, order: Order | null, body: object): LedgerEvent {
  return {
    ...{ source, type, body: Buffer.from(JSON.stringify(body)) },
    ...{ provider: order?.provider, orderRef: order?.ref, bookingId: order?.booking?.id },
  };
}
