import { describe, expect, test } from 'vitest';
import { cancelOnRequest } from '../../src/domain/bookings/cancellation.js';
import { beginAttempt, markSent, mayResend } from '../../src/domain/operations/attempts.js';
import { lookedUp } from '../../src/domain/operations/outcome.js';
import { applySnapshot } from '../../src/domain/orders/merge.js';
import { paymentView } from '../../src/domain/orders/views.js';
import { openCasesOf } from '../../src/domain/reviews/cases.js';
import { HOUR, MINUTE } from './model/ledger.js';
import { scene } from './scene.js';

/** A paid booking that the app has cancelled, with its refund about to be sent. */
function cancelled(refundAmount: number | null = null) {
  const s = scene('checkout');
  const payment = s.bank.pay('captured');
  s.hear();
  s.ledger.updateOrders('workflow', (draft) =>
    cancelOnRequest(draft, draft.booking!, refundAmount, s.context),
  );
  return { ...s, payment };
}

test('a dispute that was dismissed while open is a case again when it is lost, once', () => {
  const s = scene('checkout');
  const dispute = s.bank.dispute(s.bank.pay('captured'));
  s.hear();
  s.decide('dismiss');
  expect(s.cases()).toEqual([]);
  s.bank.moveDispute(dispute, 'lost');
  s.hear();
  expect(openCasesOf(s.ledger.order)).toMatchObject([
    { reason: 'dispute', detail: expect.stringContaining('lost') },
  ]);
  s.decide('dismiss');
  expect(s.cases()).toEqual([]);
});

test('a charge that the bank shows as pending is not sent, though the ledger remembers no send', () => {
  const s = scene('card');
  const { id } = s.ledger.step!;
  const operation = s.ledger.updateOrders('workflow', (draft) =>
    beginAttempt(draft, (step) => step.id === id, s.context),
  )!;
  const attempt = { operationId: id, number: operation.attempts, beganAt: s.context.now };
  s.bank.pay('pending');
  s.hear();
  expect(s.ledger.updateOrders('workflow', (draft) => markSent(draft, attempt, 0, s.context))).toBeNull();
  expect(s.ledger.order.operations[0]!.sentAt).not.toBeNull();
});

describe('the provider’s order does not vouch for a smaller payment', () => {
  test('when an earlier part has been refunded', () => {
    const s = scene('checkout');
    s.bank.pay('captured', 450);
    s.hear();
    s.begin('look_up')();
    s.decide('refund');
    s.bank.pay('captured', 50);
    s.hear();
    while (s.ledger.step?.kind === 'refund') {
      const { id, paymentId, amount } = s.ledger.step;
      s.begin('refund')({
        snapshot: s.bank.snapshot([], [s.bank.refund(paymentId, amount, 'processed', id)]),
      });
    }
    s.begin('look_up')();
    expect([s.ledger.order.booking!.status, s.cases()]).toEqual(['pending', ['amount_mismatch']]);
  });

  test.each([450, 400])('when %i of an earlier part was refunded at the dashboard', (amount) => {
    const s = scene('checkout');
    s.bank.refund(s.bank.pay('captured', 450).id, amount, 'processed');
    s.bank.pay('captured', 50);
    s.hear();
    s.begin('look_up')();
    expect([s.ledger.order.booking!.status, s.cases()[0]]).toEqual(['pending', 'amount_mismatch']);
  });

  test('when its price was lowered before it was paid', () => {
    const s = scene('checkout');
    s.ledger.hear(s.bank.lookUp());
    const order = { amount: 50, currency: 'INR', paid: true, notes: null };
    const snapshot = { ...s.bank.snapshot([s.bank.pay('captured', 50)]), order };
    s.ledger.hear(snapshot);
    s.advance();
    s.begin('look_up')({ kind: 'looked_up', snapshot });
    expect([s.ledger.order.booking!.status, s.cases()]).toEqual(['pending', ['amount_mismatch']]);
  });
});

