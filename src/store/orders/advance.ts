import { messageOf } from '../../contracts/text.js';
import type { OrderStatus, Step } from '../../contracts/workflows.js';
import type { Order } from '../../domain/orders/order.js';
import { orderStatus, stepView } from '../../domain/orders/views.js';
import type { RuleContext } from '../../domain/rule-context.js';
import type { Database } from '../db/database.js';
import { isolating } from '../db/shared-calls.js';
import { quarantine } from '../reviews/cases.js';
import { updateOrders } from './update.js';

export interface AdvanceRequest {
  orderKey: number;
  /** Null when the caller is not a workflow of the order's own. */
  workflowId: string | null;
}

export interface Advanced {
  /** Null when the order does not exist, or has been put aside as a case. */
  status: OrderStatus | null;
  step: Step | null;
}

const NOTHING: Advanced = { status: null, step: null };

async function advanceTogether(
  db: Database,
  requests: AdvanceRequest[],
  claimedOnly: boolean,
): Promise<Advanced[]> {
  const callers = new Map(requests.map(({ orderKey, workflowId }) => [orderKey, workflowId]));
  const { orders, steps, context } = await db.transaction((tx) =>
    updateOrders(tx, {
      keys: [...callers.keys()],
      advancedBy: ({ key }) => callers.get(key) ?? null,
      claimedOnly,
    }),
  );
  return requests.map(({ orderKey, workflowId }) => {
    const order = orders.get(orderKey);
    const step = callers.get(orderKey) === workflowId ? steps.get(orderKey) : undefined;
    return order
      ? { status: orderStatus(order, step), step: step ? stepView(step, context) : null }
      : NOTHING;
  });
}

/** Does all that can be done for these orders without an outside call, and names each one's next step. Repeatable. */
export function advance(db: Database, requests: AdvanceRequest[]): Promise<Advanced[]> {
  const putAside = async ({ orderKey }: AdvanceRequest, error: Error): Promise<Advanced> => {
    await quarantine(db, orderKey, messageOf(error));
    return NOTHING;
  };
  return isolating(
    requests,
    (batch) => advanceTogether(db, batch, false),
    // The fault may lie with a queued event, which the processor will put aside.
    async (request) =>
      (await isolating([request], (batch) => advanceTogether(db, batch, true), putAside))[0] ?? NOTHING,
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
        advancedBy: () => null,
      }),
    ),
  ];
  for (let start = 0; start < keys.length; start += BATCH) {
    await isolating(keys.slice(start, start + BATCH), together, () => null);
  }
}
