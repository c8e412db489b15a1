/** Stripe's events, which come as webhooks and can also be listed. */
import type Stripe from 'stripe';
import type { Snapshot } from '../../domain/orders/snapshot.js';
import { codeOrNull, member, read, seconds, timeOrNull, toMs, Unreadable } from '../fields.js';
import type { ChangesPage, ListQuery } from '../provider.js';
import { inSeconds, pageOf, snapshotOf } from '../snapshots.js';
import { isOfCharge, readCharge, readDispute, readPaidIntent, readRefund } from './entities.js';
import { onePage } from './look-up.js';

export const EVENTS_KEPT_MS = 30 * 24 * 3_600_000;

/** The events that Pakka uses, by the object that they carry. Stripe's list takes at most 20 types. */
const USED = {
  charge: ['pending', 'succeeded', 'failed', 'captured', 'expired', 'refunded', 'updated'].map(
    (name) => `charge.${name}`,
  ),
  refund: ['refund.created', 'refund.updated', 'refund.failed', 'charge.refund.updated'],
  dispute: ['created', 'updated', 'closed', 'funds_withdrawn', 'funds_reinstated'].map(
    (name) => `charge.dispute.${name}`,
  ),
  payment_intent: ['payment_intent.succeeded'],
};
const CARRIES = new Map(
  Object.entries(USED).flatMap(([object, types]) => types.map((type) => [type, object] as const)),
);
/** It does not say whether an authorization was released, so its charge has to be fetched. */
const CANCELED = 'payment_intent.canceled';

const objectOf = (event: unknown): unknown => member(member(event, 'data'), 'object');

/** Null for an event that Pakka does not use, whatever it holds. */
export function readEvent(type: string, event: unknown): Snapshot | null {
  const expected = CARRIES.get(type);
  if (expected === undefined) return null;
  const object = objectOf(event);
  if (member(object, 'object') !== expected) throw new Unreadable(`data.object: the ${expected} is missing`);
  if (expected === 'charge') return readCharge(object, type === 'charge.expired');
  if (expected === 'refund') return isOfCharge(object) ? readRefund(object) : null;
  if (expected === 'dispute') return readDispute(object);
  if (member(object, 'status') !== 'succeeded') return null;
  return readPaidIntent(object, toMs(read('created', seconds, member(event, 'created'))));
}

/** An event never has a charge's fee. A listing of the window's payments gives it, unless the charge is older. */
function toFetch(event: unknown, from: number): ChangesPage['toFetch'] {
  const object = objectOf(event);
  const field = (name: string): string | null => codeOrNull(member(object, name));
  if (member(event, 'type') === CANCELED) {
    const [orderRef, paymentId] = [field('id'), field('latest_charge')];
    return orderRef && paymentId ? [{ orderRef, paymentId }] : [];
  }
  const paymentId = field('id');
  const isOlder = (timeOrNull(member(object, 'created')) ?? from) < from;
  const wanted = paymentId && isOlder && member(object, 'captured') === true;
  return wanted ? [{ orderRef: field('payment_intent') ?? paymentId, paymentId }] : [];
}

export async function listChanges(stripe: Stripe, query: Omit<ListQuery, 'kind'>): Promise<ChangesPage> {
  const { from, to } = inSeconds(query);
  const filter = { created: { gte: from, lte: to }, types: [...CARRIES.keys(), CANCELED] };
  const [events, next] = await onePage(
    (paging) => stripe.events.list({ ...filter, ...paging }),
    query.cursor,
  );
  // Named for its object, so that all the events of one charge that cannot be read make one case.
  const entries = events.map((event) => ({
    id: member(objectOf(event), 'id') ?? member(event, 'id'),
    created: member(event, 'created'),
    event,
  }));
  const page = pageOf(
    entries,
    (entry) => {
      const event = member(entry, 'event');
      return readEvent(codeOrNull(member(event, 'type')) ?? '', event) ?? snapshotOf(null, {});
    },
    next,
  );
  return {
    ...page,
    items: page.items.filter(({ orderRef }) => orderRef !== null),
    toFetch: events.flatMap((event) => toFetch(event, query.from)),
  };
}
