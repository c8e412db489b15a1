import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { audit } from '../../src/recovery/audit/audit.js';
import { missingWorkflows } from '../../src/recovery/audit/workflows.js';
import { count, storeOf, warm } from '../support/jobs.js';
import { paymentEvent, startPakka, type Pakka } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { until } from '../support/until.js';

let pakka: Pakka;
let db: ReturnType<typeof storeOf>;
beforeAll(async () => {
  pakka = await startPakka({ STALL_AFTER: '2m' });
  db = storeOf(pakka);
  await warm(pakka);
  // The tests run the audit themselves, and a turn of the schedule would mend things first.
  await pakka.temporal.schedule.getHandle('audit-consistency').pause();
});
afterAll(() => Promise.all([db.close(), pakka.stop()]));

async function findings(repair = false, everything = true) {
  const result = await audit(db, {
    everything,
    repair,
    missingWorkflows: () => missingWorkflows(db, pakka.temporal),
  });
  expect(result.workflowsUnchecked).toBeNull();
  return result.findings;
}
afterEach(async () => expect(await findings()).toEqual([]));

async function paid(more: object = {}) {
  const { id, payment: order } = await pakka.book(more);
  // One webhook, so that no second advancing is still on its way to mend what a test then damages.
  const payment = await pakka.bank.pay({ bookingId: id, webhooks: 'drop' });
  await pakka.webhook(paymentEvent('captured', { id: payment.id, order_id: order.orderId }));
  await pakka.reaches(id, 'confirmed');
  await pakka.quiet();
  return { id: id as string, paymentId: payment.id };
}
const set = (table: string, id: string, change: string) =>
  pakka.sql(`update pakka.${table} set ${change} where id = $1`, [id]);
const setOrder = (bookingId: string, change: string) =>
  pakka.sql(
    `update pakka.payment_orders set ${change} where key = (select order_key from pakka.bookings where id = $1)`,
    [bookingId],
  );
const addRefund = (paymentId: string, amount: number) =>
  pakka.sql(
    `insert into pakka.refunds (id, provider, order_key, payment_id, status, amount, currency, created_at, reported)
     select 'rfnd_' || id, provider, order_key, id, 'processed', $2, currency, now(), 'processed' from pakka.payments where id = $1`,
    [paymentId, amount],
  );

test('every rightful ending and wait is clean', async () => {
  await pakka.book();
  await pakka.charge('token_held');
  await pakka.app('POST', `/v1/bookings/${(await paid()).id}/cancel`, { refundAmount: 100 });
  await pakka.app('POST', `/v1/bookings/${(await paid()).id}/cancel`, { refundAmount: 0 });
  await pakka.bank.refund({ paymentId: (await paid()).paymentId });
  await pakka.bank.refund({ paymentId: (await paid()).paymentId, amount: 100, status: 'pending' });
  const dispute = await pakka.bank.openDispute({ paymentId: (await paid()).paymentId });
  await pakka.bank.moveDispute({ disputeId: dispute.id, to: 'lost' });
  await pakka.bank.pay({ bookingId: (await pakka.book()).id, discount: 5000 });
  const released = await pakka.bank.pay({ amount: 900, outcome: 'authorized' });
  await pakka.bank.movePayment({ paymentId: released.id, to: 'voided' });

  const decide = async (fields: Record<string, string>, action: string, more?: object) =>
    expect((await pakka.decide((await pakka.caseOf(fields)).id, action, more)).status).toBe(200);
  const stray = async () => ({ paymentId: (await pakka.bank.pay({ amount: 700 })).id });
  await pakka.caseOf(await stray());
  await decide(await stray(), 'dismiss', { reason: 'not_ours' });
  await decide(await stray(), 'attach', { bookingId: (await pakka.book()).id });
  await decide({ bookingId: await pakka.charge('token_unreachable') }, 'confirm');
  await decide(
    { paymentId: (await pakka.bank.pay({ bookingId: (await pakka.book()).id, amount: 100 })).id },
    'confirm',
  );
  await pakka.quiet();
  expect(await findings(true)).toEqual([]);
  expect(await pakka.command('audit')).toMatchObject({ exitCode: 0, stdout: 'No findings.' });
});

test('a refund that waits for the pause to end rightly has no workflow', async () => {
  const { id } = await paid();
  await pakka.command('pause');
  await pakka.app('POST', `/v1/bookings/${id}/cancel`, {});
  await pakka.quiet();
  expect(await findings()).toEqual([]);
  await pakka.command('resume');
  await pakka.reaches(id, { payment: { status: 'refunded' } });
});

test('a paid booking stuck in confirming is found behind a stored standing that says booked, and mended', async () => {
  const { id, paymentId } = await paid();
  await set('bookings', id, `status = 'confirming'`);
  const { exitCode, stdout } = await runCommand({ DATABASE_URL: pakka.env.DATABASE_URL }, 'audit', '--json');
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    findings: [
      { check: 'unended_payment', id: paymentId, repaired: false },
      { check: 'stuck_confirming', id },
    ],
    workflowsUnchecked: 'TEMPORAL_ADDRESS is not set',
  });
  expect(await findings(true, false)).toMatchObject([{ repaired: true }, { repaired: true }]);
  await pakka.reaches(id, 'confirmed');
});

test('a refund that is owed and forgotten is made', async () => {
  const { id, paymentId } = await paid();
  await set('bookings', id, `status = 'cancelled', reason = 'requested'`);
  await set('payments', paymentId, `refund_owed = amount, refund_by = 'app'`);
  expect(await findings(true)).toMatchObject([{ check: 'unended_payment', repaired: true }]);
  await until(() => pakka.bank.books({ bookingId: id }), { refunds: [{ amount: 50_000 }] });
});

