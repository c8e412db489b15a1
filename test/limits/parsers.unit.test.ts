import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/contracts/json.js';
import { Refusal } from '../../src/contracts/refusal.js';
import * as requests from '../../src/contracts/requests.js';
import { messageArrival } from '../../src/domain/orders/events.js';
import { Unreadable } from '../../src/providers/fields.js';
import { adapter, NAMES } from '../providers/rig.js';
import { goodRequests, goodWebhooks, mutation, SEED } from './mutations.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 2000);
const GOOD = goodRequests('1');

/** What Postgres would refuse, or JavaScript could not count exactly. */
function flaws(value: unknown): unknown[] {
  if (typeof value === 'string') return /[\0\p{Surrogate}]/u.test(value) ? [value] : [];
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? [] : [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => [
    ...flaws(key),
    ...(key === 'amount' && typeof item === 'number' && !(Number.isInteger(item) && item >= 0)
      ? [item]
      : flaws(item)),
  ]);
}

/** Each spoilt body must be read into something storable or refused with `expected`, and both must happen often. */
function fuzz(goods: object[], read: (body: Buffer) => unknown, expected: new (...args: any[]) => Error) {
  const seen = { read: 0, refused: 0 };
  for (const good of goods) read(Buffer.from(JSON.stringify(good)));
  const property = fc.property(fc.constantFrom(...goods), mutation, (good, spoil) => {
    let result;
    try {
      result = read(spoil(good));
      seen.read += 1;
    } catch (error) {
      if (!(error instanceof expected)) throw error;
      result = error.message;
      expect(result.length).toBeLessThan(4000);
      seen.refused += 1;
    }
    expect(flaws(result)).toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS });
  expect(Math.min(seen.read, seen.refused)).toBeGreaterThan(RUNS / 200);
  expect({}).not.toHaveProperty('polluted');
}

test.each(NAMES)('a spoilt %s webhook is read or called unreadable', (name) => {
  const provider = adapter(name);
  fuzz(goodWebhooks('1')[name], (body) => provider.readWebhook(body, {}), Unreadable);
});

test.each(NAMES)('no header passes for a %s signature, or makes the check throw', (name) => {
  const provider = adapter(name);
  const piece = fc.oneof(
    fc.constantFrom('t=', 'v1=', ',', '=', '1e400', 'ÿ'.repeat(64), 'a'.repeat(64)),
    fc.string(),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const headers = { 'stripe-signature': pieces.join(''), 'x-razorpay-signature': pieces.join('') };
    return !provider.verifyWebhook(Buffer.from('{}'), headers);
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS / 2 });
});

test.each(Object.keys(GOOD) as (keyof typeof GOOD)[])('a spoilt %s body is read or refused', (kind) => {
  fuzz([GOOD[kind]], (body) => requests.parse(requests[`${kind}Body`], parseJson(body)), Refusal);
});

test('every spoilt message becomes an arrival that can be stored', () => {
  const property = fc.property(mutation, (spoil) => {
    const { body, ...arrival } = messageArrival({ source: 'pubsub', body: spoil(GOOD.charge) }, ['razorpay']);
    expect(flaws(arrival)).toEqual([]);
    expect(arrival.parsed?.kind).toMatch(/^(charge|unreadable)$/);
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS });
});
