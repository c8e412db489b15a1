import { ok, type Reply, type Route, type Visit } from '../dialect.js';
import type { Entry, Payment } from '../records.js';
import { accept, Refusal } from '../refusal.js';
import { pageAmong } from '../table.js';
import {
  collection,
  disputeEntity,
  orderEntity,
  paymentEntity,
  refundEntity,
  transferEntity,
} from './entities.js';
import { decline } from './errors.js';
import { originRoutes } from './origins.js';
import * as requests from './requests.js';

const provider = 'razorpay';
const ORDER_KEPT_MS = 180 * 24 * 60 * 60 * 1000;

function listed<T extends Entry>(entries: readonly T[], entity: (entry: T) => object): Reply {
  return ok(collection(entries.map(entity)));
}

function paymentOf({ books, id }: Visit): Payment {
  return books.payments.get(id, provider);
}

function needsRoute({ hasRoute }: Visit, field: string): void {
  if (!hasRoute) throw new Refusal('invalid', 'Route is not enabled for this account', field);
}

function createOrder(visit: Visit): Reply {
  const { books, bank, effect } = visit;
  const { transfers, ...input } = accept(requests.order, visit.input);
  if (transfers.length > 0) needsRoute(visit, 'transfers');
  const [earlier] = books.ordersWithReceipt(input.receipt ?? '');
  if (earlier && effect.repeatedReceipt === 'original') return ok(orderEntity(earlier, books));
  if (earlier && effect.repeatedReceipt === 'reject') {
    throw new Refusal('invalid', 'Order receipt should be unique.', 'receipt');
  }
  const shares = transfers.map(({ account, amount, on_hold, on_hold_until }) => ({
    account,
    amount,
    onHold: on_hold,
    onHoldUntil: on_hold_until,
  }));
  return ok(orderEntity(bank.createOrder({ ...input, provider, shares }), books));
}

function findOrders({ books, input }: Visit): Reply {
  const { receipt, expand, ...window } = accept(requests.orderSearch, input);
  const orders = books.orders.all(provider);
  const found = receipt === undefined ? orders : orders.filter((order) => order.receipt?.includes(receipt));
  return listed(pageAmong(found, window), (order) => ({
    ...orderEntity(order, books),
    ...(expand && { payments: collection(books.payments.of(order.id).map(paymentEntity)) }),
  }));
}

function fetchOrder({ books, id, input }: Visit): Reply {
  const { expand } = accept(requests.orderFetch, input);
  const order = books.orders.get(id, provider);
  if (Date.now() - order.createdAt > ORDER_KEPT_MS)
    throw new Refusal('invalid', 'Order older than 180 days, please use reports.');
  if (!expand) return ok(orderEntity(order, books));
  const transfers = books.payments
    .of(id)
    .flatMap((payment) => books.transfers.of(payment.id))
    .filter(({ onPayment }) => !onPayment)
    .map((transfer) => transferEntity(transfer, id));
  return ok({ ...orderEntity(order, books), transfers: collection(transfers) });
}

function editOrder({ books, id, input }: Visit): Reply {
  const { notes } = accept(requests.orderEdit, input);
  return ok(orderEntity(books.orders.save({ ...books.orders.get(id, provider), notes }), books));
}

/** No payment that is still under way is promised here, and no error for an order that is unknown. */
function orderPayments({ books, id, input }: Visit): Reply {
  const { skip, count } = accept(requests.paging, input);
  const payments = books.payments
    .of(id)
    .filter((payment) => payment.provider === provider && payment.status !== 'pending');
  return listed(payments.slice(skip, skip + count), paymentEntity);
}

function paymentRefunds(visit: Visit): Reply {
  const refunds = visit.books.refunds.of(paymentOf(visit).id);
  return listed(pageAmong(refunds, accept(requests.window, visit.input)), refundEntity);
}

function paymentTransfers(visit: Visit): Reply {
  accept(requests.nothing, visit.input);
  if (!visit.hasRoute) throw new Refusal('no_route', 'The requested URL was not found on the server.');
  const transfers = visit.books.transfers.of(paymentOf(visit).id).filter(({ onPayment }) => onPayment);
  return listed(transfers, (transfer) => transferEntity(transfer, visit.id));
}

function capture(visit: Visit): Reply {
  const { amount, currency } = accept(requests.capture, visit.input);
  const payment = paymentOf(visit);
  if (payment.status === 'captured')
    throw new Refusal('wrong_state', 'This payment has already been captured');
  if (payment.status !== 'authorized')
    throw new Refusal('wrong_state', 'Only an authorized payment is captured');
  if (amount !== payment.amount || currency !== payment.currency) {
    throw new Refusal('invalid', 'Capture amount must be equal to the amount authorized', 'amount');
  }
  return ok(paymentEntity(visit.bank.movePayment(payment, 'captured')));
}

function refund(visit: Visit): Reply {
  const { amount, notes, reverse_all: reverseShares } = accept(requests.refund, visit.input);
  if (reverseShares) needsRoute(visit, 'reverse_all');
  const options = { by: 'api', amount, notes, reverseShares, status: visit.effect.refundStatus } as const;
  return ok(refundEntity(visit.bank.refund(paymentOf(visit), options)));
}

/** Nothing documents a guard against a second charge on one order, so here there is none. */
function charge({ books, input, chargeCard }: Visit, sign: Signer): Reply {
  const { order_id, token, amount, currency } = accept(requests.charge, input);
  const order = books.orders.get(order_id, provider);
  if (amount !== order.amount || currency !== order.currency) {
    throw new Refusal('invalid', 'The amount must be the same as the order amount', 'amount');
  }
  const payment = chargeCard(order, token);
  if (payment.status === 'failed') return decline(payment);
  return ok({
    razorpay_payment_id: payment.id,
    razorpay_order_id: order.id,
    razorpay_signature: sign(order.id, payment.id),
  });
}

function listPayments({ books, input }: Visit): Reply {
  return listed(books.payments.page(provider, accept(requests.window, input)), paymentEntity);
}

function listRefunds({ books, input }: Visit): Reply {
  return listed(books.refunds.page(provider, accept(requests.window, input)), refundEntity);
}

function listDisputes({ books, input }: Visit): Reply {
  return listed(books.disputes.page(provider, accept(requests.paging, input)), disputeEntity);
}

type Signer = (orderId: string, paymentId: string) => string;

export function routes(sign: Signer): Route[] {
  return [
    // First, since `/payments/qr_codes` looks like the path of a payment.
    ...originRoutes,
    ['post', '/orders', 'createOrder', createOrder],
    ['get', '/orders', 'findOrder', findOrders],
    ['get', '/orders/:id', 'lookUp', fetchOrder],
    ['patch', '/orders/:id', 'editOrder', editOrder],
    ['get', '/orders/:id/payments', 'lookUp', orderPayments],
    ['get', '/payments/:id', 'lookUp', (visit) => ok(paymentEntity(paymentOf(visit)))],
    ['get', '/payments/:id/refunds', 'lookUp', paymentRefunds],
    ['get', '/payments/:id/transfers', 'transfers', paymentTransfers],
    ['get', '/payments', 'list', listPayments],
    ['get', '/refunds', 'list', listRefunds],
    ['get', '/disputes', 'list', listDisputes],
    ['post', '/payments/create/recurring', 'charge', (visit) => charge(visit, sign)],
    ['post', '/payments/:id/capture', 'capture', capture],
    ['post', '/payments/:id/refund', 'refund', refund],
  ];
}
