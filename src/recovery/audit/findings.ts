import type { Money } from '../../domain/orders/currency.js';
import type { SubjectOf } from '../../domain/reviews/subject.js';

/** What the audit checks, in plain words, and whether it may mend a breach by itself. */
export const CHECKS = {
  unended_payment: {
    says: 'The payment is captured, is neither booked, refunded nor with a person, and nothing is working on it.',
    mend: 'advance',
  },
  stuck_confirming: {
    says: 'The booking is paid and confirming, and nothing is working on it.',
    mend: 'advance',
  },
  stuck_hold: { says: 'The booking holds seats, and nothing will let the hold run out.', mend: 'advance' },
  forgotten_call: {
    says: 'A call to the bank or the app is owed, and its order is not due.',
    mend: 'advance',
  },
  confirmed_but_refunded: {
    says: 'The booking stands, although all its money has been refunded.',
    mend: 'advance',
  },
  wrong_standing: {
    says: 'The totals or the standing stored on the payment disagree with its rows.',
    mend: 'advance',
  },
  confirmed_without_money: {
    says: 'The booking stands with neither the money that it costs nor a person’s decision.',
    mend: null,
  },
  over_refunded: { says: 'More has been refunded than was paid.', mend: null },
  seat_count: { says: 'The count of taken seats disagrees with the bookings.', mend: 'recount' },
  oversold: { says: 'The bookings hold more seats than the resource has.', mend: null },
  order_without_workflow: {
    says: 'A call is owed, and the order’s workflow is not running.',
    mend: 'restart',
  },
  case_without_workflow: { says: 'The case is open, and its workflow is not running.', mend: 'restart' },
} as const;

export type Check = keyof typeof CHECKS;

export interface Finding {
  check: Check;
  /** The id of the payment, booking, order, resource or case. */
  id: string;
  orderKey: number | null;
  bookingId: string | null;
  paymentId: string | null;
  money: Money | null;
}

export function subjectOf({ check, orderKey, id }: Finding): SubjectOf<'finding'> {
  return { kind: 'finding', check, orderKey, id };
}

/** For a Map or a Set. A finding and the subject of its case have the same key. */
export function keyOf({ check, orderKey, id }: Omit<SubjectOf<'finding'>, 'kind'>): string {
  return JSON.stringify([check, orderKey, id]);
}
