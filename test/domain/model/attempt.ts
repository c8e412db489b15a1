import {
  applyOutcome,
  beginAttempt,
  lookedUp,
  markSent,
  mayResend,
  withdrawAttempt,
  type Outcome,
} from '../../../src/domain/operations/attempts.js';
import type { Intent } from '../../../src/domain/operations/operation.js';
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
  if (status !== 'failed') return { report: bank.report([payment]) };
  return { answer: h.pick(['declined', 'declined', 'rejected'] as const), paymentId: payment.id };
}

function capture({ bank }: History, { paymentId }: Intent): Outcome {
  const payment = bank.payments.find(({ id }) => id === paymentId)!;
  if (payment.status === 'authorized') bank.move(payment, 'captured');
  return { report: bank.report([payment]) };
}

function refund(h: History, { id, paymentId, amount }: Intent): Outcome {
  const { bank } = h;
  const payment = bank.payments.find((candidate) => candidate.id === paymentId)!;
  const earlier = bank.refunds.find(({ intentId }) => intentId === id);
  demand(
    !earlier || h.world.now < earlier.createdAt + 24 * HOUR,
    'a refund was resent after its key had lapsed',
  );
  if (earlier) return { report: bank.report([], [earlier]) };
  if (amount! > bank.left(payment)) return { answer: 'rejected' };
  const ours = bank.refunds.filter(
    (one) => one.paymentId === paymentId && one.intentId && one.status !== 'failed',
  );
  const owed = h.ledger.order.payments.find((one) => one.id === paymentId)!.refundOwed;
  // A send that was on its way when a person called the refund off is still the only one.
  demand(ours.length === 0 || ours.reduce((sum, one) => sum + one.amount, amount!) <= owed, 'refunded twice');
  const status = h.calm ? 'processed' : h.pick(['processed', 'processed', 'pending', 'failed'] as const);
  return { report: bank.report([], [bank.refund(paymentId!, amount!, status, id)]) };
}

/** A look-up may be refused, or leave out what its own totals show. */
function lookUp(h: History): Outcome {
  if (h.keys !== 'ours') return { answer: 'unreachable', code: NO_SUCH_ORDER };
  const report = h.bank.lookUp();
  if (!h.troubled()) return lookedUp(report);
  const lacksRefunds = report.refunds.some(({ status }) => status !== 'failed');
  if (h.chance(0.5) && lacksRefunds) return lookedUp({ ...report, refunds: [] });
  if (h.chance(0.5) && report.order!.paid) return lookedUp({ ...report, payments: [], refunds: [] });
  h.facts.add('bank refused');
  return { answer: 'unreachable', code: h.pick(['http_503', 'http_503', 'refused.http_400']) };
}

const MOVES = { charge, capture, refund };

/**
 * One activity, as `activities/bank.ts` runs it. It yields wherever the process could freeze or die: `sent` when its
 * request is on the way to the bank.
 */
export function* attempt(h: History, intentId: string): Generator<'sent' | undefined, void> {
  const { ledger, bank, world, judge, facts } = h;
  const intent = ledger.revise('workflow', (draft) => beginAttempt(draft, intentId, world));
  if (!intent) return;
  const begun = {
    intentId,
    number: intent.attempts,
    beganAt: world.now,
    order: ledger.order,
    intent,
    policy: world.policy,
  };
  const name = `${intent.kind} ${intentId} attempt ${begun.number}`;
  h.say(name, 'begins');
  yield;

  let outcome: Outcome | undefined;
  const askedAt = world.now;
  const underWay = bank.payments.filter(({ status }) => status === 'pending').map(({ id }) => id);
  const makesOrder = intent.sends === 0 && begun.number === 1;
  if (intent.kind === 'ask_app') {
    outcome = { answer: h.calm ? 'confirmed' : h.pick(APP_ANSWERS) };
    facts.add(`app ${outcome.answer}`);
  } else if (
    intent.kind === 'look_up' ||
    (intent.kind === 'charge' ? !makesOrder : intent.kind === 'refund' && intent.sentAt !== null)
  ) {
    outcome = lookUp(h);
    if (intent.kind !== 'look_up' && mayResend(begun, outcome)) {
      outcome = undefined;
      h.reached(`${intent.kind} resent`);
      yield;
    }
  }
  if (!outcome) {
    const send = ledger.revise('workflow', (draft) => {
      const number = markSent(draft, begun, intent.sends, world);
      if (number === null) withdrawAttempt(draft, begun, world);
      return number;
    });
    h.say(name, send === null ? 'is withdrawn' : 'sends');
    if (send === null) {
      h.reached('attempt withdrawn');
      return;
    }
    judge.sending(intent);
    yield 'sent';
    if (h.keys !== 'ours') outcome = { answer: 'rejected' };
    else if (!h.troubled()) outcome = MOVES[intent.kind](h, intent) as Outcome;
    else outcome = { answer: h.pick(['unreachable', 'unknown', 'unknown', 'rejected'] as const) };
    if (outcome.answer === 'rejected' && (intent.kind !== 'refund' || facts.has('bank trouble')))
      facts.add('bank refused');
    if (h.troubled()) outcome = { answer: 'unknown' };
    outcome.send = send;
  }
  outcome.debitWindowMs = 40 * HOUR;
  yield;

  world.now += 1;
  h.say(name, 'is answered', outcome);
  if (outcome.lookedUp && askedAt >= judge.lookUp.at) judge.lookUp = { at: askedAt, underWay };
  if (ledger.order.intents.find(({ id }) => id === intentId)!.attempts > begun.number)
    h.reached('zombie answer');
  ledger.revise('workflow', (draft) => applyOutcome(draft, begun, outcome, world));
}
