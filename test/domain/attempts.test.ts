import { expect, test } from 'vitest';
import { SETTINGS } from '../../src/cli/settings.js';
import { policyOf } from '../../src/cli/wiring.js';
import { register } from '../../src/domain/bookings/registration.js';
import { applyOutcome, beginAttempt, markSent } from '../../src/domain/operations/attempts.js';
import { notSentInTime, type Outcome } from '../../src/domain/operations/outcome.js';
import { UNLIMITED } from '../../src/domain/rule-context.js';
import { applyRules } from '../../src/domain/rules.js';
import { blankOrder } from './orders.js';

test('a charge that Pakka was too slow to send keeps all five attempts for the bank', () => {
  const policy = policyOf(SETTINGS.parse({ DATABASE_URL: 'postgres://unused' }));
  const context = {
    ...UNLIMITED,
    now: 0,
    policy,
    paused: false,
    adoptFrom: 0,
    receiptSeed: 0,
    newId: (prefix: string) => prefix,
  };
  const order = blankOrder();
  const card = { customerId: 'cust_1', token: 'token_1' };
  register(
    order,
    { id: 'bk_1', amount: 100, currency: 'INR', provider: 'bank', seats: 1, holdSeconds: 600, card },
    context,
  );
  const charge = order.operations[0]!;

  function attempt(outcomeOf: (send: number) => Outcome) {
    context.now = charge.nextAttemptAt;
    const begun = {
      operationId: charge.id,
      number: beginAttempt(order, (step) => step.id === charge.id, context)!.attempts,
      beganAt: context.now,
    };
    applyOutcome(order, begun, outcomeOf(markSent(order, begun, charge.sends, context)!), context);
    applyRules(order, context);
    return order.cases.map(({ reason }) => reason);
  }

  for (let slow = 0; slow < 8; slow++) expect(attempt(notSentInTime)).toEqual([]);
  expect(charge).toMatchObject({ attempts: 0, sentAt: null, nextAttemptAt: context.now + 1000 });
  const refused = Array.from({ length: 5 }, () =>
    attempt((send) => ({ kind: 'send_failed', send, answer: 'unreachable', code: 'no_connection' })),
  );
  expect(refused).toEqual([[], [], [], [], ['charge_failed']]);
});
