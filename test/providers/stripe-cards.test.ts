/** Saved cards at Stripe: automatic payment methods, India's rules, and intents that an earlier version made. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { bookingBody, chargeBody, parse, withDefaults } from '../../src/contracts/requests.js';
import { fingerprintOf } from '../../src/domain/bookings/registration.js';
import type { OrderRequest } from '../../src/providers/provider.js';
import { adapter, failureOf, KEYS, orderRequest, serve, soon, unique, useSandbox } from './rig.js';

const rig = useSandbox('stripe');

async function api(path: string, form?: Record<string, string>, headers = {}): Promise<any> {
  const response = await fetch(`${rig.url}/v1/${path}`, {
    ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    headers: { authorization: `Bearer ${KEYS.stripe.secretKey}`, ...headers },
  });
  return response.json();
}

/** Makes an intent with exactly the key and the parameters that the first release sent. */
async function releasedIntent({ bookingId, receipt }: OrderRequest): Promise<string> {
  const form = {
    amount: '50000',
    currency: 'inr',
    'metadata[pakka_booking_id]': bookingId,
    'metadata[pakka_receipt]': receipt,
    customer: 'cus_1',
    'automatic_payment_methods[enabled]': 'true',
    'automatic_payment_methods[allow_redirects]': 'never',
  };
  return (await api('payment_intents', form, { 'idempotency-key': `order_${receipt}` })).id;
}

async function inIndia() {
  await rig.bank.configureStripe({ country: 'IN' });
  onTestFinished(() => rig.bank.configureStripe({ country: 'US' }));
}

async function debitRequest(mandate?: string) {
  const request = await rig.chargeRequest('pm_india');
  return { ...request, card: { ...request.card, mandate } };
}

describe('an intent that an earlier version made', () => {
  const card = { customerId: 'cus_1', token: 'pm_1' };
  const chargeOf = (orderRef: string) =>
    rig.provider.charge({ key: unique('send'), orderRef, amount: 50_000, currency: 'INR', card }, soon());

  test('refuses error_on_requires_action, and is charged without it', async () => {
    const id = await releasedIntent(orderRequest());
    const form = { payment_method: 'pm_1', off_session: 'true', error_on_requires_action: 'true' };
    expect(await api(`payment_intents/${id}/confirm`, form)).toMatchObject({
      error: { param: 'error_on_requires_action' },
    });
    expect((await chargeOf(id)).payments).toMatchObject([{ status: 'captured', amount: 50_000 }]);
  });

  test('is the answer to a repeat of its request, and no second one is made', async () => {
    const request = orderRequest({ card });
    const id = await releasedIntent(request);
    expect(await rig.order(request)).toBe(id);
    expect((await rig.bank.books({ bookingId: request.bookingId })).orders).toHaveLength(1);
  });

  test('gets the description that an export needs', async () => {
    await inIndia();
    const request = orderRequest();
    const id = await releasedIntent(request);
    expect((await chargeOf(id)).payments).toMatchObject([{ status: 'captured' }]);
    expect(await api(`payment_intents/${id}`)).toMatchObject({ description: `Booking ${request.bookingId}` });
  });
});

describe('an account in India', () => {
  test('exports with a customer, and the given description or a default one', async () => {
    await inIndia();
    const given = await rig.order({ currency: 'USD', customerId: 'cus_9', description: 'Two seats' });
    const bare = await rig.order({ currency: 'USD', customerId: 'cus_9', bookingId: 'bk_9' });
    expect([await api(`payment_intents/${given}`), await api(`payment_intents/${bare}`)]).toMatchObject([
      { customer: 'cus_9', description: 'Two seats' },
      { customer: 'cus_9', description: 'Booking bk_9' },
    ]);
    expect(await failureOf(rig.order({ currency: 'USD' }))).toEqual({
      kind: 'rejected',
      code: 'customer_required',
    });
  });

  test('requests take the new fields, and one without them keeps its fingerprint', () => {
    const body = { id: 'bk_1', amount: 50_000, currency: 'INR' };
    const card = { customerId: 'cus_1', token: 'pm_1' };
    const unset = { ...body, description: null, card: { ...card, mandate: null } };
    expect(fingerprintOf(withDefaults(parse(chargeBody, unset), ['stripe']))).toBe('jqNrYpj_l8lU7OtziwHR-K');
    const booking = { ...body, description: 'Two seats', customerId: 'cus_1' };
    expect(parse(bookingBody, booking)).toEqual(booking);
    expect(() => parse(bookingBody, { ...booking, orderId: 'pi_1' })).toThrow('cannot come with orderId');
  });
});

describe('a card issued in India', () => {
  test.each([
    [undefined, { kind: 'rejected', code: 'mandate_required' }],
    ['mandate_canceled', { kind: 'declined', code: 'india_recurring_payment_mandate_canceled' }],
  ])('with the mandate %s fails as %o', async (mandate, failure) => {
    expect(await failureOf(rig.provider.charge(await debitRequest(mandate), soon()))).toEqual(failure);
  });

  test('is one attempt with no payment until it is debited, however often it is sent', async () => {
    const request = await debitRequest('mandate_1');
    const underWay = { payments: [], attempts: 1 };
    expect(await rig.provider.charge(request, soon())).toMatchObject(underWay);
    expect(await rig.provider.charge({ ...request, key: unique('send') }, soon())).toMatchObject(underWay);
    expect(await rig.provider.lookUp(request.orderRef, soon())).toMatchObject(underWay);

    await rig.bank.endDebit({ orderId: request.orderRef, to: 'captured' });
    expect(await rig.provider.lookUp(request.orderRef, soon())).toMatchObject({
      payments: [{ status: 'captured' }],
      attempts: 1,
    });
  });

  test('is counted beside the charges that failed before it, and says why it failed itself', async () => {
    const request = await debitRequest('mandate_1');
    await rig.bank.pay({ orderId: request.orderRef, outcome: 'failed' });
    const payments = [{ status: 'failed' }];
    expect(await rig.provider.charge(request, soon())).toMatchObject({ payments, attempts: 2 });

    await rig.bank.endDebit({ orderId: request.orderRef, to: 'failed' });
    expect(await rig.provider.lookUp(request.orderRef, soon())).toMatchObject({
      payments,
      attempts: 1,
      failure: 'transaction_not_approved',
    });
  });
});

describe('an intent whose charges are not listed', () => {
  function stripeWith(fields: object) {
    const money = { amount: 4200, amount_received: 0, amount_capturable: 0, currency: 'usd' };
    const intent = { id: 'pi_1', ...money, latest_charge: null, ...fields };
    return serve(({ url }, response) => {
      response.end(JSON.stringify(url!.startsWith('/v1/charges') ? { data: [], has_more: false } : intent));
    }).then((url) => adapter('stripe', url));
  }

  test.each([
    { status: 'succeeded', amount_received: 4200 },
    { status: 'succeeded', amount_received: 1000, latest_charge: 'ch_1' },
    { status: 'requires_capture', amount_capturable: 4200 },
    { status: 'processing', latest_charge: 'ch_1' },
  ])('fails its look-up: %o', async (fields) => {
    expect(await failureOf((await stripeWith(fields)).lookUp('pi_1', soon()))).toEqual({
      kind: 'unknown',
      code: 'incomplete_reply',
    });
  });

  test('is a decline if it waits for a payer who is not there', async () => {
    const provider = await stripeWith({ status: 'requires_action' });
    expect(await failureOf(provider.charge(await rig.chargeRequest('pm_1'), soon()))).toEqual({
      kind: 'declined',
      code: 'authentication_required',
    });
  });
});
