import type { Booking } from '../domain/order.js';
import type { BookingRequest } from '../domain/requests.js';
import type { Provider, ProviderOrder } from './provider.js';

/**
 * The provider's order for a booking that has none on record.
 * @param askedBefore Whether an earlier call may have made one and lost the reply.
 */
export async function orderFor(
  provider: Provider,
  { id, receipt, createdAt, amount, currency }: Booking,
  { notes, transfers, card, description, customerId }: BookingRequest,
  askedBefore: boolean,
  signal: AbortSignal,
): Promise<ProviderOrder & { found: boolean }> {
  const given = { notes, transfers, card, description, customerId };
  const request = { bookingId: id, receipt, createdAt, amount, currency, ...given };
  // After a restore the ledger does not know what was asked, and a second order would take a second charge.
  const unguarded = card !== undefined && Math.max(0, Date.now() - createdAt) >= provider.repeatsOrderForMs;
  const earlier = askedBefore || unguarded ? await provider.findOrder(request, signal) : null;
  return { ...(earlier ?? (await provider.createOrder(request, signal))), found: earlier !== null };
}
