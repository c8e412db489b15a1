import { z } from 'zod';
import { Bank } from './bank.js';
import { cardAnswer } from './cards.js';
import { callFilter, fault, matches, repeatedReceipt } from './faults.js';
import { payThrough, through } from './razorpay/origins.js';
import { PROVIDER_NAMES, type Order, type Payment } from './records.js';
import { accept, Refusal } from './refusal.js';
import { statement, statementFilter } from './statement.js';
import * as stripe from './stripe/controls.js';
import { recordEvents } from './stripe/events.js';
import { webhookChoice, webhookFaults } from './webhooks.js';
import type { World } from './world.js';

const MAX_SEEDED = 200_000;

export interface Command<Input, Output> {
  schema: z.ZodType<unknown, Input>;
  run(world: World, input: unknown): Output;
}

function command<Parsed, Input, Output>(
  schema: z.ZodType<Parsed, Input>,
  run: (world: World, input: Parsed) => Output,
): Command<Input, Output> {
  return { schema, run: (world, input) => run(world, accept(schema, input)) };
}

const provider = z.enum(PROVIDER_NAMES).default('razorpay');
const amount = z.int().positive();
const currency = z.string().regex(/^[a-z]{3}$/i);
const time = z.int().nonnegative();
const notes = z.record(z.string(), z.string()).optional();
const outcome = z.enum(['captured', 'authorized', 'failed', 'pending']).default('captured');
const failure = z.string().max(100).optional();
const webhooks = webhookChoice.optional();
const origin = z.url({ protocol: /^https?$/ });

const payInput = z.strictObject({
  orderId: z.string().optional(),
  bookingId: z.string().optional(),
  provider,
  outcome,
  amount: amount.optional(),
  currency: currency.optional(),
  customerFee: z.int().nonnegative().default(0),
  discount: z.int().nonnegative().default(0),
  cashOnDelivery: z.boolean().optional(),
  failure,
  notes,
  createdAt: time.optional(),
  webhooks,
});

function orderToPay({ books }: World, { orderId, bookingId }: z.infer<typeof payInput>): Order | undefined {
  if (orderId !== undefined) return books.orders.get(orderId);
  if (bookingId === undefined) return undefined;
  const [order] = books.ordersOfBooking(bookingId);
  if (!order) throw new Refusal('not_found', `No order for booking ${bookingId}`);
  return order;
}

function pay(world: World, input: z.infer<typeof payInput>): Payment & { signature: string | null } {
  const order = orderToPay(world, input);
  const price = input.amount ?? order?.amount;
  if (price === undefined) throw new Refusal('invalid', 'Give an orderId, a bookingId or an amount');
  if (input.discount >= price) throw new Refusal('invalid', 'The discount leaves nothing to pay');
  const payment = world.bank(input.webhooks).pay({
    ...input,
    provider: order?.provider ?? input.provider,
    orderId: order?.id ?? null,
    status: input.cashOnDelivery ? 'pending' : input.outcome,
    method: input.cashOnDelivery ? 'cod' : undefined,
    amount: price + input.customerFee - input.discount,
    currency: input.currency ?? order?.currency ?? 'INR',
  });
  const signature = order && world.dialects[order.provider].signReturn?.(order.id, payment.id);
  return { ...payment, signature: signature ?? null };
}

const seedInput = z.strictObject({
  provider,
  count: z.int().min(1).max(MAX_SEEDED),
  from: time.optional(),
  to: time.optional(),
  amount: amount.default(50_000),
  currency: currency.default('INR'),
  outcome,
  webhooks,
});

function seed(world: World, input: z.infer<typeof seedInput>): { orderId: string; paymentId: string }[] {
  const { provider, count, amount, currency, outcome: status, to = Date.now(), from = to } = input;
  const silent = new Bank(
    world.books,
    (change) => provider === 'stripe' && recordEvents(change, world.books),
  );
  const bank = input.webhooks ? world.bank(input.webhooks) : silent;
  return Array.from({ length: count }, (_, index) => {
    const createdAt = Math.round(from + ((to - from) * index) / Math.max(count - 1, 1));
    const orderId = bank.createOrder({ provider, amount, currency, createdAt }).id;
    return { orderId, paymentId: bank.pay({ provider, orderId, amount, currency, status, createdAt }).id };
  });
}

