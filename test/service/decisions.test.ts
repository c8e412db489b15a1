import { afterAll, beforeAll, expect, test } from 'vitest';
import { sessionCookie, visit } from '../console/visitor.js';
import { OPERATOR_KEYS } from '../support/credentials.js';
import { warm } from '../support/jobs.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

let pakka: Pakka;
let cookie: string;
beforeAll(async () => {
  pakka = await startPakka({ AUTO_REFUNDS_PER_HOUR: '0' });
  cookie = await sessionCookie(pakka.url(), OPERATOR_KEYS.asha);
  await warm(pakka);
});
afterAll(() => pakka.stop());

const page = (path: string, form?: Record<string, string>) => visit(pakka.url(), path, cookie, form);
const review = async (id: string) => (await pakka.operator('GET', `/v1/reviews/${id}`)).body;

async function stray(amount = 50_000) {
  const { id: paymentId } = await pakka.bank.pay({ amount });
  return pakka.caseOf({ paymentId, reason: 'unmatched_payment' });
}

/** The case that asks for approval to refund a booking's second payment. */
async function approval() {
  const { id } = await pakka.book();
  await pakka.bank.pay({ bookingId: id });
  await pakka.reaches(id, 'confirmed');
  const { id: paymentId } = await pakka.bank.pay({ bookingId: id });
  return pakka.caseOf({ paymentId, reason: 'refund_approval' });
}

test('no interface takes the note for a reason, and each says how to give one', async () => {
  const { id, workflowId } = await stray();
  const note = 'NOT settled elsewhere, the payer is still owed';
  expect((await pakka.decide(id, 'dismiss', { note })).body.code).toBe('reason_needed');
  expect((await pakka.command('review', 'decide', id, 'dismiss', '--note', note)).exitCode).toBe(1);
  expect((await page(`/reviews/${id}/dismiss`, { note, confirmed: 'yes' })).status).toBe(400);
  await until(() => pakka.status(workflowId), { review: { status: 'open' } });
  const workflow = pakka.temporal.workflow.getHandle(workflowId);
  await workflow.signal('decide', { action: 'dismiss', note, by: 'meera' });
  await until(() => pakka.status(workflowId), { rejected: expect.stringContaining('reason') });

  expect(await (await workflow.describe()).staticDetails()).toContain('"reason": "not_ours"');
  expect((await pakka.command('review', 'list')).stdout).toContain('dismiss --reason');
});

test('₹1 that is attached to a ₹5,000 booking is a mismatch, and the right payment can follow it', async () => {
  const booking = await pakka.book({ amount: 500_000 });
  const bookingId = booking.id;
  await pakka.decide((await stray(100)).id, 'attach', { bookingId });
  expect(await pakka.booking(bookingId)).toMatchObject({ status: 'pending' });
  const mismatch = await pakka.caseOf({ bookingId, reason: 'amount_mismatch', amount: 100 });

  const { id: paymentId } = await pakka.bank.pay({ orderId: booking.payment.orderId });
  const right = await pakka.caseOf({ paymentId, reason: 'unmatched_payment' });
  expect(right.detail).toContain(bookingId);
  await pakka.decide(mismatch.id, 'refund');
  await pakka.reaches(bookingId, { payment: { status: 'refunded' } });
  expect((await pakka.decide(right.id, 'attach', { bookingId })).status).toBe(200);
  await pakka.reaches(bookingId, { status: 'confirmed', payment: { amountCaptured: 500_000 } });
});

test('a chargeback after a refund counts in the views, the overview, the timeline and the audit', async () => {
  const { id } = await pakka.book({ currency: 'EUR' });
  const { id: paymentId } = await pakka.bank.pay({ bookingId: id });
  await pakka.bank.refund({ paymentId });
  const dispute = await pakka.bank.openDispute({ paymentId, amount: 50_000 });
  await pakka.bank.moveDispute({ disputeId: dispute.id, to: 'lost' });
  await until(() => pakka.operator('GET', `/v1/timelines/${id}`), {
    body: {
      payments: [{ refunded: 50_000 }],
      entries: expect.arrayContaining([
        expect.objectContaining({ detail: expect.stringContaining('now lost') }),
      ]),
    },
  });
  expect(
    await pakka.sql('select refunded, charged_back from pakka_finance.payments where id = $1', [paymentId]),
  ).toEqual([{ refunded: '500.00', charged_back: '500.00' }]);
  expect((await page('/')).text).toContain('€500.000€500.00€500.00000-€500.00');
  expect((await pakka.command('show', id)).stdout).toContain('paid €500.00 twice');
  expect((await pakka.command('audit')).stdout).not.toContain(paymentId);
});

