import { describe, expect, test } from 'vitest';
import { CREATED, readEvent, stripeCharge, stripeEvent } from './bodies.js';
import { adapter, answering, failureOf, orderRequest, signed, soon, unique, useSandbox } from './rig.js';

const rig = useSandbox('stripe');
const snapshotOf = (type: string, object: unknown) => readEvent('stripe', stripeEvent(type, object)).snapshot;

describe('webhooks', () => {
  const intent = {
    id: 'pi_1',
    object: 'payment_intent',
    amount: 4200,
    amount_received: 4200,
    currency: 'usd',
  };
  const ofCharge = { charge: 'ch_1', payment_intent: 'pi_1', amount: 100, currency: 'usd', created: CREATED };

  test('a signature older than five minutes is refused', () => {
    const body = Buffer.from('{}');
    const signedAgo = (ms: number) =>
      adapter('stripe').verifyWebhook(body, signed('stripe', body, 'whsec_new', Date.now() - ms));
    expect([signedAgo(240_000), signedAgo(360_000)]).toEqual([true, false]);
  });

  test('an intent says something only once it has succeeded', () => {
    expect(snapshotOf('payment_intent.created', { ...intent, status: 'requires_payment_method' })).toBeNull();
    expect(
      snapshotOf('payment_intent.succeeded', { ...intent, status: 'succeeded', latest_charge: 'ch_1' }),
    ).toMatchObject({
      orderRef: 'pi_1',
      order: { paid: true, currency: 'USD' },
      payments: [{ id: 'ch_1', status: 'captured', amount: 4200 }],
    });
  });

  test('a part capture counts what was captured, and leaves the order unpaid', () => {
    const part = { ...intent, status: 'succeeded', latest_charge: 'ch_1', amount_received: 1000 };
    const payments = [{ status: 'captured', amount: 1000 }];
    expect(snapshotOf('payment_intent.succeeded', part)).toMatchObject({ order: { paid: false }, payments });
    expect(snapshotOf('charge.captured', stripeCharge({ amount_captured: 1000 }))).toMatchObject({
      payments,
    });
  });

  test.each([
    ['what was captured', { amount: 1000 }, 1000],
    ['the whole amount, as before API version basil', { amount: 4200 }, 4200],
    ['what was captured, converted', { amount: 83_000, exchange_rate: 83 }, 1000],
    ['the whole amount, converted', { amount: 3780, exchange_rate: 0.9 }, 4200],
  ])('a part capture counts as its balance transaction does: %s', (_, balance_transaction, amount) => {
    const charge = stripeCharge({ amount_captured: 1000, balance_transaction });
    expect(snapshotOf('charge.updated', charge)!.payments).toMatchObject([{ amount }]);
  });

  test('each stage of a dispute is in a later round than the one before, a late win too', () => {
    const stages = [
      ['warning_needs_response', 0],
      ['warning_closed', 0],
      ['needs_response', 0],
      ['lost', 1],
      ['won', 2],
      ['appeal_needs_response', 3],
    ] as const;
    const roundOf = (status: string, moves: number) => {
      const dispute = {
        ...ofCharge,
        id: 'du_1',
        object: 'dispute',
        status,
        balance_transactions: Array(moves).fill({}),
      };
      return snapshotOf('charge.dispute.updated', dispute)!.disputes[0]!.round;
    };
    expect(stages.map(([status, moves]) => roundOf(status, moves))).toEqual([0, 1, 2, 3, 5, 7]);
    // The withdrawal of the money and the sending of evidence need no second case.
    expect([roundOf('needs_response', 1), roundOf('under_review', 1)]).toEqual([2, 2]);
  });

  test.each([
    ['charge.succeeded', {}, 'authorized'],
    ['charge.expired', {}, 'voided'],
    ['charge.refunded', { refunded: true }, 'voided'],
  ])('%s of an uncaptured charge with %o is %s', (type, overrides, status) => {
    const charge = stripeCharge({ captured: false, amount_captured: 0, ...overrides });
    expect(snapshotOf(type, charge)!.payments).toMatchObject([{ status, amount: 4200 }]);
  });

  test('the fee and its tax are in the currency of the balance', () => {
    const fee_details = [
      { type: 'stripe_fee', amount: 100 },
      { type: 'tax', amount: 18 },
    ];
    const charge = stripeCharge({ balance_transaction: { fee: 118, currency: 'eur', fee_details } });
    expect(snapshotOf('charge.updated', charge)!.payments).toMatchObject([
      { fee: 118, tax: 18, feeCurrency: 'EUR' },
    ]);
  });

  test.each([
    ['requires_action', 'pending'],
    ['canceled', 'failed'],
  ])('a refund that is %s is %s', (status, expected) => {
    const refund = { ...ofCharge, id: 're_1', object: 'refund', status };
    expect(snapshotOf('refund.updated', refund)).toMatchObject({
      orderRef: 'pi_1',
      refunds: [{ status: expected }],
    });
  });

  test('a refund that belongs to no charge says nothing', () => {
    expect(
      snapshotOf('refund.created', { ...ofCharge, id: 're_1', object: 'refund', charge: null }),
    ).toBeNull();
  });

  test.each(['warning_needs_response', 'appeal_under_review', 'not_invented_yet'])(
    'a dispute in %s is open',
    (status) => {
      const snapshot = snapshotOf('charge.dispute.updated', {
        ...ofCharge,
        id: 'du_1',
        object: 'dispute',
        status,
      });
      expect(snapshot!.disputes).toMatchObject([{ status: 'open', respondBy: null }]);
    },
  );
});

