import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import type { Snapshot } from '../../src/domain/orders/snapshot.js';
import {
  ProviderError,
  type ManyQuery,
  type OrderRequest,
  type Provider,
  type Webhook,
} from '../../src/providers/provider.js';
import { createRazorpay } from '../../src/providers/razorpay/index.js';
import { createStripe } from '../../src/providers/stripe/index.js';
import { startSandbox, type Sandbox } from '../../src/sandbox/index.js';

export const NAMES = ['razorpay', 'stripe'] as const;
export type Name = (typeof NAMES)[number];

export const KEYS = {
  razorpay: { keyId: 'rzp_test_1', keySecret: 'key_secret', webhookSecret: 'whsec_new' },
  stripe: { secretKey: 'sk_test_1', webhookSecret: 'whsec_new' },
};
export const DAY = 86_400_000;

export const soon = (ms = 10_000) => AbortSignal.timeout(ms);
export const unique = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '').slice(0, 20)}`;

export function adapter(name: Name, apiUrl = 'http://127.0.0.1:1', overrides = {}) {
  const common = { apiUrl, webhookSecrets: ['whsec_old', 'whsec_new'], debitWindowMs: 0, ...overrides };
  return name === 'razorpay'
    ? createRazorpay({ ...KEYS.razorpay, ...common })
    : createStripe({ ...KEYS.stripe, ...common });
}

export function signed(name: Name, body: Buffer, secret: string, at = Date.now()): IncomingHttpHeaders {
  const hmac = (prefix: string) => createHmac('sha256', secret).update(prefix).update(body).digest('hex');
  const time = Math.floor(at / 1000);
  return name === 'razorpay'
    ? { 'x-razorpay-signature': hmac('') }
    : { 'stripe-signature': `t=${time},v1=${hmac(`${time}.`)}` };
}

export function orderRequest(overrides: Partial<OrderRequest> = {}): OrderRequest {
  const ids = { receipt: unique('rcpt'), bookingId: unique('bk') };
  return { ...ids, createdAt: Date.now(), amount: 50_000, currency: 'INR', ...overrides };
}

export async function failureOf(call: Promise<unknown>) {
  const error: unknown = await call.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(ProviderError);
  const { kind, code, extra } = error as ProviderError;
  return { kind, code, ...extra };
}

/** All that `lookUpMany` gives, by order, with so many pages of each list. By default it reads the last hour. */
export async function lookUpMany(
  provider: Provider,
  query: Pick<ManyQuery, 'orderRefs'> & Partial<ManyQuery>,
  pages = 10,
) {
  const found = new Map<string, Snapshot>();
  const budget = (page: number) => Promise.resolve(page < pages ? soon() : null);
  for await (const some of provider.lookUpMany(
    { from: Date.now() - DAY / 24, to: Date.now(), ...query },
    budget,
  ))
    for (const snapshot of some) found.set(snapshot.orderRef, snapshot);
  return found;
}

async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

/** A server on loopback for the length of one test. */
export async function serve(listener: RequestListener) {
  const { url, close } = await listen(listener);
  onTestFinished(close);
  return url;
}

/** A server that answers every request alike. */
export function answering(status: number, body: unknown, headers = {}) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return serve((_request, response) => response.writeHead(status, headers).end(text));
}

/** An origin on which nothing listens any more. */
export async function closedOrigin() {
  const { url, close } = await listen(() => undefined);
  await close();
  return url;
}

/** A sandbox for one suite, its adapter, and the webhooks that the adapter verified and read. */
export function useSandbox(name: Name) {
  let sandbox: Sandbox;
  const heard: Webhook[] = [];
  let stopReceiver: () => Promise<void>;

  beforeAll(async () => {
    const receiver = await listen((request, response) => {
      void request.toArray().then((chunks) => {
        const body = Buffer.concat(chunks);
        if (rig.provider.verifyWebhook(body, request.headers)) {
          heard.push(rig.provider.readWebhook(body, request.headers));
        }
        response.end();
      });
    });
    stopReceiver = receiver.close;
    sandbox = await startSandbox({ ...KEYS, webhookUrl: receiver.url });
  });
  afterAll(async () => {
    await sandbox.close();
    await stopReceiver();
  });

  const rig = {
    get url() {
      return sandbox.url;
    },
    get bank() {
      return sandbox.controls;
    },
    get provider() {
      return adapter(name, sandbox.url);
    },
    async order(overrides: Partial<OrderRequest> = {}) {
      return (await rig.provider.createOrder(orderRequest(overrides), soon())).orderRef;
    },
    /** A paid order, as a request that captures or refunds all of it. */
    async paid(
      outcome: 'captured' | 'authorized' | 'failed' = 'captured',
      overrides: Partial<OrderRequest> = {},
    ) {
      const orderRef = await rig.order(overrides);
      const { id: paymentId, amount, currency } = await rig.bank.pay({ orderId: orderRef, outcome });
      return { orderRef, paymentId, amount, currency, operationId: unique('intent') };
    },
    async chargeRequest(token: string) {
      const card = { customerId: 'cust_1', token };
      return {
        key: unique('send'),
        orderRef: await rig.order({ card }),
        amount: 50_000,
        currency: 'INR',
        card,
      };
    },
    async reportsHeard(orderRef: string) {
      await expect.poll(async () => (await rig.bank.deliveries({ hashes: false })).undelivered).toBe(0);
      return heard.flatMap(({ snapshot }) => (snapshot?.orderRef === orderRef ? [snapshot] : []));
    },
  };
  return rig;
}
