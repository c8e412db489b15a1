import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { capturedEvent, CREATED, razorpayEvent, razorpayPayment, readEvent } from './bodies.js';
import { adapter, answering, DAY, failureOf, orderRequest, soon, useSandbox } from './rig.js';

const rig = useSandbox('razorpay');
const paymentWith = (overrides: object) =>
  readEvent('razorpay', capturedEvent('razorpay', overrides)).snapshot!.payments[0];

describe('webhook bodies', () => {
  test.each([
    ['created', false, 'pending'],
    ['pending', false, 'pending'],
    ['authorized', true, 'authorized'],
    ['failed', true, 'failed'],
    ['refunded', true, 'captured'],
    ['refunded', false, 'voided'],
  ])('%s with captured %s is %s', (status, captured, expected) => {
    expect(paymentWith({ status, captured, error_code: '' })).toMatchObject({
      status: expected,
      failure: null,
    });
  });

  test.each([[[]], [{}], [null]])('empty notes %j are none', (notes) => {
    expect(paymentWith({ notes })).toMatchObject({ notes: null, bankReference: '4711' });
  });

  test('the fee of an international payment is in the base currency', () => {
    const payment = paymentWith({ currency: 'USD', base_currency: 'INR' });
    expect(payment).toMatchObject({ currency: 'USD', fee: 118, tax: 18, feeCurrency: 'INR' });
  });

  test("a payment link's order goes by the payment's name for it", () => {
    const order = { id: '1', amount: 4200, currency: 'INR', status: 'paid', notes: null };
    const event = razorpayEvent('payment_link.paid', { payment_link: {}, order, payment: razorpayPayment() });
    expect(readEvent('razorpay', event, { 'x-razorpay-event-id': 'Ev1' })).toMatchObject({
      eventId: 'Ev1',
      snapshot: { orderRef: 'order_1', order: { paid: true } },
    });
  });

  test('a refund is read even if the time of the event is out of place', () => {
    const refund = { ...razorpayPayment(), id: 'rfnd_1', payment_id: 'pay_1', status: 'processed' };
    const { created_at, ...event } = razorpayEvent('refund.speed_changed', {
      refund,
      payment: razorpayPayment(),
    });
    const { snapshot } = readEvent('razorpay', { ...event, payload: { ...event.payload, created_at } });
    expect(snapshot!.refunds).toMatchObject([{ id: 'rfnd_1', operationId: null, createdAt: CREATED * 1000 }]);
  });

  test('a downtime says nothing of a payment', () => {
    const event = razorpayEvent('payment.downtime.started', { 'payment.downtime': { id: 'down_1' } });
    expect(readEvent('razorpay', event).snapshot).toBeNull();
  });

  test("Razorpay's documented samples", ({ skip }) => {
    const folder = new URL('../../../shared/razorpay-samples/', import.meta.url);
    if (!existsSync(folder)) {
      const reason = "Razorpay's sample bodies are not in ../shared/razorpay-samples";
      console.warn(`Skipped: ${reason}`);
      skip(reason);
    }
    const files = readdirSync(folder).filter((file) => file.endsWith('.json'));
    expect(files).not.toEqual([]);
    for (const file of files) {
      const body = readFileSync(new URL(file, folder));
      const { type, snapshot } = adapter('razorpay').readWebhook(body, {});
      expect(type).toBe(file.replace(/\.\d+\.json$/, ''));
      if (type.startsWith('payment.downtime')) expect(snapshot, file).toBeNull();
      else {
        const { id, order_id, status, amount } = JSON.parse(body.toString()).payload.payment.entity;
        expect(snapshot, file).toMatchObject({
          orderRef: order_id ?? id,
          order: type === 'order.paid' ? { paid: true, amount: 100 } : null,
          payments: [{ id, status, amount }],
          refunds: type.startsWith('refund') ? [{}] : [],
          disputes: type.includes('dispute') ? [{ status: /won|lost|closed/.exec(type)?.[0] ?? 'open' }] : [],
        });
      }
    }
  });
});