test('the release of an uncaptured part, reported as a refund, neither cancels the booking nor lessens its refund', () => {
  const s = scene('checkout');
  const payment = s.bank.pay('captured', 500, 0);
  s.hear();
  s.bank.refund(payment.id, 500, 'processed');
  s.hear();
  payment.amount = 1000;
  s.begin('look_up')();
  expect(s.ledger.order.booking!.status).toBe('confirmed');
  s.ledger.updateOrders('workflow', (draft) => cancelOnRequest(draft, draft.booking!, null, s.context));
  expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: 500 });
});

test('a part refund is put off while another refund is only hinted at, and then made in full', () => {
  const s = scene('checkout');
  const payment = s.bank.pay('captured');
  s.hear();
  s.bank.refund(payment.id, 150, 'processed');
  s.ledger.hear(s.bank.snapshot([payment]));
  s.advance();
  const cancel = () =>
    s.ledger.updateOrders('workflow', (draft) => cancelOnRequest(draft, draft.booking!, 250, s.context));
  expect(cancel).toThrow('Repeat the request');
  s.begin('look_up')();
  cancel();
  expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: 250 });
});

test('a person’s approval of a refund does not cover a dispute that comes after it', () => {
  const s = unmatched();
  s.decide('refund');
  expect(s.ledger.step?.kind).toBe('refund');
  s.bank.dispute(s.payment);
  s.hear();
  expect([s.ledger.step, s.cases()]).toEqual([null, ['refund_approval', 'dispute']]);
  s.decide('refund');
  expect([s.ledger.step?.kind, s.cases()]).toEqual(['refund', ['dispute']]);
});

test('a part refund that is settled elsewhere leaves the payment booked', () => {
  const s = cancelled(100);
  s.begin('refund')({ answer: 'rejected' });
  s.begin('look_up')();
  s.decide('dismiss', 'settled_elsewhere');
  expect([s.ledger.step, s.cases()]).toEqual([null, []]);
  expect(s.ledger.order.payments).toMatchObject([{ standing: 'booked', setAside: null, refundOwed: 0 }]);
});

test('a refund’s failure is believed even when it comes in a look-up that another has overtaken', () => {
  const s = cancelled();
  const slow = s.context.now;
  const refund = s.bank.refund(s.payment.id, 500, 'processed', s.ledger.step!.id);
  s.begin('refund')({ snapshot: s.bank.snapshot([], [refund]) });
  s.ledger.updateOrders('workflow', (draft) => (draft.checkedAt = s.context.now));
  s.bank.moveRefund(refund, 'failed');
  s.advance();
  s.ledger.updateOrders('workflow', (draft) => applySnapshot(draft, s.bank.lookUp(), s.context.now, slow));
  s.begin('look_up')();
  expect(s.cases()).toEqual(['refund_failed']);
});

test('a last attempt that dies during a pause becomes a case when its time is up', () => {
  const s = scene('card', { bankMaxAttempts: 1 });
  s.begin('charge');
  s.ledger.setPaused(true);
  s.advance();
  s.advance(s.ledger.order.dueAt! - s.context.now);
  expect([s.cases(), s.context.now]).toEqual([
    ['charge_failed'],
    s.ledger.order.operations[0]!.nextAttemptAt,
  ]);
});

test('a refund that was owed before the release of an uncaptured part came to light is made in full', () => {
  const s = cancelled();
  s.payment.amount = 800;
  s.bank.refund(s.payment.id, 300, 'processed');
  s.hear();
  expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: 500 });
});

test('a cancellation that asks for no refund gets none when a part capture is restated', () => {
  const s = scene('checkout');
  const payment = s.bank.pay('captured', 500, 0);
  s.hear();
  s.bank.refund(payment.id, 300, 'processed');
  s.hear();
  s.ledger.updateOrders('workflow', (draft) => cancelOnRequest(draft, draft.booking!, 0, s.context));
  payment.amount = 800;
  s.begin('look_up')();
  expect([s.ledger.step, s.cases(), s.ledger.order.payments[0]!.standing]).toEqual([null, [], 'booked']);
});

