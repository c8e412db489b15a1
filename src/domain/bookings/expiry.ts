import {
  checkedSince,
  hasOpenCase,
  poll,
  reached,
  waivedSince,
  wasDecided,
  type Evaluation,
} from '../evaluation.js';
import { isDebiting } from '../operations/charge.js';
import { moneyOf } from '../orders/currency.js';
import { hasPendingPayment, unallocated } from '../orders/money.js';
import type { Booking, Order } from '../orders/order.js';

/** Longer than any payment method takes. */
const LONGEST_PENDING_MS = 14 * 24 * 3_600_000;
const FOR_PENDING = 'for the pending payment to end';
/** How far the provider's clock may be behind ours. */
const CLOCK_SKEW_MS = 60_000;

function isUnpaid(evaluation: Evaluation): boolean {
  const { order } = evaluation;
  // A payment that was reported since the look-up may be a new one, and not the one that it counted without listing.
  return !hasPendingPayment(order) && (order.attempts === 0 || checkedSince(evaluation, order.newsAt));
}

/** Lets an unpaid hold run out, once the provider has said that no money came and none is coming. */
export function followHold(evaluation: Evaluation, booking: Booking): void {
  const { order } = evaluation;
  const { id, expiresAt } = booking;
  if (booking.status !== 'pending' || isDebiting(order) || unallocated(order).length > 0) return;
  if (
    !reached(evaluation, expiresAt, 'until the hold runs out, unless it is paid first') ||
    !checkedSince(evaluation, expiresAt)
  )
    return;

  const tooLong = { reason: 'payment_pending', subject: { kind: 'booking', bookingId: id } } as const;
  if (wasDecided(evaluation, tooLong) || waivedSince(order, expiresAt) || isUnpaid(evaluation)) {
    booking.status = 'expired';
  } else if (hasPendingPayment(order) || hasOpenCase(evaluation, tooLong.reason)) {
    poll(evaluation, expiresAt, FOR_PENDING);
    const detail = `Look at ${order.ref ?? 'its order'} in the provider’s dashboard.`;
    if (reached(evaluation, expiresAt + LONGEST_PENDING_MS, FOR_PENDING))
      evaluation.caseDrafts.push({ ...tooLong, money: moneyOf(order, booking), detail });
  }
}

/** A complete list of the payments that a provider created in a window, asked for after the window's end. */
export interface Listing {
  from: number;
  to: number;
  /** The fingerprint of the keys that asked. Another account's list shows nothing of this one's orders. */
  keyFingerprint: string;
}

/** Whether a listing that showed no payment on this order is as good as a look-up of it. */
export function isAnsweredByListing(order: Order, { from, to, keyFingerprint }: Listing): boolean {
  const { booking } = order;
  if (order.seenWith !== keyFingerprint || hasPendingPayment(order)) return false;
  // An order that Pakka did not make may have a payment older than its booking. Only those that it made, and those
  // that have been paid, have a known amount.
  if (!booking || order.amount === null || order.payments.length > 0 || order.checkAfter !== null)
    return false;
  return booking.createdAt >= from + CLOCK_SKEW_MS && booking.expiresAt <= to && (order.checkedAt ?? 0) < to;
}
