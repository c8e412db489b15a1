/** Makes a booking that a restore has lost again, from what its order at the provider says. */
import type { Hold, NotedOrder } from '../../domain/bookings/hold-note.js';
import { newBooking, place } from '../../domain/bookings/registration.js';
import { addOperation } from '../../domain/operations/operation.js';
import { captured, hasPendingPayment } from '../../domain/orders/money.js';
import type { Order } from '../../domain/orders/order.js';
import type { RuleContext } from '../../domain/rule-context.js';

/** An order that some Pakka made, as its provider lists it, with no booking on it in this ledger. */
export interface FoundOrder extends NotedOrder {
  provider: string;
  ref: string;
  createdAt: number;
  /** How many payments were begun on it. */
  attempts: number;
  /** The fingerprint of the keys that listed it. */
  seenWith: string;
  /** Null if it was made by a version that left no note of the seats. */
  hold: Hold | null;
}

/**
 * The booking starts with no seats. If it is paid, the rules take them (`rules/late-seats.ts`).
 * @param listedUntil Every payment made before this time is in the ledger. Null if some could not be read.
 */
export function rebuild(
  order: Order,
  found: FoundOrder,
  listedUntil: number | null,
  context: RuleContext,
): void {
  const { bookingId: id, amount, currency, receipt, createdAt, hold } = found;
  if (!hold || order.booking) return;
  const { fingerprint, seats, resourceId, holdSeconds, isCharge } = hold;
  const expiresAt = createdAt + holdSeconds * 1000;
  const asked = { id, amount, currency, receipt, createdAt, fingerprint, seats, resourceId, expiresAt };
  const booking = newBooking({ ...asked, provenance: 'rebuilt', status: 'expired', request: null }, context);
  place(booking, order);
  Object.assign(order, { seenWith: found.seenWith, attempts: found.attempts, lost: true });
  if (captured(order).length > 0) return;

  if (order.paid) order.checkAfter = context.now;
  const mayBePaid =
    order.paid || hasPendingPayment(order) || order.payments.some(({ status }) => status === 'authorized');
  order.lost = mayBePaid;
  if (isCharge && !mayBePaid && order.payments.length > 0) {
    // The rules find this charge declined, and so cancel the booking without sending it.
    addOperation(order, context, { kind: 'charge', amount });
  } else if (mayBePaid || listedUntil === null || expiresAt > listedUntil) {
    // It was granted once, so the resource was still open then.
    if (resourceId === null || context.takeSeats(resourceId, seats, { at: 0, lost: true }) === 'taken')
      booking.status = 'pending';
  }
}
