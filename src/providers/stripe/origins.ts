/** What an intent was made for. Stripe keeps the merchant's references there, and copies none of them to the intent. */
import type Stripe from 'stripe';
import { storable } from '../../contracts/text.js';
import type { Origin, Snapshot } from '../../domain/orders/snapshot.js';
import { id, member, notesOrNull, read } from '../fields.js';
import { fromReply } from '../snapshots.js';
import { onePage } from './look-up.js';

/** Stripe's limit for `client_reference_id`. */
const MAX_REFERENCE = 200;
export const OF_EACH_SESSION = ['data.payment_link'];

function originOf(type: string, entity: unknown, reference: unknown = null): Origin {
  return {
    type,
    id: fromReply((value) => read(`${type}.id`, id, value), member(entity, 'id')),
    reference: typeof reference === 'string' ? storable(reference.slice(0, MAX_REFERENCE)) : null,
    notes: notesOrNull(member(entity, 'metadata')),
  };
}

export function originsOfSession(session: unknown): Origin[] {
  const link = member(session, 'payment_link');
  const own = originOf('checkout_session', session, member(session, 'client_reference_id'));
  return link ? [own, originOf('payment_link', link)] : [own];
}

async function sessionsOf(stripe: Stripe, filter: Stripe.Checkout.SessionListParams): Promise<Origin[]> {
  const query = { ...filter, expand: OF_EACH_SESSION };
  const [sessions] = await onePage((paging) => stripe.checkout.sessions.list({ ...query, ...paging }), null);
  return sessions.flatMap(originsOfSession);
}

/** The session that begins a subscription names no intent, so it is found through the first invoice. */
async function originsOfInvoice(stripe: Stripe, invoice: unknown): Promise<Origin[]> {
  const own = originOf('invoice', invoice, member(invoice, 'number'));
  const details = member(member(invoice, 'parent'), 'subscription_details');
  if (!details) return [own];
  const subscription = originOf('subscription', {
    id: member(details, 'subscription'),
    metadata: member(details, 'metadata'),
  });
  const isFirst = member(invoice, 'billing_reason') === 'subscription_create';
  return [...(isFirst ? await sessionsOf(stripe, { subscription: subscription.id }) : []), own, subscription];
}

export async function findOrigins(stripe: Stripe, { orderRef }: Snapshot): Promise<Origin[]> {
  if (!orderRef.startsWith('pi_')) return [];
  const origins = await sessionsOf(stripe, { payment_intent: orderRef });
  const query = { payment: { type: 'payment_intent', payment_intent: orderRef }, expand: ['data.invoice'] };
  const [payments] = await onePage((paging) => stripe.invoicePayments.list({ ...query, ...paging }), null);
  for (const payment of payments)
    origins.push(...(await originsOfInvoice(stripe, member(payment, 'invoice'))));
  return origins;
}
