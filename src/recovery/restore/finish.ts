import { messageOf } from '../../contracts/text.js';
import type { Database } from '../../store/db/database.js';
import { isolating } from '../../store/db/shared-calls.js';
import { appendEvents, ownEvent } from '../../store/events/events.js';
import { makeCasesDue, releaseLeases } from '../../store/orders/due.js';
import { quarantineRestored } from '../../store/orders/quarantine.js';
import { updateOrders, type Drafts } from '../../store/orders/update.js';

const BATCH = 500;

function markChargesSent({ orders, context }: Drafts): void {
  for (const operation of [...orders.values()].flatMap(({ operations }) => operations)) {
    if (operation.kind === 'charge' && operation.state === 'open') operation.sentAt = context.now;
  }
}

/** An open charge may have been sent a moment ago and not show at the bank yet, so each counts as sent now. */
async function assumeChargesSent(db: Database): Promise<void> {
  const charging = await db.query<{ key: number }>(
    `select distinct key from pakka.operations join pakka.payment_orders on key = order_key
     where state = 'open' and kind = 'charge' and ref is not null`,
  );
  for (let start = 0; start < charging.length; start += BATCH) {
    await isolating<number, unknown>(
      charging.slice(start, start + BATCH).map(({ key }) => key),
      async (keys) => [
        await db.transaction((tx) => updateOrders(tx, { keys, change: markChargesSent, claimedOnly: true })),
      ],
      (key, error) => quarantineRestored(db, key, messageOf(error)),
    );
  }
}

/** Lets all work go on. Whatever is open gets a workflow anew, since those that the backup knew of may have ended. */
export async function finishRestore(db: Database, summary: object): Promise<void> {
  await assumeChargesSent(db);
  await db.transaction(async (tx) => {
    await releaseLeases(tx);
    const open = await tx.query<{ id: string }>('select id from pakka.cases where closed_at is null');
    await makeCasesDue(
      tx,
      open.map(({ id }) => id),
    );
    await tx.query(
      `with notifications as (
         update pakka.notifications set lease_until = null where deliver_at is not null
       ), resources as (
         -- Their true capacity is not known.
         update pakka.resources set capacity = taken
         where id = any(array(select subject ->> 'resourceId' from pakka.cases where closed_at is null and reason = 'resource_lost'))
       )
       update pakka.restore_state set recover_from = null where only_row`,
    );
    await appendEvents(tx, [ownEvent('operator', 'restored', null, summary)]);
  });
}
