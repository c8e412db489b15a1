import { describe, expect, test } from 'vitest';
import { SETTINGS } from '../../src/cli/settings.js';
import { razorpayPayment } from './bodies.js';
import { adapter, DAY, failureOf, serve, soon, useSandbox } from './rig.js';

const rig = useSandbox('razorpay');
const incomplete = { kind: 'unknown', code: 'incomplete_reply' };

const refused = (description: string) => ({ error: { description, reason: 'input_validation_failed' } });
const orderWith = (fields = {}) => ({
  amount: 4200,
  currency: 'INR',
  status: 'created',
  amount_paid: 0,
  attempts: 0,
  ...fields,
});
const failed = (count: number) =>
  Array.from({ length: count }, (_, n) => razorpayPayment({ id: `pay_${n}`, status: 'failed' }));

/** Looks up an order at a server that gives these replies. `paged` answers a request for a page of the payments. */
async function lookUp(order: object, items: object[], paged: object = { items }) {
  const url = await serve(({ url = '' }, response) => {
    const list = url.includes('/refunds') ? { items: [] } : url.includes('?') ? paged : { items };
    const body = url.includes('/payments') ? list : order;
    response.writeHead('error' in body ? 400 : 200).end(JSON.stringify(body));
  });
  return adapter('razorpay', url).lookUp('order_1', soon());
}

describe('a payment under way', () => {
  test('a held debit is not listed, and shows in the attempts', async () => {
    const request = await rig.chargeRequest('token_held');
    await rig.bank.pay({ orderId: request.orderRef, outcome: 'failed' });
    await rig.provider.charge(request, soon());
    const snapshot = await rig.provider.lookUp(request.orderRef, soon());
    expect(snapshot).toMatchObject({ attempts: 2, order: { paid: false }, payments: [{ status: 'failed' }] });

    const calls = await rig.bank.calls({ orderId: request.orderRef });
    const path = `/v1/orders/${request.orderRef}`;
    expect(calls.slice(-2).map((call) => call.path)).toEqual([`${path}/payments`, path]);
  });

  test('cash on delivery is pending in its webhook and its look-up, until it is collected', async () => {
    const orderId = await rig.order();
    const { id: paymentId } = await rig.bank.pay({ orderId, cashOnDelivery: true });
    expect((await rig.provider.fetchPayment(paymentId, soon())).payments).toMatchObject([
      { status: 'pending' },
    ]);
    expect(await rig.reportsHeard(orderId)).toMatchObject([{ payments: [{ status: 'pending' }] }]);
    expect(await rig.provider.lookUp(orderId, soon())).toMatchObject({ attempts: 1, payments: [] });

    await rig.bank.movePayment({ paymentId, to: 'captured' });
    expect(await rig.provider.lookUp(orderId, soon())).toMatchObject({
      attempts: 1,
      payments: [{ status: 'captured' }],
    });
  });

  test('cash on delivery that is listed is counted once', async () => {
    const listed = [razorpayPayment({ status: 'pending' })];
    expect(await lookUp(orderWith({ status: 'placed' }), listed)).toMatchObject({ attempts: 1 });
  });

  test('by default a debit has time for two working days after a long weekend', () => {
    expect(SETTINGS.parse({ DATABASE_URL: 'postgres://unused' }).RAZORPAY_DEBIT_WINDOW).toBe(7 * DAY);
  });
});

describe('a look-up leaves nothing out', () => {
  const part = razorpayPayment({ amount: 1000 });

  test.each([
    ['paid', { status: 'paid' }, []],
    ['paid in part', { status: 'attempted', amount_paid: 1000, attempts: 1 }, failed(1)],
    ['paid by more than is listed', { status: 'paid', amount_paid: 4200, attempts: 2 }, [part]],
  ])('it fails on an order that is %s', async (_name, order, items) => {
    expect(await failureOf(lookUp(orderWith(order), items))).toEqual(incomplete);
  });

  test.each([
    ['an offer from checkout', { attempts: 1 }, part],
    ['an offer and an abandoned attempt', { attempts: 2, offer_id: 'offer_1' }, part],
    ['a fee that the payer bore', { attempts: 2 }, razorpayPayment({ amount: 4300 })],
  ])('%s is no gap', async (_name, order, payment) => {
    const snapshot = await lookUp(orderWith({ status: 'paid', amount_paid: 4200, ...order }), [payment]);
    expect(snapshot).toMatchObject({ order: { paid: true }, payments: [{ status: 'captured' }] });
  });

  test.each(['attempts', 'amount_paid'])('an order with no %s is unreadable', async (field) => {
    expect(await failureOf(lookUp(orderWith({ [field]: null }), []))).toMatchObject({
      code: 'unreadable_reply',
    });
  });

  test('a list that cannot be paged counts only if it holds every attempt', async () => {
    const unpaged = refused('count, skip is/are not required and should not be sent');
    expect((await lookUp(orderWith({ attempts: 10 }), failed(10), unpaged)).payments).toHaveLength(10);
    expect(await failureOf(lookUp(orderWith({ attempts: 11 }), failed(10), unpaged))).toEqual(incomplete);
    expect(await failureOf(lookUp(orderWith({ attempts: 10 }), failed(10), refused('No')))).toMatchObject({
      kind: 'rejected',
    });
  });

  test('a full page that comes again and again is not the whole list', async () => {
    expect(await failureOf(lookUp(orderWith({ attempts: 101 }), failed(100)))).toEqual(incomplete);
  });

  test('only its age excuses a missing order, and only beside money', async () => {
    const { id: orderId } = await rig.bank.createOrder({ amount: 500, createdAt: Date.now() - 181 * DAY });
    const tooOld = { kind: 'rejected', code: 'order_too_old' };
    expect(await failureOf(rig.provider.lookUp(orderId, soon()))).toMatchObject(tooOld);
    expect(await failureOf(rig.provider.checkOrder(orderId, soon()))).toMatchObject(tooOld);
    await rig.bank.pay({ orderId });
    await expect(rig.provider.checkOrder(orderId, soon())).resolves.toBeUndefined();
    expect(await failureOf(lookUp(refused('No'), [razorpayPayment()]))).toMatchObject({ kind: 'rejected' });
  });

  test.each([
    ['The id provided does not exist', 'rejected', 'no_such_order'],
    ['order_1 is not a valid id.', 'rejected', 'no_such_order'],
    ['Too many requests', 'unreachable', 'rate_limit'],
    ['The requested URL was not found on the server.', 'rejected', 'not_enabled'],
    ['Access Denied', 'unreachable', 'access_denied'],
    [undefined, 'rejected', 'http_400'],
  ])('"%s" is %s, as %s', async (description, kind, code) => {
    const orderId = await rig.order();
    await rig.bank.addFault({ operation: 'lookUp', orderId, answer: 400, description });
    expect(await failureOf(rig.provider.lookUp(orderId, soon()))).toEqual({ kind, code });
    expect(await failureOf(rig.provider.checkOrder(orderId, soon()))).toEqual({ kind, code });
  });
});
