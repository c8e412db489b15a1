import { z } from 'zod';
import { codeOrNull, member, read, readJson } from '../fields.js';
import { ProviderError } from '../provider.js';
import { isRejection } from '../repeats.js';
import { fromReply, MAX_PAGES, PAGE_SIZE } from '../reports.js';
import { type Reply, send } from '../transport.js';

export const CHARGE_PATH = '/payments/create/recurring';

/** The reasons that are about the card or its holder, and not about the request, the account or a gateway. */
const DECLINES = new Set([
  'authentication_failed',
  'authorisation_declined_by_psp',
  'bank_account_invalid',
  'card_declined',
  'card_disabled_for_online_payments',
  'card_expired',
  'card_not_enrolled',
  'card_number_invalid',
  'credit_limit_exceeded',
  'debit_declined',
  'debit_instrument_blocked',
  'debit_instrument_inactive',
  'funds_blocked_by_mandate',
  'incorrect_card_details',
  'incorrect_card_expiry_date',
  'incorrect_cvv',
  'insufficient_funds',
  'payment_cancelled',
  'payment_declined',
  'payment_risk_check_failed',
  'transaction_daily_count_exceeded',
  'transaction_daily_limit_exceeded',
  'transaction_frequency_limit_exceeded',
  'transaction_limit_exceeded',
]);
const PAYER_SOURCES: unknown[] = ['customer', 'bank', 'issuer', 'issuer_bank'];

/** Bad keys can come as a 400 that has no reason, so only the wording tells. */
const BAD_KEYS = /\bapi (key|secret)\b|^authentication failed\.?$/i;

const collection = z.object({ items: z.array(z.unknown()) });

type Query = Record<string, string | number>;

export interface Credentials {
  /** An origin, without `/v1`. */
  apiUrl: string;
  keyId: string;
  keySecret: string;
}

/** Razorpay's REST API for the length of one call. Its SDK has no timeout and drops the idempotency header. */
export class Client {
  constructor(
    private readonly credentials: Credentials,
    private readonly signal: AbortSignal,
  ) {}

  get(path: string, query: Query = {}): Promise<unknown> {
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) search.set(name, String(value));
    return this.request('GET', search.size > 0 ? `${path}?${search.toString()}` : path);
  }

  post(path: string, body: object, headers: Record<string, string> = {}): Promise<unknown> {
    return this.request(
      'POST',
      path,
      { 'content-type': 'application/json', ...headers },
      JSON.stringify(body),
    );
  }

  async page(path: string, query: Query = {}): Promise<unknown[]> {
    return fromReply((reply) => read('collection', collection, reply).items, await this.get(path, query));
  }

  async everyPage(path: string, query: Query = {}): Promise<unknown[]> {
    // By id, since an entry that arrives between two requests pushes an old one onto the next page.
    const entries = new Map<unknown, unknown>();
    for (let page = 0; page < MAX_PAGES; page++) {
      const items = await this.page(path, { ...query, count: PAGE_SIZE, skip: page * PAGE_SIZE });
      const known = entries.size;
      for (const item of items) entries.set(member(item, 'id'), item);
      if (items.length < PAGE_SIZE || entries.size === known) return [...entries.values()];
    }
    throw new ProviderError('unknown', 'too_many_pages');
  }

  private async request(method: string, path: string, headers = {}, body?: string): Promise<unknown> {
    const { apiUrl, keyId, keySecret } = this.credentials;
    const authorization = `Basic ${Buffer.from(`${keyId}:${keySecret}`).toString('base64')}`;
    const init = { method, headers: { authorization, ...headers }, body };
    const reply = await send(new URL(`/v1${path}`, apiUrl), init, this.signal);
    if (reply.status >= 400) throw refusal(reply, path === CHARGE_PATH);
    return fromReply(() => readJson(reply.body), reply);
  }
}

/** For a read that Razorpay may refuse without anything being wrong. */
export function nullIfRefused(error: unknown): null {
  if (isRejection(error) && !/^http_(?!400|404)/.test(error.code)) return null;
  throw error;
}

function refusal({ status, body }: Reply, isCharge: boolean): ProviderError {
  const error = errorIn(body);
  const reason = codeOrNull(member(error, 'reason'));
  const paymentId = codeOrNull(member(member(error, 'metadata'), 'payment_id'));
  const field = codeOrNull(member(error, 'field'));
  const source = member(error, 'source');
  const fromPayer = PAYER_SOURCES.includes(source);

  if (!paymentId && !fromPayer && BAD_KEYS.test(String(member(error, 'description')))) {
    return new ProviderError('unreachable', 'bad_credentials');
  }
  // Something in between, such as a firewall, has answered: Razorpay has not been asked.
  if (!error && status !== 400 && status !== 404) return new ProviderError('unreachable', `http_${status}`);
  const declined = isCharge && (DECLINES.has(reason ?? '') || (reason === 'payment_failed' && fromPayer));
  return new ProviderError(declined ? 'declined' : 'rejected', reason ?? `http_${status}`, {
    ...(paymentId && { paymentId }),
    ...(field && { field }),
  });
}

function errorIn(body: Buffer): unknown {
  try {
    return member(readJson(body), 'error');
  } catch {
    return undefined;
  }
}
