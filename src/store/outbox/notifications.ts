/** The outbox and the feed. Rows are written in `writes.ts`, with the change that they tell of. */
import type { BookingDocument, Notification } from '../../contracts/documents.js';
import type { Notice } from '../../domain/orders/notices.js';
import { iso } from '../../domain/orders/views.js';
import { fromBothEnds } from '../db/both-ends.js';
import type { Database, Sql, Transaction } from '../db/database.js';
import { beat, DELIVERED } from '../db/heartbeats.js';
import { POSITION_FLOOR } from '../db/restore-state.js';
import { toMs } from '../db/tables.js';
import { wake } from '../db/wake.js';
import { DATA_COLUMNS, dataOf, type StoredData } from './notice-data.js';

export interface Undelivered {
  key: number;
  attempts: number;
  roundAt: number;
  notification: Notification;
}

interface Fields extends Omit<Undelivered, 'notification'>, Omit<Notice, 'data'> {
  id: string;
  position: number;
  createdAt: number;
  metadata: BookingDocument['metadata'];
}
type Row = Fields & StoredData;

const FEED_LOCK = 7_025_520_003;
const COLUMNS = `key, attempts, ${toMs('round_at')} as "roundAt", position,
  id, type, booking_id as "bookingId", sequence, ${DATA_COLUMNS}, ${toMs('created_at')} as "createdAt",
  (select request -> 'metadata' from pakka.bookings where bookings.id = booking_id) as metadata`;

function notificationOf(row: Row): Notification {
  const { id, type, bookingId, sequence, createdAt, metadata } = row;
  const data = dataOf(row);
  const booking = data.booking && { ...data.booking, metadata };
  return {
    id: `evt_${id.replaceAll('-', '')}`,
    type,
    timestamp: iso(createdAt),
    bookingId,
    sequence,
    data: { ...data, booking },
  };
}

function undelivered(row: Row): Undelivered {
  return { key: row.key, attempts: row.attempts, roundAt: row.roundAt, notification: notificationOf(row) };
}

const CLAIM = `
  update pakka.notifications set lease_until = now() + $2 * interval '1 millisecond'
  where key = any(array(${fromBothEnds('notifications', 'deliver_at <= now() and (lease_until is null or lease_until <= now())', 'deliver_at', '$1')}))
  returning ${COLUMNS}`;

export async function claimUndelivered(
  tx: Transaction,
  limit: number,
  leaseMs: number,
): Promise<Undelivered[]> {
  const rows = await tx.query<Row>(CLAIM, [limit, leaseMs]);
  return rows.sort((a, b) => a.key - b.key).map(undelivered);
}

/** Gives back a claim that was not used. */
export async function releaseUndelivered(sql: Sql, key: number): Promise<void> {
  await sql.query('update pakka.notifications set lease_until = null where key = $1', [key]);
}

export async function readUndelivered(sql: Sql, key: number): Promise<Undelivered | undefined> {
  const rows = await sql.query<Row>(
    `select ${COLUMNS} from pakka.notifications where key = $1 and deliver_at is not null`,
    [key],
  );
  return rows.map(undelivered)[0];
}

export function markDelivered(db: Database, keys: number[]): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.query(
      `update pakka.notifications set delivered_at = now(), deliver_at = null, attempts = attempts + 1, last_answer = null
       where key = any($1) and delivered_at is null`,
      [keys],
    );
    await beat(tx, DELIVERED);
  });
}

/** @param next When it is tried next, and how much later the outbox checks on its workflow. Null when a person takes over. */
export async function markFailed(
  sql: Sql,
  key: number,
  answer: string,
  next: { inMs: number; leaseMs: number } | null,
): Promise<void> {
  await sql.query(
    `update pakka.notifications
     set attempts = attempts + 1, last_answer = $2, deliver_at = now() + $3 * interval '1 millisecond',
         lease_until = now() + $4 * interval '1 millisecond'
     where key = $1 and deliver_at is not null`,
    [key, answer, next?.inMs, next && next.inMs + next.leaseMs],
  );
}

export async function restartDelivery(sql: Sql, key: number): Promise<void> {
  await sql.query(
    `update pakka.notifications set deliver_at = now(), lease_until = null, round_at = now(), attempts = 0
     where key = $1 and delivered_at is null`,
    [key],
  );
  await wake(sql, 'deliver');
}

/** Notifications after a position, oldest first. None can later appear before the last one given. */
export function readFeed(
  db: Database,
  after: number,
  limit: number,
): Promise<{ items: Notification[]; last: number }> {
  return db.transaction(async (tx) => {
    const page = (): Promise<Row[]> =>
      tx.query<Row>(
        `select ${COLUMNS} from pakka.notifications where position > $1 order by position limit $2`,
        [after, limit],
      );
    let rows = await page();
    if (rows.length < limit) {
      await tx.query('select pg_advisory_xact_lock($1)', [FEED_LOCK]);
      await tx.query(
        `with next as (
           select array(select key from pakka.notifications where position is null order by position, key limit $1) as keys)
         update pakka.notifications
         set position = (select greatest(max(position), ${POSITION_FLOOR}) from pakka.notifications)
                        + array_position((table next), key)
         where key = any((table next)::bigint[])`,
        [limit],
      );
      rows = await page();
    }
    return { items: rows.map(notificationOf), last: rows.at(-1)?.position ?? after };
  });
}
