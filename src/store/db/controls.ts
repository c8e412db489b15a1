import { customAlphabet } from 'nanoid';
import { MOVES_MONEY } from '../../domain/operations/operation.js';
import type { Policy, Quotas, RuleContext } from '../../domain/rule-context.js';
import { appendEvents, ownEvent } from '../events/events.js';
import { sqlState, Unavailable, type Database, type Sql } from './database.js';
import { NOW_MS, toMs } from './tables.js';
import { wake } from './wake.js';

export interface Controls {
  now: number;
  policy: Policy;
  adoptFrom: number;
  receiptSeed: number;
  pausedAt: number | null;
  pausedBy: string | null;
}

export const SELECT_CONTROLS = `
  select ${NOW_MS} as now, policy, ${toMs('adopt_from')} as "adoptFrom", ${toMs('receipt_seed')} as "receiptSeed",
         ${toMs('paused_at')} as "pausedAt", paused_by as "pausedBy"
  from pakka.controls where only_row`;

const UNDEFINED_TABLE = '42P01';

/** No letter that is easily misread, since people type case ids. */
const randomId = customAlphabet('23456789abcdefghjkmnpqrstuvwxyz', 14);

export function requireControls(controls: Controls | null | undefined): Controls {
  if (!controls)
    throw new Unavailable('This database has no settings yet: `pakka serve` has never run against it.');
  return controls;
}

export async function readControls(sql: Sql): Promise<Controls> {
  return requireControls((await sql.query<Controls>(SELECT_CONTROLS))[0]);
}

/** For what is read before migrating: a table that does not exist yet has no rows. */
export async function readIfMigrated<Row>(sql: Sql, text: string): Promise<Row | null> {
  try {
    return (await sql.query<Row>(text))[0] ?? null;
  } catch (error) {
    if (sqlState(error) === UNDEFINED_TABLE) return null;
    throw error;
  }
}

export function contextOf({
  now,
  policy,
  adoptFrom,
  receiptSeed,
  pausedAt,
}: Controls): Omit<RuleContext, keyof Quotas> {
  return {
    now,
    policy,
    adoptFrom,
    receiptSeed,
    paused: pausedAt !== null,
    newId: (prefix) => `${prefix}_${randomId()}`,
  };
}

/** Stops or restarts charges, captures and refunds in every process. Returns false if it was so already. */
export function setPaused(db: Database, paused: boolean, by: string): Promise<boolean> {
  return db.transaction(async (tx) => {
    await readControls(tx);
    const changed = await tx.query(
      `update pakka.controls set paused_at = case when $1 then now() end, paused_by = case when $1 then $2 end
       where only_row and (paused_at is not null) <> $1 returning 1`,
      [paused, by],
    );
    if (changed.length === 0) return false;
    await appendEvents(tx, [ownEvent('operator', paused ? 'paused' : 'resumed', null, { by })]);
    if (paused) return true;

    const held = await tx.query<{ key: number }>(
      `select key from pakka.payment_orders
       where key = any(array(select order_key from pakka.operations where state = 'open' and kind = any($1)))
       order by key for no key update`,
      [MOVES_MONEY],
    );
    const keys = held.map(({ key }) => key);
    // The time spent paused is not a stall.
    await tx.query(
      `with restarted as (
         update pakka.operations set next_attempt_at = greatest(next_attempt_at, now())
         where order_key = any($1) and state = 'open')
       update pakka.payment_orders set due_at = least(due_at, now()), lease_until = null where key = any($1)`,
      [keys],
    );
    await wake(tx, 'dispatch');
    return true;
  });
}
