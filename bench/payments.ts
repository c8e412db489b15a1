/** The work that every system is given. */
import { createHmac, randomBytes } from 'node:crypto';
import { CREDENTIALS } from '../test/support/credentials.js';
import { httpRequest } from './load.js';

export const AMOUNT = 50_000;
export const randomId = (prefix: string) => `${prefix}_${randomBytes(7).toString('hex')}`;

export const bookingOf = (more: object) => ({ id: randomId('bk'), amount: AMOUNT, currency: 'INR', ...more });
export const chargeOf = () =>
  bookingOf({
    card: {
      customerId: 'cust_1',
      token: randomId('token'),
      email: 'payer@example.com',
      contact: '+919000090000',
    },
  });

function signed(event: string, payload: object) {
  const created_at = Math.floor(Date.now() / 1000);
  const body = JSON.stringify({
    entity: 'event',
    account_id: 'acc_bench000000001',
    event,
    contains: Object.keys(payload),
    payload,
    created_at,
  });
  const signature = createHmac('sha256', CREDENTIALS.razorpay.webhookSecret).update(body).digest('hex');
  return httpRequest(
    '/webhooks/razorpay',
    { 'x-razorpay-signature': signature, 'x-razorpay-event-id': randomId('evt') },
    body,
  );
}

/** The three webhooks of one UPI payment, with the fields that Razorpay's have. */
export function webhooksOf(orderId: string, paymentId = randomId('pay')) {
  const created_at = Math.ceil(Date.now() / 1000);
  const authorized = {
    ...{
      id: paymentId,
      entity: 'payment',
      amount: AMOUNT,
      currency: 'INR',
      base_amount: AMOUNT,
      status: 'authorized',
    },
    ...{
      order_id: orderId,
      invoice_id: null,
      international: false,
      method: 'upi',
      amount_refunded: 0,
      amount_transferred: 0,
    },
    ...{
      refund_status: null,
      captured: false,
      description: 'One seat for the evening show',
      card_id: null,
      bank: null,
      wallet: null,
    },
    ...{
      vpa: 'payer@upi',
      email: 'payer@example.com',
      contact: '+919000090000',
      notes: { seat: 'A1' },
      fee: null,
      tax: null,
    },
    ...{
      error_code: null,
      error_description: null,
      error_source: null,
      error_step: null,
      error_reason: null,
    },
    ...{ acquirer_data: { rrn: String(1e11 + Math.floor(Math.random() * 9e11)) }, created_at },
    upi: { payer_account_type: 'bank_account', vpa: 'payer@upi', flow: 'intent' },
  };
  const payment = { entity: { ...authorized, status: 'captured', captured: true, fee: 1180, tax: 180 } };
  const order = {
    ...{ id: orderId, entity: 'order', amount: AMOUNT, amount_paid: AMOUNT, amount_due: 0, currency: 'INR' },
    ...{ receipt: randomId('rcpt'), offer_id: null, status: 'paid', attempts: 1, notes: [], created_at },
  };
  return {
    authorized: signed('payment.authorized', { payment: { entity: authorized } }),
    captured: signed('payment.captured', { payment }),
    paid: signed('order.paid', { payment, order: { entity: order } }),
  };
}

/** All the webhooks of many payments. Those of one payment come 200 payments apart, as they would in a rush. */
export function burstOf(orders: string[], paymentIds?: Map<string, string>) {
  const GAP = 200;
  const all = orders.map((orderId) => webhooksOf(orderId, paymentIds?.get(orderId)));
  const requests: Buffer[] = [];
  for (let index = 0; index < all.length + 2 * GAP; index++) {
    for (const request of [all[index]?.authorized, all[index - GAP]?.captured, all[index - 2 * GAP]?.paid]) {
      if (request) requests.push(request);
    }
  }
  return requests;
}
