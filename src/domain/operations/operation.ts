/** An intent is one thing that Pakka means to ask of the bank or the app. It is stored before the first call. */
import type { AnswerKind, IntentKind } from '../../contracts/states.js';
import { NO_SUCH_ORDER } from '../orders/snapshot.js';
import type { World } from '../rule-context.js';

export interface Intent {
  /** Also the idempotency key of a refund. */
  id: string;
  kind: IntentKind;
  /** `stuck` waits for a person; `dropped` is no longer wanted. */
  state: 'open' | 'stuck' | 'done' | 'dropped';
  paymentId: string | null;
  amount: number | null;
  /** A refund that counts against the hourly cap. */
  automatic: boolean;
  /** Attempts begun in this round, and how many of them were answered `held`. A person's `retry` starts a new round. */
  attempts: number;
  holds: number;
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

export const MOVES_MONEY: readonly IntentKind[] = ['charge', 'capture', 'refund'];

/** Whether `BANK_MAX_ATTEMPTS` applies. The other kinds outlast an outage. */
export function hasAttemptLimit(intent: Intent): boolean {
  return intent.kind === 'charge' || intent.kind === 'capture';
}

export function isLive(intent: Intent): boolean {
  return intent.state === 'open' || intent.state === 'stuck';
}

export function isUnderWay(intent: Intent, now: number): boolean {
  return intent.inFlight && now < intent.nextAttemptAt;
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
export function failedLastingly({ answer, answerCode }: Intent): boolean {
  return (
    answer === 'rejected' || LASTING_FAILURES.includes(answerCode) || answerCode?.startsWith(REFUSED) === true
  );
}

export function isHopeless(intent: Intent, now: number): boolean {
  return intent.attempts >= ATTEMPTS_BEFORE_HOPELESS && failedLastingly(intent) && !isUnderWay(intent, now);
}

export function liveIntent(
  order: { intents: Intent[] },
  kind: IntentKind,
  paymentId?: string,
): Intent | undefined {
  return order.intents.find(
    (intent) => intent.kind === kind && isLive(intent) && (!paymentId || intent.paymentId === paymentId),
  );
}

function newRound(now: number): Pick<Intent, 'state' | 'attempts' | 'holds' | 'roundAt' | 'nextAttemptAt'> {
  return { state: 'open', attempts: 0, holds: 0, roundAt: now, nextAttemptAt: now };
}

const UNANSWERED = { inFlight: false, answer: null, answerCode: null };

export function intend(
  order: { intents: Intent[] },
  world: World,
  what: Pick<Intent, 'kind'> & Partial<Pick<Intent, 'paymentId' | 'amount' | 'automatic'>>,
): Intent {
  const intent: Intent = {
    id: world.newId('pakka'),
    ...{ paymentId: null, amount: null, automatic: false, sends: 0, sentAt: null, earlierPayments: [] },
    ...what,
    ...newRound(world.now),
    ...UNANSWERED,
    createdAt: world.now,
  };
  order.intents.push(intent);
  return intent;
}

/** A fresh set of attempts. What may have been sent is still remembered. */
export function startRound(intent: Intent, now: number): void {
  Object.assign(intent, newRound(now), UNANSWERED);
}

/** Marks the intent stuck once trying on is pointless or not allowed, and says whether it is. */
export function giveUpIfSpent(intent: Intent, world: World, patienceMs: number = Infinity): boolean {
  const spent = hasAttemptLimit(intent)
    ? intent.attempts >= world.policy.bankMaxAttempts
    : isHopeless(intent, world.now) || (intent.attempts > 0 && world.now >= intent.roundAt + patienceMs);
  if ((spent || intent.answer === 'rejected') && !isUnderWay(intent, world.now)) intent.state = 'stuck';
  return intent.state === 'stuck';
}

export function lastAnswerOf(intent: Intent): string {
  const answer = `${intent.answer ?? 'none'}${intent.answerCode ? ` (${intent.answerCode})` : ''}`;
  return `The last answer, on attempt ${intent.attempts}, was: ${answer}.`;
}
