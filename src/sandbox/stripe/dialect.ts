import { createHmac } from 'node:crypto';
import { unixSeconds, type Dialect, type Reply } from '../dialect.js';
import type { Reason, Refusal } from '../refusal.js';
import { eventEntity, recordEvents } from './events.js';
import { withRateLimits } from './rate-limits.js';
import { routesOf } from './routes.js';

export interface StripeKeys {
  secretKey: string;
  webhookSecret: string;
}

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

export function stripeDialect({ secretKey, webhookSecret }: StripeKeys): Dialect {
  const livemode = secretKey.includes('_live_');
  return {
    name: 'stripe',
    routes: withRateLimits(routesOf(livemode), livemode),
    isAuthorized: (authorization) => authorization === `Bearer ${secretKey}`,
    subject: ({ payment_intent, charge, payment, metadata, payment_method }) => ({
      ref: payment_intent ?? charge ?? (payment as Record<string, unknown> | undefined)?.payment_intent,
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
      recordEvents(change, books).map((event) => {
        const body = JSON.stringify(eventEntity(event, livemode));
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
