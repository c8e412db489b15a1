import { z } from 'zod';
import { BOOKING_NOTE, id, member, read, seconds } from '../fields.js';
import type { OrderRequest } from '../provider.js';
import { isRejection } from '../repeats.js';
import { fromReply } from '../snapshots.js';
import type { Client } from './client.js';

const order = z.object({ id, created_at: seconds });

function identify(entity: unknown): z.infer<typeof order> {
  return fromReply((reply) => read('order', order, reply), entity);
}

export async function createOrder(client: Client, request: OrderRequest): Promise<string> {
  const transfers = request.transfers?.map(({ onHold, onHoldUntil, ...share }) => ({
    ...share,
    on_hold: onHold,
    on_hold_until: onHoldUntil,
  }));
  try {
    const reply = await client.post('/orders', {
      amount: request.amount,
      currency: request.currency,
      receipt: request.receipt,
      notes: { ...request.notes, [BOOKING_NOTE]: request.bookingId },
      ...(transfers?.length && { transfers }),
      // Mandatory for a recurring payment. Other orders follow the account's own capture settings.
      ...(request.card && { payment_capture: true }),
    });
    return identify(reply).id;
  } catch (error) {
    // Some accounts refuse a receipt that they have seen, in which case the order exists.
    const earlier = isRejection(error) ? await findOrder(client, request) : null;
    if (earlier === null) throw error;
    return earlier;
  }
}

export async function findOrder(client: Client, { receipt }: OrderRequest): Promise<string | null> {
  // The filter means "contains". Where receipts may repeat, every caller has to pick the same order.
  const [oldest] = (await client.everyPage('/orders', { receipt }))
    .filter((entity) => member(entity, 'receipt') === receipt)
    .map(identify)
    .sort((a, b) => a.created_at - b.created_at || (a.id < b.id ? -1 : 1));
  return oldest?.id ?? null;
}
