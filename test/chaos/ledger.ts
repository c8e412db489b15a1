/** Reads Pakka's tables with plain SQL. */
import { hash } from 'node:crypto';
import pg from 'pg';
import { unpack, type Packing } from '../../src/store/db/packing.js';
import type { Ledger } from './records.js';

async function read(url: string, queries: Record<string, string>) {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
  });
  await client.on('error', () => undefined).connect();
  const columns = Object.entries(queries).map(([name, query]) => `(${query}) as "${name}"`);
  // One statement, so one moment.
  return (await client.query(`select ${columns.join()}`).finally(() => client.end())).rows[0];
}

const rows = (query: string) => `select coalesce(json_agg(t), '[]') from (${query}) as t`;

export async function readLedger(url: string): Promise<Ledger> {
  const { events, ...ledger } = await read(url, {
    events: rows(`select packing, encode(body, 'base64') as body from pakka.payment_events`),
    bookings: rows(`select id, concat_ws(':', status, reason) as status, sequence from pakka.bookings`),
    payments: rows(`select id, amount, refunded, standing from pakka.payments where status = 'captured'`),
    resources: rows('select id, taken from pakka.resources'),
    cases: rows(`select id, reason, detail, booking_id as "bookingId", payment_id as "paymentId", outcome,
      extract(epoch from opened_at) * 1000 as "openedAt" from pakka.cases order by opened_at`),
  });
  const hashOf = ({ packing, body }: { packing: Packing; body: string }) =>
    hash('sha256', unpack(packing, Buffer.from(body, 'base64')));
  return { ...ledger, eventHashes: events.map(hashOf) };
}

/** The work that Pakka still has in hand, in words. */
export async function workInHand(url: string) {
  const counts = await read(url, {
    'events queued': 'select count(*) from pakka.event_queue',
    'orders due': 'select count(*) from pakka.payment_orders where due_at <= now() or owed_since is not null',
    'calls to make': `select count(*) from pakka.operations where state = 'open'`,
    'cases due': 'select count(*) from pakka.cases where due_at is not null',
    'notifications unsent': 'select count(*) from pakka.notifications where deliver_at is not null',
  });
  return Object.entries(counts).flatMap(([what, count]) =>
    Number(count) > 0 ? `${Number(count)} ${what}` : [],
  );
}

/** How long the order that is most overdue has been waiting. */
export async function longestWaitMs(url: string) {
  const wait =
    'select extract(epoch from now() - min(least(due_at, ask_at))) * 1000 from pakka.payment_orders';
  return Number((await read(url, { wait })).wait);
}
