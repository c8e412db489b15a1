import { describe, expect, test } from 'vitest';
import { cancelOnRequest } from '../../src/domain/bookings/cancellation.js';
import { isAnsweredByListing } from '../../src/domain/bookings/expiry.js';
import { openOrUpdateCase } from '../../src/domain/evaluation.js';
import { applyOutcome, beginAttempt, mayResend } from '../../src/domain/operations/attempts.js';
import { lookedUp } from '../../src/domain/operations/outcome.js';
import { DAY, HOUR, MINUTE } from './model/ledger.js';
import { scene } from './scene.js';

type Scene = ReturnType<typeof scene>;
const status = (s: Scene) => s.ledger.order.booking!.status;

function ranOut() {
  const s = scene('checkout');
  s.advance(11 * MINUTE);
  return s;
}

describe('a hold does not expire', () => {
  test('on a look-up that was refused', () => {
    const s = ranOut();
    s.begin('look_up')({ answer: 'unreachable', code: 'refused.http_400' });
    expect([status(s), s.ledger.step?.kind]).toEqual(['pending', 'look_up']);
  });

  test('when the order is paid and lists no payment', () => {
    const s = ranOut();
    s.bank.pay('captured');
    s.begin('look_up')(lookedUp({ ...s.bank.lookUp(), payments: [], attempts: 0 }));
    expect([status(s), s.ledger.step?.answerCode]).toEqual(['pending', 'incomplete_reply']);
  });

  test('while the order counts a payment that it does not list, and after 14 days only by a decision', () => {
    const s = ranOut();
    s.bank.hidesPending = true;
    s.bank.pay('pending');
    s.begin('look_up')();
    expect([status(s), s.cases()]).toEqual(['pending', []]);
    s.advance(14 * DAY);
    s.begin('look_up')();
    expect([status(s), s.cases()]).toEqual(['pending', ['payment_pending']]);
    s.decide('dismiss');
    expect([status(s), s.ledger.order.dueAt]).toEqual(['expired', null]);
  });

  test('on the listing of other keys than those that made its order', () => {
    const { ledger, context } = ranOut();
    const order = { ...ledger.order, amount: 500 };
    const answers = (keyFingerprint: string) =>
      isAnsweredByListing(order, { from: 0, to: context.now, keyFingerprint });
    expect([answers('ours'), answers('theirs')]).toEqual([true, false]);
  });
});

test('an outage is a case after about an hour, with no step left retrying, and the case closes when it ends', () => {
  const s = ranOut();
  const began = s.context.now;
  while (s.ledger.step) s.begin('look_up')({ answer: 'unreachable', code: 'http_503' });
  expect([s.cases(), Math.round((s.context.now - began) / HOUR)]).toEqual([['look_up_failed'], 1]);
  expect(s.ledger.order.dueAt! - s.context.now).toBe(5 * MINUTE);
  s.advance(5 * MINUTE);
  s.begin('look_up')();
  expect([status(s), s.cases()]).toEqual(['expired', []]);
});

test('an order that was put aside leaves its case when an answer goes through', () => {
  const s = ranOut();
  s.ledger.updateOrders('other', (draft, context) =>
    openOrUpdateCase(
      draft,
      { reason: 'unprocessable_order', subject: { kind: 'order', orderKey: 0 }, detail: 'garbled' },
      context,
    ),
  );
  s.begin('look_up')();
  expect(s.cases()).toEqual([]);
});

describe('a call is not sent again', () => {
  const mayRepeat = (s: Scene, snapshot = s.bank.lookUp()) =>
    mayResend(
      {
        order: s.ledger.order,
        operation: s.ledger.step!,
        beganAt: s.context.now + HOUR,
        policy: s.context.policy,
      },
      lookedUp(snapshot),
    );

  test('when the payment shows a refunded total that its list of refunds does not', () => {
    const s = scene('checkout');
    s.bank.pay('captured');
    s.hear();
    s.ledger.updateOrders('workflow', (draft) => cancelOnRequest(draft, draft.booking!, 200, s.context));
    s.begin('refund')({ answer: 'unknown' });
    expect(mayRepeat(s)).toBe(true);
    s.bank.refund('pay_1', 200, 'processed', s.ledger.step!.id);
    expect(mayRepeat(s, { ...s.bank.lookUp(), refunds: [] })).toBe(false);
  });

  test('when the order counts a debit that it does not list', () => {
    const s = scene('card');
    s.bank.hidesPending = true;
    s.begin('charge')({ answer: 'unknown' });
    const { id: operationId, nextAttemptAt } = s.ledger.step!;
    s.context.now = nextAttemptAt;
    s.ledger.updateOrders('workflow', (draft, context) => {
      const attempt = {
        operationId,
        number: beginAttempt(draft, (step) => step.id === operationId, context)!.attempts,
        beganAt: context.now,
      };
      applyOutcome(draft, attempt, lookedUp(s.bank.lookUp()), context);
    });
    expect(mayRepeat(s)).toBe(true);
    s.bank.pay('pending');
    expect(mayRepeat(s)).toBe(false);
  });
});

test('an order that was made with earlier keys is looked up before its money confirms it', () => {
  const s = scene('checkout', { keys: { bank: 'new' } });
  s.bank.pay('captured');
  s.hear();
  expect(status(s)).toBe('pending');
  s.begin('look_up')();
  expect(status(s)).toBe('confirmed');
});
