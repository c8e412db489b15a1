import { expect, test } from 'vitest';
import { register } from '../../src/domain/bookings/registration.js';
import { draftOf, type Order } from '../../src/domain/orders/order.js';
import { openCasesOf } from '../../src/domain/reviews/cases.js';
import { desk, stray } from './desk.js';
import { bookingRequest, HOUR } from './model/ledger.js';
import { blankOrder } from './orders.js';

type Desk = ReturnType<typeof desk>;

function unpaid({ context }: Desk, amount = 500) {
  const order = blankOrder('order_2');
  register(order, { ...bookingRequest('bk_2'), amount }, context);
  return order;
}

function attach(s: Desk, target: Order = unpaid(s), paymentId = 'pay_1') {
  const open = openCasesOf(s.ledger.order).find((known) => known.paymentId === paymentId)!;
  s.decideOn(open, 'attach', {}, target);
}

const status = (s: Desk) => s.ledger.order.booking!.status;
const allocations = (s: Desk) => s.ledger.order.payments.map((one) => one.setAside ?? one.allocation);

test.each([
  [100, 0, 500_000, 'Paid ₹1.00 for a booking of ₹5,000.00.'],
  [500_000, 0, 10_000, 'Paid ₹5,000.00 for a booking of ₹100.00.'],
  // The provider's order is for this price and is paid, but it does not know of refunds.
  [
    500,
    400,
    500,
    'Paid ₹5.00 for a booking of ₹5.00. ₹4.00 of it has gone back or is owed, which leaves ₹1.00.',
  ],
])('attaching %i less %i to a booking of %i is a mismatch', (amount, refund, price, detail) => {
  const s = stray(amount);
  if (refund > 0) s.bank.refund('pay_1', refund, 'processed');
  s.catchUp();
  expect(s.open('unmatched_payment').money!.amount).toBe(amount - refund);
  attach(s, unpaid(s, price));
  expect(status(s)).toBe('pending');
  expect(openCasesOf(s.ledger.order)).toMatchObject([
    { reason: 'amount_mismatch', bookingId: 'bk_2', money: { amount: amount - refund }, detail },
  ]);
  s.decideOn(s.open('amount_mismatch'), 'confirm');
  expect([status(s), s.cases()]).toEqual(['confirmed', []]);
});

test('a chargeback lessens attached money too', () => {
  const s = stray();
  s.bank.moveDispute(s.bank.dispute({ ...s.payment, amount: 400 }), 'lost');
  s.catchUp();
  attach(s);
  expect([status(s), s.open('amount_mismatch').money!.amount]).toEqual(['pending', 100]);
});

test('too much pays for the booking once the difference has been refunded', () => {
  const s = stray(500_000);
  attach(s, unpaid(s, 10_000));
  expect(s.cases()).toEqual(['amount_mismatch']);
  s.bank.refund('pay_1', 490_000, 'processed');
  s.catchUp();
  expect([status(s), s.cases()]).toEqual(['confirmed', []]);
});

test('a booking that is registered on money already part refunded is judged the same way', () => {
  const s = stray();
  s.bank.refund('pay_1', 400, 'processed');
  s.catchUp();
  s.ledger.register();
  s.catchUp();
  expect([status(s), s.cases()]).toEqual(['pending', ['amount_mismatch']]);
});

test('a part refund of a booking’s own full payment leaves it, even when both are heard at once', () => {
  const s = desk('checkout');
  s.bank.refund(s.bank.pay('captured').id, 400, 'processed');
  s.catchUp();
  expect([status(s), s.cases()]).toEqual(['confirmed', []]);
});

test('of several payments the attached one pays, an extra needs approval, and a dismissed one stays aside', () => {
  const s = stray();
  s.bank.pay('captured');
  s.bank.pay('captured');
  s.catchUp();
  s.decideOn(s.open('unmatched_payment'), 'dismiss', { reason: 'not_ours' });
  attach(s, unpaid(s), 'pay_3');
  expect([allocations(s), s.cases()]).toEqual([['not_ours', 'refund', 'booking'], ['refund_approval']]);
});

test('after a wrong attachment is dismissed, the right payment can be attached', () => {
  const wrong = stray(100);
  attach(wrong);
  const right = stray();
  expect(() => attach(right, draftOf(wrong.ledger.order))).toThrow(wrong.open('amount_mismatch').id);
  wrong.decideOn(wrong.open('amount_mismatch'), 'dismiss', { reason: 'not_ours' });
  attach(right, draftOf(wrong.ledger.order));
  expect(status(right)).toBe('confirmed');
});

test('a payment on the order that a booking has left goes to a person, and is not offered to the app', () => {
  const first = desk('checkout', { confirmForMs: HOUR });
  const left = draftOf(first.ledger.order);
  attach(stray(), left);
  first.ledger.order = left;
  first.bank.pay('captured');
  first.catchUp();
  expect(first.ledger.step).toBeNull();
  expect(first.open('unmatched_payment').detail).toContain('bk_1');
});
