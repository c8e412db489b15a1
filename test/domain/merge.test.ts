import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applySnapshot } from '../../src/domain/orders/merge.js';
import { PAYMENT_STATUSES, type Snapshot } from '../../src/domain/orders/snapshot.js';
import { blankOrder } from './orders.js';

const one = fc.constantFrom;
const maybe = (...values) => one(null, ...values);
const common = { amount: one(100, 90), currency: one('INR'), createdAt: one(1000, 2000) };
const notes = maybe({ a: '1' }, { b: '2' });
const few = (fact) => fc.array(fc.record(fact), { maxLength: 2 });

const snapshot = fc.record({
  orderRef: one('order_1'),
  order: fc.option(
    fc.record({ amount: one(100, 90), currency: one('INR', 'USD'), paid: fc.boolean(), notes }),
    {
      freq: 2,
    },
  ),
  payments: few({
    ...{ ...common, id: one('p1', 'p2'), status: one(...PAYMENT_STATUSES), refundedHint: one(0, 50), notes },
    ...{
      fee: maybe(2, 10),
      tax: maybe(0, 1),
      feeCurrency: maybe('INR'),
      bankReference: maybe('1', '2'),
      failure: maybe('x'),
    },
  }),
  refunds: few({
    ...{
      ...common,
      id: one('r1', 'r2'),
      paymentId: one('p1'),
      status: one('pending', 'processed', 'failed'),
    },
    ...{ operationId: maybe('i1'), bankReference: maybe('1') },
  }),
  disputes: few({
    ...{ ...common, id: one('d1'), paymentId: one('p1'), status: one('open', 'won', 'closed', 'lost') },
    ...{ round: one(0, 1), reason: maybe('x'), respondBy: maybe(5, 6) },
  }),
}) as fc.Arbitrary<Snapshot>;
const delivery = fc.record({ snapshot, fetchedAt: maybe(10, 20) });

function truth(deliveries) {
  const order = blankOrder();
  const news = deliveries.map(({ snapshot, fetchedAt }) => applySnapshot(order, snapshot, 0, fetchedAt));
  for (const rows of [order.payments, order.refunds]) rows.sort((a, b) => a.id.localeCompare(b.id));
  return { order: { ...order, newsAt: null }, news };
}

const permutations = (items) =>
  items.length <= 1
    ? [items]
    : items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));

test('every order of delivery gives the same truth, and no repeat is news', () => {
  fc.assert(
    fc.property(fc.array(delivery, { maxLength: 5 }), (deliveries) => {
      const expected = JSON.stringify(truth(deliveries).order, sorted);
      for (const shuffled of permutations(deliveries)) {
        const { order, news } = truth([...shuffled, ...deliveries]);
        expect(JSON.stringify(order, sorted)).toBe(expected);
        expect(news.slice(deliveries.length)).not.toContain(true);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('repeats anywhere among the deliveries change nothing', () => {
  fc.assert(
    fc.property(
      fc.array(delivery, { minLength: 1, maxLength: 8 }),
      fc.array(fc.nat()),
      (deliveries, picks) => {
        const repeats = picks.map((pick) => deliveries[pick % deliveries.length]);
        expect(truth([...repeats, ...deliveries.toReversed(), ...repeats]).order).toEqual(
          truth(deliveries).order,
        );
      },
    ),
    { seed: 2, numRuns: 500 },
  );
});

test('a payment that was ever reported captured is captured, and has the amount captured', () => {
  fc.assert(
    fc.property(fc.array(delivery), (deliveries) => {
      const facts = deliveries.flatMap(({ snapshot }) => snapshot.payments);
      for (const { id, status, amount } of truth(deliveries).order.payments) {
        const captures = facts.filter((fact) => fact.id === id && fact.status === 'captured');
        expect(status === 'captured').toBe(captures.length > 0);
        if (captures.length > 0) expect(captures.map((fact) => fact.amount)).toContain(amount);
      }
    }),
    { seed: 3, numRuns: 500 },
  );
});

function sorted(_key, value) {
  return value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
}
