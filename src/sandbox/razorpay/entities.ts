import type { Books } from '../books.js';
import { unixSeconds } from '../dialect.js';
import type { Dispute, Notes, Order, Payment, Refund, Transfer } from '../records.js';
import { blameFor } from './errors.js';

const FEE_RATE = 0.02;
const TAX_RATE = 0.18;
const PHASES = ['chargeback', 'pre_arbitration'];

export function collection(items: object[]): object {
  return { entity: 'collection', count: items.length, items };
}

/** Razorpay writes empty notes as an array. */
export function notesOf(notes: Notes): Notes | [] {
  return Object.keys(notes).length > 0 ? notes : [];
}

function awaitsCash({ method, status }: Payment): boolean {
  return method === 'cod' && status === 'pending';
}

export function orderEntity(order: Order, books: Books): object {
  const payments = books.payments.of(order.id);
  // An order for cash on delivery is `placed`, with no attempt counted.
  const attempts = payments.filter((payment) => !awaitsCash(payment)).length;
  const unpaid = payments.some(awaitsCash) ? 'placed' : attempts > 0 ? 'attempted' : 'created';
  return {
    id: order.id,
    entity: 'order',
    amount: order.amount,
    amount_paid: order.amountPaid,
    amount_due: Math.max(order.amount - order.amountPaid, 0),
    currency: order.currency,
    receipt: order.receipt,
    offer_id: null,
    status: order.amountPaid >= order.amount ? 'paid' : unpaid,
    attempts,
    notes: notesOf(order.notes),
    created_at: unixSeconds(order.createdAt),
  };
}

function paymentStatus(payment: Payment): string {
  if (payment.refunded === payment.amount || payment.status === 'voided') return 'refunded';
  return payment.status === 'pending' && !awaitsCash(payment) ? 'created' : payment.status;
}

/** All that a payment shows of what it came through. */
function originFields({ originId = '' }: Payment): object {
  const [prefix, key = ''] = originId.split('_');
  const descriptions: Record<string, string> = {
    plink: `#${key}`,
    inv: `Invoice #${originId}`,
    qr: 'QRv2 Payment',
  };
  return { invoice_id: prefix === 'inv' ? originId : null, description: descriptions[prefix ?? ''] ?? null };
}

export function paymentEntity(payment: Payment): object {
  const captured = payment.status === 'captured';
  const failed = payment.status === 'failed';
  const whole = payment.refunded === payment.amount;
  const fee = payment.customerFee || Math.round(payment.amount * FEE_RATE * (1 + TAX_RATE));
  return {
    id: payment.id,
    entity: 'payment',
    amount: payment.amount,
    currency: payment.currency,
    status: paymentStatus(payment),
    order_id: payment.orderId,
    international: false,
    method: payment.method ?? 'card',
    amount_refunded: payment.refunded,
    refund_status: payment.refunded === 0 ? null : whole ? 'full' : 'partial',
    captured,
    ...originFields(payment),
    email: 'payer@example.com',
    contact: '+910000000000',
    ...(payment.token !== null && { token_id: payment.token }),
    notes: notesOf(payment.notes),
    fee: captured ? fee : null,
    tax: captured ? Math.round((fee * TAX_RATE) / (1 + TAX_RATE)) : null,
    error_code: failed ? blameFor(payment).code : null,
    error_description: failed ? 'Your payment could not be completed.' : null,
    error_source: failed ? blameFor(payment).source : null,
    error_step: failed ? 'payment_authorization' : null,
    error_reason: payment.failure,
    acquirer_data: { rrn: failed || payment.status === 'pending' ? null : payment.bankReference },
    created_at: unixSeconds(payment.createdAt),
  };
}

export function refundEntity(refund: Refund): object {
  return {
    id: refund.id,
    entity: 'refund',
    amount: refund.amount,
    currency: refund.currency,
    payment_id: refund.paymentId,
    notes: notesOf(refund.notes),
    receipt: null,
    acquirer_data: { arn: refund.status === 'processed' ? String(refund.createdAt) : null },
    created_at: unixSeconds(refund.createdAt),
    batch_id: null,
    status: refund.status,
    speed_processed: 'normal',
    speed_requested: 'normal',
  };
}

export function transferEntity(transfer: Transfer, source: string): object {
  const reversal = transfer.reversed === transfer.amount ? 'reversed' : 'partially_reversed';
  return {
    id: transfer.id,
    entity: 'transfer',
    status: transfer.reversed === 0 ? 'processed' : reversal,
    source,
    recipient: transfer.account,
    amount: transfer.amount,
    currency: 'INR',
    amount_reversed: transfer.reversed,
    on_hold: transfer.onHold ?? false,
    on_hold_until: transfer.onHoldUntil ?? null,
    created_at: unixSeconds(transfer.createdAt),
  };
}

export function disputeEntity(dispute: Dispute): object {
  return {
    id: dispute.id,
    entity: 'dispute',
    payment_id: dispute.paymentId,
    amount: dispute.amount,
    currency: dispute.currency,
    amount_deducted: dispute.status === 'lost' ? dispute.amount : 0,
    reason_code: dispute.reason,
    respond_by: unixSeconds(dispute.respondBy),
    status: dispute.status,
    phase: PHASES[dispute.round] ?? 'arbitration',
    created_at: unixSeconds(dispute.createdAt),
  };
}
