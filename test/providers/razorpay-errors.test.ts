import { describe, expect, test } from 'vitest';
import { capturedEvent, readEvent } from './bodies.js';
import { adapter, answering, failureOf, soon, useSandbox } from './rig.js';

const rig = useSandbox('razorpay');

describe('a 400 that is not final', () => {
  const description = 'Request failed because another payment operation is in progress.';
  const busy = { kind: 'unknown', code: 'operation_in_progress', retryAfterMs: 3000 };

  test('a capture, a refund and a charge that met another operation work when tried again', async () => {
    const [payment, card] = [await rig.paid('authorized'), await rig.chargeRequest('token_charged')];
    for (const [operation, call] of [
      ['capture', () => rig.provider.capture(payment, soon())],
      ['refund', () => rig.provider.refund(payment, soon())],
      ['charge', () => rig.provider.charge(card, soon())],
    ] as const) {
      await rig.bank.addFault({ operation, answer: 400, description, times: 1 });
      expect(await failureOf(call())).toEqual(busy);
      await call();
    }
    expect((await rig.bank.books({ orderId: payment.orderRef })).refunds).toHaveLength(1);
  });
});

describe('the cause of a refusal', () => {
  const request = {
    orderRef: 'order_1',
    key: 'k',
    amount: 100,
    currency: 'INR',
    card: { customerId: 'c', token: 't' },
  };
  const chargeFailure = async (error: object) =>
    failureOf(adapter('razorpay', await answering(400, { error })).charge(request, soon()));

  test.each([
    ['We are facing some trouble completing your request at the moment.', 'unknown', 'server_error'],
    ['Payment is pending authorization from approver.', 'unreachable', 'awaiting_approval'],
    [
      'Your account does not have enough balance to carry out the refund operation.',
      'rejected',
      'balance_too_low',
    ],
    [
      'Refund is not supported by the bank because the payment is more than 6 months old',
      'rejected',
      'payment_too_old',
    ],
    [
      'The refund on this payment is blocked due to ongoing dispute investigation.',
      'rejected',
      'payment_disputed',
    ],
    ['The payment has been fully refunded already.', 'rejected', 'already_refunded'],
    [
      'Partial refund is currently not supported for this payment method.',
      'rejected',
      'part_refund_not_supported',
    ],
  ])('"%s" is %s, as %s', async (description, kind, code) => {
    for (const reason of ['NA', 'input_validation_failed']) {
      expect(await chargeFailure({ description, reason })).toMatchObject({ kind, code });
    }
  });

  test('of unknown wording only common words are kept, and so nothing of the payer', async () => {
    const description =
      'Token token_4242 of Asha Rao (asha@card.example, +91 4242) is not confirmed for recurring payments';
    expect(await chargeFailure({ description })).toEqual({
      kind: 'rejected',
      code: 'http_400.token_not_confirmed_recurring_payments',
    });
    expect((await chargeFailure({ description: 'invalid '.repeat(999) })).code.length).toBeLessThanOrEqual(
      100,
    );
  });

  test.each([
    ['mandate_not_active', 'customer', 'declined', 'mandate_not_active'],
    ['payment_mandate_not_active', 'bank', 'declined', 'payment_mandate_not_active'],
    ['mandate_creation_declined', 'gateway', 'declined', 'mandate_creation_declined'],
    ['gateway_technical_error', 'gateway', 'unreachable', 'technical_failure'],
    ['bank_technical_error', 'bank', 'unreachable', 'technical_failure'],
    ['payment_failed', 'gateway', 'unreachable', 'technical_failure'],
    ['payment_timed_out', 'bank', 'unknown', 'unanswered'],
  ])('%s from the %s is %s, and its payment failed as %s', async (reason, source, kind, failure) => {
    expect(await chargeFailure({ reason, source, metadata: { payment_id: 'pay_1' } })).toEqual({
      kind,
      code: reason,
      paymentId: 'pay_1',
    });
    const event = capturedEvent('razorpay', { status: 'failed', error_reason: reason, error_source: source });
    expect(readEvent('razorpay', event).snapshot!.payments).toMatchObject([{ failure }]);
  });

  test('a technical error that names no failed payment leaves the outcome open', async () => {
    expect(await chargeFailure({ reason: 'server_error' })).toEqual({
      kind: 'unknown',
      code: 'server_error',
    });
  });
});

describe('shares', () => {
  const transfers = [{ account: 'acc_a', amount: 20_000, currency: 'INR' }];

  test('those made on the order and on the payment count together', async () => {
    const request = await rig.paid('captured', { transfers });
    await rig.bank.transfer({ paymentId: request.paymentId, account: 'acc_b', amount: 1000 });
    expect(await failureOf(rig.provider.refund({ ...request, amount: 500 }, soon()))).toMatchObject({
      code: 'part_refund_of_split_payment',
    });
    await rig.provider.refund(request, soon());
    expect((await rig.bank.books({ orderId: request.orderRef })).transfers).toMatchObject([
      { reversed: 20_000 },
      { reversed: 1000 },
    ]);
  });

  test('one on a payment with no order is reversed', async () => {
    const { id } = await rig.bank.pay({ amount: 700 });
    await rig.bank.transfer({ paymentId: id, account: 'acc_a', amount: 300 });
    await rig.provider.refund(
      { orderRef: id, paymentId: id, amount: 700, currency: 'INR', operationId: 'intent_12345' },
      soon(),
    );
    expect((await rig.bank.books({ orderId: id })).transfers).toMatchObject([{ reversed: 300 }]);
  });

  test.each([400, 404])('a %i that does not say that Route is off stops the refund', async (answer) => {
    const request = await rig.paid('captured', { transfers });
    await rig.bank.addFault({ operation: 'transfers', orderId: request.orderRef, answer, times: 1 });
    expect(await failureOf(rig.provider.refund(request, soon()))).toMatchObject({
      code: `refused.http_${answer}`,
    });
    expect((await rig.bank.books({ orderId: request.orderRef })).refunds).toEqual([]);
  });
});
