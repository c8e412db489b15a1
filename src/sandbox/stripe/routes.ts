import type { Books } from '../books.js';
import { ok, unixSeconds, type Reply, type Route, type Visit } from '../dialect.js';
import type { Entry, Order } from '../records.js';
import { accept, Refusal } from '../refusal.js';
import { pageAmong, type Table } from '../table.js';
import { updateIntent } from './controls.js';
import { changeDetails, detailsOf } from './details.js';
import {
  cardError,
  chargeEntity,
  disputeEntity,
  intentEntity,
  intentStatus,
  latestCharge,
  refundEntity,
  within,
} from './entities.js';
import { eventEntity, EVENTS_KEPT_MS } from './events.js';
import { beginDebit, checkExport, isIssuedInIndia } from './india.js';
import { listInvoicePayments, listSessions } from './origins.js';
import * as requests from './requests.js';

const provider = 'stripe';

type Render<T> = (entry: T, books: Books, expand: string[]) => object;

function retrieve<T extends Entry>({ books, id, input }: Visit, table: Table<T>, render: Render<T>): Reply {
  return ok(render(table.get(id, provider), books, accept(requests.retrieval, input).expand));
}

function list<T extends Entry>({ books, input }: Visit, table: Table<T>, render: Render<T>): Reply {
  const { created, limit, starting_after, payment_intent, charge, expand } = accept(requests.listing, input);
  const after = starting_after === undefined ? undefined : table.get(starting_after, provider);
  const window = { from: created?.gte, to: created?.lte, after, count: limit + 1 };
  const owner = payment_intent ?? charge;
  // Charges belong to an intent, and refunds and disputes to one of its charges.
  const owners = owner === undefined ? null : [owner, ...books.payments.of(owner).map(({ id }) => id)];
  const owned = owners?.flatMap((id) => table.of(id));
  const entries = owned ? pageAmong(owned, window) : table.page(provider, window);
  return ok({
    object: 'list',
    data: entries.slice(0, limit).map((entry) => render(entry, books, within(expand, 'data') ?? [])),
    has_more: entries.length > limit,
  });
}

function listEvents({ books, input }: Visit, livemode: boolean): Reply {
  const { created, limit, starting_after, types } = accept(requests.eventListing, input);
  const after = starting_after === undefined ? undefined : books.stripeEvents.get(starting_after);
  const from = Math.max(created?.gte ?? 0, unixSeconds(Date.now() - EVENTS_KEPT_MS));
  const events = books.stripeEvents
    .page(provider, { from, to: created?.lte, after, count: Infinity })
    .filter(({ type }) => types?.includes(type) ?? true);
  const data = events.slice(0, limit).map((event) => eventEntity(event, livemode));
  return ok({ object: 'list', data, has_more: events.length > limit });
}

function createIntent({ books, bank, input }: Visit): Reply {
  const { amount, currency, customer, description = null, metadata } = accept(requests.intent, input);
  if (currency.toUpperCase() !== 'INR') checkExport(books, description, customer ?? null);
  const order = bank.createOrder({ provider, amount, currency, customerId: customer, notes: metadata });
  changeDetails(order, books, { description });
  return ok(intentEntity(order, books));
}

function update({ books, id, input }: Visit): Reply {
  const { expand, ...change } = accept(requests.intentUpdate, input);
  return ok(intentEntity(updateIntent(books, { orderId: id, ...change }), books, expand));
}

function intentIn(status: string, { books, id }: Visit): Order {
  const order = books.orders.get(id, provider);
  const actual = intentStatus(order, books);
  if (actual !== status) throw new Refusal('wrong_state', `This PaymentIntent has a status of ${actual}`);
  return order;
}

function confirm(visit: Visit): Reply {
  const { books } = visit;
  const request = accept(requests.confirmation, visit.input);
  const order = intentIn('requires_payment_method', visit);
  // Every intent here has automatic payment methods, which is Stripe's default.
  if (request.error_on_requires_action === 'true') {
    const field = 'error_on_requires_action';
    throw new Refusal('invalid', `${field} cannot be used with automatic payment methods`, field);
  }
  if (isIssuedInIndia(request.payment_method)) return beginDebit(order, books, request);
  checkExport(books, detailsOf(order, books).description, order.customerId);

  changeDetails(order, books, { failure: null });
  const { id, status, failure } = visit.chargeCard(order, request.payment_method);
  const intent = intentEntity(order, books, request.expand);
  if (status !== 'failed') return ok(intent);
  return { status: 402, body: { error: { ...cardError(failure, id), payment_intent: intent } } };
}

function capture(visit: Visit): Reply {
  const { books, bank } = visit;
  const { amount_to_capture, expand } = accept(requests.capture, visit.input);
  const order = intentIn('requires_capture', visit);
  const payment = latestCharge(order, books);
  if (!payment || (amount_to_capture ?? payment.amount) !== payment.amount) {
    throw new Refusal('invalid', 'The sandbox captures only the whole amount', 'amount_to_capture');
  }
  bank.movePayment(payment, 'captured');
  return ok(intentEntity(order, books, expand));
}

function refund({ books, bank, input, effect }: Visit): Reply {
  const { charge, amount, metadata: notes, reverse_transfer } = accept(requests.refund, input);
  const payment = books.payments.get(charge, provider);
  const reverseShares = reverse_transfer === 'true';
  if (reverseShares && books.transfers.of(payment.id).length === 0) {
    throw new Refusal('invalid', 'This charge has no transfer to reverse', 'reverse_transfer');
  }
  const options = { by: 'api', amount, notes, reverseShares, status: effect.refundStatus } as const;
  return ok(refundEntity(bank.refund(payment, options), books));
}

export const routesOf = (livemode: boolean): Route[] => [
  ['post', '/payment_intents', 'createOrder', createIntent],
  ['post', '/payment_intents/:id', 'createOrder', update],
  ['get', '/payment_intents', 'findOrder', (visit) => list(visit, visit.books.orders, intentEntity)],
  ['get', '/payment_intents/:id', 'lookUp', (visit) => retrieve(visit, visit.books.orders, intentEntity)],
  ['get', '/charges/:id', 'lookUp', (visit) => retrieve(visit, visit.books.payments, chargeEntity)],
  ['get', '/charges', 'list', (visit) => list(visit, visit.books.payments, chargeEntity)],
  ['get', '/refunds', 'list', (visit) => list(visit, visit.books.refunds, refundEntity)],
  ['get', '/disputes', 'list', (visit) => list(visit, visit.books.disputes, disputeEntity)],
  ['get', '/events', 'list', (visit) => listEvents(visit, livemode)],
  ['get', '/checkout/sessions', 'list', listSessions],
  ['get', '/invoice_payments', 'list', listInvoicePayments],
  ['post', '/payment_intents/:id/confirm', 'charge', confirm],
  ['post', '/payment_intents/:id/capture', 'capture', capture],
  ['post', '/refunds', 'refund', refund],
];
