/** An operation is one thing that Pakka means to ask of the bank or the app. It is stored before the first call. */
import type { AnswerKind, OperationKind } from '../../contracts/states.js';
import { NO_SUCH_ORDER } from '../orders/snapshot.js';
import type { RuleContext } from '../rule-context.js';

export interface Operation {
  /** Also the idempotency key of a refund. */
  id: string;
  kind: OperationKind;
  /** `stuck` waits for a person; `dropped` is no longer wanted. */
  state: 'open' | 'stuck' | 'done' | 'dropped';
  paymentId: string | null;
  amount: number | null;
  /** A refund that counts against the hourly cap. */
  automatic: boolean;
  /** Attempts begun in this round, and how many of them were answered `held`. A person's `retry` starts a new round. */
  attempts: number;
  pendingAnswers: number;
  roundAt: number;
  /** An attempt has begun and not answered. `nextAttemptAt` is then when it will be given up. */
  inFlight: boolean;
  nextAttemptAt: number;
  answer: AnswerKind | null;
  answerCode: string | null;
  /** How often money was asked to move, and when last. `sentAt` is null while it certainly has not moved. */
  sends: number;
  sentAt: number | null;
  /** Failed payments from earlier rounds of a charge, which say nothing of this one. */
  earlierPayments: string[];
  createdAt: number;
}

export const MOVES_MONEY: readonly OperationKind[] = ['charge', 'capture', 'refund'];

/** Whether `BANK_MAX_ATTEMPTS` applies. The other kinds outlast an outage. */
export function hasAttemptLimit(operation: Operation): boolean {
  return operation.kind === 'charge' || operation.kind === 'capture';
}

export function isLive(operation: Operation): boolean {
  return operation.state === 'open' || operation.state === 'stuck';
}

export function isUnderWay(operation: Operation, now: number): boolean {
  return operation.inFlight && now < operation.nextAttemptAt;
}

/** Starts the code of a look-up that the provider refused, before the provider's own code. */
export const REFUSED = 'refused.';
/** An outage passes. These codes say that the provider cannot be asked, or that its answers cannot be used. */
const LASTING_FAILURES: readonly (string | null)[] = [
  ...[NO_SUCH_ORDER, 'bad_credentials', 'provider_not_configured'],
  ...['unreadable_reply', 'incomplete_reply', 'unusable_reply', 'too_many_pages', 'reply_too_large'],
];
/** Enough for a provider whose reads lag its writes by seconds. */
const ATTEMPTS_BEFORE_HOPELESS = 8;

/** Whether the last attempt failed in a way that waiting is unlikely to mend. */
export function failedLastingly({ answer, answerCode }: Operation): boolean {
  return (
    answer === 'rejected' || LASTING_FAILURES.includes(answerCode) || answerCode?.startsWith(REFUSED) === true
  );
}

export function isHopeless(operation: Operation, now: number): boolean {
  return (
    operation.attempts >= ATTEMPTS_BEFORE_HOPELESS &&
    failedLastingly(operation) &&
    !isUnderWay(operation, now)
  );
}

export function liveOperation(
  order: { operations: Operation[] },
  kind: OperationKind,
  paymentId?: string,
): Operation | undefined {
  return order.operations.find(
    (operation) =>
      operation.kind === kind && isLive(operation) && (!paymentId || operation.paymentId === paymentId),
  );
}

function newRound(
  now: number,
): Pick<Operation, 'state' | 'attempts' | 'pendingAnswers' | 'roundAt' | 'nextAttemptAt'> {
  return { state: 'open', attempts: 0, pendingAnswers: 0, roundAt: now, nextAttemptAt: now };
}

const UNANSWERED = { inFlight: false, answer: null, answerCode: null };

export function addOperation(
  order: { operations: Operation[] },
  context: RuleContext,
  what: Pick<Operation, 'kind'> & Partial<Pick<Operation, 'paymentId' | 'amount' | 'automatic'>>,
): Operation {
  const operation: Operation = {
    id: context.newId('pakka'),
    ...{ paymentId: null, amount: null, automatic: false, sends: 0, sentAt: null, earlierPayments: [] },
    ...what,
    ...newRound(context.now),
    ...UNANSWERED,
    createdAt: context.now,
  };
  order.operations.push(operation);
  return operation;
}

/** A fresh set of attempts. What may have been sent is still remembered. */
export function startRound(operation: Operation, now: number): void {
  Object.assign(operation, newRound(now), UNANSWERED);
}

/** Marks the operation stuck once trying on is pointless or not allowed, and says whether it is. */
export function giveUpIfSpent(
  operation: Operation,
  context: RuleContext,
  patienceMs: number = Infinity,
): boolean {
  const spent = hasAttemptLimit(operation)
    ? operation.attempts >= context.policy.bankMaxAttempts
    : isHopeless(operation, context.now) ||
      (operation.attempts > 0 && context.now >= operation.roundAt + patienceMs);
  if ((spent || operation.answer === 'rejected') && !isUnderWay(operation, context.now))
    operation.state = 'stuck';
  return operation.state === 'stuck';
}

export function lastAnswerOf(operation: Operation): string {
  const answer = `${operation.answer ?? 'none'}${operation.answerCode ? ` (${operation.answerCode})` : ''}`;
  return `The last answer, on attempt ${operation.attempts}, was: ${answer}.`;
}
