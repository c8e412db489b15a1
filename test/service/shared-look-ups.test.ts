/** A backlog of payments on orders that were never registered, whose look-ups are answered from the provider's lists. */
import pLimit from 'p-limit';
import { expect, onTestFinished, test } from 'vitest';
import { startMerchant } from '../support/merchant.js';
import { startPakka } from '../support/pakka.js';
import type { Env } from '../support/process.js';
import { until } from '../support/until.js';

/** Enough to be a backlog. */
const ORDERS = 48;

/** Pakka with no worker yet, and the webhooks of many paid orders. */
async function backlog(provider: 'razorpay' | 'stripe' = 'razorpay', settings: Env = {}) {
  const merchant = await startMerchant((path) => (path === '/confirm' ? { result: 'confirmed' } : 204));
  const pakka = await startPakka({ ...merchant.settings, UNMATCHED_AFTER: undefined, ...settings }, 'api');
  onTestFinished(async () => {
    await pakka.stop();
    merchant.close();
  });
  const { bank } = pakka;
  const orders = await pLimit(16).map(Array<null>(ORDERS).fill(null), async () => {
    const { id } = await bank.createOrder({ provider, amount: 900, receipt: 'cart', notes: { seat: 'old' } });
    await bank.pay({ orderId: id });
    await bank.editOrder({ orderId: id, notes: { seat: id } });
    return id;
  });
  const count = async (sql: string) => (await pakka.sql(`select count(*)::int from ${sql}`))[0].count;
  return {
    ...{ pakka, bank, orders, count },
    async startWorker(overrides: Env = {}) {
      await until(() => bank.deliveries({ hashes: false }), { undelivered: 0 });
      return pakka.start('worker', overrides);
    },
    booked: (total = ORDERS) => until(() => count(`pakka.bookings where status = 'confirmed'`), total),
    offer: (orderId: string | null) =>
      merchant.received.find(({ path, message }) => path === '/confirm' && message.orderId === orderId)
        ?.message,
    /** The orders that had a look-up of their own. */
    lookedUpAlone: async () =>
      new Set((await bank.calls({ operation: 'lookUp' })).map(({ orderId }) => orderId)),
    /** The requests that list Razorpay's orders. */
    listings: async () =>
      (await bank.calls({ operation: 'list' })).filter(({ path }) => path.startsWith('/v1/orders')),
  };
}

test.each(['razorpay', 'stripe'] as const)(
  '%s: the lists answer for plain orders, the rest get their own look-ups, and each gets a workflow',
  async (provider) => {
    const { pakka, bank, orders, ...scene } = await backlog(provider);
    const invoiced = await (provider === 'stripe'
      ? bank.payThroughStripe({ amount: 900, invoice: { number: 'A7' } })
      : bank.payThrough({ type: 'invoice', amount: 900, reference: 'A7' }));
    const [refunded, ...plain] = orders as [string, ...string[]];
    const { payments } = await bank.books({ orderId: refunded });
    await bank.refund({ paymentId: payments[0]!.id, amount: 100, webhooks: 'drop' });
    await scene.startWorker();

    await until(() => [...orders, invoiced.orderId].every(scene.offer), true);
    expect(await scene.lookedUpAlone()).toEqual(new Set([refunded, invoiced.orderId]));
    expect(scene.offer(refunded)).toMatchObject({ amount: 900, amountCaptured: 800 });
    expect(scene.offer(invoiced.orderId).origins).toContainEqual(
      expect.objectContaining({ type: 'invoice', reference: 'A7' }),
    );
    for (const id of plain) {
      const origins = provider === 'stripe' ? [] : [{ type: 'order', id, reference: 'cart' }];
      expect(scene.offer(id)).toMatchObject({
        amount: 900,
        amountCaptured: 900,
        notes: { seat: id },
        origins,
      });
    }
    const answers = `pakka.payment_events where source = 'bank' and type = 'look_up.answered' and order_ref <> '${refunded}'`;
    expect(await scene.count(answers)).toBe(ORDERS);

    await until(
      () => scene.count(`pakka.bookings where status = 'confirmed' and id = any('{${plain.join()}}')`),
      plain.length,
    );
    await pakka.quiet();
    for (const id of plain) await until(() => pakka.status(`payment-${id}`), { booking: 'confirmed' });
  },
);

test('when a list fails, every order gets its own look-up at once, and has spent no attempt', async () => {
  const { bank, ...scene } = await backlog();
  await bank.addFault({ operation: 'list', answer: 500 });
  await scene.startWorker();

  await scene.booked();
  expect((await scene.lookedUpAlone()).size).toBe(ORDERS);
  expect(await scene.count(`pakka.operations where kind = 'look_up' and attempts = 1`)).toBe(ORDERS);
});

test("a busy account's list is read no further than the budget", async () => {
  const { bank, ...scene } = await backlog('razorpay', { BANK_TIMEOUT: undefined });
  await until(() => scene.count('pakka.event_queue'), 3 * ORDERS);
  // In the same second as the last payment, so that they are in the window and ahead of the backlog.
  const { payments } = await bank.books({});
  const last = Math.max(...payments.map(({ createdAt }) => createdAt));
  await bank.seed({ count: 3000, to: last, outcome: 'pending' });
  // Recovery would record them all.
  await scene.startWorker({ RECOVER_BUDGET: '10' });

  await scene.booked();
  expect(await scene.listings()).toHaveLength(ORDERS / 2);
});

test('a worker with no bank calls leaves the lists to others, which answer each order once', async () => {
  const { bank, ...scene } = await backlog();
  await scene.startWorker({ BANK_CONCURRENCY: '0' });
  await until(() => scene.count(`pakka.operations where kind = 'look_up'`), ORDERS);
  // A payment that needs no bank call passes through meanwhile.
  const booking = await scene.pakka.book();
  await bank.pay({ bookingId: booking.id });
  await scene.pakka.reaches(booking.id, 'confirmed');
  expect(await scene.listings()).toEqual([]);

  await Promise.all([scene.startWorker(), scene.startWorker()]);
  await scene.booked(ORDERS + 1);
  // Two pages each, if both claim at the same moment and so split the orders.
  expect((await scene.listings()).length).toBeLessThanOrEqual(4);
  expect(await scene.count(`pakka.payment_events where type = 'look_up.answered'`)).toBe(ORDERS);
  expect(await scene.lookedUpAlone()).toEqual(new Set());
});

test('a crash while the lists are read loses nothing', async () => {
  const { bank, ...scene } = await backlog();
  await bank.addFault({ operation: 'list', answer: 'hang' });
  const worker = await scene.startWorker();
  await until(() => scene.count(`pakka.operations where kind = 'look_up' and in_flight`), ORDERS);
  await worker.stop('SIGKILL');
  await bank.clearFaults();

  await scene.startWorker();
  await scene.booked();
});
