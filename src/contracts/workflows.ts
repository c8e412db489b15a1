/** What the workflows are given, and what they answer. */
import type { PaymentView, ReviewLink } from './documents.js';
import type { AnswerKind, BookingStatus, CancelReason, IntentKind } from './states.js';

/** The answer to the `status` query. */
export interface OrderStatus {
  bookingId: string | null;
  booking: BookingStatus | null;
  reason: CancelReason | null;
  payment: PaymentView;
  step: IntentKind | 'paused' | 'review' | 'waiting' | 'done';
  /** These two are of the present step, or else of the last one. */
  attempt: number;
  lastAnswer: AnswerKind | null;
  nextAttemptAt: string | null;
  review: ReviewLink | null;
}

/** All that a workflow needs to schedule the activity for an intent. */
export interface Step {
  kind: IntentKind;
  intentId: string;
  /** Null when there is no limit. */
  attemptsLeft: number | null;
  waitMs: number;
  timeoutMs: number;
}
