import { describe, expect, onTestFinished, test } from 'vitest';
import { razorpayEvent, razorpayPayment, readEvent } from './bodies.js';
import { adapter, failureOf, KEYS, serve, soon, useSandbox } from './rig.js';

const rig = useSandbox('razorpay');
const notes = { booking: 'bk_7' };

async function originsOf(orderRef: string) {
  const snapshot = await rig.provider.lookUp(orderRef, soon());
  return [...(snapshot.origins ?? []), ...(await rig.provider.findOrigins(snapshot, soon()))];
}

describe('origins', () => {
  const order = { type: 'order', id: expect.stringMatching(/^order_/), reference: 'ref_7', notes: null };
  const origin = (type: string, reference: string | null = null) => ({
    type,
    id: expect.any(String),
    reference,
    notes,
  });

  test.each([
    ['payment_link', undefined, [order, origin('payment_link', 'ref_7')], 1],
    ['invoice', undefined, [order, origin('invoice', 'ref_7')], 1],
    ['subscription', undefined, [{ ...origin('invoice'), notes: null }, origin('subscription')], 2],
    ['qr_code', undefined, [origin('qr_code')], 1],
    ['virtual_account', 'bank_transfer', [origin('virtual_account')], 1],
    ['virtual_account', 'upi', [origin('virtual_account')], 2],
  ] as const)('a %s (%s) is found by asking and in webhooks', async (type, method, expected, requests) => {
    const asked = async () => (await rig.bank.calls({ operation: 'origins' })).length;
    const before = await asked();
    const payment = await rig.bank.payThrough({ type, method, amount: 700, reference: 'ref_7', notes });
    const orderRef = payment.orderId ?? payment.id;

    const found = await originsOf(orderRef);
    expect(found).toEqual(expected);
    expect(found.map(({ id }) => id)).toContain(payment.originId);
    expect((await asked()) - before).toBe(requests);
    const heard = (await rig.reportsHeard(orderRef)).flatMap(({ origins }) => origins ?? []);
    expect(new Set(heard)).toEqual(new Set(found));
  });

  test("a plain order has none, and Pakka's own receipt is none", async () => {
    const { id: orderId } = await rig.bank.createOrder({ amount: 700 });
    await rig.bank.pay({ orderId });
    expect(await originsOf(orderId)).toEqual([]);
    expect(await originsOf((await rig.paid()).orderRef)).toEqual([]);
    expect(await originsOf((await rig.bank.pay({ amount: 700 })).id)).toEqual([]);
  });

  test('a product that is off gives none, and any other failure fails the call', async () => {
    const { id } = await rig.bank.payThrough({ type: 'qr_code', amount: 700, notes });
    onTestFinished(() => rig.bank.clearFaults());
    for (const answer of [400, 503]) {
      await rig.bank.addFault({ operation: 'origins', answer, times: 1 });
      expect(await failureOf(originsOf(id))).toMatchObject({ code: `http_${answer}` });
    }
    const description = 'The requested URL was not found on the server.';
    await rig.bank.addFault({ operation: 'origins', answer: 400, description });
    expect(await originsOf(id)).toEqual([]);
  });

  test.each([
    [{ order_id: 'order_2' }, 0],
    [{ payments: [{ payment_id: 'pay_1' }] }, 1],
  ])(
    'a link that the description names counts only if it names the payment back: %j',
    async (link, count) => {
      const payment = razorpayPayment({ description: '#AAAAAAAAAAAAAA' });
      const url = await serve(({ url = '' }, response) =>
        response.end(
          JSON.stringify(url.includes('plink_') ? { id: 'plink_AAAAAAAAAAAAAA', ...link } : payment),
        ),
      );
      const provider = adapter('razorpay', url);
      expect(await provider.findOrigins(await provider.fetchPayment('pay_1', soon()), soon())).toHaveLength(
        count,
      );
    },
  );

  test("an order's notes can be edited, and nothing else of it", async () => {
    const { id: orderId } = await rig.bank.createOrder({
      amount: 700,
      notes: { booking: 'bk_9', seat: 'A1' },
    });
    const notesNow = async () => (await rig.provider.lookUp(orderId, soon())).order?.notes;
    const patch = (body: object) =>
      fetch(`${rig.url}/v1/orders/${orderId}`, {
        method: 'PATCH',
        headers: {
          authorization: `Basic ${btoa(`${KEYS.razorpay.keyId}:${KEYS.razorpay.keySecret}`)}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify(body),
      });
    expect((await patch({ notes, amount: 800 })).status).toBe(400);
    expect((await patch({ notes })).status).toBe(200);
    expect(await notesNow()).toEqual(notes);
    await rig.bank.editOrder({ orderId, notes: { booking: 'bk_10' } });
    expect(await notesNow()).toEqual({ booking: 'bk_10' });
  });
});

describe('an event that Pakka does not use', () => {
  const shapes = [
    {},
    { refund: { id: 'rfnd_1' } },
    { dispute: 'x' },
    { payment: { id: 'pay 1', status: 'new' } },
    { payment: razorpayPayment(), order: { status: 7 } },
  ];

  test.each([
    'transfer.processed',
    'refund.arn_updated',
    'payment.dispute.new',
    'NA',
    'a b/ü',
    'x'.repeat(999),
    '\0',
  ])('is read as saying nothing, whatever is in it: %#', (name) => {
    for (const entities of shapes) {
      const { type, snapshot } = readEvent('razorpay', razorpayEvent(name, entities));
      expect({ type, snapshot }).toEqual({
        type: name.slice(0, 100).replace('\0', '\uFFFD'),
        snapshot: null,
      });
    }
  });

  test.each(['payment.pending', 'order.paid', 'refund.failed', 'payment.dispute.lost'])(
    'unlike %s, which is unreadable',
    (name) => {
      for (const entities of shapes)
        expect(() => readEvent('razorpay', razorpayEvent(name, entities))).toThrow();
    },
  );

  test('a refund or a dispute event without its subject is unreadable', () => {
    for (const name of ['refund.failed', 'payment.dispute.lost']) {
      expect(() => readEvent('razorpay', razorpayEvent(name, { payment: razorpayPayment() }))).toThrow(
        'missing',
      );
    }
  });
});
