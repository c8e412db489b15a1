import Stripe from 'stripe';
import { codeOrNull } from '../fields.js';
import { ProviderError } from '../provider.js';
import { send } from '../transport.js';

/** Stripe files these as card errors, though they say nothing against the card. */
export const NOT_THE_CARD = new Set(['processing_error', 'issuer_not_available', 'reenter_transaction']);

export interface Credentials {
  /** An origin, without `/v1`. */
  apiUrl: string;
  secretKey: string;
}

/** Runs one call with an SDK client of its own, because the SDK takes no signal for a single request. */
export async function withClient<T>(
  { apiUrl, secretKey }: Credentials,
  signal: AbortSignal,
  call: (stripe: Stripe) => Promise<T>,
): Promise<T> {
  const { hostname, port, protocol } = new URL(apiUrl);
  const plain = protocol === 'http:';
  // The SDK resends on ECONNRESET whatever it is told. `send` reports a reset under a code of its own.
  const fetchOnce: typeof fetch = async (url, init) => {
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

function translate(error: unknown): ProviderError {
  const { errors } = Stripe;
  if (error instanceof errors.StripeError && error.detail instanceof ProviderError) return error.detail;
  if (error instanceof errors.StripePermissionError)
    return new ProviderError('unreachable', 'bad_credentials');
  if (error instanceof errors.StripeRateLimitError) return new ProviderError('unreachable', 'rate_limit');
  if (!(error instanceof errors.StripeError) || (error.statusCode ?? 0) < 400) {
    return new ProviderError('unknown', 'unreadable_reply');
  }
  const code = codeOrNull(error.decline_code) ?? codeOrNull(error.code) ?? `http_${error.statusCode ?? 0}`;
  const paymentId = codeOrNull(error.charge);
  const field = codeOrNull(error.param?.replace(/\[.*/s, ''));
  const declined = error.rawType === 'card_error' && !NOT_THE_CARD.has(code);
  const otherwise = NOT_THE_CARD.has(code) ? 'unreachable' : 'rejected';
  return new ProviderError(declined ? 'declined' : otherwise, code, {
    ...(paymentId && { paymentId }),
    ...(field && { field }),
  });
}
