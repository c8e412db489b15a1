/** An operation is one thing that Pakka means to ask of the bank or the app. It is stored before the first call. */
import type { AnswerTo, OperationKind } from '../../contracts/states.js';
import { NO_SUCH_ORDER } from '../orders/snapshot.js';
import type { RuleContext } from '../rule-context.js';

export type Operation =
  ChargeOperation | CaptureOperation | RefundOperation | LookUpOperation | AskAppOperation;
export type OperationOf<Kind extends OperationKind> = Extract<Operation, { kind: Kind }>;
export type MoneyOperation = ChargeOperation | CaptureOperation | RefundOperation;

/** `stuck` waits for a person; `dropped` is no longer wanted. */
export const OPERATION_STATES = ['open', 'stuck', 'done', 'dropped'] as const;

interface Common<Kind extends OperationKind> {
  /** Also the idempotency key of a refund. */
  id: string;
  kind: Kind;
  state: (typeof OPERATION_STATES)[number];
  /** Attempts begun in this round, and when the round began. A person's `retry` starts a new round. */
  attempts: number;
  roundAt: number;
  /** An attempt has begun and not answered. `nextAttemptAt` is then when it will be given up. */
  inFlight: boolean;
  nextAttemptAt: number;
  answer: AnswerTo<Kind> | null;
  answerCode: string | null;
  createdAt: number;
}

interface MovesMoney {
  amount: number;
  /** How often money was asked to move, and when last. `sentAt` is null while it certainly has not moved. */
  sends: number;
  sentAt: number | null;
}

/** Charges the saved card of the order's booking. */
export interface ChargeOperation extends Common<'charge'>, MovesMoney {
  /** The last failed payment that the bank named in an answer. */
  paymentId: string | null;
  /** How many attempts of this round were answered `held`. */
  pendingAnswers: number;
  /** Failed payments from earlier rounds, which say nothing of this one. */
  earlierPayments: string[];
}

/** Captures an authorized payment. */
export interface CaptureOperation extends Common<'capture'>, MovesMoney {
  paymentId: string;
  /** How many attempts of this round were answered `held`. */
  pendingAnswers: number;
}

/** Refunds all or part of a captured payment. */
export interface RefundOperation extends Common<'refund'>, MovesMoney {
  paymentId: string;
  /** Pakka decided on it by itself, so it counts against the hourly cap. */
  automatic: boolean;
}

/** Asks the provider for all that it has on the order. */
export type LookUpOperation = Common<'look_up'>;

/** Asks the app to confirm the order's booking, or offers it a payment that has no booking. */
export interface AskAppOperation extends Common<'ask_app'> {
  /** The payment on offer. Null when the question is about the booking. */
  paymentId: string | null;
}

export const MOVES_MONEY: readonly OperationKind[] = ['charge', 'capture', 'refund'];

export function movesMoney(operation: Operation): operation is MoneyOperation {
  return MOVES_MONEY.includes(operation.kind);
}

/** Whether `BANK_MAX_ATTEMPTS` applies. The other kinds outlast an outage. */
export function hasAttemptLimit(operation: Operation): operation is ChargeOperation | CaptureOperation {
  return operation.kind === 'charge' || operation.kind === 'capture';
}

/** Whether it is a question that the app has yet to be asked. That moves no money, so it needs no regular activity. */
export function isFirstAsk(operation: Operation | null): boolean {
  return operation?.kind === 'ask_app' && operation.attempts === 0;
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

export function liveOperation<Kind extends OperationKind>(
  order: { operations: Operation[] },
  kind: Kind,
  paymentId?: string,
): OperationOf<Kind> | undefined {
  return order.operations.find(
    (operation): operation is OperationOf<Kind> =>
      operation.kind === kind &&
      isLive(operation) &&
      (!paymentId || (operation.kind !== 'look_up' && operation.paymentId === paymentId)),
  );
}

function newRound(now: number): Omit<Common<never>, 'id' | 'kind' | 'createdAt'> {
  return {
    state: 'open',
    attempts: 0,
    roundAt: now,
    nextAttemptAt: now,
    inFlight: false,
    answer: null,
    answerCode: null,
  };
}

/** What the rules must say to ask for each kind of operation. */
type Wanted =
  | Pick<ChargeOperation, 'kind' | 'amount'>
  | Pick<CaptureOperation, 'kind' | 'paymentId' | 'amount'>
  | Pick<RefundOperation, 'kind' | 'paymentId' | 'amount' | 'automatic'>
  | Pick<LookUpOperation, 'kind'>
  | Pick<AskAppOperation, 'kind' | 'paymentId'>;

function newOperation(wanted: Wanted, context: RuleContext): Operation {
  const common = { id: context.newId('pakka'), ...newRound(context.now), createdAt: context.now };
  const unsent = { sends: 0, sentAt: null };
  switch (wanted.kind) {
    case 'charge':
      return { ...common, ...wanted, ...unsent, paymentId: null, pendingAnswers: 0, earlierPayments: [] };
    case 'capture':
      return { ...common, ...wanted, ...unsent, pendingAnswers: 0 };
    case 'refund':
      return { ...common, ...wanted, ...unsent };
    case 'look_up':
    case 'ask_app':
      return { ...common, ...wanted };
  }
}

export function addOperation<Kind extends OperationKind>(
  order: { operations: Operation[] },
  context: RuleContext,
  wanted: Wanted & { kind: Kind },
): OperationOf<Kind> {
  const operation = newOperation(wanted, context);
  order.operations.push(operation);
  return operation as OperationOf<Kind>;
}

/** A fresh set of attempts. What may have been sent is still remembered. */
export function startRound(operation: Operation, now: number): void {
  Object.assign(operation, newRound(now));
  if (hasAttemptLimit(operation)) operation.pendingAnswers = 0;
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
