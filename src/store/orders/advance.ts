import { messageOf } from '../../contracts/text.js';
import type { OrderStatus, Step } from '../../contracts/workflows.js';
import type { Order } from '../../domain/orders/order.js';
import { orderStatus, stepView } from '../../domain/orders/views.js';
import type { World } from '../../domain/rule-context.js';
import type { Database } from '../db/database.js';
import { isolating } from '../db/shared-calls.js';
import { quarantine } from '../reviews/cases.js';
import { revise } from './update.js';

export interface SettleRequest {
  orderKey: number;
  /** Null when the caller is not a workflow of the order's own. */
  workflowId: string | null;
}

export interface Settled {
  /** Null when the order does not exist, or has been put aside as a case. */
  status: OrderStatus | null;
  step: Step | null;
}

const NOTHING: Settled = { status: null, step: null };

async function settleTogether(
  db: Database,
  requests: SettleRequest[],
  claimedOnly: boolean,
): Promise<Settled[]> {
  const callers = new Map(requests.map(({ orderKey, workflowId }) => [orderKey, workflowId]));
  const { orders, steps, world } = await db.transaction((tx) =>
    revise(tx, { keys: [...callers.keys()], settledBy: ({ key }) => callers.get(key) ?? null, claimedOnly }),
  );
  return requests.map(({ orderKey, workflowId }) => {
    const order = orders.get(orderKey);
    const step = callers.get(orderKey) === workflowId ? steps.get(orderKey) : undefined;
    return order ? { status: orderStatus(order, step), step: step ? stepView(step, world) : null } : NOTHING;
  });
}

/** Does all that can be done for these orders without an outside call, and names each one's next step. Repeatable. */
export function settle(db: Database, requests: SettleRequest[]): Promise<Settled[]> {
  const putAside = async ({ orderKey }: SettleRequest, error: Error): Promise<Settled> => {
    await quarantine(db, orderKey, messageOf(error));
    return NOTHING;
  };
  return isolating(
    requests,
    (batch) => settleTogether(db, batch, false),
    // The fault may lie with a queued event, which the processor will put aside.
    async (request) =>
      (await isolating([request], (batch) => settleTogether(db, batch, true), putAside))[0] ?? NOTHING,
  );
}

const BATCH = 500;

/** Changes and settles many orders ahead of their workflows, a batch at a time. One that fails stays as it is. */
export async function settleInBatches(
  db: Database,
  keys: number[],
  change: (order: Order, world: World) => void,
): Promise<void> {
  const together = async (batch: number[]): Promise<unknown[]> => [
    await db.transaction((tx) =>
      revise(tx, {
        keys: batch,
        change: ({ orders, world }) => orders.forEach((order) => change(order, world)),
        settledBy: () => null,
      }),
    ),
  ];
  for (let start = 0; start < keys.length; start += BATCH) {
    await isolating(keys.slice(start, start + BATCH), together, () => null);
  }
}