/** Every control. Each is served at `POST /sandbox/<name>`, and is a method of `sandboxControls`. */
export const COMMANDS = {
  createOrder: command(
    z.strictObject({
      id: z
        .string()
        .regex(/^(order|pi)_\w{1,50}$/)
        .optional(),
      provider,
      amount,
      currency: currency.default('INR'),
      receipt: z.string().optional(),
      notes,
      shares: z.array(z.strictObject({ account: z.string(), amount })).optional(),
      createdAt: time.optional(),
    }),
    (world, input) => {
      if (input.id && world.books.orders.find(input.id))
        throw new Refusal('invalid', `${input.id} exists already`);
      return world.bank().createOrder(input);
    },
  ),
  editOrder: command(z.strictObject({ orderId: z.string(), notes: notes.unwrap() }), ({ books }, input) =>
    books.orders.save({ ...books.orders.get(input.orderId), notes: input.notes }),
  ),
  pay: command(payInput, pay),
  payThrough: command(through.extend({ webhooks }), (world, input) =>
    payThrough(world.books, world.bank(input.webhooks), input),
  ),
  transfer: command(
    z.strictObject({ paymentId: z.string(), account: z.string(), amount }),
    (world, { paymentId, ...share }) =>
      world.bank().transfer(world.books.payments.get(paymentId, 'razorpay'), share),
  ),
  seed: command(seedInput, seed),
  movePayment: command(
    z.strictObject({
      paymentId: z.string(),
      to: z.enum(['authorized', 'captured', 'failed', 'voided']),
      failure,
      webhooks,
    }),
    (world, input) =>
      world
        .bank(input.webhooks)
        .movePayment(world.books.payments.get(input.paymentId), input.to, input.failure),
  ),
  refund: command(
    z.strictObject({
      paymentId: z.string(),
      amount: amount.optional(),
      status: z.enum(['pending', 'processed', 'failed']).optional(),
      webhooks,
    }),
    (world, input) =>
      world
        .bank(input.webhooks)
        .refund(world.books.payments.get(input.paymentId), { ...input, by: 'dashboard' }),
  ),
  moveRefund: command(
    z.strictObject({ refundId: z.string(), to: z.enum(['processed', 'failed']), webhooks }),
    (world, input) =>
      world.bank(input.webhooks).moveRefund(world.books.refunds.get(input.refundId), input.to),
  ),
  openDispute: command(
    z.strictObject({
      paymentId: z.string(),
      amount: amount.optional(),
      reason: z.string().default('fraudulent'),
      webhooks,
    }),
    (world, { paymentId, reason, amount, webhooks }) =>
      world.bank(webhooks).openDispute(world.books.payments.get(paymentId), reason, amount),
  ),
  moveDispute: command(
    z.strictObject({
      disputeId: z.string(),
      to: z.enum(['open', 'under_review', 'won', 'lost', 'closed']),
      webhooks,
    }),
    (world, input) =>
      world.bank(input.webhooks).moveDispute(world.books.disputes.get(input.disputeId), input.to),
  ),

  payThroughStripe: command(stripe.payThroughInput, stripe.payThrough),
  updateIntent: command(stripe.updateIntentInput, ({ books }, input) => stripe.updateIntent(books, input)),
  endDebit: command(stripe.endDebitInput, stripe.endDebit),
  configureStripe: command(stripe.accountInput, stripe.configureAccount),

  scriptCard: command(
    z.strictObject({ token: z.string(), answers: z.array(cardAnswer).min(1) }),
    (world, { token, answers }) => world.cards.script(token, answers),
  ),
  addFault: command(fault, (world, input) => ({ id: world.faults.add(input) })),
  clearFaults: command(z.strictObject({ id: z.int().optional() }), (world, { id }) => world.faults.clear(id)),
  configure: command(
    z.strictObject({
      webhookUrl: z.union([origin, z.array(origin)]).optional(),
      webhookFaults: webhookFaults.optional(),
      repeatedReceipt: repeatedReceipt.optional(),
      hasRoute: z.boolean().optional(),
      keyLifetimeMs: time.optional(),
    }),
    (world, { webhookUrl, webhookFaults, ...account }) => {
      if (webhookUrl) world.webhooks.setTargets(webhookUrl);
      if (webhookFaults) world.webhooks.setFaults(webhookFaults);
      Object.assign(world, account);
    },
  ),

  books: command(statementFilter, (world, filter) => statement(world.books, filter)),
  calls: command(callFilter, (world, filter) => world.calls.filter((call) => matches(filter, call))),
  deliveries: command(z.strictObject({ hashes: z.boolean().default(true) }), (world, { hashes }) =>
    world.webhooks.deliveries(hashes),
  ),
};
