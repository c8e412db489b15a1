import { z } from 'zod';
import { member, read, readJson } from '../fields.js';
import { ProviderError } from '../provider.js';
import { fromReply, MAX_PAGES, PAGE_SIZE } from '../snapshots.js';
import { send } from '../transport.js';
import { CHARGE_PATH } from './paths.js';
import { refusal } from './refusals.js';

const collection = z.object({ items: z.array(z.unknown()) });

export function itemsOf(reply: unknown): unknown[] {
  return fromReply((value) => read('collection', collection, value).items, reply);
}

/** For a reply that is seen to leave something out. */
export function incomplete(): ProviderError {
  return new ProviderError('unknown', 'incomplete_reply');
}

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
    return itemsOf(await this.get(path, query));
  }

  async everyPage(path: string, query: Query = {}): Promise<unknown[]> {
    // By id, since an entry that arrives between two requests pushes an old one onto the next page.
    const entries = new Map<unknown, unknown>();
    for (let page = 0; page < MAX_PAGES; page++) {
      const items = await this.page(path, { ...query, count: PAGE_SIZE, skip: page * PAGE_SIZE });
      const known = entries.size;
      for (const item of items) entries.set(member(item, 'id'), item);
      // A reply longer than a page is from a list that ignores paging, and so is whole.
      if (items.length !== PAGE_SIZE) return [...entries.values()];
      if (entries.size === known) throw incomplete();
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
