/** What came of one attempt at an operation. `applyOutcome` turns it into the operation's answer. */
import type { AnswerTo } from '../../contracts/states.js';
import { total } from '../orders/money.js';
import type { Snapshot } from '../orders/snapshot.js';

export type Outcome = BankOutcome | AppAnswered;
export type BankOutcome = LookUpOutcome | SendOutcome | DebitFailed;
export type LookUpOutcome = LookedUp | LookUpIncomplete | Failed;
export type SendOutcome = Sent | SendFailed;

/** The attempt failed before it asked for money to move, or Pakka could not use what it got back. */
export interface Failed {
  kind: 'failed';
  answer: 'unreachable' | 'unknown' | 'rejected';
  code: string;
  retryAfterMs?: number;
}

/** The provider listed all that it has on the order. */
export interface LookedUp {
  kind: 'looked_up';
  snapshot: Snapshot;
  /** For a charge: how long the provider may take to finish a pending debit. */
  debitWindowMs?: number;
}

/** The provider's totals show money that its lists leave out. The facts are kept, but the look-up proves nothing. */
export interface LookUpIncomplete {
  kind: 'look_up_incomplete';
  snapshot: Snapshot;
  answer: 'unreachable';
  code: 'incomplete_reply';
}

/** A complete look-up shows that a charge's debit failed and left no payment behind. */
export interface DebitFailed {
  kind: 'debit_failed';
  snapshot: Snapshot;
  answer: 'declined';
  code: string;
}

/** The provider took the request to move money, and the snapshot says what became of it. */
export interface Sent {
  kind: 'sent';
  /** Which send of the operation this was, counted from 1. */
  send: number;
  snapshot: Snapshot;
  /** As on `LookedUp`. */
  debitWindowMs?: number;
}

/** The request to move money failed. */
export interface SendFailed {
  kind: 'send_failed';
  send: number;
  answer: 'unreachable' | 'unknown' | 'declined' | 'rejected';
  code: string;
  retryAfterMs?: number;
  /** The failed payment that a decline left behind. */
  paymentId?: string;
}

export interface AppAnswered {
  kind: 'app_answered';
  answer: AnswerTo<'ask_app'>;
  /** Why the answer is `later`, when the app did not say so itself. */
  code?: string;
  /** The app's own words. */
  reason?: string;
}

/** The code of a call that Pakka itself held back. It spends no attempt. */
export const NOT_SENT = 'not_sent_in_time';
const NOT_SENT_RETRY_MS = 1000;

/** The claim of a send took so long that the send was not made. */
export function notSentInTime(send: number): SendFailed {
  return {
    kind: 'send_failed',
    send,
    answer: 'unreachable',
    code: NOT_SENT,
    retryAfterMs: NOT_SENT_RETRY_MS,
  };
}

/** The outcome of a look-up that the provider answered with this snapshot. */
export function lookedUp(snapshot: Snapshot): LookedUp | LookUpIncomplete {
  const payments = snapshot.payments.filter(({ status }) => status === 'captured');
  const lacksPayment = snapshot.order?.paid === true && payments.length === 0;
  const lacksRefund = payments.some(
    ({ id, refundedHint }) =>
      refundedHint >
      total(snapshot.refunds.filter((refund) => refund.paymentId === id && refund.status !== 'failed')),
  );
  return lacksPayment || lacksRefund
    ? { kind: 'look_up_incomplete', snapshot, answer: 'unreachable', code: 'incomplete_reply' }
    : { kind: 'looked_up', snapshot };
}

/** What an outcome says besides its answer. The ledger's event keeps all of it. */
export function detailsOf(outcome: Outcome): { code?: string; reason?: string; snapshot?: Snapshot } {
  return {
    code: 'code' in outcome ? outcome.code : undefined,
    reason: 'reason' in outcome ? outcome.reason : undefined,
    snapshot: 'snapshot' in outcome ? outcome.snapshot : undefined,
  };
}
