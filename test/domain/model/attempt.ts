import assert from 'node:assert';
import { ANSWERS, type AnswerKind } from '../../../src/contracts/states.js';
import {
  applyOutcome,
  beginAttempt,
  markSent,
  mayResend,
  withdrawAttempt,
} from '../../../src/domain/operations/attempts.js';
import {
  movesMoney,
  type CaptureOperation,
  type MoneyOperation,
  type RefundOperation,
} from '../../../src/domain/operations/operation.js';
import {
  lookedUp,
  type LookUpOutcome,
  type Outcome,
  type SendFailed,
} from '../../../src/domain/operations/outcome.js';
import { NO_SUCH_ORDER, type Snapshot } from '../../../src/domain/orders/snapshot.js';
import type { History } from './history.js';
import { demand } from './judge.js';
import { HOUR } from './ledger.js';

const APP_ANSWERS = ['confirmed', 'confirmed', 'confirmed', 'refused', 'not_mine', 'later', 'later'] as const;

/** What the bank says to a request to move money. */
type Reply = { snapshot: Snapshot } | Pick<SendFailed, 'answer' | 'paymentId'>;

function charge(h: History): Reply {
  const { bank, facts } = h;
  const released = (id: string) =>
    h.ledger.order.payments.some((one) => one.id === id && one.status === 'voided');
  const taken = bank.payments.some(({ id }) => !facts.has(`failed ${id}`) && !released(id));
  demand(!taken, 'the card was charged twice');
  const status = h.calm
    ? 'captured'
    : h.pick(['captured', 'authorized', 'pending', 'failed', 'failed'] as const);
  const payment = h.noted(bank.pay(status));
  if (status !== 'failed') return { snapshot: bank.snapshot([payment]) };
  return { answer: h.pick(['declined', 'declined', 'rejected'] as const), paymentId: payment.id };
}

function capture({ bank }: History, { paymentId }: CaptureOperation): Reply {
  const payment = bank.payments.find(({ id }) => id === paymentId)!;
  if (payment.status === 'authorized') bank.move(payment, 'captured');
  return { snapshot: bank.snapshot([payment]) };
}

function refund(h: History, { id, paymentId, amount }: RefundOperation): Reply {
  const { bank } = h;
  const payment = bank.payments.find((candidate) => candidate.id === paymentId)!;
  const earlier = bank.refunds.find(({ operationId }) => operationId === id);
  demand(
    !earlier || h.context.now < earlier.createdAt + 24 * HOUR,
    'a refund was resent after its key had lapsed',
  );
  if (earlier) return { snapshot: bank.snapshot([], [earlier]) };
  if (amount > bank.left(payment)) return { answer: 'rejected' };
  const ours = bank.refunds.filter(
    (one) => one.paymentId === paymentId && one.operationId && one.status !== 'failed',
  );
  const owed = h.ledger.order.payments.find((one) => one.id === paymentId)!.refundOwed;
  // A send that was on its way when a person called the refund off is still the only one.
  demand(ours.length === 0 || ours.reduce((sum, one) => sum + one.amount, amount) <= owed, 'refunded twice');
  const status = h.calm ? 'processed' : h.pick(['processed', 'processed', 'pending', 'failed'] as const);
  return { snapshot: bank.snapshot([], [bank.refund(paymentId, amount, status, id)]) };
}

/** A look-up may be refused, or leave out what its own totals show. */
function lookUp(h: History): LookUpOutcome {
  if (h.keys !== 'ours') return { kind: 'failed', answer: 'unreachable', code: NO_SUCH_ORDER };
  const snapshot = h.bank.lookUp();
  if (!h.troubled()) return lookedUp(snapshot);
  const lacksRefunds = snapshot.refunds.some(({ status }) => status !== 'failed');
  if (h.chance(0.5) && lacksRefunds) return lookedUp({ ...snapshot, refunds: [] });
  if (h.chance(0.5) && snapshot.order!.paid) return lookedUp({ ...snapshot, payments: [], refunds: [] });
  h.facts.add('bank refused');
  return {
    kind: 'failed',
    answer: 'unreachable',
    code: h.pick(['http_503', 'http_503', 'refused.http_400']),
  };
}