function unmatched() {
  const s = scene('unregistered');
  const payment = s.bank.pay('captured');
  s.hear();
  s.advance(5 * MINUTE);
  return { ...s, payment };
}

describe('no refund is made without certainty', () => {
  test('of unregistered money that a lost dispute took and a second round brought back', () => {
    const s = unmatched();
    const dispute = s.bank.moveDispute(s.bank.dispute(s.payment), 'lost');
    s.hear();
    s.bank.moveDispute(s.bank.moveDispute(dispute, 'open'), 'won');
    s.hear();
    expect([s.ledger.step, s.cases()]).toEqual([null, ['refund_approval']]);
  });

  test('of a second payment on an order that was only attached', () => {
    const s = unmatched();
    s.decide('attach');
    s.bank.pay('captured');
    s.hear();
    s.begin('look_up')();
    expect([s.ledger.step, s.cases()]).toEqual([null, ['refund_approval']]);
  });

  test('of a payment that a person said is not ours, when a later booking makes it an extra', () => {
    const s = scene('unregistered');
    s.bank.pay('captured', 200);
    s.hear();
    s.advance(5 * MINUTE);
    s.decide('dismiss');
    s.bank.pay('captured');
    s.hear();
    s.ledger.register();
    s.advance();
    expect([s.ledger.step, s.cases()]).toEqual([null, ['refund_approval']]);
  });

  test('that a person called off, when a booking is registered later', () => {
    const s = unmatched();
    s.decide('refund');
    s.begin('refund')({
      snapshot: s.bank.snapshot([], [s.bank.refund('pay_1', 500, 'failed', s.ledger.step!.id)]),
    });
    s.decide('dismiss');
    s.ledger.register();
    s.advance();
    expect([s.ledger.step, s.ledger.order.payments[0]!.standing]).toEqual([null, 'set_aside']);
  });
});

describe('a refund whose outcome is unknown', () => {
  test('is not sent again once a dispute has opened', () => {
    const s = cancelled();
    s.begin('refund')({ answer: 'unknown' });
    s.bank.dispute(s.payment);
    s.hear();
    expect(s.ledger.step).toBeNull();
    s.advance(2 * MINUTE);
    s.begin('look_up')();
    expect([s.ledger.step, s.cases()]).toEqual([null, ['dispute', 'refund_approval']]);
  });

  test('is not sent again when its look-up shows a refund from the dashboard', () => {
    const s = cancelled(200);
    s.begin('refund')({ answer: 'unknown' });
    const begun = {
      order: s.ledger.order,
      operation: s.ledger.step!,
      beganAt: s.context.now,
      policy: s.context.policy,
    };
    expect(mayResend(begun, lookedUp(s.bank.lookUp()))).toBe(true);
    s.bank.refund('pay_1', 200, 'processed');
    expect(mayResend(begun, lookedUp(s.bank.lookUp()))).toBe(false);
  });

  test('gives way to one for the rest only after the quiet time and a look-up', () => {
    const s = cancelled(200);
    s.begin('refund')({ answer: 'unknown' });
    s.bank.refund('pay_1', 50, 'processed');
    s.hear();
    expect(s.ledger.step).toBeNull();
    s.advance(2 * MINUTE);
    s.begin('look_up')();
    expect(s.ledger.step).toMatchObject({ kind: 'refund', amount: 150 });
  });
});

