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

export type OperationKind = 'charge' | 'capture' | 'refund' | 'look_up' | 'ask_app';

export type AnswerKind =
  // The bank's. After `unreachable` nothing has happened; after `unknown` it may have.
  | 'charged'
  | 'held'
  | 'unreachable'
  | 'unknown'
  | 'declined'
  | 'rejected'
  | 'accepted'
  // A look-up after `unknown` that found no charge.
  | 'not_found'
  // The app's. All that is not clearly one of the first three is `later`.
  | 'confirmed'
  | 'refused'
  | 'not_mine'
  | 'later';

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
