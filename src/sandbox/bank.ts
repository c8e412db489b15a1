import type { Books } from './books.js';
import { newEntry, randomBankReference } from './ids.js';
import type {
  Change,
  Dispute,
  DisputeStatus,
  Notes,
  Order,
  Payment,
  PaymentStatus,
  Refund,
  RefundStatus,
  Share,
  Transfer,
} from './records.js';
import { Refusal } from './refusal.js';

export const BOOKING_NOTE = 'pakka_booking_id';
const RESPOND_WITHIN_MS = 7 * 24 * 60 * 60 * 1000;

const PAYMENT_MOVES: Record<PaymentStatus, PaymentStatus[]> = {
  pending: ['authorized', 'captured', 'failed'],
  failed: ['authorized', 'captured'],
  authorized: ['captured', 'voided'],
  voided: [],
  captured: [],
};
const REFUND_MOVES: Record<RefundStatus, RefundStatus[]> = {
  pending: ['processed', 'failed'],
  processed: ['failed'],
  failed: [],
};

type Given<T, Needed extends keyof T> = Pick<T, Needed> & Partial<T>;

interface RefundOptions {
  by: Refund['by'];
  amount?: number;
  status?: RefundStatus;
  notes?: Notes;
  reverseShares?: boolean;
}

/** How money moves, at any provider. It lets an order be paid twice, so that the books show who did that. */
export class Bank {
  constructor(
    private readonly books: Books,
    private readonly announce: (change: Change) => void,
  ) {}

  createOrder(given: Given<Order, 'provider' | 'amount' | 'currency'>): Order {
    const entry = this.books.orders.save({
      amount: given.amount,
      currency: given.currency.toUpperCase(),
      receipt: given.receipt ?? null,
      bookingId: given.notes?.[BOOKING_NOTE] ?? null,
      customerId: given.customerId ?? null,
      notes: given.notes ?? {},
      shares: given.shares ?? [],
      amountPaid: 0,
      // Last, here and in `pay`: with a spread first, seeding took three times the time and memory on Node 20.
      ...newEntry(given.provider, 'order', given.createdAt),
      ...(given.id && { id: given.id }),
    });
    this.announce({ kind: 'order', entry });
    return entry;
  }

  pay(given: Given<Payment, 'provider' | 'orderId' | 'status' | 'amount' | 'currency'>): Payment {
    const payment: Payment = {
      orderId: given.orderId,
      status: given.status,
      amount: given.amount,
      currency: given.currency.toUpperCase(),
      customerFee: given.customerFee ?? 0,
      discount: given.discount ?? 0,
      refunded: 0,
      failure: null,
      token: given.token ?? null,
      bankReference: randomBankReference(),
      notes: given.notes ?? {},
      method: given.method,
      originId: given.originId,
      ...newEntry(given.provider, 'payment', given.createdAt),
    };
    return this.enter(payment, null, given.failure);
  }

  movePayment(payment: Payment, to: PaymentStatus, failure?: string): Payment {
    const from = payment.status;
    if (!PAYMENT_MOVES[from].includes(to)) {
      throw new Refusal('wrong_state', `A payment that is ${from} cannot become ${to}`);
    }
    payment.status = to;
    this.enter(payment, from, failure);
    // Razorpay releases an authorization by refunding it.
    if (to === 'voided' && payment.provider === 'razorpay') this.refund(payment, { by: 'provider' });
    return payment;
  }

  refund(payment: Payment, options: RefundOptions): Refund {
    const { by, status = 'processed', notes = {} } = options;
    const left = payment.amount - payment.refunded;
    const amount = options.amount ?? left;
    if (payment.status !== 'captured' && by !== 'provider') {
      throw new Refusal('wrong_state', 'Only a captured payment can be refunded');
    }
    if (left === 0) throw new Refusal('already_refunded', 'The payment has been fully refunded already');
    if (amount > left) throw new Refusal('invalid', 'The refund is greater than what is left', 'amount');
    if (options.reverseShares) this.reverseShares(payment, amount);

    const { provider, id: paymentId, currency } = payment;
    const refund: Refund = {
      ...newEntry(provider, 'refund'),
      paymentId,
      status,
      amount,
      currency,
      by,
      notes,
    };
    return this.enterRefund(refund, null);
  }

