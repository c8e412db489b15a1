/** Saved cards at Stripe in a running Pakka: debits that have no charge yet, and Stripe's rate limits. */
import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startSandbox } from '../../src/sandbox/index.js';
import { takeTurn } from '../../src/store/db/turns.js';
import { adapter, failureOf, KEYS, orderRequest, soon } from '../providers/rig.js';
import { storedJson } from '../support/events.js';
import { storeOf } from '../support/jobs.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => {
  const defaults = { STRIPE_RATE_LIMIT: undefined, BANK_TIMEOUT: undefined };
  pakka = await startPakka({
    ...defaults,
    CHARGE_QUIET: '8s',
    STRIPE_DEBIT_WINDOW: '2m',
    BANK_MAX_ATTEMPTS: '12',
  });
});
afterAll(() => pakka.stop());

describe.concurrent('a debit with no charge yet', () => {
  const card = { customerId: 'cus_1', token: 'pm_india', mandate: 'mandate_1' };
  const answers = (bookingId: string) =>
    storedJson(pakka, `type = 'charge.answered' and booking_id = $1`, [bookingId]);
  const sends = (bookingId: string) => pakka.bank.calls({ bookingId, operation: 'charge' });

  async function held() {
    const id = await pakka.charge('', { provider: 'stripe', description: 'Two seats', card });
    await until(async () => (await answers(id))[0], { answer: 'held' });
    return { id, orderId: (await pakka.booking(id)).payment.orderId as string };
  }

  test('is held, and confirms the booking when it is taken', async () => {
    const { id, orderId } = await held();
    await pakka.bank.endDebit({ orderId, to: 'captured' });
    await pakka.reaches(id, 'confirmed');
    expect(await sends(id)).toHaveLength(1);
  });

  test('that fails is a decline, and is not sent again', async () => {
    const { id, orderId } = await held();
    await pakka.bank.endDebit({ orderId, to: 'failed' });
    await pakka.reaches(id, { status: 'cancelled', reason: 'declined' });
    expect((await answers(id)).at(-1)).toMatchObject({
      answer: 'declined',
      code: 'transaction_not_approved',
    });
    expect(await sends(id)).toHaveLength(1);
  });

  test('that fails is a decline even if an edit of the intent has cleared the error', async () => {
    const { id, orderId } = await held();
    const fault = await pakka.bank.addFault({ orderId, operation: 'lookUp', answer: 503 });
    await pakka.bank.endDebit({ orderId, to: 'failed' });
    await pakka.bank.updateIntent({ orderId, metadata: { seen: 'yes' } });
    await pakka.bank.clearFaults(fault);
    await pakka.reaches(id, { status: 'cancelled', reason: 'declined' });
    expect(await sends(id)).toHaveLength(1);
  });
});

test('a burst of charges on two workers stays under Stripe’s limits, and Razorpay does not wait for it', async () => {
  await pakka.start('worker');
  await pakka.bank.configureStripe({ limitsRate: true });
  const ids = await pLimit(16).map(Array(120).keys(), () => pakka.charge('pm_1', { provider: 'stripe' }));
  const confirmed = async () =>
    (await pakka.sql(`select from pakka.bookings where id = any($1) and status = 'confirmed'`, [ids])).length;

  await pakka.reaches(await pakka.charge('token_1'), 'confirmed');
  expect(await confirmed()).toBeLessThan(120);
  await until(confirmed, 120, 80_000);

  const calls = await pakka.bank.calls({ provider: 'stripe' });
  // A process that is kept off the CPU sends late, and so can crowd a second.
  expect(calls.filter(({ answer }) => answer === 429).length).toBeLessThan(10);
  expect(
    (await pakka.bank.books({ provider: 'stripe' })).payments.filter(({ token }) => token === 'pm_1'),
  ).toHaveLength(120);
  expect(await pakka.reviews()).toEqual([]);
}, 120_000);

test('with a live key each endpoint has its own turns, and what has none is told when to come back', async ({
  onTestFinished,
}) => {
  const secretKey = 'sk_live_1';
  const sandbox = await startSandbox({ ...KEYS, stripe: { ...KEYS.stripe, secretKey } });
  const db = storeOf(pakka);
  onTestFinished(() => sandbox.close());
  onTestFinished(() => db.close());
  const pace = {
    perSecond: 0.1,
    takeTurn: (lane: string, gapMs: number, ms: number) => takeTurn(db, `live ${lane}`, gapMs, ms),
  };
  const stripe = adapter('stripe', sandbox.url, { secretKey, pace });

  const { orderRef } = await stripe.createOrder(orderRequest(), soon());
  const turnedAway = await Promise.all(
    [1, 2].map(() => failureOf(stripe.createOrder(orderRequest(), soon()))),
  );
  expect(turnedAway).toMatchObject([{ code: 'not_sent_in_time' }, { code: 'not_sent_in_time' }]);
  expect(turnedAway.map(({ retryAfterMs }) => Math.round(retryAfterMs! / 10_000)).sort()).toEqual([1, 2]);
  await stripe.checkOrder(orderRef, soon());
  expect(await sandbox.controls.calls({})).toMatchObject([{ method: 'POST' }, { method: 'GET' }]);
});
