/** What the workflows are given, and what they answer. It is all kept in Temporal, so none of it identifies a payer. */
import type { Backoff } from './backoff.js';
import type { CaseView, PaymentView, ReviewLink } from './documents.js';
import type { Action, AnswerKind, BookingStatus, CancelReason, CaseReason, OperationKind } from './states.js';

/** The input of `PaymentToBooking`. It needs only `orderKey`: the rest is for whoever reads the history. */
export interface PaymentInput {
  orderKey: number;
  bookingId: string | null;
  provider: string;
  orderId: string | null;
  amount: number | null;
  currency: string | null;
}

/** The input of `PaymentReview`. */
export interface ReviewInput {
  caseId: string;
  reason: CaseReason;
  bookingId: string | null;
  paymentId: string | null;
  /** The decisions on offer. */
  actions: Action[];
}

/** All that it takes to start a case's `PaymentReview`. */
export interface ReviewStart {
  input: ReviewInput;
  summary: string;
  details: string;
}

export interface StoryEntry {
  at: string;
  text: string;
}

/** The answer to the `status` query. */
export interface OrderStatus {
  bookingId: string | null;
  booking: BookingStatus | null;
  reason: CancelReason | null;
  payment: PaymentView;
  step: OperationKind | 'confirm' | 'paused' | 'review' | 'waiting' | 'done';
  /** These two are of the present step, or else of the last one. */
  attempt: number;
  lastAnswer: AnswerKind | null;
  nextAttemptAt: string | null;
  review: ReviewLink | null;
  /** The latest answers, cases and decisions, oldest first. */
  story: StoryEntry[];
}

export type ReviewStatus = Partial<Omit<OrderStatus, 'review'>> & { review: CaseView };

/** A call to the bank or the app. */
export interface Call {
  kind: OperationKind;
  summary: string;
  operationId: string;
  /** Whether it is a question that the app has yet to be asked, which a local activity may ask. */
  isFirstAsk: boolean;
  /** Whether it is a look-up that no money waits for, which gives way to the bank's other calls. */
  givesWay: boolean;
  /** Until its next attempt is due. */
  waitMs: number;
  timeoutMs: number;
  retry: Backoff & { maximumAttempts?: number };
}

/** What the activity that makes a call is given. */
export interface CallInput {
  orderKey: number;
  operationId: string;
}

export interface Wait {
  summary: string;
  waitMs: number;
}

/** What the rules say that an order needs next. Each `summary` is what its entry in the history will show. */
export type NextAction =
  | { kind: 'confirm'; summary: string }
  | Call
  | ({ kind: 'wait' } & Wait)
  | { kind: 'review'; deadline: Wait | null }
  | { kind: 'done'; summary: string };

/** Where an order stands, as its workflow is told after each step. */
export interface Progress {
  /** Null when the order does not exist, or the rules fail on it. */
  status: OrderStatus | null;
  next: NextAction;
  /** The operations that have an attempt under way. */
  underWay: string[];
  /** The open cases whose review may not be running yet. */
  reviews: ReviewStart[];
}
