import type Stripe from 'stripe';
import { z } from 'zod';
import { extra, read, seconds, toMs } from '../fields.js';
import { notedOrders, type OrderPage } from '../listed-orders.js';
import type { OrderQuery } from '../provider.js';
import { inSeconds } from '../snapshots.js';
import { readIntent } from './entities.js';
import { onePage } from './look-up.js';
import { RECEIPT_NOTE } from './orders.js';

const listed = z.object({ created: seconds, latest_charge: extra });

export async function listOrders(stripe: Stripe, query: OrderQuery): Promise<OrderPage> {
  const { from: gte, to: lte } = inSeconds(query);
  const [entities, next] = await onePage(
    (paging) => stripe.paymentIntents.list({ created: { gte, lte }, ...paging }),
    query.cursor,
  );
  const orders = notedOrders(entities, (entity) => {
    const { orderRef, order } = readIntent(entity);
    const { created, latest_charge: charge } = read('payment_intent', listed, entity);
    const receipt = order.notes?.[RECEIPT_NOTE] ?? '';
    return { orderRef, order, receipt, attempts: charge ? 1 : 0, createdAt: toMs(created) };
  });
  return { orders, next };
}
