/** What a payment came through: a payment link, an invoice, a subscription, a QR code or a virtual account. */
import type { Origin, Snapshot } from '../../domain/orders/snapshot.js';
import { BOOKING_NOTE, codeOrNull, id, member, notesOrNull, read, referenceOrNull } from '../fields.js';
import { fromReply } from '../snapshots.js';
import type { Client } from './client.js';
import { paymentPath } from './paths.js';
import { nullIfRefused } from './refusals.js';

const ORIGIN_TYPES = ['payment_link', 'invoice', 'subscription', 'qr_code', 'virtual_account'] as const;
type OriginType = (typeof ORIGIN_TYPES)[number];

/** A link's payment has this description: the link's id, less its prefix. */
const LINK_DESCRIPTION = /^#([a-z\d]{14})$/i;

const nullIfOff = nullIfRefused('not_enabled');
/** For a question that rests on a guess. */
const nullIfAbsent = nullIfRefused('not_enabled', 'not_found');

function readOrigin(type: OriginType, entity: unknown): Origin {
  const references = ['reference_id', 'receipt', 'invoice_number'].map((key) =>
    referenceOrNull(member(entity, key)),
  );
  return {
    type,
    id: read(`${type}.id`, id, member(entity, 'id')),
    reference: references.find((reference) => reference !== null) ?? null,
    notes: notesOrNull(member(entity, 'notes')),
  };
}

/** The order's receipt, unless Pakka wrote it. Its notes are in the snapshot's `order`. */
export function receiptOrigins(orderId: string, order: unknown): Origin[] {
  const reference = referenceOrNull(member(order, 'receipt'));
  const ours = member(member(order, 'notes'), BOOKING_NOTE) !== undefined;
  return reference === null || ours ? [] : [{ type: 'order', id: orderId, reference, notes: null }];
}

/** The origins among a webhook's entities. One that cannot be read is left out, so that the payment still counts. */
export function originsAmong(entityOf: (name: string) => unknown): Origin[] {
  return ORIGIN_TYPES.filter(
    (type) => entityOf(type) && id.safeParse(member(entityOf(type), 'id')).success,
  ).map((type) => readOrigin(type, entityOf(type)));
}

/** All payments of an order come through the same thing, so one is asked about. */
export async function findOrigins(client: Client, { payments }: Snapshot): Promise<Origin[]> {
  const paymentId = payments.find(({ status }) => status === 'captured' || status === 'authorized')?.id;
  if (paymentId === undefined) return [];
  const payment = await client.get(paymentPath(paymentId));
  const invoiceId = codeOrNull(member(payment, 'invoice_id'));
  const orderId = codeOrNull(member(payment, 'order_id'));
  if (invoiceId !== null) return invoiceOrigins(client, invoiceId);
  if (orderId !== null) return linkOrigins(client, paymentId, orderId, member(payment, 'description'));
  return orderlessOrigins(client, paymentId, member(payment, 'method'));
}

function linkKeyIn(description: unknown): string | undefined {
  return typeof description === 'string' ? LINK_DESCRIPTION.exec(description)?.[1] : undefined;
}

/** Whether a payment of an order shows by itself that `findOrigins` would find nothing. */
export function hasNoOrigins(payment: unknown): boolean {
  const description = member(payment, 'description');
  return (
    member(payment, 'invoice_id') === null &&
    description !== undefined &&
    linkKeyIn(description) === undefined
  );
}

function originsIn(type: OriginType, entity: unknown): Origin[] {
  return entity === null ? [] : [fromReply((reply) => readOrigin(type, reply), entity)];
}

async function invoiceOrigins(client: Client, invoiceId: string): Promise<Origin[]> {
  const invoice = await client.get(`/invoices/${invoiceId}`).catch(nullIfOff);
  const subscriptionId = codeOrNull(member(invoice, 'subscription_id'));
  const subscription =
    subscriptionId && (await client.get(`/subscriptions/${subscriptionId}`).catch(nullIfOff));
  return [...originsIn('invoice', invoice), ...originsIn('subscription', subscription)];
}

async function linkOrigins(
  client: Client,
  paymentId: string,
  orderId: string,
  description: unknown,
): Promise<Origin[]> {
  const key = linkKeyIn(description);
  if (key === undefined) return [];
  const link = await client.get(`/payment_links/plink_${key}`).catch(nullIfAbsent);
  // At a checkout the payer's browser sets the description, so the link has to name the order or the payment too.
  const paidBy = [member(link, 'payments')].flat().map((paid) => member(paid, 'payment_id'));
  return member(link, 'order_id') === orderId || paidBy.includes(paymentId)
    ? originsIn('payment_link', link)
    : [];
}

async function orderlessOrigins(client: Client, paymentId: string, method: unknown): Promise<Origin[]> {
  if (method !== 'bank_transfer') {
    const [code] =
      (await client.page('/payments/qr_codes', { payment_id: paymentId }).catch(nullIfOff)) ?? [];
    if (code !== undefined) return originsIn('qr_code', code);
    if (method !== 'upi') return [];
  }
  const path = `${paymentPath(paymentId)}/${method === 'upi' ? 'upi_transfer' : 'bank_transfer'}`;
  const transfer = await client.get(path).catch(nullIfAbsent);
  return transfer === null ? [] : originsIn('virtual_account', member(transfer, 'virtual_account'));
}
