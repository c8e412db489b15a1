import { z } from 'zod';
import {
  NO_SUCH_ORDER,
  type PaymentFact,
  type RefundFact,
  type Snapshot,
} from '../../domain/orders/snapshot.js';
import { amount, extra, member, read, timeOrNull } from '../fields.js';
import { ProviderError, type ListQuery, type Page } from '../provider.js';
import { fromReply, inSeconds, PAGE_SIZE, pageOf, snapshotOf, withRefunds } from '../snapshots.js';
import { incomplete, type Client } from './client.js';
import { readDispute, readOrder, readPayment, readRefund } from './entities.js';
import { receiptOrigins } from './origins.js';
import { isOrderless, orderPath, paymentPath } from './paths.js';
import { isRefused, nullIfRefused } from './refusals.js';

const DEFAULT_PAGE_SIZE = 10;
/** The bounds that Razorpay puts on `from` and `to`. */
const EARLIEST_SECONDS = 946_684_800;
const LATEST_SECONDS = 4_765_046_400;

/** What an order says of its own payments. */
const orderTotals = z.object({
  status: z.string(),
  attempts: amount,
  amount_paid: amount,
  offer_id: extra,
  offers: extra,
});
type OrderTotals = z.infer<typeof orderTotals>;

export async function fetchPayment(client: Client, paymentId: string): Promise<Snapshot> {
  return fromReply(readPayment, await client.get(paymentPath(paymentId)));
}

export async function fetchRefunds(client: Client, paymentId: string): Promise<RefundFact[]> {
  const entities = await client.everyPage(`${paymentPath(paymentId)}/refunds`);
  return entities.map((entity) => fromReply(readRefund, entity));
}

function noSuchOrder(error: unknown): never {
  throw isRefused(error, 'not_found') ? new ProviderError('rejected', NO_SUCH_ORDER) : error;
}

export async function checkOrder(client: Client, orderRef: string): Promise<void> {
  const path = isOrderless(orderRef) ? paymentPath(orderRef) : orderPath(orderRef);
  try {
    await client.get(path);
  } catch (error) {
    // That an order is too old to fetch does not say whose it is, but a payment listed on it does.
    const payments = isRefused(error, 'order_too_old')
      ? await client.page(`${path}/payments`).catch(noSuchOrder)
      : [];
    if (payments.length === 0) noSuchOrder(error);
  }
}

export function lookUp(client: Client, orderRef: string): Promise<Snapshot> {
  const snapshot = (isOrderless(orderRef) ? fetchPayment : fetchOrder)(client, orderRef);
  return withRefunds(snapshot.catch(noSuchOrder), (paymentId) => fetchRefunds(client, paymentId));
}

/** The list promises only authorized and failed payments. The order is read after it, and so counts all that it lacks. */
async function fetchOrder(client: Client, orderId: string): Promise<Snapshot> {
  const { payments, mayBeCutShort } = await fetchOrderPayments(client, orderId);
  const hasMoney = payments.some(({ status }) => status === 'authorized' || status === 'captured');
  const order = await client.get(orderPath(orderId)).catch((error: unknown) => {
    if (hasMoney && !mayBeCutShort && isRefused(error, 'order_too_old')) return undefined;
    throw error;
  });
  if (order === undefined) return snapshotOf(orderId, { payments });
  return snapshotOfOrder(orderId, order, payments, mayBeCutShort);
}

/** Fails if the order shows money that its payments do not, or counts more of them than a list that may be cut short. */
export function snapshotOfOrder(
  orderId: string,
  order: unknown,
  payments: PaymentFact[],
  mayBeCutShort: boolean,
): Snapshot {
  const totals = fromReply((reply) => read('order', orderTotals, reply), order);
  if ((mayBeCutShort && totals.attempts > payments.length) || showsUnlistedMoney(totals, payments))
    throw incomplete();
  const origins = receiptOrigins(orderId, order);
  return snapshotOf(orderId, {
    payments,
    order: fromReply(readOrder, order),
    attempts: attemptsOf(totals, payments),
    ...(origins.length > 0 && { origins }),
  });
}

async function fetchOrderPayments(
  client: Client,
  orderId: string,
): Promise<{ payments: PaymentFact[]; mayBeCutShort: boolean }> {
  const path = `${orderPath(orderId)}/payments`;
  const first = await client.page(path);
  // Paging is not documented for this list, so it is tried only when the default page may have cut it short.
  const all =
    first.length < DEFAULT_PAGE_SIZE
      ? first
      : await client.everyPage(path).catch(nullIfRefused('unknown_field'));
  return {
    payments: (all ?? first).flatMap((entity) => fromReply(readPayment, entity).payments),
    mayBeCutShort: all === null && first.length === DEFAULT_PAGE_SIZE,
  };
}

function showsUnlistedMoney(order: OrderTotals, payments: PaymentFact[]): boolean {
  const captured = payments.filter(({ status }) => status === 'captured');
  if (captured.length === 0) return order.status === 'paid' || order.amount_paid > 0;
  // A fee that the payer bears makes the payments add up to more, and an offer makes them add up to less. An offer need
  // not be named on the order, so a shortfall counts only where some attempt could account for it.
  const shortfall = order.amount_paid > captured.reduce((sum, payment) => sum + payment.amount, 0);
  const hasOffer = [order.offer_id, order.offers].flat().some(Boolean);
  const ended = payments.filter(({ status }) => status !== 'pending' && status !== 'authorized');
  return shortfall && !hasOffer && order.attempts > ended.length;
}

/** An order for cash on delivery is `placed`, and does not count its pending payment as an attempt. */
function attemptsOf({ status, attempts }: OrderTotals, payments: PaymentFact[]): number {
  const failed = payments.filter((payment) => payment.status === 'failed');
  return status === 'placed' ? Math.max(attempts, failed.length + 1) : attempts;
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
      return pageOf(entities, (entity) => snapshotOf(null, { refunds: [readRefund(entity)] }), next);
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
    (entity) => snapshotOf(null, { disputes: [readDispute(entity)] }),
    pastWindow ? null : next,
  );
}
