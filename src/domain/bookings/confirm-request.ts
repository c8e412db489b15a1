/** What the app is told when it is asked to confirm a booking, or is offered money that has none. */
import type { ConfirmRequest } from '../../contracts/documents.js';
import type { BookingRequest } from '../../contracts/requests.js';
import { captured, givenBack, paying, total } from '../orders/money.js';
import type { Order, Payment } from '../orders/order.js';
import type { Notes } from '../orders/snapshot.js';

/** All that the order has received in a payment's currency and still has, so that parts of a price add up. */
function received(order: Order, { currency }: Payment): number {
  return captured(order)
    .filter((payment) => payment.currency === currency && payment.allocation !== 'refund')
    .filter(({ setAside }) => setAside === null || setAside === 'not_mine')
    .reduce((sum, payment) => sum + Math.max(0, payment.amount - givenBack(order, payment)), 0);
}

/** The payer's browser can set a payment's notes, but not those of an order or of what it came through. */
function merchantNotes({ notes, origins }: Order): Notes {
  return Object.fromEntries(
    [...(origins ?? []), { notes }].flatMap((one) => Object.entries(one.notes ?? {})),
  );
}

/** @param offeredId The payment that is offered, on an order with no booking. */
export function confirmRequest(
  order: Order,
  offeredId: string | null,
  request: BookingRequest | null,
): ConfirmRequest {
  const { booking } = order;
  const payment = booking ? paying(order)[0] : order.payments.find(({ id }) => id === offeredId);
  const orderAmount = order.currency === payment?.currency ? order.amount : null;
  return {
    type: 'booking.confirm',
    bookingId: booking?.id ?? null,
    provider: order.provider,
    orderId: order.ref,
    paymentId: payment?.id ?? null,
    amount: booking?.amount ?? orderAmount ?? payment?.amount,
    currency: booking?.currency ?? payment?.currency,
    amountCaptured: payment && !booking ? received(order, payment) : total(paying(order)),
    currencyCaptured: payment?.currency ?? null,
    resourceId: booking?.resourceId ?? null,
    seats: booking?.seats ?? null,
    metadata: request?.metadata ?? null,
    notes: request?.notes ?? merchantNotes(order),
    paymentNotes: payment?.notes ?? {},
    origins: (order.origins ?? []).map((origin) => ({ ...origin, notes: origin.notes ?? {} })),
  };
}
