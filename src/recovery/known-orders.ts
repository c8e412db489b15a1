/** What the ledger knows of the things on a provider's list. */
import { applySnapshot } from '../domain/orders/merge.js';
import type { Order } from '../domain/orders/order.js';
import type { Database, Sql } from '../store/db/database.js';
import { findOrders, readOrders } from '../store/orders/orders.js';
import { QUEUED_COLUMNS, type Queued } from '../store/orders/update.js';
import { unknownOrder } from './news.js';

/** The order of each payment that the ledger holds, by payment id. */
export async function ordersOfPayments(
  sql: Sql,
  provider: string,
  ids: readonly string[],
): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const rows = await sql.query<{ id: string; ref: string }>(
    `select p.id, o.ref from pakka.payments p join pakka.payment_orders o on o.key = p.order_key
     where p.id = any($2) and p.provider = $1`,
    [provider, ids],
  );
  return new Map(rows.map(({ id, ref }) => [id, ref]));
}

/** Orders as they will be once their queued events are applied, by ref. Those that nobody has mentioned are left out. */
export async function knownOrders(
  db: Database,
  provider: string,
  refs: readonly string[],
): Promise<Map<string | null, Order>> {
  if (refs.length === 0) return new Map();
  return db.transaction(async (tx) => {
    // The queue is read first: an event that leaves it in between is then seen in its order.
    const queued = await tx.query<Queued>(
      `select ${QUEUED_COLUMNS} from pakka.event_queue where order_ref = any($2) and provider = $1`,
      [provider, refs],
    );
    const keys = await findOrders(
      tx,
      refs.map((ref) => ({ provider, ref })),
    );
    const orders = new Map((await readOrders(tx, [...keys.values()])).map((order) => [order.ref, order]));
    for (const { parsed } of queued) {
      if (parsed.kind !== 'snapshot') continue;
      const { orderRef } = parsed.snapshot;
      const order = orders.get(orderRef) ?? unknownOrder(provider, orderRef);
      applySnapshot(order, parsed.snapshot, 0);
      orders.set(orderRef, order);
    }
    return orders;
  });
}
