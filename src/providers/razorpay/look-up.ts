import type { RefundFact, Report } from '../../domain/report.js';
import { member, timeOrNull } from '../fields.js';
import type { ListQuery, Page } from '../provider.js';
import { noSuchOrder } from '../repeats.js';
import { fromReply, inSeconds, PAGE_SIZE, pageOf, reportOf, withRefunds } from '../reports.js';
import { type Client, nullIfRefused } from './client.js';
import { readDispute, readOrder, readPayment, readRefund } from './entities.js';

const DEFAULT_PAGE_SIZE = 10;
/** The bounds that Razorpay puts on `from` and `to`. */
const EARLIEST_SECONDS = 946_684_800;
const LATEST_SECONDS = 4_765_046_400;

export function paymentPath(paymentId: string): string {
  return `/payments/${encodeURIComponent(paymentId)}`;
}

export async function fetchPayment(client: Client, paymentId: string): Promise<Report> {
  return fromReply(readPayment, await client.get(paymentPath(paymentId)));
}

export async function fetchRefunds(client: Client, paymentId: string): Promise<RefundFact[]> {
  const entities = await client.everyPage(`${paymentPath(paymentId)}/refunds`);
  return entities.map((entity) => fromReply(readRefund, entity));
}

export async function checkOrder(client: Client, orderRef: string): Promise<void> {
  const path = orderRef.startsWith('pay_')
    ? paymentPath(orderRef)
    : `/orders/${encodeURIComponent(orderRef)}`;
  await client.get(path).catch(noSuchOrder);
}

export function lookUp(client: Client, orderRef: string): Promise<Report> {
  const report = (orderRef.startsWith('pay_') ? fetchPayment : fetchOrder)(client, orderRef);
  return withRefunds(report.catch(noSuchOrder), (paymentId) => fetchRefunds(client, paymentId));
}

async function fetchOrder(client: Client, orderId: string): Promise<Report> {
  const path = `/orders/${encodeURIComponent(orderId)}`;
  let entities = await client.page(`${path}/payments`);
  // Paging is not documented for this list, so it is tried only when the default page may have cut it short.
  if (entities.length >= DEFAULT_PAGE_SIZE) {
    entities = (await client.everyPage(`${path}/payments`).catch(nullIfRefused)) ?? entities;
  }
  const payments = entities.flatMap((entity) => fromReply(readPayment, entity).payments);
  const hasMoney = payments.some(({ status }) => status === 'authorized' || status === 'captured');
  // Razorpay refuses to fetch an order that is more than 180 days old.
  const order = hasMoney ? await client.get(path).catch(nullIfRefused) : null;
  return reportOf(orderId, { payments, order: order === null ? null : fromReply(readOrder, order) });
}

export async function list(client: Client, query: ListQuery): Promise<Page> {
  const skip = Number(query.cursor ?? 0);
  const paging = { count: PAGE_SIZE, skip };
  const window = inSeconds(query);
  const allowed = (time: number): number => Math.min(Math.max(time, EARLIEST_SECONDS), LATEST_SECONDS);
  const [from, to] = [allowed(window.from), allowed(window.to)];
  const entities = await client.page(
    `/${query.kind}`,
    query.kind === 'disputes' ? paging : { from, to, ...paging },
  );
  const next = entities.length < PAGE_SIZE ? null : String(skip + entities.length);
  switch (query.kind) {
    case 'payments':
      return pageOf(entities, readPayment, next);
    case 'refunds':
      return pageOf(entities, (entity) => reportOf(null, { refunds: [readRefund(entity)] }), next);
    case 'disputes':
      return disputesWithin(entities, from * 1000, to * 1000, next);
  }
}

/** The list of disputes takes no window, so it is applied here. */
function disputesWithin(entities: unknown[], from: number, to: number, next: string | null): Page {
  const timeOf = (entity: unknown): number => timeOrNull(member(entity, 'created_at')) ?? from;
  const [first, last] = [timeOf(entities[0]), timeOf(entities.at(-1))];
  // No order is promised, so the scan ends early only on a page that is seen to run from new to old.
  const pastWindow = last < from && last < first;
  return pageOf(
    entities.filter((entity) => timeOf(entity) >= from && timeOf(entity) <= to),
    (entity) => reportOf(null, { disputes: [readDispute(entity)] }),
    pastWindow ? null : next,
  );
}
