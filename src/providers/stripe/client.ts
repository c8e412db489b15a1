import Stripe from 'stripe';
import { TECHNICAL_FAILURE } from '../../domain/orders/snapshot.js';
import { codeOrNull, member } from '../fields.js';
import { ProviderError } from '../provider.js';
import { send } from '../transport.js';
import { endpointOf } from './pace.js';

/** Stripe files these as card errors, though they say nothing against the card. */
const NOT_THE_CARD = new Set(['processing_error', 'issuer_not_available', 'reenter_transaction']);
/** The payer has withdrawn their consent, which is a decline however Stripe files it. */
const MANDATE_ENDED = new Set(['india_recurring_payment_mandate_canceled', 'payment_intent_mandate_invalid']);
export const DESCRIPTION_REQUIRED = 'description_required';
export const KEY_REUSED = 'idempotency_error';
/** India's rules are refused with no code of their own. */
const CODES_BY_WORDING: [RegExp, string][] = [
  [/export transactions require a description/i, DESCRIPTION_REQUIRED],
  [/export transactions require a customer/i, 'customer_required'],
  [/must provide a mandate/i, 'mandate_required'],
];

/** Stripe's code for a failure, or Pakka's where the card is not at fault. */
export function failureOf(code: string | null): string | null {
  return NOT_THE_CARD.has(code ?? '') ? TECHNICAL_FAILURE : code;
}

export interface Credentials {
  /** An origin, without `/v1`. */
  apiUrl: string;
  secretKey: string;
}

/** Runs one call with an SDK client of its own, because the SDK takes no signal for a single request. */
export async function withClient<T>(
  { apiUrl, secretKey }: Credentials,
  signal: AbortSignal,
  waitForTurn: (endpoint: string) => Promise<void>,
  call: (stripe: Stripe) => Promise<T>,
): Promise<T> {
  const { hostname, port, protocol } = new URL(apiUrl);
  const plain = protocol === 'http:';
  // The SDK resends on ECONNRESET whatever it is told. `send` reports a reset under a code of its own.
  const fetchOnce: typeof fetch = async (url, init) => {
    await waitForTurn(endpointOf(init?.method ?? 'GET', url instanceof Request ? url.url : String(url)));
    const { body, ...head } = await send(url, init, signal);
    return new Response(new Uint8Array(body), head);
  };
  const stripe = new Stripe(secretKey, {
    host: hostname,
    port: port || (plain ? 80 : 443),
    protocol: plain ? 'http' : 'https',
    httpClient: Stripe.createFetchHttpClient(fetchOnce),
    maxNetworkRetries: 0,
    telemetry: false,
  });
  return call(stripe).catch(rethrow);
}

/** Throws whatever the SDK threw as a `ProviderError`. The SDK's own messages quote card tokens and keys. */
export function rethrow(error: unknown): never {
  throw error instanceof ProviderError ? error : translate(error);
}

function codeOf(error: unknown): string | null {
  return codeOrNull(member(error, 'decline_code')) ?? codeOrNull(member(error, 'code'));
}

function isOfCard(type: unknown, code: string): boolean {
  return type === 'card_error' || MANDATE_ENDED.has(code);
}

/** Why an intent's last debit failed, if it left no charge to say so. */
export function failureWithoutCharge(intent: unknown): string | null {
  const error = member(intent, 'last_payment_error');
  const code = codeOf(error) ?? 'card_declined';
  return isOfCard(member(error, 'type'), code) && !member(error, 'charge') ? code : null;
}

function translate(error: unknown): ProviderError {
  const { errors } = Stripe;
  if (error instanceof errors.StripeError && error.detail instanceof ProviderError) return error.detail;
  if (error instanceof errors.StripePermissionError)
    return new ProviderError('unreachable', 'bad_credentials');
  if (error instanceof errors.StripeRateLimitError) return new ProviderError('unreachable', 'rate_limit');
  if (!(error instanceof errors.StripeError) || (error.statusCode ?? 0) < 400) {
    return new ProviderError('unknown', 'unreadable_reply');
  }
  if (error.rawType === KEY_REUSED) return new ProviderError('rejected', KEY_REUSED);
  const worded = CODES_BY_WORDING.find(([wording]) => wording.test(error.message))?.[1];
  const code = worded ?? codeOf(error) ?? `http_${error.statusCode ?? 0}`;
  const paymentId = codeOrNull(error.charge);
  const field = codeOrNull(error.param?.replace(/\[.*/s, ''));
  const declined = isOfCard(error.rawType, code) && !NOT_THE_CARD.has(code);
  const otherwise = NOT_THE_CARD.has(code) ? 'unreachable' : 'rejected';
  return new ProviderError(declined ? 'declined' : otherwise, code, {
    ...(paymentId && { paymentId }),
    ...(field && { field }),
  });
}
