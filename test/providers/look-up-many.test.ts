/** What the lists can say at one provider alone. The rest is in the conformance suite. */
import { expect, test } from 'vitest';
import { razorpayPayment } from './bodies.js';
import { adapter, DAY, failureOf, lookUpMany, serve, useSandbox } from './rig.js';

const stripe = useSandbox('stripe');

test("at Stripe, an intent is taken to have no session only once a day's sessions have been read", async () => {
  const now = Date.now();
  const { orderId: hosted } = await stripe.bank.payThroughStripe({ amount: 900, session: {} });
  for (let n = 0; n < 100; n++)
    await stripe.bank.payThroughStripe({ amount: 900, session: {}, webhooks: 'drop' });
  // A later second than any session's, so that one page of charges shows the intent whole.
  const [plain] = await stripe.bank.seed({ provider: 'stripe', count: 1, to: now + DAY / 2 });
  const query = { orderRefs: [plain!.orderId, hosted!], to: now + DAY / 2 };

  expect((await lookUpMany(stripe.provider, query, 1)).size).toBe(0);
  const found = await lookUpMany(stripe.provider, query, 2);
  expect(query.orderRefs.map((orderRef) => found.get(orderRef)?.origins?.length)).toEqual([0, 1]);
});

function order(id: string, payment: object = {}, fields: object = {}) {
  const paid = razorpayPayment({
    status: 'captured',
    amount: 4200,
    invoice_id: null,
    description: null,
    ...payment,
  });
  const totals = { amount: 4200, amount_paid: 4200, currency: 'INR', status: 'paid', attempts: 1 };
  return { id, ...totals, payments: { items: [paid] }, ...fields };
}

async function listedAtRazorpay(orders: { id: string }[], refunds: object[] = []) {
  const url = await serve(({ url = '' }, response) =>
    response.end(JSON.stringify({ items: url.startsWith('/v1/refunds') ? refunds : orders })),
  );
  return [...(await lookUpMany(adapter('razorpay', url), { orderRefs: orders.map(({ id }) => id) })).keys()];
}

test('at Razorpay, an order that is listed in part or makes no sense is left out, and stops no other', async () => {
  const orders = [
    order('order_unexpanded', {}, { payments: undefined }),
    order('order_more_attempts', {}, { attempts: 2 }),
    order('order_odd_payment', { amount: -1 }),
    order('order_no_description', { description: undefined }),
    order('order_no_invoice_field', { invoice_id: undefined }),
    order('order_unlisted_refund', { amount_refunded: 100 }),
    order('order_plain'),
  ];
  expect(await listedAtRazorpay(orders)).toEqual(['order_plain']);
});

test("at Razorpay, a refund that names no payment could be any order's", async () => {
  expect(await failureOf(listedAtRazorpay([order('order_plain')], [{ id: 'rfnd_1' }]))).toMatchObject({
    code: 'unreadable_reply',
  });
});
