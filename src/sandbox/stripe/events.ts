import type { Books } from '../books.js';
import { unixSeconds } from '../dialect.js';
import { randomId } from '../ids.js';
import type { Change, Payment, PaymentStatus } from '../records.js';
import { chargeEntity, disputeEntity, intentEntity, refundEntity } from './entities.js';
import type { StripeEvent } from './records.js';

export const EVENTS_KEPT_MS = 30 * 24 * 3_600_000;

type Event = [type: string, object: object];

const PAYMENT_EVENTS: Record<PaymentStatus, [ofCharge: string, ofIntent: string]> = {
  pending: ['pending', 'processing'],
  failed: ['failed', 'payment_failed'],
  authorized: ['succeeded', 'amount_capturable_updated'],
  voided: ['expired', 'canceled'],
  captured: ['succeeded', 'succeeded'],
};

/** Makes the events of a change, and keeps them for the events list. What was made in the past has its events there. */
export function recordEvents(change: Change, books: Books): StripeEvent[] {
  const isNew = change.kind === 'order' || change.from === null;
  const createdAt = isNew ? change.entry.createdAt : Date.now();
  return eventsOf(change, books).map(([type, object]) => {
    const event: StripeEvent = { id: `evt_${randomId()}`, provider: 'stripe', createdAt, type, object };
    return createdAt < Date.now() - EVENTS_KEPT_MS ? event : books.stripeEvents.save(event);
  });
}

export function eventEntity({ id, createdAt, object, type }: StripeEvent, livemode: boolean): object {
  return { id, object: 'event', created: unixSeconds(createdAt), data: { object }, livemode, type };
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
