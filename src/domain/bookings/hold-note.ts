/** The note that Pakka leaves on each order that it makes, from which a restore rebuilds the booking. */
import { createHmac } from 'node:crypto';
import type { BookingRequest } from '../../contracts/requests.js';
import { fingerprintOf } from './registration.js';

export const HOLD_NOTE = 'pakka_hold';

/** What the order says by itself. The note's check covers it, so that the note is worth nothing on another order. */
export interface NotedOrder {
  bookingId: string;
  receipt: string;
  amount: number;
  currency: string;
}

export interface Hold {
  fingerprint: string;
  isCharge: boolean;
  holdSeconds: number;
  seats: number;
  resourceId: string | null;
}

function withCheck(mark: string, { bookingId, receipt, amount, currency }: NotedOrder, text: string): string {
  const check = createHmac('sha256', mark).update([bookingId, receipt, amount, currency, text].join(' '));
  return `${check.digest('base64url').slice(0, 16)} ${text}`;
}

/**
 * At most 170 characters, and the same each time for one request, as Stripe's idempotency keys require.
 * @param mark This ledger's own, so that another on the same account does not take the order for its own.
 */
export function holdNote(mark: string, order: NotedOrder, request: BookingRequest): string {
  const { card, holdSeconds, seats, resourceId = '' } = request;
  const fields = [fingerprintOf(request), card ? 'charge' : 'checkout', holdSeconds, seats, resourceId];
  return withCheck(mark, order, fields.join(' ').trimEnd());
}

/** Null unless this ledger wrote the note, for this order. */
export function readHoldNote(mark: string, order: NotedOrder, note: string): Hold | null {
  const [, ...fields] = note.split(' ');
  if (note !== withCheck(mark, order, fields.join(' '))) return null;
  const [fingerprint = '', kind, holdSeconds, seats, resourceId = null] = fields;
  const isCharge = kind === 'charge';
  return { fingerprint, isCharge, holdSeconds: Number(holdSeconds), seats: Number(seats), resourceId };
}
