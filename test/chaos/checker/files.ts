/** Sorts the evidence by sale, starting from the bank's books. */
import type { Call } from '../../../src/sandbox/faults.js';
import type { Payment, Refund } from '../../../src/sandbox/records.js';
import { statusHeard, type Evidence, type Ledger, type LedgerCase, type SaleRecord } from '../records.js';

/** All that is known of one sale. */
export interface File {
  sale: SaleRecord;
  /** The booking's status in the app's books. */
  status: string | null;
  payments: Payment[];
  captured: Payment[];
  /** All but the failed ones. */
  refunds: Refund[];
  calls: Call[];
  booking: Ledger['bookings'][number] | undefined;
  cases: LedgerCase[];
}

export const sum = (rows: { amount: number }[]) => rows.reduce((total, { amount }) => total + amount, 0);

export function fileEvidence({ sales, books, calls, ledger }: Evidence) {
  const files = sales.map((sale): File => ({
    ...{ sale, status: statusHeard(sale), booking: undefined },
    ...{ payments: [], captured: [], refunds: [], calls: [], cases: [] },
  }));
  const byId = new Map<string | null, File | undefined>();
  for (const file of files) byId.set(file.sale.id, file).set(file.sale.ownOrderId ?? file.sale.id, file);
  for (const { id, bookingId } of books.orders) if (bookingId) byId.set(id, byId.get(bookingId));

  const strays = { payments: [] as Payment[], cases: [] as LedgerCase[], bookings: [] as string[] };
  for (const payment of books.payments) {
    const file = byId.get(payment.orderId);
    byId.set(payment.id, file);
    (file ?? strays).payments.push(payment);
    if (payment.status === 'captured') file?.captured.push(payment);
  }
  for (const refund of books.refunds)
    if (refund.status !== 'failed') byId.get(refund.paymentId)?.refunds.push(refund);
  for (const call of calls) byId.get(call.bookingId ?? call.orderId)?.calls.push(call);
  for (const known of ledger.cases)
    (byId.get(known.bookingId ?? known.paymentId) ?? strays).cases.push(known);
  for (const booking of ledger.bookings) {
    const file = byId.get(booking.id);
    if (file && !file.booking) file.booking = booking;
    else strays.bookings.push(booking.id);
  }
  return { files, strays };
}
