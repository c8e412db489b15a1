import { keyFingerprint } from '../key-fingerprint.js';
import type { Provider, ProviderOrder } from '../provider.js';
import { Client, type Credentials } from './client.js';
import { listOrders } from './list-orders.js';
import { checkOrder, fetchPayment, list, lookUp } from './look-up.js';
import { lookUpMany } from './look-up-many.js';
import { capture, charge, refund } from './money.js';
import { createOrder, findOrder } from './orders.js';
import { findOrigins } from './origins.js';
import { isSigned, readWebhook } from './webhook.js';

interface RazorpayOptions extends Credentials {
  webhookSecrets: string[];
  debitWindowMs: number;
}

export function createRazorpay(options: RazorpayOptions): Provider {
  const { keyId, keySecret, webhookSecrets, debitWindowMs } = options;
  const client = (signal: AbortSignal): Client => new Client(options, signal);
  const withCheckout = (orderRef: string): ProviderOrder => ({ orderRef, checkout: { keyId } });

  return {
    name: 'razorpay',
    keyFingerprint: keyFingerprint(options.apiUrl, keyId),
    debitWindowMs,
    repeatsOrderForMs: 0,

    verifyWebhook: (body, headers) => isSigned(body, headers['x-razorpay-signature'], webhookSecrets),
    readWebhook,
    verifyReturn: (orderRef, paymentId, signature) =>
      isSigned(`${orderRef}|${paymentId}`, signature, [keySecret]),

    createOrder: async (request, signal) => withCheckout(await createOrder(client(signal), request)),
    async findOrder(request, signal) {
      const orderRef = await findOrder(client(signal), request);
      return orderRef === null ? null : withCheckout(orderRef);
    },
    listOrders: (query, signal) => listOrders(client(signal), query),
    checkout: () => Promise.resolve({ keyId }),

    checkOrder: (orderRef, signal) => checkOrder(client(signal), orderRef),
    findOrigins: (snapshot, signal) => findOrigins(client(signal), snapshot),
    lookUp: (orderRef, signal) => lookUp(client(signal), orderRef),
    lookUpMany: (query, budget) => lookUpMany(client, query, budget),
    fetchPayment: (paymentId, signal) => fetchPayment(client(signal), paymentId),
    list: (query, signal) => list(client(signal), query),

    charge: (request, signal) => charge(client(signal), request),
    capture: (request, signal) => capture(client(signal), request),
    refund: (request, signal) => refund(client(signal), request),
  };
}
