/** Begins the look-ups that wait for the provider's lists, and gives back those that the lists do not answer. */
import { withdrawAttempt } from '../../domain/operations/attempts.js';
import { isUntriedLookUp } from '../../domain/operations/shared-look-up.js';
import type { Database } from '../db/database.js';
import { advanceInBatches } from './advance.js';
import { beginClaimed, type Begun } from './attempts.js';

/** An order with a lease has a workflow on its way, which makes the look-up itself. */
const CLAIM = `
  select o.key from pakka.operations look_up join pakka.payment_orders o on o.key = look_up.order_key
  where kind = 'look_up' and state = 'open' and look_up.attempts = 0 and next_attempt_at = look_up.created_at
    and o.lease_until is null and not exists (select from pakka.bookings where order_key = o.key)
  order by look_up.created_at limit $1 for no key update of o skip locked`;

/** If the process dies, each attempt runs out like any other, and its order gets a workflow. */
export function beginLookUps(db: Database, limit: number): Promise<Begun[]> {
  return beginClaimed(db, CLAIM, limit, isUntriedLookUp);
}

/** The attempts are not spent, and each order is due for its workflow at once. */
export function leaveToWorkflows(db: Database, attempts: Begun[]): Promise<void> {
  const byKey = new Map(attempts.map((begun) => [begun.orderKey, begun]));
  return advanceInBatches(db, [...byKey.keys()], (order, context) => {
    const begun = byKey.get(order.key);
    if (begun) withdrawAttempt(order, begun, context);
  });
}
