import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import Stripe from 'stripe';
import { storable } from '../../contracts/text.js';
import { codeOrNull, member, readJson, Unreadable } from '../fields.js';
import type { Webhook } from '../provider.js';
import { readEvent } from './events.js';

/** The SDK signs a body as decoded text. Through Latin-1 every byte stays what it was. */
const onRawBytes = Object.assign(Stripe.createNodeCryptoProvider(), {
  computeHMACSignature: (content: string, secret: string) =>
    createHmac('sha256', secret).update(content, 'latin1').digest('hex'),
});

const MAX_TYPE_LENGTH = 100;

/** @param toleranceSeconds How old the signature may be. With 0, any age will do. */
function isSigned(
  body: Buffer,
  headers: IncomingHttpHeaders,
  secrets: string[],
  toleranceSeconds: number,
): boolean {
  const { signature } = Stripe.webhooks;
  const header = headers['stripe-signature'];
  if (typeof header !== 'string') return false;
  const content = body.toString('latin1');
  return secrets.some((secret) => {
    try {
      return signature?.verifyHeader(content, header, secret, toleranceSeconds, onRawBytes) === true;
    } catch {
      return false;
    }
  });
}

export function verifyWebhook(body: Buffer, headers: IncomingHttpHeaders, secrets: string[]): boolean {
  return isSigned(body, headers, secrets, Stripe.webhooks.DEFAULT_TOLERANCE);
}

export function matchesSecret(body: Buffer, headers: IncomingHttpHeaders, secrets: string[]): boolean {
  return isSigned(body, headers, secrets, 0);
}

/** @param live Whether the configured key is a live one. */
export function readWebhook(body: Buffer, live: boolean): Webhook {
  const event = readJson(body);
  const type = member(event, 'type');
  if (typeof type !== 'string' || type === '') throw new Unreadable('type: expected the name of an event');
  // Test money, and a connected account's, are not this account's. A live event under a test key may be, so it is read.
  const isForeign = (live && member(event, 'livemode') === false) || Boolean(member(event, 'account'));
  return {
    type: storable(type.slice(0, MAX_TYPE_LENGTH)),
    eventId: codeOrNull(member(event, 'id')),
    snapshot: isForeign ? null : readEvent(type, event),
  };
}
