/** The fixed words in Pakka's documents: statuses, reasons, actions and answers. */

export const BOOKING_STATUSES = ['pending', 'confirming', 'confirmed', 'expired', 'cancelled'] as const;
export type BookingStatus = (typeof BOOKING_STATUSES)[number];
export const CANCEL_REASONS = ['declined', 'sold_out', 'refused', 'refunded', 'requested'] as const;
export type CancelReason = (typeof CANCEL_REASONS)[number];

export const PAYMENT_STATES = ['unpaid', 'authorized', 'captured', 'refunded', 'declined'] as const;

export const NOTICE_TYPES = [
  'booking.confirmed',
  'booking.cancelled',
  'booking.expired',
  'refund.completed',
  'review.opened',
  'review.closed',
] as const;

export const OPERATION_KINDS = ['charge', 'capture', 'refund', 'look_up', 'ask_app'] as const;
export type OperationKind = (typeof OPERATION_KINDS)[number];

/**
 * The answers that each kind of operation can get. After `unreachable` nothing has happened; after `unknown` it may
 * have. `not_found` means that the provider shows no trace of the charge or refund. Whatever the app says that is not
 * clearly one of its first three answers is `later`.
 */
export const ANSWERS = {
  charge: ['charged', 'held', 'not_found', 'unreachable', 'unknown', 'declined', 'rejected'],
  capture: ['charged', 'held', 'unreachable', 'unknown', 'declined', 'rejected'],
  refund: ['accepted', 'not_found', 'unreachable', 'unknown', 'declined', 'rejected'],
  look_up: ['accepted', 'unreachable', 'unknown', 'rejected'],
  ask_app: ['confirmed', 'refused', 'not_mine', 'later'],
} as const satisfies Record<OperationKind, readonly string[]>;
export type AnswerTo<Kind extends OperationKind> = (typeof ANSWERS)[Kind][number];
export type AnswerKind = AnswerTo<OperationKind>;

export const CASE_REASONS = [
  'unmatched_payment',
  'offer_failed',
  'amount_mismatch',
  'charge_failed',
  'capture_failed',
  'look_up_failed',
  'payment_pending',
  'app_unanswered',
  'app_disowned',
  'refund_approval',
  'refund_failed',
  'seats_unknown',
  'seats_missing',
  'resource_lost',
  'dispute',
  'conflicting_request',
  'unreadable_event',
  'dead_letter',
  'unprocessable_event',
  'unprocessable_order',
  'notification_failed',
  'audit_finding',
] as const;
export type CaseReason = (typeof CASE_REASONS)[number];

export const ACTIONS = ['retry', 'confirm', 'attach', 'refund', 'dismiss'] as const;
export type Action = (typeof ACTIONS)[number];