describe('no needless case', () => {
  test('for a refund that is refused because the dashboard made it first', () => {
    const s = cancelled();
    s.bank.refund('pay_1', 500, 'processed');
    s.begin('refund')({ answer: 'rejected' });
    s.begin('look_up')();
    expect([s.ledger.order.cases, s.ledger.order.payments[0]!.standing]).toEqual([[], 'returned']);
  });

  test('to approve a refund that a person has just retried', () => {
    const s = scene('checkout');
    s.bank.pay('captured');
    s.bank.pay('captured');
    s.hear();
    s.begin('refund')({ answer: 'rejected' });
    s.begin('look_up')();
    expect(s.cases()).toEqual(['refund_failed']);
    s.ledger.capHasRoom = false;
    s.decide('retry');
    expect([s.ledger.step?.kind, s.cases()]).toEqual(['refund', []]);
  });

  test('for a dispute whose payment is unknown, each time there is news', () => {
    const s = scene('unregistered');
    const payment = s.bank.pay('captured');
    s.ledger.hear(s.bank.snapshot([], [], [s.bank.dispute(payment)]));
    s.advance();
    s.begin('look_up')(lookedUp(s.bank.snapshot([])));
    s.advance();
    s.ledger.hear(s.bank.snapshot([s.bank.pay('failed')]));
    s.advance();
    expect(s.ledger.order.cases).toMatchObject([{ reason: 'dispute', closedAt: null }]);
  });

  test('left open on one payment when the app adopts the order for another', () => {
    const s = scene('unregistered', { confirmForMs: HOUR });
    s.bank.pay('captured');
    s.bank.pay('captured');
    s.hear();
    s.begin('look_up')();
    s.begin('ask_app')({ answer: 'refused' });
    s.begin('ask_app')({ answer: 'confirmed' });
    expect(s.cases()).toEqual(['refund_approval']);
  });

  test('for a part payment that a later one makes an extra', () => {
    const s = scene('checkout');
    for (const amount of [300, 300, 200]) s.bank.pay('captured', amount);
    s.hear();
    expect(s.ledger.order.payments.map(({ allocation }) => allocation)).toEqual([
      'booking',
      'refund',
      'booking',
    ]);
  });
});

describe('a saved card', () => {
  test('declined on the last attempt stays with a person when the webhook beats a lost reply', () => {
    const s = scene('card', { bankMaxAttempts: 1 });
    const answer = s.begin('charge');
    s.bank.pay('failed');
    s.hear();
    answer({ answer: 'unknown' });
    expect([s.cases(), paymentView(s.ledger.order).status]).toEqual([['charge_failed'], 'declined']);
  });

  test('is not declined, after `retry`, by the failed payment of a gateway error', () => {
    const s = scene('card');
    s.begin('charge')({ answer: 'rejected', paymentId: s.bank.pay('failed').id });
    s.decide('retry');
    s.hear();
    expect([s.ledger.order.booking!.status, s.ledger.step?.kind]).toEqual(['pending', 'charge']);
  });

  test('stays with a person when the failed payment of a gateway error is reported', () => {
    const s = scene('card');
    s.begin('charge')({ answer: 'rejected', paymentId: s.bank.pay('failed').id });
    s.hear();
    expect([s.ledger.order.booking!.status, s.cases()]).toEqual(['pending', ['charge_failed']]);
  });

  test('takes no answer from an attempt of an earlier round', () => {
    const s = scene('card', { bankMaxAttempts: 1 });
    const zombie = s.begin('charge');
    s.advance(MINUTE);
    s.decide('retry');
    s.begin('charge');
    zombie({ answer: 'unknown' });
    expect([s.cases(), s.ledger.step]).toMatchObject([[], { inFlight: true, answer: null }]);
  });
});

test('a payment that was set aside does not keep the right one from being captured', () => {
  const s = scene('checkout');
  s.bank.pay('captured', 200);
  s.hear();
  s.begin('look_up')();
  s.decide('dismiss');
  s.bank.pay('authorized');
  s.hear();
  s.advance(MINUTE);
  expect(s.ledger.step).toMatchObject({ kind: 'capture', paymentId: 'pay_2' });
});
