/** Who asks the app first, and that the order gets its workflow whatever comes of it. */
import { expect, test } from 'vitest';
import { applyOutcome, beginAttempt } from '../../src/domain/operations/attempts.js';
import { applySnapshot } from '../../src/domain/orders/merge.js';
import { HOUR, MINUTE } from './model/ledger.js';
import { scene } from './scene.js';

function paidInBacklog(by: 'catch-up' | 'asking') {
  const s = scene('checkout', { confirmForMs: HOUR });
  const { ledger, context, bank } = s;
  bank.pay('captured');
  const applyNews = (draft) =>
    bank.outbox.splice(0).forEach((snapshot) => applySnapshot(draft, snapshot, context.now));
  ledger.updateOrders(by, applyNews);
  const state = () => {
    const { booking, operations, askAt, dueAt, owedSince } = ledger.order;
    const from = (time: number | null) => (time === null ? null : time - context.now);
    return {
      status: booking!.status,
      attempts: operations[0]!.attempts,
      askIn: from(askAt),
      dueIn: from(dueAt),
      owed: owedSince !== null,
    };
  };
  return { ...s, state };
}

test('in a backlog the question waits for the processor, with a workflow only as a last resort', () => {
  expect(paidInBacklog('catch-up').state()).toEqual({
    status: 'confirming',
    attempts: 0,
    askIn: 0,
    dueIn: 10 * MINUTE,
    owed: false,
  });
});

test.for([
  ['confirmed', { status: 'confirmed', askIn: null, dueIn: null, owed: true }],
  ['later', { status: 'confirming', askIn: 2100, dueIn: 100 }],
] as const)(
  'begun with the payment’s events and answered %s, the order is left to its workflow',
  ([answer, expected]) => {
    const { ledger, context, state } = paidInBacklog('asking');
    expect(state()).toMatchObject({ attempts: 1, dueIn: 2 * context.policy.appTimeoutMs, owed: false });
    const attempt = { operationId: ledger.order.operations[0]!.id, number: 1, beganAt: context.now };
    ledger.updateOrders('catch-up', (draft) =>
      applyOutcome(draft, attempt, { kind: 'app_answered', answer }, context),
    );
    expect(state()).toMatchObject(expected);
  },
);

test('an order that ends just as its turn comes is not asked about, and is owed its workflow', () => {
  const { ledger, context, state } = paidInBacklog('catch-up');
  const begun = ledger.updateOrders('catch-up', (draft) => {
    Object.assign(draft.booking!, { status: 'cancelled', reason: 'requested' });
    return beginAttempt(draft, () => true, context);
  });
  expect([begun, state()]).toMatchObject([null, { attempts: 0, askIn: null, dueIn: null, owed: true }]);
});

test('news signals a workflow that waits at once, and one in mid-step only if it has not finished within a second', () => {
  const { ledger, bank, context } = scene('checkout', { confirmForMs: HOUR });
  bank.pay('captured');
  for (const snapshot of bank.outbox.splice(0)) ledger.hear(snapshot);
  expect(ledger.wakesAt()).toBe(context.now);
  ledger.updateOrders('workflow');
  bank.pay('captured');
  for (const snapshot of bank.outbox.splice(0)) ledger.hear(snapshot);
  expect(ledger.wakesAt()).toBe(context.now + 1000);
});