describe('orders', () => {
  test.each([
    ['duplicate', 2],
    ['reject', 1],
    ['original', 1],
  ] as const)(
    'where a repeated receipt gets %s, all callers find one order',
    async (repeatedReceipt, count) => {
      const request = orderRequest();
      await rig.bank.addFault({ bookingId: request.bookingId, repeatedReceipt });
      const made = [await rig.order(request), await rig.order(request)];
      const found = await rig.provider.findOrder(request, soon());

      expect(new Set(made).size).toBe(count);
      expect((await rig.bank.books({ bookingId: request.bookingId })).orders).toHaveLength(count);
      expect(made).toContain(found!.orderRef);
      expect(await rig.provider.findOrder(request, soon())).toEqual(found);
    },
  );

  test("Checkout's signature holds for its own order and payment only", async () => {
    const [orderId, other] = [await rig.order(), await rig.order()];
    const { id, signature } = await rig.bank.pay({ orderId });
    expect(rig.provider.verifyReturn!(orderId, id, signature!)).toBe(true);
    expect(rig.provider.verifyReturn!(other, id, signature!)).toBe(false);
  });

  test.each([
    [{ customerFee: 1000 }, 51_000, true],
    [{ discount: 5000 }, 45_000, true],
    [{ amount: 20_000 }, 20_000, false],
  ])('paid with %o', async (how, amount, paid) => {
    const orderId = await rig.order();
    await rig.bank.pay({ orderId, ...how });
    const snapshot = await rig.provider.lookUp(orderId, soon());
    expect(snapshot).toMatchObject({ order: { amount: 50_000, paid }, payments: [{ amount }] });
  });

  test('the payments of an order too old to fetch are still reported', async () => {
    const { id: orderId } = await rig.bank.createOrder({ amount: 500, createdAt: Date.now() - 181 * DAY });
    await rig.bank.pay({ orderId });
    const snapshot = await rig.provider.lookUp(orderId, soon());
    expect(snapshot).toMatchObject({ order: null, payments: [{ status: 'captured' }] });
  });
});

describe('charging', () => {
  test('a second send takes the money again', async () => {
    const request = await rig.chargeRequest('token_charged');
    await rig.provider.charge(request, soon());
    await rig.provider.charge(request, soon());
    expect((await rig.bank.books({ orderId: request.orderRef })).orders).toMatchObject([
      { amountPaid: 100_000 },
    ]);
  });

  test('an accepted charge whose payment cannot be fetched is pending, and never unreachable', async () => {
    const request = await rig.chargeRequest('token_charged');
    await rig.bank.addFault({ operation: 'lookUp', orderId: request.orderRef, answer: 503 });
    const snapshot = await rig.provider.charge(request, soon());
    const { payments } = await rig.bank.books({ orderId: request.orderRef });
    expect(snapshot.payments).toMatchObject([{ id: payments[0]!.id, status: 'pending' }]);
  });

  test.each([
    [{ description: 'The api key provided is invalid' }, 'unreachable', 'bad_credentials'],
    [{ description: 'The API secret provided is invalid.' }, 'unreachable', 'bad_credentials'],
    [{ description: 'Authentication failed', reason: 'NA' }, 'unreachable', 'bad_credentials'],
    [
      { description: 'Authentication failed', reason: 'authentication_failed', source: 'customer' },
      'declined',
      'authentication_failed',
    ],
    [{ reason: 'payment_failed', source: 'bank' }, 'declined', 'payment_failed'],
    [{ reason: 'payment_failed', source: 'business' }, 'rejected', 'payment_failed'],
    [{ reason: 'recurring_payment_not_enabled' }, 'rejected', 'recurring_payment_not_enabled'],
    [{ reason: 'token_4242 is not valid' }, 'rejected', 'http_400'],
  ])('a 400 with %o is %s', async (error, kind, code) => {
    const provider = adapter('razorpay', await answering(400, { error }));
    const request = await rig.chargeRequest('token_1');
    expect(await failureOf(provider.charge(request, soon()))).toEqual({ kind, code });
  });

  test('a firewall’s 403 is an outage, and not Razorpay’s word on the order', async () => {
    const provider = adapter('razorpay', await answering(403, { message: 'blocked' }));
    expect(await failureOf(provider.lookUp('order_1', soon()))).toEqual({
      kind: 'unreachable',
      code: 'http_403',
    });
  });
});

