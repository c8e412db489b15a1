import { setTimeout as sleep } from 'node:timers/promises';
import { APP_KEY } from '../support/credentials.js';

const TIMEOUT_MS = 8000;

export type Client = ReturnType<typeof createClient>;

/** Calls the two APIs in turn, and repeats a request until one of them gives an answer that is not a 5xx. */
export function createClient(urls: string[], ended: AbortSignal, complain: (what: string) => void) {
  let turn = 0;

  async function once(method: string, path: string, body: object, key: string) {
    const response = await fetch(urls[turn++ % urls.length]! + path, {
      method,
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { status: response.status, body: JSON.parse(await response.text()) };
  }

  /** Throws on a refusal, unless its code is `tolerated`. */
  return async (method: string, path: string, body: object, { key = APP_KEY, tolerated = '' } = {}) => {
    for (let tries = 0; ; tries++) {
      ended.throwIfAborted();
      const reply = await once(method, path, body, key).catch(() => null);
      if (reply && (reply.status < 300 || reply.body.code === tolerated)) return reply.body;
      const what = `${method} ${path} gave ${reply?.status}: ${reply?.body.detail}`;
      if (reply?.status === 500) complain(what);
      else if (reply && reply.status < 500 && reply.status !== 429) throw new Error(what);
      await sleep(Math.min(50 * 2 ** tries, 1000));
    }
  };
}
