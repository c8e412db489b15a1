import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import Stripe from 'stripe';
import type { Report } from '../../domain/report.js';
import { codeOrNull, member, read, readJson, seconds, toMs, Unreadable } from '../fields.js';
import type { Webhook } from '../provider.js';
import { isOfCharge, readCharge, readDispute, readPaidIntent, readRefund } from './entities.js';

/** The SDK signs a body as decoded text. Through Latin-1 every byte stays what it was. */
const onRawBytes = Object.assign(Stripe.createNodeCryptoProvider(), {
  computeHMACSignature: (content: string, secret: string) =>
    createHmac('sha256', secret).update(content, 'latin1').digest('hex'),
});

export function verifyWebhook(body: Buffer, headers: IncomingHttpHeaders, secrets: string[]): boolean {
  const { signature, DEFAULT_TOLERANCE } = Stripe.webhooks;
  const header = headers['stripe-signature'];
  if (typeof header !== 'string') return false;
  const content = body.toString('latin1');
  return secrets.some((secret) => {
    try {
      return signature?.verifyHeader(content, header, secret, DEFAULT_TOLERANCE, onRawBytes) === true;
    } catch {
      return false;
    }
  });
}

export function readWebhook(body: Buffer): Webhook {
  const event = readJson(body);
  const type = codeOrNull(member(event, 'type'));
  if (type === null) throw new Unreadable('type: expected the name of an event');
  return { type, eventId: codeOrNull(member(event, 'id')), report: readEvent(type, event) };
}

/** Goes by the object and not the event's name, so that a kind of event we have not met still counts. */
function readEvent(type: string, event: unknown): Report | null {
  const object = member(member(event, 'data'), 'object');
  switch (member(object, 'object')) {
    case 'charge':
      return readCharge(object, type === 'charge.expired');
    case 'refund':
      return isOfCharge(object) ? readRefund(object) : null;
    case 'dispute':
      return readDispute(object);
    case 'payment_intent':
      if (member(object, 'status') !== 'succeeded') return null;
      return readPaidIntent(object, toMs(read('created', seconds, member(event, 'created'))));
    default:
      if (/^(charge|refund|payment_intent)\./.test(type)) throw new Unreadable('data.object: missing');
      return null;
  }
}
