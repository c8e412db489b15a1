import { unallocated } from '../money.js';
import type { Booking } from '../order.js';
import { isDebiting } from './charge.js';
import { checkedSince, poll, reached, type Pass } from './pass.js';

/** A payment that is pending for longer than any payment method takes no longer keeps the seats. */
const LONGEST_PENDING_MS = 14 * 24 * 3_600_000;

/** Lets an unpaid hold run out, once the provider has said that no money came and none is coming. */
export function followHold(pass: Pass, booking: Booking): void {
  const { order } = pass;
  if (booking.status !== 'pending' || isDebiting(order) || unallocated(order).length > 0) return;
  if (!reached(pass, booking.expiresAt) || !checkedSince(pass, booking.expiresAt)) return;

  const pending = order.payments.some(({ status }) => status === 'pending');
  if (pending && !reached(pass, booking.expiresAt + LONGEST_PENDING_MS)) poll(pass, booking.expiresAt);
  else booking.status = 'expired';
}
