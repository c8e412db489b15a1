import type { BookingRequest } from '../../contracts/requests.js';
import type { BookingStatus, CancelReason } from '../../contracts/states.js';
import type { Operation } from '../operations/operation.js';
import type { Case } from '../reviews/cases.js';
import type { DisputeFact, Notes, Origin, PaymentFact, RefundFact, RefundStatus } from './snapshot.js';

/**
 * Everything that one lock protects: what the provider says of an order, the booking that it pays for, what Pakka
 * means to do about it, and what people have been asked. Times are epoch milliseconds on the database's clock.
 */
export interface Order extends OrderRow {
  booking: Booking | null;
  payments: Payment[];
  refunds: Refund[];
  disputes: DisputeFact[];
  operations: Operation[];
  cases: Case[];
}

export interface OrderRow {
  key: number;
  provider: string;
  /** Null until the provider's order exists. */
  ref: string | null;
  /** Null until the provider has described the order itself. */
  amount: number | null;
  currency: string | null;
  paid: boolean;
  notes: Notes | null;
  /** When the request that fetched `notes` began. Null if only webhooks have given them. */
  notesAt: number | null;
  /** What its payments came through. Null if nothing is known, and not gathered once it has a booking. */
  origins: Origin[] | null;
  /** How many payments the provider last said were begun. Any beyond the known ones may be under way. */
  attempts: number;
  /** The fingerprint of the keys that made the order, or that saw it when it was registered. */
  seenWith: string | null;
  /** The booking that a person took off this order, by attaching another payment to it. */
  formerBookingId: string | null;
  /** When the provider last volunteered something new, or contradicted itself. */
  newsAt: number | null;
  /** When the latest look-up that succeeded began. */
  checkedAt: number | null;
  /** Someone wants a look-up that begins after this. */
  checkAfter: number | null;
  /** When the order next needs advancing. News lowers it; only advancing raises or clears it. */
  dueAt: number | null;
  /** Until then, a workflow is taken to be on its way. */
  leaseUntil: number | null;
  /** Set when something other than its own workflow advanced the order, which is then still owed that workflow. */
  owedSince: number | null;
  advancedAt: number | null;
  /** When the processor asks the app, if the workflow has not by then. Null unless that is the next step. */
  askAt: number | null;
  /** A restore found that it may have been sold seats, and it has not got them back yet. */
  lost: boolean;
}

/**
 * How a booking came to be: the app `registered` it, a restore `rebuilt` one that the app had registered, or it was
 * `adopted` when the app confirmed an order that it never registered. Moving it to another order does not change this.
 */
export const PROVENANCES = ['registered', 'rebuilt', 'adopted'] as const;

export type Provenance =
  | {
      provenance: Exclude<(typeof PROVENANCES)[number], 'adopted'>;
      /** Tells a repeat of the app's request from another request. */
      fingerprint: string;
    }
  | { provenance: 'adopted'; fingerprint: null };

export type Booking = BookingFields & Provenance;

export interface BookingFields {
  id: string;
  status: BookingStatus;
  reason: CancelReason | null;
  amount: number;
  currency: string;
  resourceId: string | null;
  seats: number;
  /** Names the provider's order, so that one whose reply was lost can be found. */
  receipt: string;
  /** The person who confirmed it although no money had come. */
  vouchedBy: string | null;
  /** The `refundAmount` of the app's cancellation, if it gave one. */
  cancelRefund: number | null;
  /** The number of the last notification about it. */
  sequence: number;
  createdAt: number;
  expiresAt: number;
  confirmedAt: number | null;
  /** Present only on a booking that is being created: it is stored once and not loaded for advancing. */
  request?: BookingRequest | null;
}

/** Why captured money is not Pakka's to book or refund. The last two are a person's word. */
export const SET_ASIDE_REASONS = ['before_adoption', 'not_mine', 'not_ours', 'settled_elsewhere'] as const;
export type SetAside = (typeof SET_ASIDE_REASONS)[number];

/** Where the part of a captured payment that is neither refunded nor charged back stands. */
export const STANDINGS = ['in_flight', 'refunding', 'in_review', 'booked', 'returned', 'set_aside'] as const;
export type Standing = (typeof STANDINGS)[number];

/** What a captured payment is for. */
export const ALLOCATIONS = ['booking', 'refund'] as const;
/** Who can decide that a payment must be refunded. */
export const REFUND_DECIDERS = ['pakka', 'app', 'operator'] as const;

export interface Payment extends PaymentFact {
  /** When Pakka learnt of its present status. */
  seenAt: number;
  /** As on the order. */
  notesAt: number | null;
  /** Written once. */
  allocation: (typeof ALLOCATIONS)[number] | null;
  setAside: SetAside | null;
  /** The total that must end up refunded, and who decided so. */
  refundOwed: number;
  refundBy: (typeof REFUND_DECIDERS)[number] | null;
  /** Derived by `restate`, and stored for reports. `standing` is null until the payment is captured. */
  standing: Standing | null;
  /** When it left its first standing for this one. A refund on an old booking has been owed only since then. */
  standingAt: number | null;
  refunded: number;
  chargedBack: number;
}

export interface Refund extends RefundFact {
  /** All snapshots together. On `conflict` the latest look-up decides `status`. */
  reported: RefundStatus | 'conflict';
  fetchedStatus: RefundStatus | null;
  fetchedAt: number | null;
  /** When Pakka first took it as processed beyond doubt. */
  completedAt: number | null;
  /** When Pakka first took it as failed beyond doubt. */
  failedAt: number | null;
}

export const PARTS = ['payments', 'refunds', 'disputes', 'operations', 'cases'] as const;

/** A draft that the rules may change. They replace nested values and never change them, so one level is enough. */
export function draftOf(order: Order): Order {
  // A spread for each kind of row: one that sees a single shape is several times faster.
  const draft = { ...order };
  draft.booking = order.booking && { ...order.booking };
  draft.payments = order.payments.map((row) => ({ ...row }));
  draft.refunds = order.refunds.map((row) => ({ ...row }));
  draft.disputes = order.disputes.map((row) => ({ ...row }));
  draft.operations = order.operations.map((row) => ({ ...row }));
  draft.cases = order.cases.map((row) => ({ ...row }));
  return draft;
}

export function sameRow<Row extends object>(a: Row | null | undefined, b: Row | null | undefined): boolean {
  if (!a || !b) return !a && !b;
  for (const field in b) if (a[field] !== b[field]) return false;
  return true;
}

/** Whether a draft has changed. Parts are only ever appended, so they are compared by position. */
export function differs(before: Order, draft: Order): boolean {
  for (const name in draft) {
    const [old, fresh] = [before[name as keyof Order], draft[name as keyof Order]];
    if (old === fresh) continue;
    const same =
      Array.isArray(fresh) && name !== 'origins'
        ? fresh.every((row, index) => sameRow<object>((old as object[])[index], row))
        : name === 'booking' && sameRow(before.booking, draft.booking);
    if (!same) return true;
  }
  return false;
}

export function workflowIdOf(order: {
  key: number;
  ref: string | null;
  booking: { id: string } | null;
}): string {
  return `payment-${order.booking?.id ?? order.ref ?? order.key}`;
}
