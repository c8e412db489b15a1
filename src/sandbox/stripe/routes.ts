import type { Books } from '../books.js';
import { ok, type Reply, type Route, type Visit } from '../dialect.js';
import type { Entry, Order, Payment } from '../records.js';
import { accept, Refusal } from '../refusal.js';
import { pageAmong, type Table } from '../table.js';
import {
  chargeEntity,
  disputeEntity,
  intentEntity,
  intentStatus,
  latestCharge,
  refundEntity,
  within,
} from './entities.js';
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

function createIntent({ books, bank, input }: Visit): Reply {
  const { amount, currency, customer, metadata } = accept(requests.intent, input);
  const order = bank.createOrder({ provider, amount, currency, customerId: customer, notes: metadata });
  return ok(intentEntity(order, books));
}

function intentIn(status: string, { books, id }: Visit): Order {
  const order = books.orders.get(id, provider);
  const actual = intentStatus(order, books);
  if (actual !== status) throw new Refusal('wrong_state', `This PaymentIntent has a status of ${actual}`);
  return order;
}

function confirm(visit: Visit): Reply {
  const { payment_method, expand } = accept(requests.confirmation, visit.input);
  const order = intentIn('requires_payment_method', visit);
  const payment = visit.chargeCard(order, payment_method);
  const intent = intentEntity(order, visit.books, expand);
  return payment.status === 'failed' ? decline(payment, intent) : ok(intent);
}

function decline({ id, failure }: Payment, intent: object): Reply {
  const error = {
    type: 'card_error',
    code: 'card_declined',
    decline_code: failure,
    message: 'Your card was declined.',
    charge: id,
    payment_intent: intent,
  };
  return { status: 402, body: { error } };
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

export const routes: Route[] = [
  ['post', '/payment_intents', 'createOrder', createIntent],
  ['get', '/payment_intents', 'findOrder', (visit) => list(visit, visit.books.orders, intentEntity)],
  ['get', '/payment_intents/:id', 'lookUp', (visit) => retrieve(visit, visit.books.orders, intentEntity)],
  ['get', '/charges/:id', 'lookUp', (visit) => retrieve(visit, visit.books.payments, chargeEntity)],
  ['get', '/charges', 'list', (visit) => list(visit, visit.books.payments, chargeEntity)],
  ['get', '/refunds', 'list', (visit) => list(visit, visit.books.refunds, refundEntity)],
  ['get', '/disputes', 'list', (visit) => list(visit, visit.books.disputes, disputeEntity)],
  ['post', '/payment_intents/:id/confirm', 'charge', confirm],
  ['post', '/payment_intents/:id/capture', 'capture', capture],
  ['post', '/refunds', 'refund', refund],
];
