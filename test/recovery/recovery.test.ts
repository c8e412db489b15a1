/** The schedules at work in a running Pakka. */
import pLimit from 'p-limit';
import { expect, onTestFinished, test } from 'vitest';
import { startTemporal } from '../../src/dev/servers/temporal.js';
import { count, DAY, succeeded, warm } from '../support/jobs.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

const PROVIDERS = ['razorpay', 'stripe'] as const;

async function started(...args: Parameters<typeof startPakka>) {
  const pakka = await startPakka(...args);
  onTestFinished(() => pakka.stop());
  return pakka;
}
const trigger = (pakka: Pakka, id: string) => pakka.temporal.schedule.getHandle(id).trigger('BUFFER_ONE');

test('a month of history moves no money and opens no case, and one provider’s failure stops only itself', async () => {
  const pakka = await started({}, null);
  const window = { from: Date.now() - 30 * DAY, to: Date.now() - 5000 };
  for (const provider of PROVIDERS) {
    const seeded = await pakka.bank.seed({ provider, count: 600, ...window });
    await pakka.bank.seed({ provider, count: 50, outcome: 'authorized', ...window });
    await pakka.bank.refund({ paymentId: seeded[0]!.paymentId });
    await pakka.bank.openDispute({ paymentId: seeded[1]!.paymentId });
  }
  const books = await pakka.bank.books({});
  await pakka.start();
  await warm(pakka);
  await pakka.quiet();
  // The refunds and disputes were made just now, and may fall in the second of the first start.
  expect(await count(pakka, 'payments')).toBeLessThanOrEqual(4);

  expect((await pakka.command('recover', '--from', '31 days ago')).exitCode).toBe(0);
  await pakka.quiet();
  expect(await count(pakka, 'payments')).toBe(1300);
  // At most the two disputes, which may be listed before their payments.
  expect(await count(pakka, 'payment_orders where advanced_at is not null')).toBeLessThanOrEqual(2);
  expect(await pakka.reviews()).toEqual([]);
  expect(await count(pakka, `payment_events where type = 'payment.found'`)).toBe(0);
  expect(await pakka.bank.books({})).toEqual(books);
  expect(await pakka.command('audit')).toMatchObject({ exitCode: 0, stdout: 'No findings.' });

  await pakka.bank.addFault({ operation: 'list', provider: 'razorpay', answer: 503 });
  const broken = new Date();
  const { id } = await pakka.book({ provider: 'stripe' });
  await pakka.bank.pay({ bookingId: id, webhooks: 'drop' });
  await trigger(pakka, 'recover-payments');
  await pakka.reaches(id, 'confirmed');
  const { info } = await pakka.temporal.schedule.getHandle('recover-payments').describe();
  const run = pakka.temporal.workflow.getHandle(info.recentActions.at(-1)!.action.workflow.workflowId);
  await expect(run.result()).rejects.toMatchObject({
    cause: { cause: { message: expect.stringContaining('razorpay') } },
  });
  expect(await succeeded(pakka, broken)).not.toHaveProperty('recover-payments');
});

test('with every webhook dropped, 1,000 payments that keep arriving all end right, and the audit sees nothing amiss', async () => {
  const pakka = await started({ RECOVER_EVERY: '1s', AUDIT_EVERY: '1s', STALL_AFTER: '2m' });
  await pakka.bank.configure({ webhookFaults: { drop: 1 } });
  await pakka.bank.addFault({ operation: 'list', latencyMs: 30 });
  const resourceId = await pakka.resource(1000);
  const limit = pLimit(16);
  const bookings = await limit.map(Array(1000).keys(), (index) =>
    pakka.book({ resourceId, provider: index % 4 === 0 ? 'stripe' : 'razorpay' }),
  );
  await limit.map(bookings, ({ id }, index) =>
    pakka.bank.pay({ bookingId: id, outcome: index % 50 === 1 ? 'authorized' : 'captured' }),
  );
  await pakka.bank.pay({ bookingId: bookings[2].id });

  await until(() => count(pakka, `bookings where status = 'confirmed'`), 1000, 120_000);
  await until(() => count(pakka, `payments where standing = 'returned'`), 1, 120_000);
  const { payments, refunds } = await pakka.bank.books({});
  expect(payments.filter(({ status }) => status === 'captured')).toHaveLength(1001);
  expect(refunds).toMatchObject([{ amount: 50_000 }]);
  expect((await pakka.bank.books({ bookingId: bookings[2].id })).refunds).toEqual(refunds);
  expect(await count(pakka, `payments where standing = 'booked'`)).toBe(1000);
  expect(await count(pakka, `payment_events where source = 'webhook'`)).toBe(0);
  expect(await count(pakka, 'cases')).toBe(0);
  expect(pakka.logs().filter(({ check }) => check)).toEqual([]);
}, 240_000);

test('after Temporal’s data is wiped, every open payment and case finishes, and nothing moves twice', async () => {
  let temporal = await startTemporal({ headless: true });
  onTestFinished(() => temporal.stop());
  const pakka = await started({ TEMPORAL_ADDRESS: temporal.address });
  await warm(pakka);

  await pakka.bank.scriptCard({ token: 'token_slow', answers: ['held'] });
  const held = await pakka.charge('token_slow');
  const cancelled = await pakka.book();
  await pakka.bank.pay({ bookingId: cancelled.id });
  await pakka.reaches(cancelled.id, 'confirmed');
  await pakka.bank.addFault({ operation: 'refund', refundStatus: 'pending' });
  await pakka.app('POST', `/v1/bookings/${cancelled.id}/cancel`, {});
  const stray = await pakka.bank.pay({ amount: 700 });
  const open = await pakka.caseOf({ paymentId: stray.id });
  await until(() => count(pakka, 'cases where due_at is null'), 1);
  const [refund] = (await until(() => pakka.bank.books({}), { refunds: [{ status: 'pending' }] })).refunds;
  const [debit] = (await until(() => pakka.bank.books({ bookingId: held }), { payments: [{}] })).payments;
  const unpaid = await pakka.book({ holdSeconds: 2 });

  await temporal.stop();
  await pakka.bank.movePayment({ paymentId: debit!.id, to: 'captured', webhooks: 'drop' });
  await pakka.bank.moveRefund({ refundId: refund!.id, to: 'processed', webhooks: 'drop' });
  await pakka.bank.clearFaults();
  temporal = await startTemporal({ headless: true, port: temporal.port });

  await pakka.reaches(held, 'confirmed');
  await pakka.reaches(cancelled.id, { payment: { status: 'refunded' } });
  await pakka.reaches(unpaid.id, 'expired');
  const review = pakka.temporal.workflow.getHandle(`review-${open.id}`);
  await until(() => review.describe(), { status: { name: 'RUNNING' } });
  await review.signal('decide', { action: 'refund', note: 'not a booking', by: 'asha' });
  await until(() => count(pakka, `payments where standing = 'returned'`), 2);

  expect(await pakka.bank.calls({ operation: 'charge' })).toHaveLength(1);
  expect((await pakka.bank.books({})).refunds).toMatchObject([{ amount: 50_000 }, { amount: 700 }]);
  expect(await pakka.reviews()).toEqual([]);
}, 180_000);
