/** Opens a case for an order on which the rules throw. It cannot use `updateOrders`, which runs them. */
import type { Database } from '../db/database.js';
import { openStandaloneCases } from '../reviews/cases.js';

/** Takes an order that cannot be advanced off the due list, and hands it to a person. */
export function quarantine(db: Database, orderKey: number, detail: string): Promise<unknown> {
  return db.transaction(async (tx) => {
    const found = await tx.query<{ bookingId: string | null }>(
      `update pakka.payment_orders set due_at = null, lease_until = null, owed_since = null, ask_at = null where key = $1
       returning (select id from pakka.bookings where order_key = key) as "bookingId"`,
      [orderKey],
    );
    const caseDraft = {
      reason: 'unprocessable_order',
      subject: { kind: 'order', orderKey },
      detail,
      orderKey,
    } as const;
    return openStandaloneCases(
      tx,
      found.map(({ bookingId }) => ({ ...caseDraft, bookingId })),
    );
  });
}

/** As `quarantine`, during a restore. Its charge must count as just sent, like every other, when a person retries. */
export async function quarantineRestored(db: Database, orderKey: number, detail: string): Promise<void> {
  await db.transaction((tx) =>
    tx.query(
      `update pakka.operations set sent_at = now() where order_key = $1 and state = 'open' and kind = 'charge'`,
      [orderKey],
    ),
  );
  await quarantine(db, orderKey, detail);
}
