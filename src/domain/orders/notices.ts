/** What the app is told. Notices follow from what changed, so no change can forget to send one. */
import type { BookingView, Notification } from '../../contracts/documents.js';
import type { Case } from '../reviews/cases.js';
import type { Order } from './order.js';
import { bookingView, caseView, paymentView } from './views.js';

/** A notification as it is stored. Its booking gets its metadata when it is read. */
export interface Notice extends Pick<Notification, 'type' | 'bookingId' | 'sequence'> {
  data: Omit<Notification['data'], 'booking'> & { booking?: BookingView };
}

export type Change = Pick<Notice, 'type' | 'data'>;

export function caseChanges(before: Case | undefined, after: Case): Change[] {
  // Telling the app that it cannot be told would only fail in turn.
  if (after.reason === 'notification_failed') return [];
  const types: Notice['type'][] = [];
  if (!before) types.push('review.opened');
  if (after.closedAt !== null && !before?.closedAt) types.push('review.closed');
  return types.map((type) => ({ type, data: { review: caseView(after) } }));
}

export function changesOf(before: Order, draft: Order): Change[] {
  const changes: Change[] = [];
  const { booking } = draft;
  if (booking && booking.confirmedAt !== null && !before.booking?.confirmedAt) {
    changes.push({ type: 'booking.confirmed', data: {} });
  }
  if (
    (booking?.status === 'cancelled' || booking?.status === 'expired') &&
    booking.status !== before.booking?.status &&
    // A rebuilt booking that waits for its seats has not run out.
    !(draft.lost && booking.status === 'expired')
  ) {
    // A booking confirmed and cancelled in one step was never confirmed in anyone's eyes.
    changes.splice(0, 1, { type: `booking.${booking.status}`, data: {} });
  }
  draft.refunds.forEach(({ id, paymentId, amount, currency, completedAt }, index) => {
    if (completedAt === null || before.refunds[index]?.completedAt) return;
    changes.push({ type: 'refund.completed', data: { refund: { id, paymentId, amount, currency } } });
  });
  draft.cases.forEach((after, index) => changes.push(...caseChanges(before.cases[index], after)));
  return changes;
}

/**
 * Numbers the changes in the draft's booking's sequence.
 * @param floor Above every number that the app may have been given before a restore.
 */
export function noticesOf(draft: Order, changes: Change[], floor: number): Notice[] {
  const { booking } = draft;
  if (booking && changes.length > 0) booking.sequence = Math.max(booking.sequence, floor);
  return changes.map(({ type, data }) =>
    booking
      ? {
          type,
          bookingId: booking.id,
          sequence: ++booking.sequence,
          data: { booking: bookingView(draft, booking), ...data },
        }
      : { type, bookingId: null, sequence: null, data: { payment: paymentView(draft), ...data } },
  );
}
