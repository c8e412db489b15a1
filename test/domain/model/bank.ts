import type { DisputeFact, PaymentFact, RefundFact, Snapshot } from '../../../src/domain/orders/snapshot.js';
import { barePayment } from '../../../src/providers/snapshots.js';

export const PRICE = 500;
const sum = (rows: { amount: number }[]) => rows.reduce((total, { amount }) => total + amount, 0);

/** One order in a provider's own books. Each change leaves a webhook in `outbox`. */
export class Bank {
  payments: PaymentFact[] = [];
  refunds: RefundFact[] = [];
  disputes: DisputeFact[] = [];
  outbox: Snapshot[] = [];
  /** What each payment counts towards the order, which an offer or a fee makes differ from its amount. */
  private worth = new Map<string, number>();

  constructor(private clock: { now: number }) {}

  refunded = (paymentId: string, ...statuses: string[]) =>
    sum(this.refunds.filter((refund) => refund.paymentId === paymentId && statuses.includes(refund.status)));
  chargedBack = (paymentId: string) =>
    sum(this.disputes.filter((dispute) => dispute.paymentId === paymentId && dispute.status === 'lost'));
  left = ({ id, amount }: PaymentFact) =>
    Math.max(0, amount - this.refunded(id, 'pending', 'processed') - this.chargedBack(id));

  snapshot(
    payments: PaymentFact[],
    refunds: RefundFact[] = [],
    disputes: DisputeFact[] = [],
    whole = false,
  ): Snapshot {
    let paid = 0;
    for (const { id, status } of this.payments) if (status === 'captured') paid += this.worth.get(id)!;
    return {
      orderRef: 'order_1',
      order: whole ? { amount: PRICE, currency: 'INR', paid: paid >= PRICE, notes: null } : null,
      payments: payments.map((p) => ({ ...p, refundedHint: this.refunded(p.id, 'pending', 'processed') })),
      refunds: refunds.map((refund) => ({ ...refund })),
      disputes: disputes.map((dispute) => ({ ...dispute })),
    };
  }

  /** Like Razorpay, which counts a pending payment and need not list it. */
  hidesPending = false;

  lookUp(): Snapshot {
    const listed = this.payments.filter(({ status }) => status !== 'pending' || !this.hidesPending);
    return { ...this.snapshot(listed, this.refunds, this.disputes, true), attempts: this.payments.length };
  }

  pay(status: PaymentFact['status'], amount = PRICE, worth = amount, createdAt = this.clock.now) {
    const id = `pay_${this.payments.length + 1}`;
    const payment = barePayment({ id, status, amount, currency: 'INR', createdAt });
    this.payments.push(payment);
    this.worth.set(id, worth);
    return this.move(payment, status);
  }

  move(payment: PaymentFact, status: PaymentFact['status']) {
    payment.status = status;
    if (status !== 'pending' || !this.hidesPending) this.outbox.push(this.snapshot([payment]));
    if (status === 'captured') this.outbox.push(this.snapshot([payment], [], [], true));
    return payment;
  }

  refund(paymentId: string, amount: number, status: RefundFact['status'], operationId: string | null = null) {
    const id = `rfnd_${this.refunds.length + 1}`;
    const createdAt = this.clock.now;
    const refund = {
      id,
      paymentId,
      status,
      amount,
      currency: 'INR',
      operationId,
      bankReference: null,
      createdAt,
    };
    this.refunds.push(refund);
    return this.moveRefund(refund, status);
  }

  moveRefund(refund: RefundFact, status: RefundFact['status']) {
    refund.status = status;
    this.outbox.push(
      this.snapshot(
        this.payments.filter(({ id }) => id === refund.paymentId),
        [refund],
      ),
    );
    return refund;
  }

  dispute({ id: paymentId, amount }: PaymentFact) {
    const dispute: DisputeFact = {
      id: `disp_${this.disputes.length + 1}`,
      paymentId,
      status: 'open',
      round: 0,
      amount,
      currency: 'INR',
      reason: null,
      respondBy: null,
      createdAt: this.clock.now,
    };
    this.disputes.push(dispute);
    return this.moveDispute(dispute, 'open');
  }

  moveDispute(dispute: DisputeFact, status: DisputeFact['status']) {
    if (status === 'open' && dispute.status !== 'open') dispute.round += 1;
    dispute.status = status;
    this.outbox.push(this.snapshot([], [], [dispute]));
    return dispute;
  }
}
