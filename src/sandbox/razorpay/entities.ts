import type { Books } from '../books.js';
import { unixSeconds } from '../dialect.js';
import type { Dispute, Notes, Order, Payment, Refund, Transfer } from '../records.js';

const FEE_RATE = 0.02;
const TAX_RATE = 0.18;
const PHASES = ['chargeback', 'pre_arbitration'];

export function collection(items: object[]): object {
  return { entity: 'collection', count: items.length, items };
}

/** Razorpay writes empty notes as an array. */
function notesOf(notes: Notes): Notes | [] {
  return Object.keys(notes).length > 0 ? notes : [];
}

export function orderEntity(order: Order, books: Books): object {
  const attempts = books.payments.of(order.id).length;
  const unpaid = attempts > 0 ? 'attempted' : 'created';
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
    status: whole || payment.status === 'voided' ? 'refunded' : payment.status.replace('pending', 'created'),
    order_id: payment.orderId,
    invoice_id: null,
    international: false,
    method: 'card',
    amount_refunded: payment.refunded,
    refund_status: payment.refunded === 0 ? null : whole ? 'full' : 'partial',
    captured,
    description: null,
    email: 'payer@example.com',
    contact: '+910000000000',
    ...(payment.token !== null && { token_id: payment.token }),
    notes: notesOf(payment.notes),
    fee: captured ? fee : null,
    tax: captured ? Math.round((fee * TAX_RATE) / (1 + TAX_RATE)) : null,
    error_code: failed ? 'BAD_REQUEST_ERROR' : null,
    error_description: failed ? 'Your payment could not be completed.' : null,
    error_source: failed ? 'customer' : null,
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

export function transferEntity(transfer: Transfer): object {
  const reversal = transfer.reversed === transfer.amount ? 'reversed' : 'partially_reversed';
  return {
    id: transfer.id,
    entity: 'transfer',
    status: transfer.reversed === 0 ? 'processed' : reversal,
    source: transfer.paymentId,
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
