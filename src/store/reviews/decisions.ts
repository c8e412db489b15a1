import { notFound, Refusal } from '../../contracts/refusal.js';
import type { Decision } from '../../contracts/requests.js';
import type { LedgerEvent } from '../../domain/orders/events.js';
import type { Order } from '../../domain/orders/order.js';
import type { Case } from '../../domain/reviews/cases.js';
import { alreadyClosed, closeByDecision, decide, isStillOpen } from '../../domain/reviews/decisions.js';
import { readControls } from '../db/controls.js';
import { only, type Database, type Transaction } from '../db/database.js';
import { flush, noWrites } from '../db/writes.js';
import { ownEvent } from '../events/events.js';
import { requeue } from '../events/queue.js';
import { makeDue } from '../orders/due.js';
import { ordersOfBookings } from '../orders/orders.js';
import { draftByKey, updateOrders } from '../orders/update.js';
import { restartDelivery } from '../outbox/notifications.js';
import { readCase, SELECT_CASES, stageStandaloneCase, type StoredCase } from './cases.js';

function decisionEvent({ id, reason }: Case, decision: Decision, order: Order | null): LedgerEvent {
  return ownEvent('operator', 'review.decided', order, { caseId: id, caseReason: reason, ...decision });
}

/**
 * Waits for a processor that has claimed this order's events, and claims the rest. `updateOrders` alone would skip those that
 * are claimed, and the decision would miss a webhook that was acknowledged before it.
 */
async function awaitQueuedEvents(tx: Transaction, orderKeys: number[]): Promise<void> {
  await tx.query(
    `select from pakka.event_queue
     where order_ref = any(array(select ref from pakka.payment_orders where key = any($1)))
     order by event_id for update`,
    [orderKeys],
  );
}

/** A case that turns out to be closed is refused by a return, not a throw, so that its closing is committed. */
async function decideOnOrder(
  tx: Transaction,
  id: string,
  orderKey: number,
  decision: Decision,
): Promise<Case | Refusal> {
  const bookingId = decision.action === 'attach' ? decision.bookingId : undefined;
  const targetKey =
    bookingId === undefined ? undefined : (await ordersOfBookings(tx, [bookingId])).get(bookingId);
  if (bookingId !== undefined && targetKey === undefined) {
    throw new Refusal('invalid', 'invalid_request', `bookingId: there is no booking ${bookingId}`);
  }
  const keys = [orderKey, targetKey ?? orderKey];
  await awaitQueuedEvents(tx, keys);
  const { value } = await updateOrders(tx, {
    keys,
    change(drafts) {
      const order = draftByKey(drafts, orderKey);
      const open = order.cases.find((candidate) => candidate.id === id);
      if (!open) throw notFound('case', id);
      if (!isStillOpen(order, open, drafts.context)) return alreadyClosed(open, order);
      const target = [...drafts.orders.values()].find(({ booking }) => booking && booking.id === bookingId);
      // Nothing else would tie the booking's first order to it afterwards.
      if (target) drafts.record(ownEvent('operator', 'booking.moved', target, { to: order.ref }));
      decide(order, open, decision, drafts.context, target);
      drafts.record(decisionEvent(open, decision, order));
      return open;
    },
  });
  return value;
}

/** For a case with no order, and for one whose order cannot be put through the rules. */
async function decideStandalone(tx: Transaction, id: string, decision: Decision): Promise<Case> {
  const before = only(await tx.query<StoredCase>(`${SELECT_CASES} where id = $1 for no key update`, [id]));
  const { now, policy } = await readControls(tx);
  const after = { ...before };
  closeByDecision(after, decision, now);
  const writes = noWrites();
  stageStandaloneCase(writes, before, after);
  writes.events.push({ ...decisionEvent(after, decision, null), bookingId: after.bookingId });
  await flush(tx, writes, policy);

  if (decision.action !== 'retry') return after;
  if (after.subject.kind === 'notification') await restartDelivery(tx, after.subject.notificationKey);
  else if (after.orderKey === null) await requeue(tx, id);
  return after;
}

/** Applies a person's decision, or throws a refusal that says why not. The API, the CLI and the signal all end here. */
export async function decideCase(db: Database, id: string, decision: Decision): Promise<Case> {
  const decided = await db.transaction(async (tx) => {
    const found = await readCase(tx, id);
    if (!found) throw notFound('case', id);
    if (found.orderKey === null) return decideStandalone(tx, id, decision);
    if (found.reason !== 'unprocessable_order') return decideOnOrder(tx, id, found.orderKey, decision);
    await makeDue(tx, [found.orderKey]);
    return decideStandalone(tx, id, decision);
  });
  if (decided instanceof Refusal) throw decided;
  db.log.info(
    { caseId: id, reason: decided.reason, action: decision.action, by: decision.by },
    'case decided',
  );
  return decided;
}