function move(h: History, operation: MoneyOperation): Reply {
  if (operation.kind === 'charge') return charge(h);
  return operation.kind === 'capture' ? capture(h, operation) : refund(h, operation);
}

/**
 * One activity, as `activities/bank.ts` runs it. It yields wherever the process could freeze or die: `sent` when its
 * request is on the way to the bank.
 */
export function* attempt(h: History, operationId: string): Generator<'sent' | undefined, void> {
  const { ledger, bank, context, judge, facts } = h;
  const operation = ledger.updateOrders('workflow', (draft) =>
    beginAttempt(draft, (step) => step.id === operationId, context),
  );
  if (!operation) return;
  const begun = {
    operationId,
    number: operation.attempts,
    beganAt: context.now,
    order: ledger.order,
    operation,
    policy: context.policy,
  };
  const name = `${operation.kind} ${operationId} attempt ${begun.number}`;
  h.say(name, 'begins');
  yield;

  let outcome: Outcome | undefined;
  const askedAt = context.now;
  const underWay = bank.payments.filter(({ status }) => status === 'pending').map(({ id }) => id);
  const makesOrder = operation.kind === 'charge' && operation.sends === 0 && begun.number === 1;
  if (operation.kind === 'ask_app') {
    outcome = { kind: 'app_answered', answer: h.calm ? 'confirmed' : h.pick(APP_ANSWERS) };
    facts.add(`app ${outcome.answer}`);
  } else if (
    operation.kind === 'look_up' ||
    (operation.kind === 'charge' ? !makesOrder : operation.kind === 'refund' && operation.sentAt !== null)
  ) {
    outcome = lookUp(h);
    if (operation.kind !== 'look_up' && mayResend({ ...begun, operation }, outcome)) {
      outcome = undefined;
      h.reached(`${operation.kind} resent`);
      yield;
    }
  }
  if (!outcome) {
    assert(movesMoney(operation));
    const send = ledger.updateOrders('workflow', (draft) => {
      const number = markSent(draft, begun, operation.sends, context);
      if (number === null) withdrawAttempt(draft, begun, context);
      return number;
    });
    h.say(name, send === null ? 'is withdrawn' : 'sends');
    if (send === null) {
      h.reached('attempt withdrawn');
      return;
    }
    judge.sending(operation);
    yield 'sent';
    let reply: Reply;
    if (h.keys !== 'ours') reply = { answer: 'rejected' };
    else if (!h.troubled()) reply = move(h, operation);
    else reply = { answer: h.pick(['unreachable', 'unknown', 'unknown', 'rejected'] as const) };
    const rejected = 'answer' in reply && reply.answer === 'rejected';
    if (rejected && (operation.kind !== 'refund' || facts.has('bank trouble'))) facts.add('bank refused');
    if (h.troubled()) reply = { answer: 'unknown' };
    outcome =
      'snapshot' in reply
        ? { kind: 'sent', send, ...reply }
        : { kind: 'send_failed', send, code: 'some_code', ...reply };
  }
  if (outcome.kind === 'sent' || outcome.kind === 'looked_up') outcome.debitWindowMs = 40 * HOUR;
  yield;

  context.now += 1;
  h.say(name, 'is answered', outcome);
  if (outcome.kind === 'looked_up' && askedAt >= judge.lookUp.at) judge.lookUp = { at: askedAt, underWay };
  if (ledger.order.operations.find(({ id }) => id === operationId)!.attempts > begun.number)
    h.reached('zombie answer');
  const answer = ledger.updateOrders('workflow', (draft) => applyOutcome(draft, begun, outcome, context));
  const possible: readonly AnswerKind[] = ANSWERS[operation.kind];
  demand(possible.includes(answer), `a ${operation.kind} was answered ${answer}`);
}
