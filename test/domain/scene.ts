import { expect } from 'vitest';
import type { Decision } from '../../src/contracts/requests.js';
import type { Action } from '../../src/contracts/states.js';
import { register } from '../../src/domain/bookings/registration.js';
import { applyOutcome, beginAttempt, markSent, type Outcome } from '../../src/domain/operations/attempts.js';
import { openCases } from '../../src/domain/reviews/cases.js';
import { decide } from '../../src/domain/reviews/decisions.js';
import type { Policy } from '../../src/domain/rule-context.js';
import { Bank } from './model/bank.js';
import { bookingRequest, Ledger } from './model/ledger.js';
import { blankOrder } from './orders.js';

export function scene(start: 'checkout' | 'card' | 'unregistered', policy: Partial<Policy> = {}) {
  const ledger = new Ledger(policy);
  const { world } = ledger;
  const bank = new Bank(world);
  if (start !== 'unregistered') ledger.register(start === 'card');
  const settle = (afterMs = 1) => {
    world.now += afterMs;
    ledger.revise('workflow');
  };
  settle();
  return {
    ...{ ledger, bank, world, settle },
    cases: () => openCases(ledger.order).map(({ reason }) => reason),
    /** Delivers the waiting webhooks. */
    hear() {
      for (const report of bank.outbox.splice(0)) ledger.hear(report);
      settle();
    },
    /** Begins the next step, and gives the means to answer it. */
    begin(kind: string) {
      expect(ledger.step?.kind).toBe(kind);
      world.now = Math.max(world.now + 1, ledger.step!.nextAttemptAt);
      const intent = ledger.revise('workflow', (draft) => beginAttempt(draft, ledger.step!.id, world))!;
      const attempt = { intentId: intent.id, number: intent.attempts, beganAt: world.now };
      const moves = kind !== 'look_up' && kind !== 'ask_app';
      const send = moves
        ? ledger.revise('workflow', (draft) => markSent(draft, attempt, intent.sends, world))!
        : undefined;
      return (outcome: Outcome = { report: bank.lookUp(), lookedUp: true }) =>
        ledger.revise('workflow', (draft) => applyOutcome(draft, attempt, { ...outcome, send }, world));
    },
    decide(action: Action, reason: Decision['reason'] = 'not_ours') {
      world.now += 1;
      ledger.revise('other', (draft) => {
        const target = blankOrder('order_2');
        register(target, bookingRequest('bk_2'), world);
        decide(draft, openCases(draft)[0]!, { action, reason, note: 'why', by: 'asha' }, world, target);
      });
      settle();
    },
  };
}
