/** Recovery from Stripe's events list, one run at a time, against a Pakka with no worker. */
import { afterEach, beforeEach, expect, test } from 'vitest';
import { parseSettings } from '../../src/cli/settings.js';
import { providersOf } from '../../src/cli/wiring.js';
import type { Provider } from '../../src/providers/provider.js';
import { recoverProvider } from '../../src/recovery/run.js';
import { applyEvents } from '../../src/store/events/queue.js';
import { count, DAY, storeOf } from '../support/jobs.js';
import { startPakka, type Pakka } from '../support/pakka.js';

const MINUTE = 60_000;
const ago = (days: number) => Date.now() - days * DAY;
const provider = 'stripe';

let pakka: Pakka;
let db: ReturnType<typeof storeOf>;
let stripe: Provider;

beforeEach(async () => {
  pakka = await startPakka({ ADOPT_FROM: new Date(ago(100)).toISOString(), RECOVER_EVERY: undefined }, 'api');
  db = storeOf(pakka);
  stripe = (await providersOf(parseSettings(pakka.env as never, []))).get(provider)!;
  await pakka.bank.configure({ webhookFaults: { drop: 1 } });
});
afterEach(() => Promise.all([db.close(), pakka.stop()]));

async function run(adapter = stripe) {
  const limits = { budget: 120, runMs: 60_000, signal: new AbortController().signal };
  const result = await recoverProvider(db, adapter, limits);
  while ((await applyEvents(db, { limit: 1000, catchUp: true })) > 0);
  return result;
}

/** As if every sweep had been made that much earlier. */
async function pass(ms: number) {
  const [{ state }] = await pakka.sql(`select state from pakka.cursors where name = 'recovery:stripe'`);
  for (const sweep of state.sweeps) Object.assign(sweep, { from: sweep.from - ms, to: sweep.to - ms });
  await pakka.sql(`update pakka.cursors set state = $1 where name = 'recovery:stripe'`, [state]);
}

const requests = async () => (await pakka.bank.calls({ provider })).length;
const payments = () =>
  pakka.sql('select status, fee::int, refunded::int from pakka.payments order by amount');

test('an idle account costs 147 reads a day, which is 4,410 in 30 days', async () => {
  await run();
  const before = await requests();
  for (let minute = 0; minute < 120; minute++) {
    await pass(MINUTE);
    await run();
  }
  expect((await requests()) - before).toBe(12);
  await pass(DAY);
  // The events, and the three lists that are read once a day.
  expect(await run()).toMatchObject({ requests: 4, failure: null, behind: false });
});

test('while a booking waits for its payer, the next run finds the payment and its fee', async () => {
  await run();
  const { id } = await pakka.book({ provider });
  await pakka.bank.pay({ bookingId: id });
  expect(await run()).toMatchObject({ found: 1, requests: 2 });
  expect(await payments()).toEqual([{ status: 'captured', fee: 1450, refunded: 0 }]);
});

test('a capture, a release and a refund of payments that are weeks old are found', async () => {
  const old = async (amount: number, outcome: 'authorized' | 'captured') => {
    const { id: orderId } = await pakka.bank.createOrder({ provider, amount, createdAt: ago(40) });
    return (await pakka.bank.pay({ orderId, outcome, createdAt: ago(40) })).id;
  };
  const ids = [await old(1000, 'authorized'), await old(2000, 'authorized'), await old(3000, 'captured')];
  await run();
  await pakka.bank.movePayment({ paymentId: ids[0]!, to: 'captured' });
  await pakka.bank.movePayment({ paymentId: ids[1]!, to: 'voided' });
  await pakka.bank.refund({ paymentId: ids[2]!, amount: 300 });
  await pass(30 * MINUTE);
  await run();
  expect(await payments()).toEqual([
    { status: 'captured', fee: 29, refunded: 0 },
    { status: 'voided', fee: null, refunded: 0 },
    { status: 'captured', fee: 87, refunded: 300 },
  ]);
});

test('a gap longer than Stripe keeps events is covered by the lists', async () => {
  await run();
  await pass(60 * DAY);
  await pakka.bank.seed({ provider, count: 150, from: ago(59), to: ago(1) });
  expect(await run()).toMatchObject({ found: 150, behind: false });
});

test('events that were asked for with other keys are asked for again', async () => {
  await pakka.bank.pay({ provider, amount: 1000, createdAt: ago(20) });
  const list = () => Promise.resolve({ items: [], unreadable: [], toFetch: [], next: null });
  const stranger = { ...stripe, keyFingerprint: 'other', list, changes: { keptForMs: 30 * DAY, list } };
  expect(await run(stranger)).toMatchObject({ found: 0 });
  expect(await run()).toMatchObject({ found: 1 });
});

test('holds that have run out expire on one listing, though the events show nothing', async () => {
  await run();
  for (let n = 0; n < 12; n++) await pakka.book({ provider });
  await pakka.sql(`update pakka.bookings set created_at = now() - interval '3h', expires_at = now() - interval '1s';
    update pakka.payment_orders set due_at = now()`);
  const before = await requests();
  await run();
  expect(await count(pakka, `bookings where status = 'expired'`)).toBe(12);
  // The listing, and one order to show that the keys are this account's.
  expect((await requests()) - before).toBe(2);
});

test('a cursor that the first release left in mid-sweep is taken up', async () => {
  const seeded = await pakka.bank.seed({ provider, count: 3, from: ago(50), to: ago(40) });
  const sweeps = ['deep', 'recent', 'fresh'].flatMap((depth) =>
    ['payments', 'refunds', 'disputes'].map((kind) => {
      return { kind, depth, from: ago(60), to: Date.now(), cursor: null, fetched: [], done: true };
    }),
  );
  Object.assign(sweeps[0]!, { cursor: seeded[2]!.paymentId, done: false });
  await pakka.sql(`insert into pakka.cursors values ('recovery:stripe', $1)`, [{ sweeps, quietUntil: 0 }]);
  expect(await run()).toMatchObject({ found: 2, failure: null, behind: false });
  expect(await run()).toMatchObject({ requests: 0 });
});
