import type Stripe from 'stripe';
import { z } from 'zod';
import type { RefundFact, Report } from '../../domain/report.js';
import { id, member, read } from '../fields.js';
import { ProviderError, type ListQuery, type Page } from '../provider.js';
import { noSuchOrder } from '../repeats.js';
import { fromReply, inSeconds, MAX_PAGES, PAGE_SIZE, pageOf, withRefunds } from '../reports.js';
import { rethrow } from './client.js';
import { isOfCharge, readCharge, readDispute, readIntent, readRefund } from './entities.js';

/** The fee is on the balance transaction, and only the intent shows that an authorization was released. */
const OF_CHARGE = ['balance_transaction', 'payment_intent'];
const OF_EACH_CHARGE = OF_CHARGE.map((path) => `data.${path}`);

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

async function readAll(fetchPage: FetchPage, readEntity: (entity: unknown) => Report): Promise<Report[]> {
  const reports: Report[] = [];
  for await (const page of pagesOf(fetchPage))
    reports.push(...page.map((entity) => fromReply(readEntity, entity)));
  return reports;
}

export async function fetchPayment(stripe: Stripe, paymentId: string): Promise<Report> {
  return fromReply(readCharge, await stripe.charges.retrieve(paymentId, { expand: OF_CHARGE }));
}

export async function fetchRefunds(stripe: Stripe, charge: string): Promise<RefundFact[]> {
  const reports = await readAll((paging) => stripe.refunds.list({ charge, ...paging }), readRefund);
  return reports.flatMap(({ refunds }) => refunds);
}

export async function checkOrder(stripe: Stripe, orderRef: string): Promise<void> {
  const resource = orderRef.startsWith('pi_') ? stripe.paymentIntents : stripe.charges;
  await resource.retrieve(orderRef).catch(rethrow).catch(noSuchOrder);
}

export function lookUp(stripe: Stripe, orderRef: string): Promise<Report> {
  const report = (orderRef.startsWith('pi_') ? fetchOrder : fetchPayment)(stripe, orderRef);
  return withRefunds(report.catch(rethrow).catch(noSuchOrder), (paymentId) =>
    fetchRefunds(stripe, paymentId),
  );
}

async function fetchOrder(stripe: Stripe, intentId: string): Promise<Report> {
  const intent = await stripe.paymentIntents.retrieve(intentId);
  const report = fromReply(readIntent, intent);
  if (!intent.latest_charge) return report;
  const charges = await readAll(
    (paging) => stripe.charges.list({ payment_intent: intentId, expand: OF_EACH_CHARGE, ...paging }),
    readCharge,
  );
  // The intent that came with the charges is as fresh as they are.
  const order = charges[0]?.order ?? report.order;
  return { ...report, order, payments: charges.flatMap(({ payments }) => payments).reverse() };
}

export async function list(stripe: Stripe, query: ListQuery): Promise<Page> {
  const { from, to } = inSeconds(query);
  const created = { gte: from, lte: to };
  const kinds: Record<ListQuery['kind'], [FetchPage, (entity: unknown) => Report]> = {
    payments: [(paging) => stripe.charges.list({ created, expand: OF_EACH_CHARGE, ...paging }), readCharge],
    refunds: [(paging) => stripe.refunds.list({ created, ...paging }), readRefund],
    disputes: [(paging) => stripe.disputes.list({ created, ...paging }), readDispute],
  };
  const [fetchPage, readEntity] = kinds[query.kind];
  const [entities, next] = await onePage(fetchPage, query.cursor);
  return pageOf(entities.filter(isOfCharge), readEntity, next);
}
