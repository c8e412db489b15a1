import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { warm } from '../support/jobs.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => {
  pakka = await startPakka();
  await warm(pakka);
});
afterAll(() => pakka.stop());

const refundsOf = async (orderId: string) =>
  (await pakka.bank.books({ orderId })).refunds.map(({ paymentId, amount, status, by }) => ({
    paymentId,
    amount,
    status,
    by,
  }));
const refundByUs = (paymentId: string, amount = 50_000) => ({
  paymentId,
  amount,
  status: 'processed',
  by: 'api',
});
const cancel = (id: string, body?: object) => pakka.app('POST', `/v1/bookings/${id}/cancel`, body);
const endHold = (id: string) =>
  pakka.sql(
    `with ended as (update pakka.bookings set expires_at = now() where id = $1 returning order_key)
     update pakka.payment_orders set due_at = now() where key = (table ended)`,
    [id],
  );
const told = async (id: string) =>
  (await pakka.sql('select type from pakka.notifications where booking_id = $1 order by sequence', [id])).map(
    ({ type }) => type,
  );

describe.concurrent.each(['razorpay', 'stripe'] as const)('with %s', (provider) => {
  async function held(more: object = {}, resource: object = {}) {
    const resourceId = await pakka.resource(1, resource);
    const { id, payment } = await pakka.book({ provider, resourceId, ...more });
    return { id: id as string, orderId: payment.orderId as string, resourceId };
  }

  async function paid(more: object = {}) {
    const booking = await held(more);
    const payment = await pakka.bank.pay({ orderId: booking.orderId });
    await pakka.reaches(booking.id, 'confirmed');
    return { ...booking, paymentId: payment.id };
  }

  async function unmatched() {
    const order = await pakka.bank.createOrder({ provider, amount: 50_000 });
    const payment = await pakka.bank.pay({ orderId: order.id });
    const open = await pakka.caseOf({ paymentId: payment.id, reason: 'unmatched_payment' });
    return { orderId: order.id, paymentId: payment.id, caseId: open.id as string };
  }

  test('a paid booking is confirmed, and keeps its seat and its money', async () => {
    const { id, orderId, resourceId } = await paid();
    expect(await pakka.booking(id)).toMatchObject({
      ...{ reason: null, review: null, workflowId: `payment-${id}` },
      payment: { provider, orderId, status: 'captured', amountCaptured: 50_000, amountRefunded: 0 },
    });
    expect(await pakka.seats(resourceId)).toMatchObject({ free: 0, held: 0, confirmed: 1 });
    expect(await refundsOf(orderId)).toEqual([]);
    expect(await told(id)).toEqual(['booking.confirmed']);
  });

  test('an unpaid hold expires, once the provider has been asked', async () => {
    const { id, orderId, resourceId } = await held({ holdSeconds: 1 });
    await pakka.reaches(id, 'expired');
    expect(await pakka.bank.calls({ orderId, operation: 'lookUp' })).not.toEqual([]);
    expect(await pakka.seats(resourceId)).toMatchObject({ free: 1, held: 0 });
    expect((await pakka.bank.books({ orderId })).payments).toEqual([]);
  });

  test('a hold whose payment sent no webhook is confirmed, not expired', async () => {
    const { id, orderId } = await held();
    await pakka.bank.pay({ orderId, webhooks: 'drop' });
    await endHold(id);
    await pakka.reaches(id, 'confirmed');
    expect(await told(id)).toEqual(['booking.confirmed']);
  });

  test('a hold outlasts a pending payment, and expires when that fails', async () => {
    const { id, orderId } = await held();
    const payment = await pakka.bank.pay({ orderId, outcome: 'pending', webhooks: 'drop' });
    await endHold(id);
    const lookUps = 'select count(*)::int from pakka.payment_events where booking_id = $1 and type = $2';
    await until(async () => (await pakka.sql(lookUps, [id, 'look_up.answered']))[0].count > 1, true);
    expect(await pakka.booking(id)).toMatchObject({ status: 'pending' });
    await pakka.bank.movePayment({ paymentId: payment.id, to: 'failed', webhooks: 'drop' });
    await pakka.reaches(id, 'expired');
  });

  test('paid after expiry, with the seat still free: confirmed', async () => {
    const { id, orderId, resourceId } = await held({ holdSeconds: 1 });
    await pakka.reaches(id, 'expired');
    await pakka.bank.pay({ orderId });
    await pakka.reaches(id, 'confirmed');
    expect(await pakka.seats(resourceId)).toMatchObject({ free: 0, confirmed: 1 });
    expect(await refundsOf(orderId)).toEqual([]);
  });

  test.each(['taken', 'closed'])('paid after expiry, with the seat %s: refunded', async (why) => {
    const { id, orderId, resourceId } = await held({ holdSeconds: 1 });
    await pakka.reaches(id, 'expired');
    if (why === 'taken') await pakka.book({ provider, resourceId });
    else
      await pakka.app('PUT', `/v1/resources/${resourceId}`, {
        capacity: 1,
        closesAt: new Date().toISOString(),
      });
    const payment = await pakka.bank.pay({ orderId });
    await pakka.reaches(id, { status: 'cancelled', reason: 'sold_out', payment: { status: 'refunded' } });
    expect(await refundsOf(orderId)).toEqual([refundByUs(payment.id)]);
    await until(() => told(id), ['booking.expired', 'booking.cancelled', 'refund.completed']);
  });

  test('a second payment is refunded, and the booking stays', async () => {
    const { id, orderId } = await paid();
    const extra = await pakka.bank.pay({ orderId });
    await pakka.reaches(id, {
      status: 'confirmed',
      payment: { amountCaptured: 100_000, amountRefunded: 50_000 },
    });
    expect(await refundsOf(orderId)).toEqual([refundByUs(extra.id)]);
  });

  test('a payment that failed and was then captured confirms the booking', async () => {
    const { id, orderId } = await held();
    const payment = await pakka.bank.pay({ orderId, outcome: 'failed' });
    await pakka.bank.movePayment({ paymentId: payment.id, to: 'captured' });
    await pakka.reaches(id, 'confirmed');
  });

  test('an authorized payment is captured, but only for a booking that can be confirmed', async () => {
    const [wanted, unwanted] = [await held(), await held()];
    await cancel(unwanted.id);
    const stranger = await pakka.bank.createOrder({ provider, amount: 50_000 });
    for (const orderId of [stranger.id, unwanted.orderId, wanted.orderId])
      await pakka.bank.pay({ orderId, outcome: 'authorized' });
    await pakka.reaches(wanted.id, 'confirmed');
    await pakka.reaches(unwanted.id, { payment: { status: 'authorized' } });
    const captures = (orderId: string) => pakka.bank.calls({ orderId, operation: 'capture' });
    expect(await captures(wanted.orderId)).toHaveLength(1);
    expect([await captures(unwanted.orderId), await captures(stranger.id)]).toEqual([[], []]);
  });

  test('too little money is a case, which `confirm` accepts', async () => {
    const { id, orderId } = await held();
    await pakka.bank.pay({ orderId, amount: 20_000 });
    const open = await pakka.caseOf({ bookingId: id, reason: 'amount_mismatch' });
    expect(await pakka.booking(id)).toMatchObject({ status: 'pending', review: { id: open.id } });
    expect((await pakka.decide(open.id, 'confirm')).status).toBe(200);
    await pakka.reaches(id, { status: 'confirmed', review: null });
    expect(await refundsOf(orderId)).toEqual([]);
  });

  test('an order for another amount than the booking is a case, which `refund` ends', async () => {
    const order = await pakka.bank.createOrder({ provider, amount: 100 });
    const { id } = await pakka.book({ provider, orderId: order.id });
    const payment = await pakka.bank.pay({ orderId: order.id });
    await pakka.decide((await pakka.caseOf({ bookingId: id, reason: 'amount_mismatch' })).id, 'refund');
    await pakka.reaches(id, { status: 'pending', review: null, payment: { status: 'refunded' } });
    expect(await refundsOf(order.id)).toEqual([refundByUs(payment.id, 100)]);
  });

  test('money with no booking is a case and is not refunded, and a later booking resolves it', async () => {
    const { orderId, caseId } = await unmatched();
    const { id } = await pakka.book({ provider, orderId });
    await pakka.reaches(id, { status: 'confirmed', review: null });
    expect((await pakka.operator('GET', `/v1/reviews/${caseId}`)).body).toMatchObject({
      outcome: 'resolved',
    });
    expect(await refundsOf(orderId)).toEqual([]);
  });

  test('`attach` makes such money pay for a booking', async () => {
    const [{ orderId, caseId }, unpaid, other] = [await unmatched(), await held(), await paid()];
    expect((await pakka.decide(caseId, 'attach')).status).toBe(400);
    expect((await pakka.decide(caseId, 'attach', { bookingId: other.id })).status).toBe(409);
    expect((await pakka.decide(caseId, 'attach', { bookingId: unpaid.id })).status).toBe(200);
    await pakka.reaches(unpaid.id, { status: 'confirmed', payment: { orderId, amountCaptured: 50_000 } });
    expect(await pakka.seats(unpaid.resourceId)).toMatchObject({ free: 0, confirmed: 1 });
    expect(await refundsOf(orderId)).toEqual([]);
  });

  test('`refund` sends such money back', async () => {
    const { orderId, paymentId, caseId } = await unmatched();
    await pakka.decide(caseId, 'refund');
    await until(() => refundsOf(orderId), [refundByUs(paymentId)]);
  });

  test('`dismiss` needs a reason, and leaves such money alone', async () => {
    const { orderId, paymentId, caseId } = await unmatched();
    expect((await pakka.decide(caseId, 'dismiss')).body).toMatchObject({
      status: 400,
      code: 'reason_needed',
    });
    expect((await pakka.decide(caseId, 'dismiss', { reason: 'not_ours' })).status).toBe(200);
    expect(
      await pakka.sql('select standing, set_aside from pakka.payments where id = $1', [paymentId]),
    ).toEqual([{ standing: 'set_aside', set_aside: 'not_ours' }]);
    expect(await refundsOf(orderId)).toEqual([]);
  });

  test('the app cancels: the seat is freed and the money refunded, once', async () => {
    const { id, orderId, resourceId, paymentId } = await paid();
    const replies = await Promise.all([cancel(id), cancel(id), cancel(id)]);
    for (const { body } of replies) expect(body).toMatchObject({ status: 'cancelled', reason: 'requested' });
    await pakka.reaches(id, { payment: { status: 'refunded', amountRefunded: 50_000 } });
    expect(await pakka.seats(resourceId)).toMatchObject({ free: 1, confirmed: 0 });
    expect(await refundsOf(orderId)).toEqual([refundByUs(paymentId)]);
  });

  test('the app cancels and keeps a part', async () => {
    const { id, orderId, paymentId } = await paid();
    expect((await cancel(id, { refundAmount: 50_001 })).body.detail).toContain('at most 50000');
    expect((await cancel(id, { refundAmount: 30_000 })).status).toBe(200);
    expect((await cancel(id, { refundAmount: 30_000 })).status).toBe(200);
    expect((await cancel(id)).status).toBe(409);
    await pakka.reaches(id, { payment: { status: 'captured', amountRefunded: 30_000 } });
    expect(await refundsOf(orderId)).toEqual([refundByUs(paymentId, 30_000)]);
  });

  test('money that arrives after the app cancelled is refunded', async () => {
    const { id, orderId } = await held();
    await cancel(id);
    const payment = await pakka.bank.pay({ orderId });
    await pakka.reaches(id, { status: 'cancelled', reason: 'requested', payment: { status: 'refunded' } });
    expect(await refundsOf(orderId)).toEqual([refundByUs(payment.id)]);
  });

  test('a dashboard refund in part leaves the booking, and in full cancels it', async () => {
    const { id, orderId, resourceId, paymentId } = await paid();
    await pakka.bank.refund({ paymentId, amount: 10_000, webhooks: 'repeat' });
    await pakka.reaches(id, { status: 'confirmed', payment: { amountRefunded: 10_000 } });
    await pakka.bank.refund({ paymentId, webhooks: 'repeat' });
    await pakka.reaches(id, { status: 'cancelled', reason: 'refunded', payment: { amountRefunded: 50_000 } });
    expect(await pakka.seats(resourceId)).toMatchObject({ free: 1 });
    expect(await pakka.bank.calls({ orderId, operation: 'refund' })).toEqual([]);
  });

  test('a dispute is a case with its deadline, and holds back a refund until a person approves', async () => {
    const { id, orderId, paymentId } = await paid();
    const dispute = await pakka.bank.openDispute({ paymentId });
    const open = await pakka.caseOf({ paymentId, reason: 'dispute' });
    expect(Date.parse(open.deadline) - Date.now()).toBeGreaterThan(6 * 86_400_000);
    await cancel(id);
    const approval = await pakka.caseOf({ paymentId, reason: 'refund_approval' });
    await pakka.bank.moveDispute({ disputeId: dispute.id, to: 'won' });
    await pakka.reaches(id, { review: { id: approval.id } });
    expect(await refundsOf(orderId)).toEqual([]);
    await pakka.decide(approval.id, 'refund');
    await until(() => refundsOf(orderId), [refundByUs(paymentId)]);
  });

  test('a lost dispute leaves nothing to refund', async () => {
    const { id, orderId, paymentId } = await paid();
    const dispute = await pakka.bank.openDispute({ paymentId });
    await pakka.bank.moveDispute({ disputeId: dispute.id, to: 'lost' });
    const standing = 'select standing, charged_back::int from pakka.payments where id = $1';
    await until(() => pakka.sql(standing, [paymentId]), [{ standing: 'returned', charged_back: 50_000 }]);
    await cancel(id);
    await pakka.decide((await pakka.caseOf({ paymentId, reason: 'dispute' })).id, 'dismiss');
    await pakka.reaches(id, { review: null });
    expect(await refundsOf(orderId)).toEqual([]);
  });

  test('a refund whose reply is lost is made once', async () => {
    const { id, orderId, paymentId } = await paid();
    await pakka.bank.addFault({
      operation: 'refund',
      orderId,
      answer: 500,
      acts: true,
      webhooks: 'drop',
      times: 1,
    });
    await cancel(id);
    await pakka.reaches(id, { payment: { status: 'refunded' } });
    expect(await refundsOf(orderId)).toEqual([refundByUs(paymentId)]);
    expect(await pakka.bank.calls({ orderId, operation: 'refund' })).toHaveLength(1);
  });

  test('a pending refund is followed until it is processed, with no webhook', async () => {
    const { id, orderId } = await paid();
    await pakka.bank.addFault({ operation: 'refund', orderId, refundStatus: 'pending', webhooks: 'drop' });
    await cancel(id);
    const { refunds } = await until(() => pakka.bank.books({ orderId }), {
      refunds: [{ status: 'pending' }],
    });
    expect(await pakka.booking(id)).toMatchObject({ payment: { amountRefunded: 0 } });
    await pakka.bank.moveRefund({ refundId: refunds[0]!.id, to: 'processed', webhooks: 'drop' });
    await pakka.reaches(id, { payment: { status: 'refunded' } });
  });

  test('a refund that fails after being processed is a case, and `retry` makes another', async () => {
    const { id, orderId, paymentId } = await paid();
    await cancel(id);
    await pakka.reaches(id, { payment: { status: 'refunded' } });
    const { refunds } = await pakka.bank.books({ orderId });
    await pakka.bank.moveRefund({ refundId: refunds[0]!.id, to: 'failed' });
    const open = await pakka.caseOf({ paymentId, reason: 'refund_failed' });
    expect(await pakka.booking(id)).toMatchObject({ payment: { amountRefunded: 0 } });
    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, { review: null, payment: { status: 'refunded' } });
    expect(await refundsOf(orderId)).toEqual([
      { ...refundByUs(paymentId), status: 'failed' },
      refundByUs(paymentId),
    ]);
  });

  test('an outage delays a refund and an expiry, past the attempt limit, and opens no case', async () => {
    const [refunded, expiring] = [await paid(), await held({ holdSeconds: 2 })];
    for (const { orderId } of [refunded, expiring])
      await pakka.bank.addFault({ orderId, answer: 503, times: 6 });
    await cancel(refunded.id);
    await pakka.reaches(refunded.id, { payment: { status: 'refunded' } });
    await pakka.reaches(expiring.id, 'expired');
    expect([await told(refunded.id), await told(expiring.id)].flat()).not.toContain('review.opened');
    expect(await refundsOf(refunded.orderId)).toEqual([refundByUs(refunded.paymentId)]);
  });

  test('a capture that runs out of attempts is a case, and `retry` captures', async () => {
    const { id, orderId } = await held();
    const fault = await pakka.bank.addFault({ operation: 'capture', orderId, answer: 503 });
    await pakka.bank.pay({ orderId, outcome: 'authorized' });
    const open = await pakka.caseOf({ bookingId: id, reason: 'capture_failed' });
    expect(await pakka.bank.calls({ orderId, operation: 'capture' })).toHaveLength(5);
    await pakka.bank.clearFaults(fault);
    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, 'confirmed');
    expect((await pakka.bank.books({ orderId })).payments).toMatchObject([{ status: 'captured' }]);
  });
});

