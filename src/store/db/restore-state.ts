/** The beginning of a restore, and what it leaves for the rest of Pakka to obey. */
import type { CaseReason } from '../../contracts/states.js';
import { readControls } from './controls.js';
import { only, type Database, type Sql } from './database.js';
import { fromMs, toMs } from './tables.js';

/** How long before the backup a payment may have been made, and still have changed after it. */
const LOOK_BACK_MS = 7 * 86_400_000;

const stored = (column: string): string => `(select ${column} from pakka.restore_state where only_row)`;
export const SEQUENCE_FLOOR = stored('sequence_floor');
export const POSITION_FLOOR = stored('position_floor');
export const IS_RESTORING = stored('recover_from is not null');

/** SQL for whether a resource may have sold seats that the ledger does not count. */
export const seatsAreUnknown = (resourceId: string): string => `(
  exists (select from pakka.cases where closed_at is null and reason = 'seats_unknown') or
  exists (select from pakka.cases where closed_at is null and reason = 'seats_missing' and subject ->> 'resourceId' = ${resourceId}) or
  exists (select from pakka.cases where closed_at is null and reason = 'resource_lost' and subject ->> 'resourceId' = ${resourceId}))`;

export async function readOrderMark(db: Database): Promise<string> {
  return only(await db.prepared<{ mark: string }>(`select ${stored('order_mark')} as mark`)).mark;
}

export async function isRestoring(sql: Sql): Promise<boolean> {
  return (await sql.query(`select where ${IS_RESTORING}`)).length > 0;
}

/** The same database, for the one program that may change orders during a restore. */
export function asRestorer(db: Database): Database {
  return {
    ...db,
    transaction: (work) =>
      db.transaction(async (tx) => {
        await tx.query(`select set_config('pakka.restoring', 'on', true)`);
        return work(tx);
      }),
  };
}

/** When the ledger last heard of anything. Commands run since `pg_restore` do not count. */
const LAST_KNOWN = `coalesce(greatest(
  (select max(at) from pakka.heartbeats),
  (select received_at from pakka.payment_events where source not in ('operator', 'recovery') order by id desc limit 1)
), (select least(adopt_from, now()) from pakka.controls))`;

/**
 * Stops all other work, and gives the time from which to read the providers. The floors come from the clock, since a
 * backup cannot know what was given out after it, and the clock rises faster than any booking's sequence. Seconds since
 * 2026 fit a 32-bit integer until 2094, and microseconds since 1970 stay below 2^53 until 2255.
 */
export function beginRestore(db: Database, from: number | null): Promise<number> {
  return db.transaction(async (tx) => {
    await readControls(tx);
    const rows = await tx.query<{ from: number }>(
      `update pakka.restore_state set
         recover_from = least(recover_from, ${fromMs('$1')}, ${LAST_KNOWN} - $2 * interval '1 millisecond'),
         sequence_floor = greatest(sequence_floor, date_part('epoch', now() - '2026-01-01Z')::integer),
         position_floor = greatest(position_floor, (date_part('epoch', now()) * 1e6)::bigint)
       where only_row returning ${toMs('recover_from')} as from`,
      [from, LOOK_BACK_MS],
    );
    return only(rows).from;
  });
}

/** The providers at which Pakka has had orders or payments since a time. */
export async function providersInUse(sql: Sql, since: number): Promise<string[]> {
  const rows = await sql.query<{ provider: string }>(
    `select provider from pakka.payment_orders join pakka.bookings on order_key = key where created_at >= ${fromMs('$1')}
     union select provider from pakka.payments where created_at >= ${fromMs('$1')}`,
    [since],
  );
  return rows.map(({ provider }) => provider);
}

export async function countOpenCases(sql: Sql): Promise<Partial<Record<CaseReason, number>>> {
  const rows = await sql.query<{ reason: CaseReason; count: number }>(
    'select reason, count(*) from pakka.cases where closed_at is null group by reason order by reason',
  );
  return Object.fromEntries(rows.map(({ reason, count }) => [reason, count]));
}
