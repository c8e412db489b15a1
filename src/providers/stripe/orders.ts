import type Stripe from 'stripe';
import { z } from 'zod';
import { BOOKING_NOTE, id, member, read } from '../fields.js';
import { ProviderError, type OrderRequest, type ProviderOrder } from '../provider.js';
import { isRejection } from '../repeats.js';
import { fromReply, inSeconds } from '../snapshots.js';
import { KEY_REUSED, rethrow } from './client.js';
import { pagesOf } from './look-up.js';

export const RECEIPT_NOTE = 'pakka_receipt';
/** Allows for a slow request, and for our clock and Stripe's to differ. */
const SLACK_MS = 2 * 60 * 1000;

const intent = z.object({ id, client_secret: z.string().regex(/^[\w-]{1,300}$/) });

function readOrder(entity: unknown): ProviderOrder {
  const raw = fromReply((reply) => read('payment_intent', intent, reply), entity);
  return { orderRef: raw.id, checkout: { clientSecret: raw.client_secret } };
}

/** An account in India takes no payment from abroad without a description. */
export function defaultDescription(bookingId: string): string {
  return `Booking ${bookingId}`;
}

export async function createOrder(stripe: Stripe, request: OrderRequest): Promise<ProviderOrder> {
  // Connect has one destination a payment, and no holds: a near match would pay someone the wrong amount.
  if (request.transfers?.length) {
    throw new ProviderError('rejected', 'transfers_not_supported', { field: 'transfers' });
  }
  const params: Stripe.PaymentIntentCreateParams = {
    amount: request.amount,
    currency: request.currency.toLowerCase(),
    metadata: { ...request.notes, [BOOKING_NOTE]: request.bookingId, [RECEIPT_NOTE]: request.receipt },
    customer: request.card?.customerId ?? request.customerId,
    ...(request.card && { automatic_payment_methods: { enabled: true, allow_redirects: 'never' } }),
  };
  const create = (description?: string): Promise<unknown> =>
    stripe.paymentIntents
      .create({ ...params, description }, { idempotencyKey: `order_${request.receipt}` })
      .catch(rethrow);
  try {
    return readOrder(await create(request.description ?? defaultDescription(request.bookingId)));
  } catch (error) {
    if (!isRejection(error) || error.code !== KEY_REUSED) throw error;
    // An earlier version sent this key with no description. Its own request brings back its intent, where a new key
    // would make a second one to be charged.
    return readOrder(await create());
  }
}

/**
 * Lists, because Search lags and is closed to Indian accounts. It looks first where the order most likely is, then
 * through the newest. An order that is in neither was never handed to anyone, so making another is harmless,
 * unless it was for a card, which may have been charged.
 */
export async function findOrder(
  stripe: Stripe,
  { receipt, createdAt, card }: OrderRequest,
): Promise<ProviderOrder | null> {
  const { from, to } = inSeconds({ from: createdAt - SLACK_MS, to: createdAt + SLACK_MS });
  const windows = Date.now() - createdAt < SLACK_MS ? [{ gte: from }] : [{ gte: from, lte: to }, { gte: to }];
  for (const created of windows) {
    const pages = pagesOf((paging) => stripe.paymentIntents.list({ created, ...paging }), card !== undefined);
    for await (const page of pages) {
      const found = page.find((entity) => member(member(entity, 'metadata'), RECEIPT_NOTE) === receipt);
      if (found) return readOrder(found);
    }
  }
  return null;
}

export async function checkout(stripe: Stripe, orderRef: string): Promise<ProviderOrder['checkout']> {
  return readOrder(await stripe.paymentIntents.retrieve(orderRef)).checkout;
}
