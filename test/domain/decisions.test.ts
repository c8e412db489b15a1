import { describe, expect, test } from 'vitest';
import { paymentView } from '../../src/domain/orders/views.js';
import { desk, paid, stray } from './desk.js';
import { DAY, HOUR } from './model/ledger.js';

test.each(['NOT settled elsewhere, the payer is still owed', 'not_ours'])(
  'the note "%s" is no reason',
  (note) => {
    const s = stray();
    expect(() => s.decideOn(s.open('unmatched_payment'), 'dismiss', { note })).toThrow('reason: ');
  },
);

describe('a later ADOPT_FROM', () => {
  test('leaves money that is before a person', () => {
    const s = stray();
    s.context.adoptFrom = s.context.now + DAY;
    s.decideOn(s.open('unmatched_payment'), 'refund');
    expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: 500 });
  });

  test('leaves money that is on offer to the app', () => {
    const s = desk('unregistered', { confirmForMs: HOUR });
    s.bank.pay('captured');
    s.catchUp();
    s.context.adoptFrom = s.context.now + DAY;
    s.advance();
    s.begin('ask_app')({ answer: 'confirmed' });
    expect(s.ledger.order.booking?.status).toBe('confirmed');
  });
});

describe('a booking of ₹5.00 that a person confirmed on ¥3,900', () => {
  function inYen() {
    const s = desk('checkout');
    const payment = s.bank.pay('failed', 3900, 0);
    s.bank.outbox.length = 0;
    payment.currency = 'JPY';
    s.bank.move(payment, 'captured');
    s.catchUp();
    s.decideOn(s.open('amount_mismatch'), 'confirm');
    return s;
  }

  test('shows each currency’s sums apart', () => {
    const s = inYen();
    expect(paymentView(s.ledger.order)).toMatchObject({ amountCaptured: 3900, currency: 'JPY' });
    s.bank.pay('captured');
    s.catchUp();
    expect(paymentView(s.ledger.order)).toMatchObject({
      ...{ amountCaptured: 3900, currency: 'JPY' },
      otherCurrencies: [{ currency: 'INR', amountCaptured: 500, amountRefunded: 0 }],
    });
  });

  test('accepts no second payment in another currency', () => {
    const s = inYen();
    s.bank.pay('captured');
    s.catchUp();
    expect(() => s.decideOn(s.open('amount_mismatch'), 'confirm')).toThrow('JPY');
  });

  test('refunds a part only when the request names the yen', () => {
    const s = inYen();
    expect(() => s.cancel(100)).toThrow('JPY');
    expect(() => s.cancel(100, 'INR')).toThrow('JPY');
    s.cancel(100, 'JPY');
    expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: 100 });
  });

  test.each([null, 0])('is cancelled with a refundAmount of %s and no currency', (refundAmount) => {
    expect(inYen().cancel(refundAmount)).toBe(true);
  });
});

test('a part refund that names another currency than was paid is refused', () => {
  expect(() => paid().cancel(100, 'USD')).toThrow('INR');
});
