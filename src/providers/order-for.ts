import type { BookingRequest } from '../contracts/requests.js';
import { HOLD_NOTE, holdNote } from '../domain/bookings/hold-note.js';
import type { Booking } from '../domain/orders/order.js';
import type { Provider, ProviderOrder } from './provider.js';

/**
 * The provider's order for a booking that has none on record.
 * @param mark The ledger's own, for the note from which a restore rebuilds the booking.
 * @param askedBefore Whether an earlier call may have made one and lost the reply.
 */
export async function orderFor(
  provider: Provider,
  { id, receipt, createdAt, amount, currency }: Booking,
  asked: BookingRequest,
  mark: string,
  askedBefore: boolean,
  signal: AbortSignal,
): Promise<ProviderOrder & { found: boolean }> {
  const { transfers, card, description, customerId } = asked;
  const order = { bookingId: id, receipt, amount, currency };
  const notes = { ...asked.notes, [HOLD_NOTE]: holdNote(mark, order, asked) };
  const request = { ...order, createdAt, notes, transfers, card, description, customerId };
  // After a restore the ledger does not know what was asked, and a second order would take a second charge.
  const unguarded = card !== undefined && Math.max(0, Date.now() - createdAt) >= provider.repeatsOrderForMs;
  const earlier = askedBefore || unguarded ? await provider.findOrder(request, signal) : null;
  return { ...(earlier ?? (await provider.createOrder(request, signal))), found: earlier !== null };
}
