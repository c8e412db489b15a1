import { customAlphabet } from 'nanoid';
import { MOVES_MONEY } from '../../domain/operations/operation.js';
import type { Policy, Quotas, RuleContext } from '../../domain/rule-context.js';
import { appendEvents, ownEvent } from '../events/events.js';
import { makeDueAfterPause } from '../orders/due.js';
import { sqlState, Unavailable, type Database, type Sql } from './database.js';
import { NOW_MS, toMs } from './tables.js';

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
      `select distinct order_key as key from pakka.operations where state = 'open' and kind = any($1)`,
      [MOVES_MONEY],
    );
    await makeDueAfterPause(
      tx,
      held.map(({ key }) => key),
    );
    return true;
  });
}
