import { messageOf } from '../../contracts/text.js';
import { workflowIdOf, type Order } from '../../domain/orders/order.js';
import type { RuleContext } from '../../domain/rule-context.js';
import type { Plan } from '../../domain/rules.js';
import type { Updater } from '../../domain/update.js';
import type { Database } from '../db/database.js';
import { isolating } from '../db/shared-calls.js';
import { quarantine } from './quarantine.js';
import { updateOrders, type Updated } from './update.js';

export interface AdvanceRequest {
  orderKey: number;
  /** Null when the caller is not a workflow. */
  workflowId: string | null;
  /** True when called from the `confirmBooking` activity. */
  confirms?: boolean;
}

export interface Advanced {
  order: Order;
  plan: Plan;
  context: RuleContext;
}

/** An order gets another workflow id when its booking comes or goes. The run under the old id is then like anyone else. */
function updaterFor({ workflowId, confirms }: AdvanceRequest, order: Order): Updater {
  if (workflowId !== workflowIdOf(order)) return 'catch-up';
  return confirms ? 'confirming' : 'workflow';
}

/** An order that its own workflow and others ask for together is advanced for its workflow. */
export function updaterAmong(requests: AdvanceRequest[]): (order: Order) => Updater {
  const byKey = new Map<number, AdvanceRequest[]>();
  for (const request of requests)
    byKey.set(request.orderKey, [...(byKey.get(request.orderKey) ?? []), request]);
  return (order) =>
    byKey
      .get(order.key)
      ?.map((request) => updaterFor(request, order))
      .find((updater) => updater !== 'catch-up') ?? 'catch-up';
}

export function advancedIn({ orders, plans, context }: Updated<unknown>, orderKey: number): Advanced | null {
  const [order, plan] = [orders.get(orderKey), plans.get(orderKey)];
  return order && plan ? { order, plan, context } : null;
}

async function advanceTogether(
  db: Database,
  requests: AdvanceRequest[],
  claimedOnly: boolean,
): Promise<(Advanced | null)[]> {
  const keys = requests.map(({ orderKey }) => orderKey);
  const updated = await db.transaction((tx) =>
    updateOrders(tx, { keys, updaterOf: updaterAmong(requests), claimedOnly }),
  );
  return requests.map(({ orderKey }) => advancedIn(updated, orderKey));
}

/**
 * Does what can be done for these orders without an outside call, and says what each still needs. It can be repeated.
 * Gives null for an order that does not exist, or on which the rules fail: that one becomes a case.
 */
export function advance(db: Database, requests: AdvanceRequest[]): Promise<(Advanced | null)[]> {
  const putAside = async ({ orderKey }: AdvanceRequest, error: Error): Promise<null> => {
    await quarantine(db, orderKey, messageOf(error));
    return null;
  };
  return isolating(
    requests,
    (batch) => advanceTogether(db, batch, false),
    // The fault may lie with a queued event, which the processor will put aside.
    async (request) =>
      (await isolating([request], (batch) => advanceTogether(db, batch, true), putAside))[0] ?? null,
  );
}

const BATCH = 500;

/** Changes and advances many orders ahead of their workflows, a batch at a time. One that fails stays as it is. */
export async function advanceInBatches(
  db: Database,
  keys: number[],
  change: (order: Order, context: RuleContext) => void,
): Promise<void> {
  const together = async (batch: number[]): Promise<unknown[]> => [
    await db.transaction((tx) =>
      updateOrders(tx, {
        keys: batch,
        change: ({ orders, context }) => orders.forEach((order) => change(order, context)),
        updaterOf: () => 'catch-up',
      }),
    ),
  ];
  for (let start = 0; start < keys.length; start += BATCH) {
    await isolating(keys.slice(start, start + BATCH), together, () => null);
  }
}
