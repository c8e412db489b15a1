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
  { notes, transfers, card }: BookingRequest,
  askedBefore: boolean,
  signal: AbortSignal,
): Promise<ProviderOrder> {
  const request = { bookingId: id, receipt, createdAt, amount, currency, notes, transfers, card };
  return (
    (askedBefore ? await provider.findOrder(request, signal) : null) ?? provider.createOrder(request, signal)
  );
}
