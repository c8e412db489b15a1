import type Stripe from 'stripe';
import { z } from 'zod';
import type { PaymentFact, RefundFact, Snapshot } from '../../domain/orders/snapshot.js';
import { amountOrNull, id, member, read } from '../fields.js';
import { ProviderError, type ListQuery, type Page } from '../provider.js';
import { noSuchOrder } from '../repeats.js';
import { fromReply, inSeconds, MAX_PAGES, PAGE_SIZE, pageOf, withRefunds } from '../snapshots.js';
import { failureOf, failureWithoutCharge, rethrow } from './client.js';
import { isOfCharge, readCharge, readDispute, readIntent, readRefund } from './entities.js';

/** The fee is on the balance transaction, and only the intent shows that an authorization was released. */
const OF_CHARGE = ['balance_transaction', 'payment_intent'];
export const OF_EACH_CHARGE = OF_CHARGE.map((path) => `data.${path}`);

const listing = z.object({ data: z.array(z.unknown()), has_more: z.boolean() });

type FetchPage = (paging: Stripe.PaginationParams) => Promise<unknown>;

export async function onePage(
  fetchPage: FetchPage,
  cursor: string | null,
): Promise<[unknown[], string | null]> {
  const reply = await fetchPage({ limit: PAGE_SIZE, ...(cursor && { starting_after: cursor }) });
  return fromReply((value) => {
    const { data, has_more } = read('list', listing, value);
    return [data, has_more ? read('cursor', id, member(data.at(-1), 'id')) : null];
  }, reply);
}

/** @param whole Whether a list that is too long to read to its end is an error. */
export async function* pagesOf(fetchPage: FetchPage, whole = true): AsyncGenerator<unknown[]> {
  let cursor: string | null = null;
  for (let page = 0; page < MAX_PAGES; page++) {
    const [entities, next] = await onePage(fetchPage, cursor);
    yield entities;
    if (next === null) return;
    cursor = next;
  }
  if (whole) throw new ProviderError('unknown', 'too_many_pages');
}

async function fetchAll(fetchPage: FetchPage): Promise<unknown[]> {
  const entities: unknown[] = [];
  for await (const page of pagesOf(fetchPage)) entities.push(...page);
  return entities;
}

export async function fetchPayment(stripe: Stripe, paymentId: string): Promise<Snapshot> {
  return fromReply(readCharge, await stripe.charges.retrieve(paymentId, { expand: OF_CHARGE }));
}

export async function fetchRefunds(stripe: Stripe, charge: string): Promise<RefundFact[]> {
  const refunds = await fetchAll((paging) => stripe.refunds.list({ charge, ...paging }));
  return refunds.flatMap((entity) => fromReply(readRefund, entity).refunds);
}

export async function checkOrder(stripe: Stripe, orderRef: string): Promise<void> {
  const resource = orderRef.startsWith('pi_') ? stripe.paymentIntents : stripe.charges;
  await resource.retrieve(orderRef).catch(rethrow).catch(noSuchOrder);
}

export function lookUp(stripe: Stripe, orderRef: string): Promise<Snapshot> {
  const snapshot = (orderRef.startsWith('pi_') ? fetchOrder : fetchPayment)(stripe, orderRef);
  return withRefunds(snapshot.catch(rethrow).catch(noSuchOrder), (paymentId) =>
    fetchRefunds(stripe, paymentId),
  );
}

/** Whether the charges account for all that their intent says: its latest charge, and any money taken or set aside. */
function accountFor(intent: unknown, payments: PaymentFact[]): boolean {
  const says = (status: string, amount: string): boolean =>
    member(intent, 'status') === status || (amountOrNull(member(intent, amount)) ?? 0) > 0;
  const has = (...statuses: PaymentFact['status'][]): boolean =>
    payments.some(({ status }) => statuses.includes(status));
  const latest = member(intent, 'latest_charge');
  return (
    (typeof latest !== 'string' || payments.some((payment) => payment.id === latest)) &&
    (!says('succeeded', 'amount_received') || has('captured')) &&
    (!says('requires_capture', 'amount_capturable') || has('authorized', 'voided', 'captured'))
  );
}

/** An intent with all its charges, oldest first. */
export function reportOfIntent(intent: unknown, payments: PaymentFact[]): Snapshot {
  const snapshot = fromReply(readIntent, intent);
  if (!accountFor(intent, payments)) throw new ProviderError('unknown', 'incomplete_reply');
  // A card issued in India is debited 26 hours after the request, and may have no charge until then.
  const isDebiting =
    member(intent, 'status') === 'processing' && payments.every(({ status }) => status === 'failed');
  const failure = isDebiting ? null : failureOf(failureWithoutCharge(intent));
  return {
    ...snapshot,
    payments,
    attempts: payments.length + Number(isDebiting),
    ...(failure && { failure }),
  };
}

export async function fetchOrder(stripe: Stripe, intentId: string): Promise<Snapshot> {
  const intent = await stripe.paymentIntents.retrieve(intentId);
  if (!intent.latest_charge) return reportOfIntent(intent, []);
  const charges = await fetchAll((paging) =>
    stripe.charges.list({ payment_intent: intentId, expand: OF_EACH_CHARGE, ...paging }),
  );
  const payments = charges.flatMap((charge) => fromReply(readCharge, charge).payments).reverse();
  // The intent that came with the charges is as fresh as they are.
  const expanded = member(charges[0], 'payment_intent');
  return reportOfIntent(expanded && typeof expanded === 'object' ? expanded : intent, payments);
}

export async function list(stripe: Stripe, query: ListQuery): Promise<Page> {
  const { from, to } = inSeconds(query);
  const created = { gte: from, lte: to };
  const kinds: Record<ListQuery['kind'], [FetchPage, (entity: unknown) => Snapshot]> = {
    payments: [(paging) => stripe.charges.list({ created, expand: OF_EACH_CHARGE, ...paging }), readCharge],
    refunds: [(paging) => stripe.refunds.list({ created, ...paging }), readRefund],
    disputes: [(paging) => stripe.disputes.list({ created, ...paging }), readDispute],
  };
  const [fetchPage, readEntity] = kinds[query.kind];
  const [entities, next] = await onePage(fetchPage, query.cursor);
  return pageOf(entities.filter(isOfCharge), readEntity, next);
}