describe('Route', () => {
  const share = (account: string) => ({ account, amount: 20_000, currency: 'INR', onHold: true });
  const transfersOf = async (orderId: string) => (await rig.bank.books({ orderId })).transfers;

  test('a part refund takes back from a single account', async () => {
    const request = await rig.paid('captured', { transfers: [share('acc_a')] });
    await rig.provider.refund({ ...request, amount: 5000 }, soon());
    expect(await transfersOf(request.orderRef)).toMatchObject([
      { account: 'acc_a', onHold: true, reversed: 5000 },
    ]);
  });

  test('with several accounts a part refund is not sent, and a full one reverses all', async () => {
    const request = await rig.paid('captured', { transfers: [share('acc_a'), share('acc_b')] });
    const failure = await failureOf(rig.provider.refund({ ...request, amount: 5000 }, soon()));
    expect(failure).toMatchObject({ kind: 'rejected', code: 'part_refund_of_split_payment' });
    expect(await rig.bank.calls({ orderId: request.orderRef, operation: 'refund' })).toEqual([]);

    await rig.provider.refund(request, soon());
    expect(await transfersOf(request.orderRef)).toMatchObject([{ reversed: 20_000 }, { reversed: 20_000 }]);
  });

  test.each([503, 403])('nothing is refunded while the shares answer %i', async (answer) => {
    const request = await rig.paid('captured', { transfers: [share('acc_a')] });
    await rig.bank.addFault({ operation: 'transfers', orderId: request.orderRef, answer });
    expect(await failureOf(rig.provider.refund(request, soon()))).toMatchObject({
      kind: 'unreachable',
      code: expect.stringContaining(`http_${answer}`),
    });
    expect((await rig.bank.books({ orderId: request.orderRef })).refunds).toEqual([]);
  });

  test('an account without Route can refund', async () => {
    await rig.bank.configure({ hasRoute: false });
    onTestFinished(() => rig.bank.configure({ hasRoute: true }));
    expect((await rig.provider.refund(await rig.paid(), soon())).refunds).toMatchObject([
      { status: 'processed' },
    ]);
  });
});

describe('disputes', () => {
  test('one that is challenged again is in a later round', async () => {
    const { orderRef, paymentId } = await rig.paid();
    const { id: disputeId } = await rig.bank.openDispute({ paymentId });
    await rig.bank.moveDispute({ disputeId, to: 'won' });
    await rig.bank.moveDispute({ disputeId, to: 'open' });
    const disputes = (await rig.reportsHeard(orderRef)).flatMap((snapshot) => snapshot.disputes);
    expect(disputes.map(({ round, status }) => `${round} ${status}`).sort()).toEqual([
      '2 open',
      '2 won',
      '3 open',
    ]);
  });

  test.each([
    ['newest', -1, null],
    ['oldest', 1, '100'],
  ])('a page from before the window, %s first', async (_order, step, next) => {
    const items = Array.from({ length: 100 }, (_, n) => ({
      id: `disp_${n}`,
      created_at: CREATED + step * n,
    }));
    const url = await answering(200, { items });
    const query = { kind: 'disputes', from: Date.now() - DAY, to: Date.now(), cursor: null } as const;
    expect(await adapter('razorpay', url).list(query, soon())).toEqual({ items: [], unreadable: [], next });
  });
});
