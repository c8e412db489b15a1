import type { BookingView } from '../../contracts/documents.js';
import { bookingQuery } from '../../contracts/queries.js';
import { parse } from '../../contracts/requests.js';
import { formatMoney, moneyOf } from '../../domain/orders/currency.js';
import { unusualSum } from '../../domain/orders/views.js';
import { listBookings } from '../../support/booking-list.js';
import { print, type JsonOption } from '../output.js';
import { withStore } from '../store-access.js';

const HEADINGS = ['BOOKING', 'STATUS', 'AMOUNT', 'PAYMENT', 'RESOURCE', 'CREATED', 'CASE'];

function cells(booking: BookingView): string[] {
  const { id, status, reason, payment, resourceId, createdAt, review } = booking;
  const sum = unusualSum(booking);
  const state = reason ? `${status} (${reason})` : status;
  return [
    id,
    state,
    formatMoney(moneyOf(payment, booking)),
    sum ? `${payment.status} (${sum})` : payment.status,
    resourceId ?? '',
    createdAt,
    review?.id ?? '',
  ];
}

function table(rows: string[][]): string[] {
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export async function bookings({ json, ...filter }: JsonOption): Promise<void> {
  const query = parse(bookingQuery, filter);
  const { items, next } = await withStore((db) => listBookings(db, query));
  print({ json }, { items, next }, () => {
    if (items.length === 0) return 'No bookings match.';
    return [
      ...table([HEADINGS, ...items.map(cells)]),
      ...(next ? ['', `There are more: add --after ${next}`] : []),
    ].join('\n');
  });
}
