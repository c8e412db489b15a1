/**
 * Limits the guessing of keys, in a way that a stranger cannot turn against their owners.
 *
 * A client that has sent too many different wrong keys is refused even a right one, or it could simply guess on.
 * Only a key that has already worked from that client goes on working.
 */
import { hash } from 'node:crypto';
import type { Request } from 'express';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import type { Caller, Keys } from './keys.js';
import { Problem } from './problems.js';

export const GUESSES_PER_CLIENT = 20;
/** `X-Forwarded-For` tells apart the clients of a proxy that is not trusted. It can be forged, so the sender has a limit too. */
export const GUESSES_PER_ADDRESS = 200;
const WINDOW_MS = 60_000;
const REMEMBERED = 10_000;

/** Says whose key a request has sent. Throws 429 at a client that is guessing. */
export type Doorman = (request: Request, key: string) => Caller | undefined;

/** One subscriber has a whole IPv6 /64. */
function networkOf(address: string = ''): string {
  // Most requests have no forwarded address, and `isValid` would throw and catch an error to find that out.
  if (address === '' || !ipaddr.isValid(address)) return address.slice(0, 64);
  return ipaddr.process(address).toByteArray().slice(0, 8).join('.');
}

export function createDoorman(keys: Keys): Doorman {
  const wrong = new LRUCache<string, Set<string>>({ max: REMEMBERED, ttl: WINDOW_MS, noUpdateTTL: true });
  const proven = new LRUCache<string, Caller>({ max: REMEMBERED });

  return (request, key) => {
    const address = networkOf(request.ip);
    const client = `${address} for ${networkOf(request.get('x-forwarded-for')?.split(',').at(-1)?.trim())}`;
    const digest = hash('sha256', key, 'base64');
    const known = proven.get(`${client} ${digest}`);
    if (known) return known;

    const limits = [
      [client, GUESSES_PER_CLIENT],
      [address, GUESSES_PER_ADDRESS],
    ] as const;
    for (const [sender, limit] of limits) {
      if ((wrong.get(sender)?.size ?? 0) < limit) continue;
      const seconds = Math.max(1, Math.ceil(wrong.getRemainingTTL(sender) / 1000));
      const detail = `Too many wrong keys have come from your address. Try again in ${seconds} s.`;
      throw new Problem(429, 'too_many_guesses', detail, { 'retry-after': String(seconds) });
    }
    const caller = keys(key);
    if (caller) proven.set(`${client} ${digest}`, caller);
    // A set, so that a deployment that keeps sending one stale key counts as one guess.
    else
      for (const [sender] of limits)
        wrong.set(sender, (wrong.get(sender) ?? new Set<string>()).add(digest.slice(0, 8)));
    return caller;
  };
}
