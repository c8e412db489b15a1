import type Stripe from 'stripe';
import { keyFingerprint } from '../key-fingerprint.js';
import type { Provider } from '../provider.js';
import { type Credentials, withClient } from './client.js';
import { listOrders } from './list-orders.js';
import { checkOrder, fetchPayment, list, lookUp } from './look-up.js';
import { capture, charge, refund } from './money.js';
import { checkout, createOrder, findOrder } from './orders.js';
import { readWebhook, verifyWebhook } from './webhook.js';

export interface StripeOptions extends Credentials {
  webhookSecrets: string[];
  debitWindowMs: number;
}

export function createStripe(options: StripeOptions): Provider {
  const remote =
    <Input, Output>(call: (stripe: Stripe, input: Input) => Promise<Output>) =>
    (input: Input, signal: AbortSignal): Promise<Output> =>
      withClient(options, signal, (stripe) => call(stripe, input));

  return {
    name: 'stripe',
    keyFingerprint: keyFingerprint(options.apiUrl, options.secretKey),
    debitWindowMs: options.debitWindowMs,
    // An idempotency key is kept for 24 hours at least. The hour to spare is for clocks that differ.
    repeatsOrderForMs: 23 * 3_600_000,

    verifyWebhook: (body, headers) => verifyWebhook(body, headers, options.webhookSecrets),
    readWebhook,

    createOrder: remote(createOrder),
    findOrder: remote(findOrder),
    listOrders: remote(listOrders),
    checkout: remote(checkout),

    checkOrder: remote(checkOrder),
    findOrigins: () => Promise.resolve([]),
    lookUp: remote(lookUp),
    fetchPayment: remote(fetchPayment),
    list: remote(list),

    charge: remote(charge),
    capture: remote(capture),
    refund: remote(refund),
  };
}
