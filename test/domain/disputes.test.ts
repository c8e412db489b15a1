import { describe, expect, test } from 'vitest';
import { paid, stray } from './desk.js';

describe('a payment that is refunded and charged back', () => {
  test.each([500, 200])('counts both in full, with %i refunded, and its case says so', (refunded) => {
    const s = paid();
    s.bank.refund('pay_1', refunded, 'processed');
    const dispute = s.bank.dispute(s.payment);
    s.catchUp();
    expect(s.open('dispute').detail).toContain(`₹${refunded / 100}.00 of this payment has been refunded`);
    s.bank.moveDispute(dispute, 'lost');
    s.catchUp();
    expect(s.ledger.order.payments).toMatchObject([{ refunded, chargedBack: 500, standing: 'returned' }]);
    expect(s.open('dispute').detail).toContain(`paid ₹${refunded / 100}.00 twice`);
  });

  test('is a case again when the refund comes to light after the loss was dismissed', () => {
    const s = paid();
    s.bank.moveDispute(s.bank.dispute(s.payment), 'lost');
    s.catchUp();
    s.decideOn(s.open('dispute'), 'dismiss');
    s.bank.refund('pay_1', 500, 'processed');
    s.catchUp();
    expect(s.open('dispute').detail).toContain('twice');
  });
});

describe('no refund is sent on a case that did not name the dispute', () => {
  test.each(['open', 'lost'] as const)('after `refund`, when a dispute of a part is %s', (status) => {
    const s = stray();
    const read = s.open('unmatched_payment');
    s.bank.moveDispute(s.bank.dispute({ ...s.payment, amount: 200 }), status);
    s.catchUp();
    s.decideOn(read, 'refund');
    expect(s.ledger.step).toBeNull();
    expect(s.open('refund_approval').detail).toContain(`disp_1 (₹2.00, ${status})`);
    s.decideOn(s.open('refund_approval'), 'refund');
    expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: status === 'open' ? 500 : 300 });
  });

  test('after `retry`', () => {
    const s = paid();
    s.cancel(null);
    const refund = s.bank.refund('pay_1', 500, 'failed', s.ledger.step!.id);
    s.begin('refund')({ snapshot: s.bank.snapshot([], [refund]) });
    const read = s.open('refund_failed');
    s.bank.dispute(s.payment);
    s.catchUp();
    s.decideOn(read, 'retry');
    expect([s.ledger.step, s.cases()]).toEqual([null, ['dispute', 'refund_approval']]);
  });

  test('an approval that was read before a dispute, or before its next round, gives way to a new one', () => {
    const s = paid();
    s.ledger.capHasRoom = false;
    s.bank.pay('captured');
    s.catchUp();
    const beforeDispute = s.open('refund_approval');
    const dispute = s.bank.dispute(s.bank.payments[1]!);
    s.catchUp();
    expect(() => s.decideOn(beforeDispute, 'refund')).toThrow('disp_1');

    s.bank.moveDispute(dispute, 'won');
    s.catchUp();
    const beforeRound = s.open('refund_approval');
    s.bank.moveDispute(dispute, 'open');
    s.catchUp();
    expect(() => s.decideOn(beforeRound, 'refund')).toThrow(s.open('refund_approval').id);
  });
});
