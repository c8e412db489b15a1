import { z } from 'zod';
import type {
  DisputeFact,
  OrderFact,
  PaymentFact,
  RefundFact,
  Snapshot,
} from '../../domain/orders/snapshot.js';
import * as field from '../fields.js';
import { snapshotOf } from '../snapshots.js';
import { technicalFailure } from './failures.js';

const payment = z.object({
  id: field.id,
  order_id: field.id.or(z.literal('')).nullish(),
  status: z.enum(['created', 'pending', 'authorized', 'captured', 'refunded', 'failed']),
  amount: field.amount,
  currency: field.currency,
  created_at: field.seconds,
  captured: field.extra,
  amount_refunded: field.extra,
  fee: field.extra,
  tax: field.extra,
  base_currency: field.extra,
  acquirer_data: field.extra,
  error_reason: field.extra,
  error_code: field.extra,
  error_source: field.extra,
  notes: field.extra,
});

const order = z.object({
  amount: field.amount,
  currency: field.currency,
  status: z.string(),
  notes: field.extra,
});

const refund = z.object({
  id: field.id,
  payment_id: field.id,
  status: z.enum(['pending', 'processed', 'failed']),
  amount: field.amount,
  currency: field.currency,
  created_at: field.seconds,
  acquirer_data: field.extra,
  notes: field.extra,
});

const dispute = z.object({
  id: field.id,
  payment_id: field.id,
  status: z.enum(['open', 'under_review', 'won', 'lost', 'closed']),
  amount: field.amount,
  currency: field.currency,
  created_at: field.seconds,
  phase: field.extra,
  reason_code: field.extra,
  respond_by: field.extra,
});

/** A dispute that was closed or won in one phase can open again in a later one. */
const PHASES: unknown[] = ['fraud', 'retrieval', 'chargeback', 'pre_arbitration', 'arbitration'];

/** In order of how well a payer's bank knows them. */
const REFERENCES = ['rrn', 'arn', 'utr', 'upi_transaction_id', 'bank_transaction_id', 'transaction_id'];

/** A snapshot of one payment, under its order. */
export function readPayment(entity: unknown): Snapshot {
  const raw = field.read('payment', payment, entity);
  const status = paymentStatus(raw);
  const fee = field.amountOrNull(raw.fee);
  const fact: PaymentFact = {
    id: raw.id,
    status,
    amount: raw.amount,
    currency: raw.currency,
    refundedHint: field.amountOrNull(raw.amount_refunded) ?? 0,
    fee,
    tax: fee === null ? null : field.amountOrNull(raw.tax),
    // The fee of an international payment is in the currency that the account settles in.
    feeCurrency: fee === null ? null : (field.currencyOrNull(raw.base_currency) ?? raw.currency),
    bankReference: bankReference(raw.acquirer_data),
    failure: status === 'failed' ? failureOf(raw) : null,
    notes: field.notesOrNull(raw.notes),
    createdAt: field.toMs(raw.created_at),
  };
  return snapshotOf(raw.order_id || raw.id, { payments: [fact] });
}

function failureOf({ error_reason, error_source, error_code }: z.infer<typeof payment>): string | null {
  const reason = field.codeOrNull(error_reason);
  return technicalFailure(reason, error_source) ?? reason ?? field.codeOrNull(error_code);
}

function paymentStatus({ status, captured }: z.infer<typeof payment>): PaymentFact['status'] {
  // Razorpay's own `pending` is cash on delivery that has yet to be collected.
  if (status === 'created') return 'pending';
  // The flag is true even on some failed payments, so it is believed only where the status cannot tell.
  if (status === 'refunded') return captured === true || captured === 1 ? 'captured' : 'voided';
  return status;
}

export function readOrder(entity: unknown): OrderFact {
  const { amount, currency, status, notes } = field.read('order', order, entity);
  return { amount, currency, paid: status === 'paid', notes: field.notesOrNull(notes) };
}

export function readRefund(entity: unknown): RefundFact {
  const raw = field.read('refund', refund, entity);
  return {
    id: raw.id,
    paymentId: raw.payment_id,
    status: raw.status,
    amount: raw.amount,
    currency: raw.currency,
    operationId: field.operationOrNull(raw.notes),
    bankReference: bankReference(raw.acquirer_data),
    createdAt: field.toMs(raw.created_at),
  };
}

export function readDispute(entity: unknown): DisputeFact {
  const raw = field.read('dispute', dispute, entity);
  return {
    id: raw.id,
    paymentId: raw.payment_id,
    status: raw.status === 'under_review' ? 'open' : raw.status,
    round: Math.max(PHASES.indexOf(raw.phase), 0),
    amount: raw.amount,
    currency: raw.currency,
    reason: field.codeOrNull(raw.reason_code),
    respondBy: field.timeOrNull(raw.respond_by),
    createdAt: field.toMs(raw.created_at),
  };
}

function bankReference(acquirerData: unknown): string | null {
  for (const key of REFERENCES) {
    const reference = field.referenceOrNull(field.member(acquirerData, key));
    if (reference !== null) return reference;
  }
  return null;
}
