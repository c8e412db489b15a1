/** Whether the provider keys in use are those of the account that has Pakka's orders. */
import { isLive, type Operation } from '../../domain/operations/operation.js';
import { readControls } from '../db/controls.js';
import type { Database, Sql } from '../db/database.js';
import { advanceInBatches } from './advance.js';

interface OwnOrder {
  key: number;
  ref: string;
  seenWith: string;
}

/** So that a provider that is hardly used costs no scan of all orders. */
const RECENT_ORDERS = 10_000;

/** The latest order that Pakka made or checked. Razorpay refuses to fetch one that is half a year old. */
export async function latestOwnOrder(sql: Sql, provider: string): Promise<OwnOrder | undefined> {
  const rows = await sql.query<OwnOrder>(
    `select key, ref, seen_with as "seenWith"
     from (select * from pakka.payment_orders order by key desc limit ${RECENT_ORDERS}) as recent
     join pakka.bookings b on b.order_key = key
     where provider = $1 and seen_with is not null and b.created_at > now() - interval '90 days'
     order by key desc limit 1`,
    [provider],
  );
  return rows[0];
}

/**
 * For a worker that has just started, perhaps with other keys. Look-ups that had been given up are tried at once, and
 * new keys are tried on an order that is known to exist.
 */
export async function tryKeys(db: Database): Promise<void> {
  const stuck = await db.query<{ key: number }>(
    `select order_key as key from pakka.cases where closed_at is null and reason = 'look_up_failed'`,
  );
  const isLookUp = (operation: Operation): boolean =>
    operation.kind === 'look_up' && isLive(operation) && !operation.inFlight;
  await advanceInBatches(
    db,
    stuck.map(({ key }) => key),
    (order, { now }) => {
      for (const operation of order.operations.filter(isLookUp)) operation.nextAttemptAt = now;
    },
  );
  for (const [provider, fingerprint] of Object.entries((await readControls(db)).policy.keys ?? {})) {
    const own = await latestOwnOrder(db, provider);
    if (own && own.seenWith !== fingerprint)
      await advanceInBatches(db, [own.key], (order, { now }) => (order.checkAfter = now));
  }
}
