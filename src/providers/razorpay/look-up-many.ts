/** Looks up many orders at once, from the list of refunds and the list of orders with their payments. */
import type { Snapshot } from '../../domain/orders/snapshot.js';
import { id, member, read } from '../fields.js';
import type { ManyQuery, PageBudget } from '../provider.js';
import { fromReply, inSeconds, PAGE_SIZE, unlessOdd } from '../snapshots.js';
import { itemsOf, type Client } from './client.js';
import { readPayment } from './entities.js';
import { snapshotOfOrder } from './look-up.js';
import { hasNoOrigins } from './origins.js';
import { isOrderless } from './paths.js';

type ClientFor = (signal: AbortSignal) => Client;

/** Ends after a page that is not full, or when the budget does. */
async function* pagesOf(
  client: ClientFor,
  path: string,
  query: Record<string, string | number>,
  budget: PageBudget,
): AsyncGenerator<unknown[]> {
  for (let page = 0; ; page++) {
    const signal = await budget(page);
    if (!signal) return;
    const entities = await client(signal).page(path, { ...query, count: PAGE_SIZE, skip: page * PAGE_SIZE });
    yield entities;
    if (entities.length < PAGE_SIZE) return;
  }
}

/** The payments with a refund made since a time, failed ones too. Null if the budget does not reach the list's end. */
async function refundedSince(
  client: ClientFor,
  from: number,
  budget: PageBudget,
): Promise<Set<string> | null> {
  const paymentIds = new Set<string>();
  for await (const refunds of pagesOf(client, '/refunds', { from }, budget)) {
    for (const refund of refunds)
      paymentIds.add(
        fromReply((value) => read('refund.payment_id', id, value), member(refund, 'payment_id')),
      );
    if (refunds.length < PAGE_SIZE) return paymentIds;
  }
  return null;
}

function plainlyPaid(orderId: string, order: unknown, refunded: Set<string>): Snapshot | null {
  const entities = itemsOf(member(order, 'payments'));
  const payments = entities.flatMap((entity) => readPayment(entity).payments);
  const isPlain =
    entities.every(hasNoOrigins) &&
    payments.some(({ status }) => status === 'captured') &&
    payments.every(({ status }) => status === 'captured' || status === 'failed') &&
    payments.every((payment) => payment.refundedHint === 0 && !refunded.has(payment.id));
  // Nothing says how many payments an order is listed with, so they must be all that it counts.
  return isPlain ? { origins: [], ...snapshotOfOrder(orderId, order, payments, true) } : null;
}

export async function* lookUpMany(
  client: ClientFor,
  query: ManyQuery,
  budget: PageBudget,
): AsyncGenerator<Snapshot[]> {
  const wanted = new Set(query.orderRefs.filter((orderRef) => !isOrderless(orderRef)));
  if (wanted.size === 0) return;
  const window = inSeconds(query);
  const refunded = await refundedSince(client, window.from, budget);
  if (!refunded) return;

  for await (const orders of pagesOf(client, '/orders', { ...window, 'expand[]': 'payments' }, budget)) {
    yield orders.flatMap((order) => {
      const orderId = member(order, 'id');
      if (typeof orderId !== 'string' || !wanted.delete(orderId)) return [];
      return unlessOdd(() => plainlyPaid(orderId, order, refunded)) ?? [];
    });
    if (wanted.size === 0) return;
  }
}
