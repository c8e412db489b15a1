import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { storable } from '../../contracts/text.js';
import type { Snapshot } from '../../domain/orders/snapshot.js';
import { codeOrNull, member, readJson, Unreadable } from '../fields.js';
import type { Webhook } from '../provider.js';
import { readDispute, readOrder, readPayment, readRefund } from './entities.js';
import { originsAmong, receiptOrigins } from './origins.js';

const MAX_TYPE_LENGTH = 100;

/** The events that Pakka relies on, and the entity that each is about. Only these can be unreadable. */
const USED_EVENTS = [
  [/^(payment\.(pending|authorized|captured|failed)|order\.paid)$/, 'payment'],
  [/^refund\.(created|processed|failed|speed_changed)$/, 'refund'],
  [/^payment\.dispute\.(created|under_review|action_required|won|lost|closed)$/, 'dispute'],
] as const;

export function isSigned(content: Buffer | string, signature: unknown, secrets: string[]): boolean {
  if (typeof signature !== 'string' || !/^[\da-f]{64}$/i.test(signature)) return false;
  const given = Buffer.from(signature, 'hex');
  // Anyone can sign with an empty secret.
  return secrets.some(
    (secret) =>
      secret !== '' && timingSafeEqual(createHmac('sha256', secret).update(content).digest(), given),
  );
}

export function readWebhook(body: Buffer, headers: IncomingHttpHeaders): Webhook {
  const envelope = readJson(body);
  const name = member(envelope, 'event');
  if (typeof name !== 'string' || name === '') throw new Unreadable('event: expected the name of an event');
  const payload = member(envelope, 'payload');
  const subject = USED_EVENTS.find(([names]) => names.test(name))?.[1];
  return {
    type: storable(name.slice(0, MAX_TYPE_LENGTH)),
    eventId: codeOrNull(headers['x-razorpay-event-id']),
    snapshot: subject ? readPayload(payload, subject) : readIfPossible(payload),
  };
}

/** Any other event counts if it carries a payment that can be read, and otherwise says nothing. */
function readIfPossible(payload: unknown): Snapshot | null {
  try {
    return readPayload(payload, 'payment');
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

function readPayload(payload: unknown, subject: string): Snapshot {
  const entity = (name: string): unknown => member(member(payload, name), 'entity');
  const missing = ['payment', subject].find((name) => !entity(name));
  if (missing) throw new Unreadable(`payload.${missing}: missing`);

  const [payment, order, refund, dispute] = ['payment', 'order', 'refund', 'dispute'].map(entity);
  // The payment names the order: in a payment link's event the order's own id lacks its prefix.
  const snapshot = readPayment(payment);
  if (order) snapshot.order = readOrder(order);
  if (refund) snapshot.refunds.push(readRefund(refund));
  if (dispute) snapshot.disputes.push(readDispute(dispute));
  const origins = [...receiptOrigins(snapshot.orderRef, order), ...originsAmong(entity)];
  if (origins.length > 0) snapshot.origins = origins;
  return snapshot;
}
