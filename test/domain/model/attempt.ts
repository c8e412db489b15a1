import {
  applyOutcome,
  beginAttempt,
  lookedUp,
  markSent,
  mayResend,
  withdrawAttempt,
  type Outcome,
} from '../../../src/domain/operations/attempts.js';
import type { Operation } from '../../../src/domain/operations/operation.js';
import { NO_SUCH_ORDER } from '../../../src/domain/orders/snapshot.js';
import type { History } from './history.js';
import { demand } from './judge.js';
import { HOUR } from './ledger.js';

const APP_ANSWERS = ['confirmed', 'confirmed', 'confirmed', 'refused', 'not_mine', 'later', 'later'] as const;

function charge(h: History): Outcome {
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

function capture({ bank }: History, { paymentId }: Operation): Outcome {
  const payment = bank.payments.find(({ id }) => id === paymentId)!;
  if (payment.status === 'authorized') bank.move(payment, 'captured');
  return { snapshot: bank.snapshot([payment]) };
}

function refund(h: History, { id, paymentId, amount }: Operation): Outcome {
  const { bank } = h;
  const payment = bank.payments.find((candidate) => candidate.id === paymentId)!;
  const earlier = bank.refunds.find(({ operationId }) => operationId === id);
  demand(
    !earlier || h.context.now < earlier.createdAt + 24 * HOUR,
    'a refund was resent after its key had lapsed',
  );
  if (earlier) return { snapshot: bank.snapshot([], [earlier]) };
  if (amount! > bank.left(payment)) return { answer: 'rejected' };
  const ours = bank.refunds.filter(
    (one) => one.paymentId === paymentId && one.operationId && one.status !== 'failed',
  );
  const owed = h.ledger.order.payments.find((one) => one.id === paymentId)!.refundOwed;
  // A send that was on its way when a person called the refund off is still the only one.
  demand(ours.length === 0 || ours.reduce((sum, one) => sum + one.amount, amount!) <= owed, 'refunded twice');
  const status = h.calm ? 'processed' : h.pick(['processed', 'processed', 'pending', 'failed'] as const);
  return { snapshot: bank.snapshot([], [bank.refund(paymentId!, amount!, status, id)]) };
}

/** A look-up may be refused, or leave out what its own totals show. */
function lookUp(h: History): Outcome {
  if (h.keys !== 'ours') return { answer: 'unreachable', code: NO_SUCH_ORDER };
  const snapshot = h.bank.lookUp();
  if (!h.troubled()) return lookedUp(snapshot);
  const lacksRefunds = snapshot.refunds.some(({ status }) => status !== 'failed');
  if (h.chance(0.5) && lacksRefunds) return lookedUp({ ...snapshot, refunds: [] });
  if (h.chance(0.5) && snapshot.order!.paid) return lookedUp({ ...snapshot, payments: [], refunds: [] });
  h.facts.add('bank refused');
  return { answer: 'unreachable', code: h.pick(['http_503', 'http_503', 'refused.http_400']) };
}

const MOVES = { charge, capture, refund };

/**
 * One activity, as `activities/bank.ts` runs it. It yields wherever the process could freeze or die: `sent` when its
 * request is on the way to the bank.
 */
export function* attempt(h: History, operationId: string): Generator<'sent' | undefined, void> {
  const { ledger, bank, context, judge, facts } = h;
  const operation = ledger.updateOrders('workflow', (draft) => beginAttempt(draft, operationId, context));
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
  const makesOrder = operation.sends === 0 && begun.number === 1;
  if (operation.kind === 'ask_app') {
    outcome = { answer: h.calm ? 'confirmed' : h.pick(APP_ANSWERS) };
    facts.add(`app ${outcome.answer}`);
  } else if (
    operation.kind === 'look_up' ||
    (operation.kind === 'charge' ? !makesOrder : operation.kind === 'refund' && operation.sentAt !== null)
  ) {
    outcome = lookUp(h);
    if (operation.kind !== 'look_up' && mayResend(begun, outcome)) {
      outcome = undefined;
      h.reached(`${operation.kind} resent`);
      yield;
    }
  }
  if (!outcome) {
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
    if (h.keys !== 'ours') outcome = { answer: 'rejected' };
    else if (!h.troubled()) outcome = MOVES[operation.kind](h, operation) as Outcome;
    else outcome = { answer: h.pick(['unreachable', 'unknown', 'unknown', 'rejected'] as const) };
    if (outcome.answer === 'rejected' && (operation.kind !== 'refund' || facts.has('bank trouble')))
      facts.add('bank refused');
    if (h.troubled()) outcome = { answer: 'unknown' };
    outcome.send = send;
  }
  outcome.debitWindowMs = 40 * HOUR;
  yield;

  context.now += 1;
  h.say(name, 'is answered', outcome);
  if (outcome.lookedUp && askedAt >= judge.lookUp.at) judge.lookUp = { at: askedAt, underWay };
  if (ledger.order.operations.find(({ id }) => id === operationId)!.attempts > begun.number)
    h.reached('zombie answer');
  ledger.updateOrders('workflow', (draft) => applyOutcome(draft, begun, outcome, context));
}
