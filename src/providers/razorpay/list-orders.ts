import { z } from 'zod';
import { id, read, seconds, toMs } from '../fields.js';
import { notedOrders, type OrderPage } from '../listed-orders.js';
import type { OrderQuery } from '../provider.js';
import { inSeconds, PAGE_SIZE } from '../snapshots.js';
import type { Client } from './client.js';
import { readOrder } from './entities.js';

const listed = z.object({
  id,
  receipt: z.string().catch(''),
  attempts: z.int().min(0).catch(0),
  created_at: seconds,
});

export async function listOrders(client: Client, query: OrderQuery): Promise<OrderPage> {
  const skip = Number(query.cursor ?? 0);
  const entities = await client.page('/orders', { ...inSeconds(query), count: PAGE_SIZE, skip });
  const orders = notedOrders(entities, (entity) => {
    const { id: orderRef, receipt, attempts, created_at } = read('order', listed, entity);
    return { orderRef, order: readOrder(entity), receipt, attempts, createdAt: toMs(created_at) };
  });
  return { orders, next: entities.length < PAGE_SIZE ? null : String(skip + entities.length) };
}
