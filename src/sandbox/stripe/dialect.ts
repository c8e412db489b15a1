import { createHmac } from 'node:crypto';
import type { Books } from '../books.js';
import { type Dialect, type Reply, unixSeconds } from '../dialect.js';
import { randomId } from '../ids.js';
import type { Change, Payment, PaymentStatus } from '../records.js';
import type { Reason, Refusal } from '../refusal.js';
import { chargeEntity, disputeEntity, intentEntity, refundEntity } from './entities.js';
import { routes } from './routes.js';

export interface StripeKeys {
  secretKey: string;
  webhookSecret: string;
}

type Event = [type: string, object: object];

const ERRORS: Record<Reason, [status: number, code?: string]> = {
  bad_credentials: [401],
  no_route: [404],
  not_found: [404, 'resource_missing'],
  invalid: [400],
  unknown_field: [400, 'parameter_unknown'],
  wrong_state: [400, 'payment_intent_unexpected_state'],
  already_refunded: [400, 'charge_already_refunded'],
  key_in_use: [409, 'idempotency_key_in_use'],
  key_reused: [400],
};

const PAYMENT_EVENTS: Record<PaymentStatus, [ofCharge: string, ofIntent: string]> = {
  pending: ['pending', 'processing'],
  failed: ['failed', 'payment_failed'],
  authorized: ['succeeded', 'amount_capturable_updated'],
  voided: ['expired', 'canceled'],
  captured: ['succeeded', 'succeeded'],
};

export function stripeDialect({ secretKey, webhookSecret }: StripeKeys): Dialect {
  return {
    name: 'stripe',
    routes,
    isAuthorized: (authorization) => authorization === `Bearer ${secretKey}`,
    subject: ({ payment_intent, charge, metadata, payment_method }) => ({
      ref: payment_intent ?? charge,
      notes: metadata,
      token: payment_method,
    }),
    idempotencyKey: (request) => (request.method === 'POST' ? request.get('idempotency-key') : undefined),
    idempotencyKeyPattern: /^.{1,255}$/,
    // Stripe keeps the result of whatever began to run, a decline included.
    remembers: ({ status }) => status === 200 || status === 402,
    refuse,
    failure: (status) => ({
      error: {
        type: status >= 500 ? 'api_error' : 'invalid_request_error',
        message: 'The sandbox was told to fail',
      },
    }),
    events: (change, books) =>
      eventsOf(change, books).map((event) => {
        const body = envelope(event);
        return {
          provider: 'stripe',
          body,
          headers: () => ({ 'stripe-signature': sign(body, webhookSecret) }),
        };
      }),
  };
}

function refuse({ reason, message, field }: Refusal): Reply {
  const [status, code] = ERRORS[reason];
  const type = reason === 'key_reused' ? 'idempotency_error' : 'invalid_request_error';
  return { status, body: { error: { type, code, message, param: field } } };
}

function sign(body: string, secret: string): string {
  const time = unixSeconds(Date.now());
  return `t=${time},v1=${createHmac('sha256', secret).update(`${time}.${body}`).digest('hex')}`;
}

function envelope([type, object]: Event): string {
  const created = unixSeconds(Date.now());
  return JSON.stringify({
    id: `evt_${randomId()}`,
    object: 'event',
    created,
    data: { object },
    livemode: false,
    type,
  });
}

function eventsOf(change: Change, books: Books): Event[] {
  switch (change.kind) {
    case 'order':
      return [['payment_intent.created', intentEntity(change.entry, books)]];
    case 'payment':
      return paymentEvents(change.entry, change.from, books);
    case 'refund': {
      const refund = refundEntity(change.entry, books);
      if (change.from !== null) {
        return [[change.entry.status === 'failed' ? 'refund.failed' : 'refund.updated', refund]];
      }
      const charge = chargeEntity(books.payments.get(change.entry.paymentId), books);
      return [
        ['refund.created', refund],
        ['charge.refunded', charge],
      ];
    }
    case 'dispute': {
      const isOpen = change.entry.status === 'open' || change.entry.status === 'under_review';
      const name = change.from === null ? 'created' : isOpen ? 'updated' : 'closed';
      return [[`charge.dispute.${name}`, disputeEntity(change.entry, books)]];
    }
  }
}

function paymentEvents(payment: Payment, from: PaymentStatus | null, books: Books): Event[] {
  const [ofCharge, ofIntent] = PAYMENT_EVENTS[payment.status];
  const capturedLater = from === 'authorized' && payment.status === 'captured';
  const events: Event[] = [[`charge.${capturedLater ? 'captured' : ofCharge}`, chargeEntity(payment, books)]];
  const order = books.orders.find(payment.orderId);
  if (order) events.push([`payment_intent.${ofIntent}`, intentEntity(order, books)]);
  return events;
}
