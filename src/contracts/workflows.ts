/** What the workflows are given, and what they answer. */
import type { PaymentView, ReviewLink } from './documents.js';
import type { AnswerKind, BookingStatus, CancelReason, OperationKind } from './states.js';

/** The answer to the `status` query. */
export interface OrderStatus {
  bookingId: string | null;
  booking: BookingStatus | null;
  reason: CancelReason | null;
  payment: PaymentView;
  step: OperationKind | 'paused' | 'review' | 'waiting' | 'done';
  /** These two are of the present step, or else of the last one. */
  attempt: number;
  lastAnswer: AnswerKind | null;
  nextAttemptAt: string | null;
  review: ReviewLink | null;
}

/** All that a workflow needs to schedule the activity for an operation. */
export interface Step {
  kind: OperationKind;
  operationId: string;
  /** Null when there is no limit. */
  attemptsLeft: number | null;
  waitMs: number;
  timeoutMs: number;
}
