import { z } from 'zod';
import type {
  DisputeFact,
  DisputeStatus,
  OrderFact,
  PaymentFact,
  RefundFact,
  RefundStatus,
  Snapshot,
} from '../../domain/orders/snapshot.js';
import * as field from '../fields.js';
import { barePayment, snapshotOf } from '../snapshots.js';
import { failureOf } from './client.js';

/** Another object's id, which arrives as the whole object when it was expanded. */
const link = z.preprocess((value) => field.member(value, 'id') ?? value, field.id);

const intent = z.object({
  id: field.id,
  status: z.string(),
  amount: field.amount,
  amount_received: field.amount,
  currency: field.currency,
  metadata: field.extra,
});

const paidIntent = intent.extend({ latest_charge: link });

const charge = z.object({
  id: field.id,
  payment_intent: link.nullish(),
  status: z.enum(['pending', 'failed', 'succeeded']),
  captured: z.boolean(),
  amount: field.amount,
  amount_captured: field.amount.nullish(),
  currency: field.currency,
  created: field.seconds,
  refunded: field.extra,
  amount_refunded: field.extra,
  balance_transaction: field.extra,
  failure_code: field.extra,
  outcome: field.extra,
  metadata: field.extra,
});

const ofCharge = z.object({
  id: field.id,
  charge: link,
  payment_intent: link.nullish(),
  amount: field.amount,
  currency: field.currency,
  created: field.seconds,
});

const refund = ofCharge.extend({
  status: z.enum(['pending', 'requires_action', 'succeeded', 'failed', 'canceled']),
  metadata: field.extra,
  destination_details: field.extra,
});

const dispute = ofCharge.extend({
  status: z.string(),
  reason: field.extra,
  evidence_details: field.extra,
  balance_transactions: field.extra,
});

const REFUND_STATUSES: Record<z.infer<typeof refund>['status'], RefundStatus> = {
  pending: 'pending',
  requires_action: 'pending',
  succeeded: 'processed',
  failed: 'failed',
  canceled: 'failed',
};

/** Stripe adds statuses over time. Any other counts as open, which puts it in front of a person. */
const DECIDED = new Map<string, DisputeStatus>([
  ['won', 'won'],
  ['lost', 'lost'],
  ['warning_closed', 'closed'],
  ['prevented', 'closed'],
]);

export function readIntent(entity: unknown): Snapshot & { order: OrderFact } {
  const { id, status, amount, amount_received, currency, metadata } = field.read(
    'payment_intent',
    intent,
    entity,
  );
  // An intent of which only a part was captured has succeeded too.
  const paid = status === 'succeeded' && amount_received >= amount;
  const order = { amount, currency, paid, notes: field.notesOrNull(metadata) };
  return { ...snapshotOf(id, {}), order };
}

/** An intent that succeeded names its charge but not the charge's time, for which `at` stands in. */
export function readPaidIntent(entity: unknown, at: number): Snapshot {
  const snapshot = readIntent(entity);
  const { latest_charge: id, amount_received: amount } = field.read('payment_intent', paidIntent, entity);
  const { currency } = snapshot.order;
  return {
    ...snapshot,
    payments: [barePayment({ id, status: 'captured', amount, currency, createdAt: at })],
  };
}

/** @param released Whether the authorization is known to be over, which a charge by itself need not show. */
export function readCharge(entity: unknown, released = false): Snapshot {
  const raw = field.read('charge', charge, entity);
  const expanded = field.member(entity, 'payment_intent');
  const status = chargeStatus(raw, released || field.member(expanded, 'status') === 'canceled');
  const reason = field.codeOrNull(field.member(raw.outcome, 'reason')) ?? field.codeOrNull(raw.failure_code);
  const fact: PaymentFact = {
    id: raw.id,
    status,
    amount: status === 'captured' ? creditedAmount(raw) : raw.amount,
    currency: raw.currency,
    refundedHint: field.amountOrNull(raw.amount_refunded) ?? 0,
    ...fees(raw.balance_transaction),
    bankReference: null,
    failure: status === 'failed' ? failureOf(reason) : null,
    notes: field.notesOrNull(raw.metadata),
    createdAt: field.toMs(raw.created),
  };
  const order = typeof expanded === 'object' && expanded !== null ? readIntent(expanded).order : null;
  return snapshotOf(raw.payment_intent ?? raw.id, { order, payments: [fact] });
}