test('a hold that lost its due time runs out after all', async () => {
  const { id } = await pakka.book();
  await pakka.quiet();
  await setOrder(id, 'due_at = null');
  await set('bookings', id, 'expires_at = now()');
  expect(await findings(true)).toMatchObject([{ check: 'stuck_hold', id, repaired: true }]);
  await pakka.reaches(id, 'expired');
});

test('stored totals, and a booking whose money has gone back, are put right', async () => {
  const { id, paymentId } = await paid();
  await set('payments', paymentId, `standing = 'in_flight'`);
  expect(await findings(true)).toMatchObject([{ check: 'wrong_standing', repaired: true }]);
  await pakka.quiet();
  await addRefund(paymentId, 50_000);
  expect(await findings(true)).toMatchObject([
    { check: 'wrong_standing' },
    { check: 'confirmed_but_refunded', repaired: true },
  ]);
  await pakka.reaches(id, { status: 'cancelled', reason: 'refunded' });
});

test('seats are recounted, and an oversold resource goes to a person', async () => {
  const resourceId = await pakka.resource(5);
  await paid({ resourceId, seats: 3 });
  await set('resources', resourceId, 'taken = 1');
  expect(await findings(true)).toMatchObject([{ check: 'seat_count', id: resourceId, repaired: true }]);
  expect(await pakka.seats(resourceId)).toMatchObject({ free: 2 });
  await set('resources', resourceId, 'taken = 1, capacity = 2');
  expect(await findings(true)).toMatchObject([{ check: 'oversold', caseId: expect.any(String) }]);
  await set('resources', resourceId, 'capacity = 3');
  expect(await findings(true)).toMatchObject([{ check: 'seat_count', repaired: true }]);
  expect(await count(pakka, `cases where reason = 'audit_finding' and closed_at is null`)).toBe(0);
});

test('a booking confirmed without money gets one case, which closes when the money is there', async () => {
  const { id } = await pakka.book();
  await set('bookings', id, `status = 'confirmed'`);
  const [first] = await findings(true);
  expect(first).toMatchObject({ check: 'confirmed_without_money', id, repaired: false });
  expect(await findings(true)).toEqual([first]);
  await pakka.caseOf({ id: first!.caseId, reason: 'audit_finding', bookingId: id });
  expect(await count(pakka, `cases where id = $1 and provider = 'razorpay'`, [first!.caseId])).toBe(1);
  await pakka.bank.pay({ bookingId: id });
  await pakka.quiet();
  expect(await findings(true, false)).toEqual([]);
  expect(await count(pakka, `cases where id = $1 and outcome = 'resolved'`, [first!.caseId])).toBe(1);
});

test('more refunded than paid leaves the order untouched, and is not reopened once dismissed', async () => {
  const { id, paymentId } = await paid();
  await addRefund(paymentId, 50_001);
  const found = await findings(true);
  expect(found).toMatchObject([
    { check: 'over_refunded' },
    { check: 'confirmed_but_refunded', repaired: false },
  ]);
  expect(await pakka.booking(id)).toMatchObject({ status: 'confirmed' });
  for (const { caseId } of found) await pakka.decide(caseId!, 'dismiss');
  expect(await findings(true)).toEqual([]);
  expect(await count(pakka, 'cases where booking_id = $1', [id])).toBe(2);
});

test('a terminated workflow is started again, for an order and for a case', async () => {
  const open = await pakka.caseOf({ paymentId: (await pakka.bank.pay({ amount: 700 })).id });
  const { id } = await paid();
  await pakka.bank.addFault({ operation: 'refund', bookingId: id, answer: 503, retryAfter: 600 });
  await pakka.app('POST', `/v1/bookings/${id}/cancel`, {});
  await until(() => count(pakka, `operations where kind = 'refund' and answer = 'unreachable'`), 1);
  await until(() => count(pakka, 'cases where due_at is not null'), 0);

  const handles = [`payment-${id}`, `review-${open.id}`].map((name) =>
    pakka.temporal.workflow.getHandle(name),
  );
  // A running worker would bring them back before the audit could.
  await pakka.processes.at(-1)!.stop();
  for (const handle of handles) await handle.terminate();
  await until(findings, [
    { check: 'order_without_workflow', id },
    { check: 'case_without_workflow', id: open.id },
  ]);
  expect(await pakka.command('audit', '--repair')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Repaired.'),
  });
  expect(await count(pakka, 'cases where id = $1 and due_at <= now()', [open.id])).toBe(1);
  await pakka.start();
  for (const handle of handles) await until(() => handle.describe(), { status: { name: 'RUNNING' } });

  await pakka.quiet();
  await setOrder(id, 'due_at = null, lease_until = null');
  expect(await findings(true)).toMatchObject([
    { check: 'unended_payment' },
    { check: 'forgotten_call', repaired: true },
  ]);
});

test('scheduled runs take the older orders in turn', async () => {
  const { id } = await pakka.book();
  await pakka.sql(`select setval('pakka.payment_orders_key_seq', 150000)`);
  const far = await pakka.book();
  await pakka.sql(`select setval('pakka.payment_orders_key_seq', 300000)`);
  await pakka.book();
  await pakka.quiet();
  for (const booking of [id, far.id]) await setOrder(booking, 'due_at = null');
  expect(await findings(true, false)).toMatchObject([{ id }]);
  expect(await findings(true, false)).toMatchObject([{ id: far.id }]);
});
