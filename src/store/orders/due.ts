/**
 * Says when orders and cases are next looked at, and changes nothing else about them. One that is due and has no lease
 * gets its workflow started or signalled by the dispatcher, which takes the leases (`dispatch.ts`).
 */
import type { Sql, Transaction } from '../db/database.js';
import { wake } from '../db/wake.js';

const DUE_NOW = 'due_at = least(due_at, now()), lease_until = null';

/** Has each order's workflow look at it now. It locks them in the same order as `updateOrders`. */
export async function makeDue(tx: Transaction, orderKeys: readonly number[]): Promise<void> {
  await tx.query(
    `update pakka.payment_orders set ${DUE_NOW} where key = any(array(
       select key from pakka.payment_orders where key = any($1) order by key for no key update))`,
    [orderKeys],
  );
  await wake(tx, 'dispatch');
}

/** Has each case's workflow look at it now. */
export async function makeCasesDue(tx: Transaction, ids: readonly string[]): Promise<void> {
  await tx.query(
    `update pakka.cases set ${DUE_NOW} where id = any(array(
       select id from pakka.cases where id = any($1) order by id for no key update))`,
    [ids],
  );
  await wake(tx, 'dispatch');
}

/** Like `makeDue`, and counts their open operations as due only from now, so that the pause is not taken for a stall. */
export async function makeDueAfterPause(tx: Transaction, orderKeys: readonly number[]): Promise<void> {
  await makeDue(tx, orderKeys);
  await tx.query(
    `update pakka.operations set next_attempt_at = greatest(next_attempt_at, now())
     where order_key = any($1) and state = 'open'`,
    [orderKeys],
  );
}

/** For a case whose workflow is about to read it. A change after this makes it due again. */
export async function clearCaseDue(sql: Sql, id: string): Promise<void> {
  await sql.query('update pakka.cases set due_at = null, lease_until = null where id = $1', [id]);
}

/** Stops waiting for the workflows that were on their way to any order. Due times stay as they are. */
export async function releaseLeases(tx: Transaction): Promise<void> {
  await tx.query(
    `update pakka.payment_orders set lease_until = null
     where key = any(array(select key from pakka.payment_orders where due_at is not null
                           union select key from pakka.payment_orders where owed_since is not null))`,
  );
}

/** Ends the backoff of each question to the app whose last try had one of these codes, and leaves it to the processor. */
export async function askAgainNow(tx: Transaction, codes: readonly unknown[]): Promise<void> {
  const waiting = `kind = 'ask_app' and state = 'open' and not in_flight and answer_code = any($1)`;
  const locked = await tx.query<{ key: number }>(
    `update pakka.payment_orders set ask_at = now() where key = any(array(
       select key from pakka.payment_orders
       where ask_at > now() and exists (select from pakka.operations where order_key = key and ${waiting})
       order by key for no key update))
     returning key`,
    [codes],
  );
  await tx.query(
    `update pakka.operations set next_attempt_at = now() where ${waiting} and order_key = any($2)`,
    [codes, locked.map(({ key }) => key)],
  );
}
