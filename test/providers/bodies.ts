import { adapter, type Name } from './rig.js';

export const CREATED = 1_750_000_000;

export function razorpayEvent(event: string, entities: Record<string, unknown>) {
  const payload = Object.fromEntries(Object.entries(entities).map(([name, entity]) => [name, { entity }]));
  return { entity: 'event', event, contains: Object.keys(entities), payload, created_at: CREATED };
}

export function razorpayPayment(overrides = {}) {
  const money = { amount: 4200, currency: 'INR', amount_refunded: 0, fee: 118, tax: 18 };
  const ids = { id: 'pay_1', entity: 'payment', order_id: 'order_1', acquirer_data: { rrn: '4711' } };
  return {
    ...ids,
    ...money,
    status: 'captured',
    captured: true,
    notes: [],
    created_at: CREATED,
    ...overrides,
  };
}

export function stripeEvent(type: string, object: unknown) {
  return { id: 'evt_1', object: 'event', type, created: CREATED + 5, data: { object } };
}

export function stripeCharge(overrides = {}) {
  const money = { amount: 4200, amount_captured: 4200, amount_refunded: 0, currency: 'inr' };
  const ids = { id: 'ch_1', object: 'charge', payment_intent: 'pi_1', balance_transaction: 'txn_1' };
  return {
    ...ids,
    ...money,
    status: 'succeeded',
    captured: true,
    metadata: {},
    created: CREATED,
    ...overrides,
  };
}

/** The event for a captured payment, with fields of the payment replaced under either provider's name for them. */
export function capturedEvent(name: Name, overrides = {}) {
  return name === 'razorpay'
    ? razorpayEvent('payment.captured', { payment: razorpayPayment(overrides) })
    : stripeEvent('charge.succeeded', stripeCharge(overrides));
}

export function readEvent(name: Name, event: unknown, headers = {}) {
  return adapter(name).readWebhook(Buffer.from(JSON.stringify(event)), headers);
}
