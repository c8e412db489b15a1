/**
 * One listing of a provider's payments asks it about every hold in the window at once. Thousands of holds that run out
 * together then need neither a look-up nor a workflow each.
 */
import { isAnsweredByListing, type Listing } from '../domain/rules/expiry.js';
import type { Database } from './database.js';
import { revise } from './revise.js';
import { isolating } from './shared-calls.js';
import { fromMs } from './tables.js';

const BATCH = 500;

/** @param listing All of it is in the ledger, or in the queue. */
export async function expireAbandoned(db: Database, provider: string, listing: Listing): Promise<void> {
  const due = await db.query<{ key: number }>(
    `select key from pakka.payment_orders o join pakka.bookings b on b.order_key = o.key
     where o.due_at <= now() and o.provider = $1 and b.status = 'pending'
       and b.created_at >= ${fromMs('$2')} and b.expires_at <= ${fromMs('$3')}
       -- Here, since settling passes over an event that a processor has claimed.
       and not exists (select from pakka.event_queue where order_ref = o.ref)`,
    [provider, listing.from, listing.to],
  );
  const expire = async (keys: number[]): Promise<null[]> => {
    await db.transaction((tx) =>
      revise(tx, {
        keys,
        settledBy: () => null,
        change({ orders }) {
          for (const order of orders.values())
            if (isAnsweredByListing(order, listing)) order.checkedAt = listing.to;
        },
      }),
    );
    return [];
  };
  for (let start = 0; start < due.length; start += BATCH) {
    const keys = due.slice(start, start + BATCH).map(({ key }) => key);
    // One that fails is left to its own workflow.
    await isolating(keys, expire, () => null);
  }
}
