import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Report } from '../../domain/report.js';
import { codeOrNull, member, readJson, Unreadable } from '../fields.js';
import type { Webhook } from '../provider.js';
import { readDispute, readOrder, readPayment, readRefund } from './entities.js';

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
  const type = codeOrNull(member(envelope, 'event'));
  if (type === null) throw new Unreadable('event: expected the name of an event');
  const report = readPayload(member(envelope, 'payload'));
  if (report === null && /^(payment\.(authorized|captured|failed)|order\.paid)$/.test(type)) {
    throw new Unreadable('payload.payment: missing');
  }
  return { type, eventId: codeOrNull(headers['x-razorpay-event-id']), report };
}

/** Goes by the entities and not the event's name, so that a kind of event we have not met still counts. */
function readPayload(payload: unknown): Report | null {
  const entity = (name: string): unknown => member(member(payload, name), 'entity');
  const [payment, order, refund, dispute] = ['payment', 'order', 'refund', 'dispute'].map(entity);
  if (!payment) {
    if (refund || dispute) throw new Unreadable('payload.payment: missing');
    return null;
  }
  // The payment names the order: in a payment link's event the order's own id lacks its prefix.
  const report = readPayment(payment);
  if (order) report.order = readOrder(order);
  if (refund) report.refunds.push(readRefund(refund));
  if (dispute) report.disputes.push(readDispute(dispute));
  return report;
}
