import type { Books } from '../books.js';
import { unixSeconds } from '../dialect.js';
import type { Dispute, DisputeStatus, Order, Payment, PaymentStatus, Refund } from '../records.js';
import { detailsOf } from './details.js';

const FEE_RATE = 0.029;

const INTENT_STATUSES: Record<PaymentStatus, string> = {
  pending: 'processing',
  failed: 'requires_payment_method',
  authorized: 'requires_capture',
  voided: 'canceled',
  captured: 'succeeded',
};

const DISPUTE_STATUSES: Record<DisputeStatus, string> = {
  open: 'needs_response',
  under_review: 'under_review',
  won: 'won',
  lost: 'lost',
  closed: 'warning_closed',
};

/** The charge that decides an intent's status. */
export function latestCharge(order: Order, books: Books): Payment | undefined {
  const charges = books.payments.of(order.id);
  return charges.findLast(({ status }) => status === 'captured') ?? charges.at(-1);
}

export function intentStatus(order: Order, books: Books): string {
  const status = latestCharge(order, books)?.status ?? 'failed';
  return status === 'failed' && detailsOf(order, books).debiting ? 'processing' : INTENT_STATUSES[status];
}

function lastPaymentError(order: Order, books: Books): object | null {
  if (intentStatus(order, books) !== 'requires_payment_method') return null;
  const { failure } = detailsOf(order, books);
  if (failure) return cardError(failure);
  const charge = latestCharge(order, books);
  return charge ? cardError(charge.failure, charge.id) : null;
}

export function cardError(declineCode: string | null, charge?: string): object {
  const message = 'Your card was declined.';
  return { type: 'card_error', code: 'card_declined', decline_code: declineCode, message, charge };
}

export function intentEntity(order: Order, books: Books, expand: string[] = []): object {
  const charge = latestCharge(order, books);
  const expanded = within(expand, 'latest_charge');
  return {
    id: order.id,
    object: 'payment_intent',
    amount: order.amount,
    amount_capturable: charge?.status === 'authorized' ? charge.amount : 0,
    amount_received: charge?.status === 'captured' ? charge.amount : 0,
    client_secret: `${order.id}_secret_sandbox`,
    created: unixSeconds(order.createdAt),
    currency: (charge ?? order).currency.toLowerCase(),
    customer: order.customerId,
    description: detailsOf(order, books).description,
    last_payment_error: lastPaymentError(order, books),
    latest_charge: charge && expanded ? chargeEntity(charge, books, expanded) : (charge?.id ?? null),
    livemode: false,
    metadata: order.notes,
    status: intentStatus(order, books),
  };
}

export function chargeEntity(payment: Payment, books: Books, expand: string[] = []): object {
  const { status, amount } = payment;
  const order = books.orders.find(payment.orderId);
  const captured = status === 'captured';
  const paid = status !== 'pending' && status !== 'failed';
  // A released authorization shows on its intent, and on the charge only where there is no intent to show it.
  const canceled = order && intentStatus(order, books) === 'canceled';
  const transaction = balanceTransaction(payment);
  return {
    id: payment.id,
    object: 'charge',
    amount,
    amount_captured: captured ? amount : 0,
    amount_refunded: payment.refunded,
    balance_transaction: !captured
      ? null
      : within(expand, 'balance_transaction')
        ? transaction
        : transaction.id,
    billing_details: { email: 'payer@example.com', name: null, phone: null },
    captured,
    created: unixSeconds(payment.createdAt),
    currency: payment.currency.toLowerCase(),
    customer: order?.customerId ?? null,
    disputed: books.disputes.of(payment.id).length > 0,
    failure_code: status === 'failed' ? 'card_declined' : null,
    livemode: false,
    metadata: { ...order?.notes, ...payment.notes },
    outcome: { type: status === 'failed' ? 'issuer_declined' : 'authorized', reason: payment.failure },
    paid,
    payment_intent: order && within(expand, 'payment_intent') ? intentEntity(order, books) : payment.orderId,
    payment_method: payment.token,
    payment_method_details: {
      type: 'card',
      card: { network_transaction_id: paid ? payment.bankReference : null },
    },
    refunded: payment.refunded === amount || (status === 'voided' && !canceled),
    status: paid ? 'succeeded' : status,
    transfer: books.transfers.of(payment.id)[0]?.id,
  };
}

function balanceTransaction({ id, amount, currency }: Payment): { id: string } & Record<string, unknown> {
  const fee = Math.round(amount * FEE_RATE);
  return {
    id: id.replace('ch_', 'txn_'),
    object: 'balance_transaction',
    amount,
    currency: currency.toLowerCase(),
    fee,
    fee_details: [{ type: 'stripe_fee', amount: fee, currency: currency.toLowerCase() }],
    net: amount - fee,
  };
}

function underCharge({ id, amount, currency, paymentId, createdAt }: Refund | Dispute, books: Books): object {
  return {
    id,
    amount,
    charge: paymentId,
    created: unixSeconds(createdAt),
    currency: currency.toLowerCase(),
    payment_intent: books.payments.get(paymentId).orderId,
  };
}

export function refundEntity(refund: Refund, books: Books): object {
  const processed = refund.status === 'processed';
  return {
    ...underCharge(refund, books),
    object: 'refund',
    destination_details: { type: 'card', card: processed ? { reference: String(refund.createdAt) } : {} },
    metadata: refund.notes,
    status: processed ? 'succeeded' : refund.status,
  };
}

export function disputeEntity(dispute: Dispute, books: Books): object {
  const status = DISPUTE_STATUSES[dispute.status];
  // Each round withdraws the money, and a win reinstates it.
  const moves = 2 * dispute.round + (dispute.status === 'won' ? 2 : 1);
  const appealed = dispute.round > 0 && (dispute.status === 'open' || dispute.status === 'under_review');
  return {
    ...underCharge(dispute, books),
    object: 'dispute',
    balance_transactions: Array.from({ length: moves }, (_, index) => ({
      object: 'balance_transaction',
      amount: index % 2 === 0 ? -dispute.amount : dispute.amount,
    })),
    evidence_details: { due_by: unixSeconds(dispute.respondBy) },
    reason: dispute.reason,
    status: appealed ? `appeal_${status}` : status,
  };
}

/** What is to be expanded inside `field`, or undefined if the field itself is not. */
export function within(expand: string[], field: string): string[] | undefined {
  const paths = expand.filter((path) => path === field || path.startsWith(`${field}.`));
  return paths.length > 0 ? paths.map((path) => path.slice(field.length + 1)) : undefined;
}
