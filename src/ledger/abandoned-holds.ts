/**
 * One listing of a provider's payments asks it about every hold in the window at once. Thousands of holds that run out
 * together then need neither a look-up nor a workflow each.
 */
import { isAnsweredByListing, type Listing } from '../domain/rules/expiry.js';
import type { Database } from './database.js';
import { settleInBatches } from './settle.js';
import { fromMs } from './tables.js';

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
  await settleInBatches(
    db,
    due.map(({ key }) => key),
    (order) => {
      if (isAnsweredByListing(order, listing)) order.checkedAt = listing.to;
    },
  );
}
