/** Stores the settings that every process obeys, and follows up a change to them. */
import type { Policy } from '../../domain/rule-context.js';
import { appendEvents, ownEvent } from '../events/events.js';
import { makeDue } from '../orders/due.js';
import { readIfMigrated } from './controls.js';
import { only, type Database, type Sql, type Transaction } from './database.js';
import { fromMs, toMs } from './tables.js';
import { wake } from './wake.js';

export interface InForce {
  policy: Policy;
  adoptFrom: number;
}

/** One setting's old and new value, as a person would write them. */
export interface SettingChange {
  setting: string;
  from: string;
  to: string;
}

const SELECT_IN_FORCE = `select policy, ${toMs('adopt_from')} as "adoptFrom" from pakka.controls where only_row`;

/** Null if none are stored yet. It works before the schema is migrated. */
export function readInForce(sql: Sql): Promise<InForce | null> {
  return readIfMigrated(sql, SELECT_IN_FORCE);
}

/** Stores these settings if there are none. Providers give times in whole seconds, so the first start is rounded down. */
export async function storeFirstPolicy(sql: Sql, policy: Policy, adoptFrom: number | null): Promise<void> {
  await sql.query(
    `insert into pakka.controls (policy, adopt_from, receipt_seed)
     select $1, first, first from coalesce(${fromMs('$2')}, date_trunc('second', now())) as first
     on conflict (only_row) do nothing`,
    [JSON.stringify(policy), adoptFrom],
  );
}

/** Has the rules run again on each order with an open case, an open call or money with no ending, unless it is quarantined. */
async function makeOpenWorkDue(tx: Transaction): Promise<void> {
  const open = await tx.query<{ key: number }>(
    `select order_key as key from pakka.cases where closed_at is null and order_key is not null
     union select order_key from pakka.operations where state = 'open'
     union select order_key from pakka.payments where standing = 'in_flight'
     except select order_key from pakka.cases where closed_at is null and reason = 'unprocessable_order'`,
  );
  await makeDue(
    tx,
    open.map(({ key }) => key),
  );
}

/** The time for which NOTIFY_URL was off is no stall, and does not count against NOTIFY_FOR. */
async function resumeNotifications(sql: Sql): Promise<void> {
  await sql.query(
    `update pakka.notifications set deliver_at = now(), round_at = now(), lease_until = null where deliver_at is not null`,
  );
  await wake(sql, 'deliver');
}

/**
 * Replaces the stored settings with what `decide` makes of them, and returns the previous ones. Workers that start
 * together take turns, and if `decide` throws, nothing changes.
 */
export function replacePolicy(
  db: Database,
  decide: (previous: InForce) => InForce & { changes: SettingChange[] },
): Promise<InForce> {
  return db.transaction(async (tx) => {
    const previous = only(await tx.query<InForce>(`${SELECT_IN_FORCE} for no key update`));
    const { policy, adoptFrom, changes } = decide(previous);
    await tx.query(`update pakka.controls set policy = $1, adopt_from = ${fromMs('$2')} where only_row`, [
      JSON.stringify(policy),
      adoptFrom,
    ]);
    if (changes.length === 0) return previous;

    await appendEvents(tx, [ownEvent('pakka', 'settings.changed', null, { changes })]);
    await makeOpenWorkDue(tx);
    if (previous.policy.notifyForMs === null && policy.notifyForMs !== null) await resumeNotifications(tx);
    tx.afterCommit(() => tx.log.warn({ changes }, 'changed the settings of every process'));
    return previous;
  });
}
