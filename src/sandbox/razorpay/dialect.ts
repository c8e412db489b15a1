import { createHmac } from 'node:crypto';
import type { Books } from '../books.js';
import { unixSeconds, type Dialect } from '../dialect.js';
import { randomId } from '../ids.js';
import type { Change, Payment, PaymentStatus } from '../records.js';
import { disputeEntity, orderEntity, paymentEntity, refundEntity } from './entities.js';
import { failure, refuse } from './errors.js';
import { originEvents } from './origins.js';
import { routes } from './routes.js';

export interface RazorpayKeys {
  keyId: string;
  keySecret: string;
  webhookSecret: string;
}

type Event = [name: string, entities: Record<string, object>];

export function razorpayDialect({ keyId, keySecret, webhookSecret }: RazorpayKeys): Dialect {
  const expected = `Basic ${Buffer.from(`${keyId}:${keySecret}`).toString('base64')}`;
  const signReturn = (orderId: string, paymentId: string): string =>
    sign(`${orderId}|${paymentId}`, keySecret);
  return {
    name: 'razorpay',
    routes: routes(signReturn),
    isAuthorized: (authorization) => authorization === expected,
    subject: ({ order_id, payment_id, receipt, notes, token }, books) => ({
      ref:
        order_id ??
        payment_id ??
        (typeof receipt === 'string' ? books.ordersWithReceipt(receipt)[0]?.id : undefined),
      notes,
      token,
    }),
    operationOf: ({ expand }) => {
      const expanded = [expand].flat();
      if (expanded.includes('transfers')) return 'transfers';
      return expanded.includes('payments') ? 'list' : undefined;
    },
    idempotencyKey: (request, operation) =>
      operation === 'refund' ? request.get('x-refund-idempotency') : undefined,
    idempotencyKeyPattern: /^[\w-]{10,}$/,
    remembers: ({ status }) => status === 200,
    refuse,
    failure,
    signReturn,
    events: (change, books) =>
      eventsOf(change, books).map((event) => {
        const body = envelope(event);
        const eventId = randomId();
        const headers = (): Record<string, string> => ({
          'x-razorpay-event-id': eventId,
          'x-razorpay-signature': sign(body, webhookSecret),
        });
        return { provider: 'razorpay', body, headers };
      }),
  };
}

function sign(content: string, secret: string): string {
  return createHmac('sha256', secret).update(content).digest('hex');
}

function envelope([event, entities]: Event): string {
  return JSON.stringify({
    entity: 'event',
    account_id: 'acc_sandbox0000000',
    event,
    contains: Object.keys(entities),
    payload: Object.fromEntries(Object.entries(entities).map(([name, entity]) => [name, { entity }])),
    created_at: unixSeconds(Date.now()),
  });
}

function eventsOf(change: Change, books: Books): Event[] {
  if (change.kind === 'order') return [];
  if (change.kind === 'payment') return paymentEvents(change.entry, change.from, books);

  const payment = paymentEntity(books.payments.get(change.entry.paymentId));
  if (change.kind === 'dispute') {
    const { status } = change.entry;
    const name = status !== 'open' ? status : change.from === null ? 'created' : 'action_required';
    return [[`payment.dispute.${name}`, { payment, dispute: disputeEntity(change.entry) }]];
  }
  const entities = { refund: refundEntity(change.entry), payment };
  const events: Event[] = change.from === null ? [['refund.created', entities]] : [];
  if (change.entry.status !== 'pending') events.push([`refund.${change.entry.status}`, entities]);
  return events;
}

function paymentEvents(entry: Payment, from: PaymentStatus | null, books: Books): Event[] {
  if ((entry.status === 'pending' && entry.method !== 'cod') || entry.status === 'voided') return [];
  const payment = paymentEntity(entry);
  const events: Event[] = [[`payment.${entry.status}`, { payment }]];
  if (entry.status !== 'captured') return events;

  if (from !== 'authorized') {
    events.unshift(['payment.authorized', { payment: paymentEntity({ ...entry, status: 'authorized' }) }]);
  }
  const order = books.orders.find(entry.orderId);
  if (order && order.amountPaid >= order.amount) {
    events.push(['order.paid', { payment, order: orderEntity(order, books) }]);
  }
  for (const [name, origin] of originEvents(entry, books)) events.push([name, { ...origin, payment }]);
  return events;
}
