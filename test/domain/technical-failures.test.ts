import { expect, test } from 'vitest';
import { register } from '../../src/domain/bookings/registration.js';
import { chargeOutcome } from '../../src/domain/operations/charge.js';
import { startRound } from '../../src/domain/operations/operation.js';
import { applySnapshot } from '../../src/domain/orders/merge.js';
import {
  TECHNICAL_FAILURE,
  UNANSWERED_FAILURE,
  type PaymentStatus,
} from '../../src/domain/orders/snapshot.js';
import { openCasesOf } from '../../src/domain/reviews/cases.js';
import { applyRules } from '../../src/domain/rules.js';
import { barePayment, snapshotOf } from '../../src/providers/snapshots.js';
import { bookingRequest, Ledger } from './model/ledger.js';
import { blankOrder } from './orders.js';

/** A charge that has been sent once. */
function sent() {
  const { context } = new Ledger({});
  const order = blankOrder();
  register(order, { ...bookingRequest('bk_1'), card: { customerId: 'cust_1', token: 'token_1' } }, context);
  const charge = Object.assign(order.operations[0]!, { attempts: 1, sends: 1, sentAt: context.now });
  function hear(id: string, status: PaymentStatus, failure: string | null = null) {
    const payment = barePayment({ id, status, amount: 500, currency: 'INR', createdAt: ++context.now });
    applySnapshot(order, snapshotOf('order_1', { payments: [{ ...payment, failure }] }), context.now);
    applyRules(order, context);
    return chargeOutcome(order, charge);
  }
  return { context, order, charge, hear };
}

test('a technical failure is no verdict on the card, and hides neither a pending debit nor a decline', () => {
  const { order, hear } = sent();
  expect(hear('pay_1', 'failed', TECHNICAL_FAILURE)).toBeNull();
  expect(order.booking?.status).toBe('pending');
  expect(hear('pay_2', 'pending')).toBe('held');
  expect(hear('pay_2', 'failed', 'insufficient_funds')).toBe('declined');
  expect(order.booking?.status).toBe('cancelled');
});

test('a payment that the bank left unanswered is held, until a person retries', () => {
  const { context, order, charge, hear } = sent();
  expect(hear('pay_1', 'failed', UNANSWERED_FAILURE)).toBe('held');
  expect(order.booking?.status).toBe('pending');
  startRound(charge, context.now + 1);
  expect(chargeOutcome(order, charge)).toBeNull();
});

test.each([
  [2, []],
  [4, ['charge_failed']],
])('a held debit that fails technically after attempt %i opens the cases %j', (attempts, cases) => {
  const { order, charge, hear } = sent();
  hear('pay_1', 'pending');
  Object.assign(charge, { attempts, answer: 'held' });
  hear('pay_1', 'failed', TECHNICAL_FAILURE);
  expect(charge).toMatchObject({ answer: 'not_found', answerCode: TECHNICAL_FAILURE });
  expect(openCasesOf(order).map(({ reason }) => reason)).toEqual(cases);
});
