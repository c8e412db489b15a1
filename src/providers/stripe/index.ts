import type Stripe from 'stripe';
import { keyFingerprint } from '../key-fingerprint.js';
import type { OrderRequest, Provider } from '../provider.js';
import { withClient, type Credentials } from './client.js';
import { EVENTS_KEPT_MS, listChanges } from './events.js';
import { listOrders } from './list-orders.js';
import { checkOrder, fetchPayment, list, lookUp } from './look-up.js';
import { lookUpMany } from './look-up-many.js';
import { capture, charge, refund } from './money.js';
import { checkout, createOrder, findOrder } from './orders.js';
import { findOrigins } from './origins.js';
import { createPace, LONGEST_WAIT_MS, type PaceOptions } from './pace.js';
import { readListPage } from './scan.js';
import { matchesSecret, readWebhook, verifyWebhook } from './webhook.js';

interface StripeOptions extends Credentials {
  webhookSecrets: string[];
  debitWindowMs: number;
  /** A command that makes one request at a time does without. */
  pace?: PaceOptions;
}

const always = (): boolean => true;
const isForCard = ({ card }: OrderRequest): boolean => card !== undefined;

export function createStripe(options: StripeOptions): Provider {
  const live = /^[a-z_]+_live_/.test(options.secretKey);
  const pace = options.pace && createPace(options.pace, live);

  /** @param beginsAttempt Whether the call is the first of an attempt that Temporal can put off at no cost. */
  const remote =
    <Input, Output>(
      call: (stripe: Stripe, input: Input) => Promise<Output>,
      beginsAttempt?: (input: Input) => boolean,
    ) =>
    (input: Input, signal: AbortSignal): Promise<Output> => {
      let longestWaitMs = beginsAttempt?.(input) ? LONGEST_WAIT_MS.newWork : LONGEST_WAIT_MS.urgent;
      const waitForTurn = async (endpoint: string): Promise<void> => {
        await pace?.(endpoint, longestWaitMs, signal);
        longestWaitMs = LONGEST_WAIT_MS.urgent;
      };
      return withClient(options, signal, waitForTurn, (stripe) => call(stripe, input));
    };

  return {
    name: 'stripe',
    keyFingerprint: keyFingerprint(options.apiUrl, options.secretKey),
    debitWindowMs: options.debitWindowMs,
    // An idempotency key is kept for 24 hours at least. The hour to spare is for clocks that differ.
    repeatsOrderForMs: 23 * 3_600_000,

    verifyWebhook: (body, headers) => verifyWebhook(body, headers, options.webhookSecrets),
    matchesSecret: (body, headers) => matchesSecret(body, headers, options.webhookSecrets),
    readWebhook: (body) => readWebhook(body, live),

    listOrders: remote(listOrders),
    createOrder: remote(createOrder, isForCard),
    findOrder: remote(findOrder, isForCard),
    checkout: remote(checkout),

    checkOrder: remote(checkOrder),
    findOrigins: remote(findOrigins),
    lookUp: remote(lookUp, always),
    lookUpMany: (query, budget) => lookUpMany(remote(readListPage), query, budget),
    fetchPayment: remote(fetchPayment),
    list: remote(list),
    changes: { keptForMs: EVENTS_KEPT_MS, list: remote(listChanges) },

    charge: remote(charge),
    capture: remote(capture, always),
    refund: remote(refund, always),
  };
}