describe.concurrent('what only Razorpay has', () => {
  test.each([{ customerFee: 1180 }, { discount: 5000 }])(
    'a payment with %o is confirmed by its paid order',
    async (how) => {
      const { id, payment } = await pakka.book();
      await pakka.bank.pay({ orderId: payment.orderId, ...how });
      await pakka.reaches(id, 'confirmed');
      expect(await told(id)).toEqual(['booking.confirmed']);
      expect(await refundsOf(payment.orderId)).toEqual([]);
    },
  );

  test('part payments confirm the booking once they add up, and none is taken for extra', async () => {
    const { id, payment } = await pakka.book();
    await pakka.bank.pay({ orderId: payment.orderId, amount: 20_000 });
    await pakka.caseOf({ bookingId: id, reason: 'amount_mismatch' });
    await pakka.bank.pay({ orderId: payment.orderId, amount: 30_000 });
    await pakka.reaches(id, { status: 'confirmed', review: null, payment: { amountCaptured: 50_000 } });
    expect(await refundsOf(payment.orderId)).toEqual([]);
  });

  test('a payment with no order is a case', async () => {
    const payment = await pakka.bank.pay({ amount: 700 });
    await pakka.caseOf({ paymentId: payment.id, reason: 'unmatched_payment', amount: 700 });
    expect(await pakka.status(`payment-${payment.id}`)).toMatchObject({ step: 'review', booking: null });
  });

  test('a refund reverses the share that Route gave the creator', async () => {
    const transfers = [{ account: unique('acc'), amount: 40_000, currency: 'INR' }];
    const { id, payment } = await pakka.book({ transfers, notes: { creator: 'c_9' } });
    await pakka.bank.pay({ orderId: payment.orderId });
    await pakka.reaches(id, 'confirmed');
    await cancel(id);
    await pakka.reaches(id, { payment: { status: 'refunded' } });
    expect(await pakka.bank.books({ orderId: payment.orderId })).toMatchObject({
      orders: [{ notes: { creator: 'c_9' } }],
      transfers: [{ amount: 40_000, reversed: 40_000 }],
    });
  });
});
