/**
 * One listing of a provider's payments asks it about every hold in the window at once. Thousands of holds that run out
 * together then need neither a look-up nor a workflow each.
 */
import { isAnsweredByListing, type Listing } from '../domain/bookings/expiry.js';
import type { Database } from '../store/db/database.js';
import { fromMs } from '../store/db/tables.js';
import { advanceInBatches } from '../store/orders/advance.js';

/**
 * @param listing All of it is in the ledger, or in the queue.
 * @param sees Whether the keys can see an order. Another account's list is empty too, so one order is tried.
 */
export async function expireAbandoned(
  db: Database,
  provider: string,
  listing: Listing,
  sees: (orderRef: string) => Promise<boolean>,
): Promise<void> {
  const due = await db.query<{ key: number; ref: string }>(
    `select key, ref from pakka.payment_orders o join pakka.bookings b on b.order_key = o.key
     where o.due_at <= now() and o.provider = $1 and b.status = 'pending' and o.seen_with = $4
       and b.created_at >= ${fromMs('$2')} and b.expires_at <= ${fromMs('$3')}
       -- Here, since advancing passes over an event that a processor has claimed.
       and not exists (select from pakka.event_queue where order_ref = o.ref)`,
    [provider, listing.from, listing.to, listing.keyFingerprint],
  );
  if (!due[0] || !(await sees(due[0].ref))) return;
  await advanceInBatches(
    db,
    due.map(({ key }) => key),
    (order) => {
      if (isAnsweredByListing(order, listing)) order.checkedAt = listing.to;
    },
  );
}

export interface Holds {
  /** Whether one was made in the last hour, so that a payment is likely. */
  anyIsNew: boolean;
  /** How many with no payment have run out and are due, and when the oldest of those was made. */
  runOut: number;
  oldestRunOutAt: number;
}

/** The pending bookings at a provider. */
export async function readHolds(db: Database, provider: string): Promise<Holds> {
  const [holds] = await db.query<Holds>(
    `select coalesce(bool_or(created_at > now() - interval '1 hour'), false) as "anyIsNew",
            count(*) filter (where run_out)::int as "runOut",
            coalesce(extract(epoch from min(created_at) filter (where run_out)) * 1000, 0)::float8 as "oldestRunOutAt"
     from (select b.created_at, b.expires_at <= now() and o.due_at <= now() and o.amount is not null
                  and not exists (select from pakka.payments where order_key = o.key) as run_out
           from pakka.bookings b join pakka.payment_orders o on o.key = b.order_key
           where b.status = 'pending' and o.provider = $1) as held`,
    [provider],
  );
  return holds ?? { anyIsNew: false, runOut: 0, oldestRunOutAt: 0 };
}