describe('calls', () => {
  test('an order asked for twice is made once', async () => {
    const request = orderRequest();
    expect(await rig.order(request)).toBe(await rig.order(request));
  });

  test('transfers are refused before anything is sent', async () => {
    const request = orderRequest({ transfers: [{ account: 'acct_1', amount: 100, currency: 'INR' }] });
    expect(await failureOf(rig.order(request))).toMatchObject({ kind: 'rejected', field: 'transfers' });
    expect(await rig.bank.calls({ bookingId: request.bookingId })).toEqual([]);
  });

  test('a decline is replayed under its key, and a new key asks the card again', async () => {
    const request = await rig.chargeRequest(unique('pm'));
    await rig.bank.scriptCard({ token: request.card.token, answers: ['declined', 'charged'] });
    const decline = await failureOf(rig.provider.charge(request, soon()));
    expect(await failureOf(rig.provider.charge(request, soon()))).toEqual(decline);

    const snapshot = await rig.provider.charge({ ...request, key: unique('send') }, soon());
    expect(snapshot).toMatchObject({ order: { paid: true }, payments: [{ status: 'captured', fee: 1450 }] });
  });

  test('a second send under a new key reports the first', async () => {
    const request = await rig.chargeRequest('pm_charged');
    const first = await rig.provider.charge(request, soon());
    expect(await rig.provider.charge({ ...request, key: unique('send') }, soon())).toEqual(first);
  });

  test.each([
    [402, { type: 'card_error', code: 'authentication_required' }, 'declined', 'authentication_required'],
    [402, { type: 'card_error', code: 'processing_error' }, 'unreachable', 'processing_error'],
    [404, { type: 'invalid_request_error', code: 'resource_missing' }, 'rejected', 'resource_missing'],
    [400, { type: 'idempotency_error', message: 'pm_4242' }, 'unreachable', 'idempotency_error'],
    [400, { type: 'invalid_request_error', code: 'rate_limit' }, 'unreachable', 'rate_limit'],
    [403, { type: 'invalid_request_error' }, 'unreachable', 'bad_credentials'],
  ])('a %i with %o is %s', async (status, error, kind, code) => {
    const provider = adapter('stripe', await answering(status, { error }));
    expect(await failureOf(provider.charge(await rig.chargeRequest('pm_1'), soon()))).toEqual({ kind, code });
  });
});
