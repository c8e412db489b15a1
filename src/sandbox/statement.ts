import { z } from 'zod';
import type { Books } from './books.js';
import {
  PROVIDER_NAMES,
  type Dispute,
  type Order,
  type Payment,
  type Refund,
  type Transfer,
} from './records.js';

export const statementFilter = z.strictObject({
  provider: z.enum(PROVIDER_NAMES).optional(),
  /** An order's id, or the id of a payment that has no order. */
  orderId: z.string().optional(),
  bookingId: z.string().optional(),
});

export interface Statement {
  orders: Order[];
  payments: Payment[];
  refunds: Refund[];
  transfers: Transfer[];
  disputes: Dispute[];
}

/** What the books hold: all of it, or what belongs to one provider, order or booking. */
export function statement(books: Books, filter: z.infer<typeof statementFilter>): Statement {
  const { orders, payments } = select(books, filter);
  return {
    orders: [...orders],
    payments: [...payments],
    refunds: payments.flatMap(({ id }) => books.refunds.of(id)),
    transfers: payments.flatMap(({ id }) => books.transfers.of(id)),
    disputes: payments.flatMap(({ id }) => books.disputes.of(id)),
  };
}

function select(
  books: Books,
  { provider, orderId, bookingId }: z.infer<typeof statementFilter>,
): { orders: readonly Order[]; payments: readonly Payment[] } {
  if (orderId === undefined && bookingId === undefined) {
    return { orders: books.orders.all(provider), payments: books.payments.all(provider) };
  }
  const alone = books.payments.find(orderId);
  if (alone) return { orders: [], payments: [alone] };
  const orders = orderId === undefined ? books.ordersOfBooking(bookingId ?? '') : [books.orders.get(orderId)];
  return { orders, payments: orders.flatMap(({ id }) => books.payments.of(id)) };
}
