import { expect } from 'vitest';
import type { Decision } from '../../src/contracts/requests.js';
import type { Action, AnswerKind, OperationKind } from '../../src/contracts/states.js';
import { register } from '../../src/domain/bookings/registration.js';
import { applyOutcome, beginAttempt, markSent } from '../../src/domain/operations/attempts.js';
import { movesMoney } from '../../src/domain/operations/operation.js';
import type { Outcome } from '../../src/domain/operations/outcome.js';
import type { Snapshot } from '../../src/domain/orders/snapshot.js';
import { openCasesOf } from '../../src/domain/reviews/cases.js';
import { decide } from '../../src/domain/reviews/decisions.js';
import type { Policy } from '../../src/domain/rule-context.js';
import { Bank } from './model/bank.js';
import { bookingRequest, Ledger } from './model/ledger.js';
import { blankOrder } from './orders.js';

/** A whole outcome, or only what the bank or the app said. */
type Reply = Outcome | { snapshot: Snapshot } | { answer: AnswerKind; code?: string; paymentId?: string };

function outcomeOf(reply: Reply, step: OperationKind, send: number | undefined) {
  if ('kind' in reply) return reply;
  if (step === 'ask_app') return { kind: 'app_answered', ...reply } as Outcome;
  if (step === 'look_up') return { kind: 'failed', ...reply } as Outcome;
  return { kind: 'snapshot' in reply ? 'sent' : 'send_failed', send, ...reply } as Outcome;
}

export function scene(start: 'checkout' | 'card' | 'unregistered', policy: Partial<Policy> = {}) {
  const ledger = new Ledger(policy);
  const { context } = ledger;
  const bank = new Bank(context);
  if (start !== 'unregistered') ledger.register(start === 'card');
  const advance = (afterMs = 1) => {
    context.now += afterMs;
    ledger.updateOrders('workflow');
  };
  advance();
  return {
    ...{ ledger, bank, context, advance },
    cases: () => openCasesOf(ledger.order).map(({ reason }) => reason),
    /** Delivers the waiting webhooks. */
    hear() {
      for (const snapshot of bank.outbox.splice(0)) ledger.hear(snapshot);
      advance();
    },
    /** Begins the next step, and gives the means to answer it. */
    begin(kind: string) {
      expect(ledger.step?.kind).toBe(kind);
      context.now = Math.max(context.now + 1, ledger.step!.nextAttemptAt);
      const operation = ledger.updateOrders('workflow', (draft) =>
        beginAttempt(draft, (step) => step.id === ledger.step!.id, context),
      )!;
      const attempt = { operationId: operation.id, number: operation.attempts, beganAt: context.now };
      const send = movesMoney(operation)
        ? ledger.updateOrders('workflow', (draft) => markSent(draft, attempt, operation.sends, context))!
        : undefined;
      return (reply: Reply = { kind: 'looked_up', snapshot: bank.lookUp() }) =>
        ledger.updateOrders('workflow', (draft) =>
          applyOutcome(draft, attempt, outcomeOf(reply, operation.kind, send), context),
        );
    },
    decide(action: Action, reason: Decision['reason'] = 'not_ours') {
      context.now += 1;
      ledger.updateOrders('other', (draft) => {
        const target = blankOrder('order_2');
        register(target, bookingRequest('bk_2'), context);
        decide(draft, openCasesOf(draft)[0]!, { action, reason, note: 'why', by: 'asha' }, context, target);
      });
      advance();
    },
  };
}
