import { unallocated } from '../money.js';
import type { Booking, Order } from '../order.js';
import { isDebiting } from './charge.js';
import { checkedSince, poll, reached, type Pass } from './pass.js';

/** A payment that is pending for longer than any payment method takes no longer keeps the seats. */
const LONGEST_PENDING_MS = 14 * 24 * 3_600_000;
/** How far the provider's clock may be behind ours. */
const CLOCK_SKEW_MS = 60_000;

/** Lets an unpaid hold run out, once the provider has said that no money came and none is coming. */
export function followHold(pass: Pass, booking: Booking): void {
  const { order } = pass;
  if (booking.status !== 'pending' || isDebiting(order) || unallocated(order).length > 0) return;
  if (!reached(pass, booking.expiresAt) || !checkedSince(pass, booking.expiresAt)) return;

  const pending = order.payments.some(({ status }) => status === 'pending');
  if (pending && !reached(pass, booking.expiresAt + LONGEST_PENDING_MS)) poll(pass, booking.expiresAt);
  else booking.status = 'expired';
}

/** A complete list of the payments that a provider created in a window, asked for after the window's end. */
export interface Listing {
  from: number;
  to: number;
}

/** Whether a listing that showed no payment on this order is as good as a look-up of it. */
export function isAnsweredByListing(order: Order, { from, to }: Listing): boolean {
  const { booking } = order;
  // An order that Pakka did not make may have a payment older than its booking. Only those that it made, and those
  // that have been paid, have a known amount.
  if (!booking || order.amount === null || order.payments.length > 0 || order.checkAfter !== null)
    return false;
  return booking.createdAt >= from + CLOCK_SKEW_MS && booking.expiresAt <= to && (order.checkedAt ?? 0) < to;
}