test('a refund waits for a dispute that the processor has claimed, and its refusal is not rolled back', async () => {
  const { id, paymentId } = await approval();
  const [{ ref }] = await pakka.sql(
    'select ref from pakka.payment_orders where key = (select order_key from pakka.cases where id = $1)',
    [id],
  );
  const dispute = {
    id: unique('disp'),
    paymentId,
    status: 'open',
    round: 0,
    amount: 50_000,
    currency: 'INR',
  };
  const disputes = [{ ...dispute, reason: null, respondBy: null, createdAt: Date.now() }];
  const snapshot = { orderRef: ref, order: null, payments: [], refunds: [], disputes };
  await pakka.quiet();
  await pakka.processes[0]!.stop();
  await pakka.start('api');
  await pakka.sql(
    `insert into pakka.event_queue (event_id, provider, order_ref, parsed) values (-1, 'razorpay', $1, $2)`,
    [ref, { kind: 'snapshot', snapshot }],
  );

  const processor = await pakka.connect();
  await processor.query('begin; select from pakka.event_queue for update');
  let answered = false;
  const deciding = pakka.decide(id, 'refund').finally(() => (answered = true));
  const blocked = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  await until(async () => answered || (await pakka.sql(blocked)).length > 0, true);
  await processor.query('rollback').finally(() => processor.release());
  const { body } = await deciding;
  const closed = await review(id);
  await pakka.start('worker');

  expect(body).toMatchObject({ code: 'already_closed', detail: expect.stringContaining(dispute.id) });
  expect(closed).toMatchObject({ outcome: 'resolved' });
  expect(await pakka.bank.calls({ orderId: ref, operation: 'refund' })).toEqual([]);
});

test('a bulk refund leaves out an approval that names a dispute, which nobody is shown there', async () => {
  const [plain, { paymentId }] = [await approval(), await approval()];
  await pakka.bank.openDispute({ paymentId });
  await pakka.caseOf({ paymentId, reason: 'dispute' });
  const disputed = await pakka.caseOf({ paymentId, reason: 'refund_approval' });
  const { html, text } = await page('/bulk', {
    action: 'refund',
    scope: 'matching',
    filter: 'refund_approval',
  });
  expect([html.includes(plain.id), html.includes(disputed.id)]).toEqual([true, false]);
  expect(text).toContain('disputed');
});

test('a $25 booking that was confirmed on ¥3,900 says so everywhere', async () => {
  const order = await pakka.bank.createOrder({ amount: 3900, currency: 'JPY' });
  const { id: bookingId, workflowId } = await pakka.book({
    amount: 2500,
    currency: 'USD',
    orderId: order.id,
  });
  await pakka.bank.pay({ orderId: order.id });
  await pakka.decide((await pakka.caseOf({ bookingId, reason: 'amount_mismatch' })).id, 'confirm');
  const payment = { amountCaptured: 3900, currency: 'JPY' };
  expect(await pakka.reaches(bookingId, 'confirmed')).toMatchObject({ currency: 'USD', payment });
  await until(() => pakka.status(workflowId), { payment });
  const { items } = (await pakka.app('GET', '/v1/events?limit=1000')).body;
  expect(items.findLast((item) => item.bookingId === bookingId).data.booking).toMatchObject({ payment });
  expect((await pakka.command('bookings')).stdout).toContain('¥3,900');
  expect((await page('/bookings')).text).toContain('¥3,900');

  const cancel = (body: object) => pakka.app('POST', `/v1/bookings/${bookingId}/cancel`, body);
  expect((await cancel({ refundAmount: 1000 })).body).toMatchObject({ status: 400, code: 'wrong_currency' });
  expect((await cancel({ refundAmount: 1000, currency: 'jpy' })).status).toBe(200);
  await pakka.reaches(bookingId, { payment: { amountRefunded: 1000, currency: 'JPY' } });
  expect((await pakka.command('show', bookingId)).stdout).toContain('With a refund of ¥1,000');
});
