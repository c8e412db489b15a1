import type { OrderFact } from '../domain/orders/snapshot.js';
import { BOOKING_NOTE, Unreadable } from './fields.js';

/** An order that bears the note of some Pakka. */
interface ListedOrder {
  orderRef: string;
  order: OrderFact;
  bookingId: string;
  receipt: string;
  createdAt: number;
  /** How many payments were begun on it, at least. */
  attempts: number;
}

export interface OrderPage {
  orders: ListedOrder[];
  next: string | null;
}

/** Leaves out an entry that cannot be read. Its money is still found, as money with no booking. */
export function notedOrders(
  entries: unknown[],
  readEntry: (entry: unknown) => Omit<ListedOrder, 'bookingId'>,
): ListedOrder[] {
  return entries.flatMap((entry) => {
    try {
      const listed = readEntry(entry);
      const bookingId = listed.order.notes?.[BOOKING_NOTE];
      return bookingId ? [{ ...listed, bookingId }] : [];
    } catch (error) {
      if (error instanceof Unreadable) return [];
      throw error;
    }
  });
}
