import { appendFileSync, closeSync, mkdirSync, openSync, readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Dispute, Entry, Order, Origin, Payment, Refund, Replay, Transfer } from './records.js';
import type { Account, IntentDetails, StripeEvent } from './stripe/records.js';
import { Table } from './table.js';

/** Everything the sandbox remembers. With a state file each change is also appended there, one JSON line each. */
export class Books {
  private journal: number | undefined;
  private readonly tables = new Map<string, { save(entry: Entry): unknown }>();

  readonly orders = this.table<Order>('order', ({ bookingId, receipt }) => [
    bookingId && `booking:${bookingId}`,
    receipt && `receipt:${receipt}`,
  ]);
  readonly payments = this.table<Payment>('payment', ({ orderId }) => [orderId]);
  readonly refunds = this.table<Refund>('refund', ({ paymentId }) => [paymentId]);
  readonly transfers = this.table<Transfer>('transfer', ({ paymentId }) => [paymentId]);
  readonly disputes = this.table<Dispute>('dispute', ({ paymentId }) => [paymentId]);
  readonly origins = this.table<Origin>('origin', () => []);
  readonly stripeEvents = this.table<StripeEvent>('event', () => []);
  readonly stripeAccounts = this.table<Account>('account', () => []);
  readonly intentDetails = this.table<IntentDetails>('intent', () => []);
  readonly replays = this.table<Replay>('replay', ({ owner }) => [owner]);

  constructor(stateFile?: string) {
    if (stateFile !== undefined) this.resume(stateFile);
  }

  ordersOfBooking(bookingId: string): readonly Order[] {
    return this.orders.of(`booking:${bookingId}`);
  }

  ordersWithReceipt(receipt: string): readonly Order[] {
    return this.orders.of(`receipt:${receipt}`);
  }

  close(): void {
    if (this.journal !== undefined) closeSync(this.journal);
    this.journal = undefined;
  }

  private table<T extends Entry>(noun: string, ownersOf: (entry: T) => (string | null)[]): Table<T> {
    const table = new Table<T>(noun, ownersOf, (...line) => {
      if (this.journal !== undefined) appendFileSync(this.journal, `${JSON.stringify(line)}\n`);
    });
    this.tables.set(noun, table);
    return table;
  }

  private resume(stateFile: string): void {
    mkdirSync(dirname(stateFile), { recursive: true });
    const saved = readFileSync(stateFile, { flag: 'a+' });
    // A process killed in mid-write leaves half a line at the end.
    const whole = saved.subarray(0, saved.lastIndexOf('\n') + 1);
    for (const [index, line] of whole.toString().split('\n').slice(0, -1).entries()) {
      try {
        const [noun, entry] = JSON.parse(line) as [string, Entry];
        this.tables.get(noun)?.save(entry);
      } catch (cause) {
        throw new Error(`Line ${index + 1} of ${stateFile} is damaged. Delete the file to start afresh.`, {
          cause,
        });
      }
    }
    truncateSync(stateFile, whole.length);
    this.journal = openSync(stateFile, 'a');
  }
}
