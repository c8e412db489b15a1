import { describe, expect, test } from 'vitest';
import { desk, paid, stray } from './desk.js';

/** A dashboard refund that Pakka hears of as processed, and then as failed. */
function bounce(s: ReturnType<typeof desk>, amount: number) {
  const refund = s.bank.refund('pay_1', amount, 'processed');
  s.catchUp();
  s.bank.moveRefund(refund, 'failed');
  s.catchUp();
}

const failures = (s: ReturnType<typeof desk>) =>
  s.ledger.order.cases.filter(({ reason }) => reason === 'refund_failed');

function cancelledWithPart() {
  const s = paid();
  s.cancel(50);
  const refund = s.bank.refund('pay_1', 50, 'processed', s.ledger.step!.id);
  s.begin('refund')({ snapshot: s.bank.snapshot([], [refund]) });
  return s;
}

function mismatched() {
  const s = desk('checkout');
  s.bank.pay('captured', 300);
  s.catchUp();
  return s;
}

describe.each([
  ['a confirmed booking', paid, 100],
  ['a confirmed booking', paid, 500],
  ['a booking cancelled with a part refund', cancelledWithPart, 100],
  ['a payment of the wrong amount', mismatched, 100],
  ['money with no booking', () => stray(), 100],
])('a failed dashboard refund on %s (%#)', (_, start, amount) => {
  test('is one case, and `retry` sends that amount', () => {
    const s = start();
    bounce(s, amount);
    s.decideOn(s.open('refund_failed'), 'retry');
    expect(s.ledger.step).toMatchObject({ kind: 'refund', amount });
    expect(failures(s)).toMatchObject([{ money: { amount }, outcome: 'retry' }]);
  });

  test('is not sent, and does not come back, once it is settled elsewhere', () => {
    const s = start();
    bounce(s, amount);
    s.decideOn(s.open('refund_failed'), 'dismiss', { reason: 'settled_elsewhere' });
    s.ledger.hear(s.bank.lookUp());
    s.catchUp();
    expect([s.ledger.step, failures(s).length]).toEqual([null, 1]);
  });

  test('resolves itself when it is made again at the dashboard', () => {
    const s = start();
    bounce(s, amount);
    s.bank.refund('pay_1', amount, 'processed');
    s.catchUp();
    expect([s.ledger.step, failures(s)]).toMatchObject([null, [{ outcome: 'resolved' }]]);
  });
});

test('a full refund that Pakka only ever sees as failed is a case, and dismissing it leaves the money booked', () => {
  const s = paid();
  s.bank.refund('pay_1', 500, 'failed');
  s.catchUp();
  expect(() => s.decideOn(s.open('refund_failed'), 'dismiss', { reason: 'not_ours' })).toThrow('bk_1');
  s.decideOn(s.open('refund_failed'), 'dismiss', { reason: 'settled_elsewhere' });
  expect(s.ledger.order.payments).toMatchObject([{ standing: 'booked', setAside: null }]);
});

test('two that fail are decided together', () => {
  const s = paid();
  const refunds = [100, 50].map((amount) => s.bank.refund('pay_1', amount, 'processed'));
  for (const refund of refunds.reverse()) {
    s.bank.moveRefund(refund, 'failed');
    s.catchUp();
  }
  s.decideOn(s.open('refund_failed'), 'retry');
  expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: 150 });
});

test('it stays owed when the app then cancels with no refund', () => {
  const s = paid();
  bounce(s, 100);
  s.cancel(0);
  expect(s.open('refund_failed').money!.amount).toBe(100);
});

test('once it is settled elsewhere, a refund of the whole payment needs a person', () => {
  const s = paid();
  bounce(s, 100);
  s.decideOn(s.open('refund_failed'), 'dismiss', { reason: 'settled_elsewhere' });
  s.cancel(null);
  expect([s.ledger.step, s.cases()]).toEqual([null, ['refund_approval']]);
});

test('`refund` on money with no booking still means all of it', () => {
  const s = stray();
  bounce(s, 100);
  s.decideOn(s.open('unmatched_payment'), 'refund');
  s.decideOn(s.open('refund_failed'), 'retry');
  expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: 500 });
});

test('on money that is set aside it is no case', () => {
  const s = stray();
  s.decideOn(s.open('unmatched_payment'), 'dismiss', { reason: 'not_ours' });
  bounce(s, 100);
  expect(s.cases()).toEqual([]);
});

test('approving its repeat leaves the rest of money with no booking before a person', () => {
  const s = stray();
  s.bank.dispute(s.payment);
  bounce(s, 100);
  s.decideOn(s.open('refund_failed'), 'retry');
  s.decideOn(s.open('refund_approval'), 'refund');
  expect([s.ledger.step?.amount, s.open('unmatched_payment').money!.amount]).toEqual([100, 400]);
});
