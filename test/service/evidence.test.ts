/** Only a look-up that succeeded shows anything. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startSandbox } from '../../src/sandbox/index.js';
import { CREDENTIALS } from '../support/credentials.js';
import { warm } from '../support/jobs.js';
import { startMerchant } from '../support/merchant.js';
import { paymentEvent, startPakka, unique, type Pakka } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { until } from '../support/until.js';

describe.concurrent('with one Pakka', () => {
  let merchant: Awaited<ReturnType<typeof startMerchant>>;
  let pakka: Pakka;
  beforeAll(async () => {
    merchant = await startMerchant(() => ({ result: 'confirmed' }));
    pakka = await startPakka({ ...merchant.settings, UNMATCHED_AFTER: undefined });
    await warm(pakka);
  });
  afterAll(async () => {
    await pakka.stop();
    merchant.close();
  });

  const asked = (orderId: string) => merchant.received.filter(({ message }) => message.orderId === orderId);

  test.for([400, 200])(
    'a hold outlasts look-ups answered %i, becomes a case, and ends when the provider recovers',
    async (answer) => {
      const id = unique('bk');
      const fault = await pakka.bank.addFault({ operation: 'lookUp', bookingId: id, answer });
      const { workflowId, payment } = await pakka.book({ id, holdSeconds: 1 });
      await pakka.bank.pay({ orderId: payment.orderId, webhooks: 'drop' });
      const open = await pakka.caseOf({ bookingId: id, reason: 'look_up_failed' });
      expect((await pakka.booking(id)).status).toBe('pending');
      await until(() => pakka.status(workflowId), { step: 'review' });

      await pakka.bank.clearFaults(fault);
      await pakka.reaches(id, { status: 'confirmed', review: null });
      expect((await pakka.operator('GET', `/v1/reviews/${open.id}`)).body.outcome).toBe('resolved');
    },
  );

  test.for(['registered', 'unregistered'])(
    'signed money on a %s order that the keys cannot see is a case, and confirms nothing',
    async (kind) => {
      const orderId = unique('order');
      if (kind === 'registered') await pakka.book({ orderId });
      const event = paymentEvent('captured', { order_id: orderId });
      const order = { entity: { id: orderId, amount: 50_000, currency: 'INR', status: 'paid' } };
      await pakka.webhook({ ...event, event: 'order.paid', payload: { ...event.payload, order } });
      const open = await pakka.caseOf({ paymentId: event.payload.payment.entity.id });
      expect(open).toMatchObject({ reason: 'look_up_failed', amount: 50_000, currency: 'INR' });
      expect(open.detail).toContain('no_such_order');

      expect((await pakka.decide(open.id, 'dismiss', { reason: 'not_ours' })).status).toBe(200);
      await until(
        () => pakka.sql('select standing from pakka.payments where id = $1', [open.paymentId]),
        [{ standing: 'set_aside' }],
      );
      expect(asked(orderId)).toEqual([]);
    },
  );

  test('an order that the keys saw when it was registered is confirmed with no look-up', async () => {
    const order = await pakka.bank.createOrder({ amount: 50_000 });
    const { id } = await pakka.book({ orderId: order.id });
    await pakka.bank.addFault({ operation: 'lookUp', orderId: order.id, answer: 503 });
    await pakka.bank.pay({ orderId: order.id });
    await pakka.reaches(id, 'confirmed');
  });

  test('a part refund whose reply was lost is not sent again on refused look-ups', async () => {
    const { id, payment } = await pakka.book();
    const { orderId } = payment;
    await pakka.bank.pay({ orderId });
    await pakka.reaches(id, 'confirmed');
    const fault = await pakka.bank.addFault({ operation: 'lookUp', orderId, answer: 400 });
    await pakka.bank.addFault({
      operation: 'refund',
      orderId,
      answer: 500,
      acts: true,
      times: 1,
      webhooks: 'drop',
    });
    await pakka.app('POST', `/v1/bookings/${id}/cancel`, { refundAmount: 20_000 });
    await pakka.decide((await pakka.caseOf({ bookingId: id })).id, 'retry');
    await pakka.caseOf({ bookingId: id, reason: 'look_up_failed' });
    await pakka.bank.clearFaults(fault);
    await pakka.reaches(id, { review: null, payment: { amountRefunded: 20_000 } });
    expect((await pakka.bank.books({ orderId })).refunds).toMatchObject([{ amount: 20_000 }]);
  });
});

test.concurrent(
  'another account’s keys expire no hold, stall, fail `doctor`, and leave no harm',
  async () => {
    const pakka = await startPakka({ RECOVER_EVERY: '1s' }, 'api');
    const other = await startSandbox(CREDENTIALS);
    try {
      const resourceId = await pakka.resource(2);
      const ids: string[] = [];
      for (const provider of ['razorpay', 'stripe']) {
        const { id, payment } = await pakka.book({ provider, resourceId, holdSeconds: 1 });
        await pakka.bank.pay({ orderId: payment.orderId, webhooks: 'drop' });
        ids.push(id);
      }
      const wrong = { RAZORPAY_API_URL: other.url, STRIPE_API_URL: other.url };
      const { checks } = JSON.parse(
        (await runCommand({ ...pakka.env, ...wrong }, 'doctor', '--json')).stdout,
      );
      expect(checks.filter(({ name }) => name.startsWith('Provider'))).toMatchObject(
        ids.map(() => ({ result: 'failed', detail: expect.stringContaining('cannot see') })),
      );

      const worker = await pakka.start('worker', wrong);
      const causes = async () => (await pakka.send('/statusz', {})).body.stalls.map(({ cause }) => cause);
      await until(causes, expect.arrayContaining(['wrong_keys']));
      for (const bookingId of ids) await pakka.caseOf({ bookingId, reason: 'look_up_failed' });
      expect(await pakka.seats(resourceId)).toMatchObject({ held: 2 });

      await worker.stop('SIGTERM');
      await pakka.start('worker');
      for (const id of ids) await pakka.reaches(id, { status: 'confirmed', review: null });
      expect(await causes()).not.toContain('wrong_keys');
    } finally {
      await Promise.all([pakka.stop(), other.close()]);
    }
  },
);

test.concurrent(
  'new keys are tried on the last order, and a provider that was removed ends in a case',
  async () => {
    const pakka = await startPakka();
    const other = await startSandbox(CREDENTIALS);
    try {
      const done = await pakka.book();
      await pakka.bank.pay({ orderId: done.payment.orderId });
      await pakka.reaches(done.id, 'confirmed');
      await pakka.processes[0]!.stop('SIGTERM');
      await pakka.start('api');
      const held = await pakka.book({ provider: 'stripe', holdSeconds: 1 });
      const noStripe = { STRIPE_SECRET_KEY: undefined, STRIPE_WEBHOOK_SECRETS: undefined };
      await pakka.start('worker', { ...noStripe, RAZORPAY_API_URL: other.url });

      const open = await pakka.caseOf({ bookingId: held.id, reason: 'look_up_failed' });
      expect(open.detail).toContain('provider_not_configured');
      await pakka.decide(open.id, 'dismiss');
      await pakka.reaches(held.id, 'expired');

      const causes = async () => (await pakka.send('/statusz', {})).body.stalls.map(({ cause }) => cause);
      await until(causes, expect.arrayContaining(['wrong_keys']));
      await pakka.decide((await pakka.caseOf({ bookingId: done.id })).id, 'dismiss');
      await until(causes, expect.not.arrayContaining(['wrong_keys']));
    } finally {
      await Promise.all([pakka.stop(), other.close()]);
    }
  },
);
