import type { Booking, CancelReason } from '../order.js';
import type { World } from '../world.js';

function holdsSeats(booking: Booking): boolean {
  return booking.status !== 'expired' && booking.status !== 'cancelled';
}

/** Neither paid for nor called off, so money can still confirm it. */
export function awaitsMoney(booking: Booking): boolean {
  return booking.status === 'pending' || booking.status === 'expired';
}

/** Whether the booking holds its seats. An expired one takes them back, if they are free and still on sale. */
export function keepSeats(booking: Booking, world: World): boolean {
  if (booking.status !== 'expired') return holdsSeats(booking);
  if (booking.resourceId !== null && world.takeSeats(booking.resourceId, booking.seats) !== 'taken')
    return false;
  booking.status = 'pending';
  return true;
}

export function cancel(booking: Booking, reason: CancelReason): void {
  booking.status = 'cancelled';
  booking.reason = reason;
}