  moveRefund(refund: Refund, to: RefundStatus): Refund {
    const from = refund.status;
    if (!REFUND_MOVES[from].includes(to)) {
      throw new Refusal('wrong_state', `A refund that is ${from} cannot become ${to}`);
    }
    refund.status = to;
    return this.enterRefund(refund, from);
  }

  /** Passes on a share of a payment that its order did not provide for. */
  transfer(payment: Payment, share: Share): Transfer {
    if (payment.status !== 'captured') throw new Refusal('wrong_state', 'Only a captured payment is shared');
    const entry = newEntry(payment.provider, 'transfer');
    return this.books.transfers.save({
      ...entry,
      ...share,
      paymentId: payment.id,
      reversed: 0,
      onPayment: true,
    });
  }

  openDispute(payment: Payment, reason: string, amount = payment.amount): Dispute {
    if (payment.status !== 'captured')
      throw new Refusal('wrong_state', 'Only a captured payment is disputed');
    const entry = this.books.disputes.save({
      ...newEntry(payment.provider, 'dispute'),
      paymentId: payment.id,
      status: 'open',
      round: 0,
      amount,
      currency: payment.currency,
      reason,
      respondBy: Date.now() + RESPOND_WITHIN_MS,
    });
    this.announce({ kind: 'dispute', entry, from: null });
    return entry;
  }

  moveDispute(entry: Dispute, to: DisputeStatus): Dispute {
    const from = entry.status;
    const isOpen = (status: DisputeStatus): boolean => status === 'open' || status === 'under_review';
    if (!isOpen(from) && !isOpen(to)) throw new Refusal('wrong_state', `The dispute is already ${from}`);
    if (!isOpen(from)) entry.round += 1;
    entry.status = to;
    this.announce({ kind: 'dispute', entry: this.books.disputes.save(entry), from });
    return entry;
  }

  private enter(payment: Payment, from: PaymentStatus | null, failure?: string | null): Payment {
    payment.failure = payment.status === 'failed' ? (failure ?? 'insufficient_funds') : null;
    this.books.payments.save(payment);
    const order = this.books.orders.find(payment.orderId);
    if (order && payment.status === 'captured') {
      order.amountPaid += payment.amount - payment.customerFee + payment.discount;
      this.books.orders.save(order);
      for (const share of order.shares) {
        const transfer = newEntry(order.provider, 'transfer');
        this.books.transfers.save({ ...transfer, ...share, paymentId: payment.id, reversed: 0 });
      }
    }
    this.announce({ kind: 'payment', entry: payment, from });
    return payment;
  }

  private enterRefund(refund: Refund, from: RefundStatus | null): Refund {
    this.books.refunds.save(refund);
    const payment = this.books.payments.get(refund.paymentId);
    const standing = this.books.refunds.of(payment.id).filter(({ status }) => status !== 'failed');
    payment.refunded = standing.reduce((sum, { amount }) => sum + amount, 0);
    this.books.payments.save(payment);
    this.announce({ kind: 'refund', entry: refund, from });
    return refund;
  }

  private reverseShares(payment: Payment, amount: number): void {
    const transfers = this.books.transfers.of(payment.id);
    if (amount < payment.amount && new Set(transfers.map(({ account }) => account)).size > 1) {
      throw new Refusal(
        'invalid',
        'A part refund cannot reverse transfers to several accounts',
        'reverse_all',
      );
    }
    let left = amount;
    for (const transfer of transfers) {
      const taken = Math.min(left, transfer.amount - transfer.reversed);
      left -= taken;
      this.books.transfers.save({ ...transfer, reversed: transfer.reversed + taken });
    }
  }
}