/**
 * A part capture under an API version before 2025-03-31.basil is booked as the whole amount and a refund of the rest.
 * Only the balance transaction shows that, and the ledger must agree with it or it would count that refund twice.
 */
function creditedAmount({ amount, amount_captured, balance_transaction }: z.infer<typeof charge>): number {
  const part = amount_captured || amount;
  const credited = field.amountOrNull(field.member(balance_transaction, 'amount'));
  const rate = field.member(balance_transaction, 'exchange_rate');
  const midway = ((part + amount) / 2) * (typeof rate === 'number' ? rate : 1);
  return credited !== null && credited > midway ? amount : part;
}

function chargeStatus(raw: z.infer<typeof charge>, released: boolean): PaymentFact['status'] {
  if (raw.status !== 'succeeded') return raw.status;
  if (raw.captured) return 'captured';
  return released || raw.refunded === true ? 'voided' : 'authorized';
}

function fees(transaction: unknown): Pick<PaymentFact, 'fee' | 'tax' | 'feeCurrency'> {
  const fee = field.amountOrNull(field.member(transaction, 'fee'));
  const feeCurrency = field.currencyOrNull(field.member(transaction, 'currency'));
  if (fee === null || feeCurrency === null) return { fee: null, tax: null, feeCurrency: null };
  const details = field.member(transaction, 'fee_details');
  if (!Array.isArray(details)) return { fee, tax: null, feeCurrency };
  const taxes = (details as unknown[]).filter((detail) => field.member(detail, 'type') === 'tax');
  const tax = taxes.reduce<number>(
    (sum, part) => sum + (field.amountOrNull(field.member(part, 'amount')) ?? NaN),
    0,
  );
  return { fee, tax: field.amountOrNull(tax), feeCurrency };
}

export function readRefund(entity: unknown): Snapshot {
  const raw = field.read('refund', refund, entity);
  const destination = field.member(
    raw.destination_details,
    field.codeOrNull(field.member(raw.destination_details, 'type')) ?? '',
  );
  const fact: RefundFact = {
    ...factOfCharge(raw),
    status: REFUND_STATUSES[raw.status],
    operationId: field.operationOrNull(raw.metadata),
    bankReference: field.referenceOrNull(field.member(destination, 'reference')),
  };
  return snapshotOf(raw.payment_intent ?? raw.charge, { refunds: [fact] });
}

/**
 * Stripe numbers no rounds, but the list of a dispute's withdrawals and reinstatements only grows. So an inquiry comes
 * before its chargeback, that before an appeal or a verdict, and a loss before a late win.
 */
function roundOf({ status, balance_transactions: moves }: z.infer<typeof dispute>): number {
  const count = Math.max(Array.isArray(moves) ? moves.length : 0, status.startsWith('warning_') ? 0 : 1);
  return 2 * count + (/^(warning_)?(needs_response|under_review)$/.test(status) ? 0 : 1);
}

export function readDispute(entity: unknown): Snapshot {
  const raw = field.read('dispute', dispute, entity);
  const fact: DisputeFact = {
    ...factOfCharge(raw),
    status: DECIDED.get(raw.status) ?? 'open',
    round: roundOf(raw),
    reason: field.codeOrNull(raw.reason),
    respondBy: field.timeOrNull(field.member(raw.evidence_details, 'due_by')),
  };
  return snapshotOf(raw.payment_intent ?? raw.charge, { disputes: [fact] });
}

function factOfCharge(
  raw: z.infer<typeof ofCharge>,
): Pick<RefundFact, 'id' | 'paymentId' | 'amount' | 'currency' | 'createdAt'> {
  const { id, charge: paymentId, amount, currency, created } = raw;
  return { id, paymentId, amount, currency, createdAt: field.toMs(created) };
}

/** A refund from a customer's cash balance belongs to no payment. */
export function isOfCharge(refund: unknown): boolean {
  return field.member(refund, 'charge') !== null;
}
