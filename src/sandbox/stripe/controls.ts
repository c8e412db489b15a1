/** The controls that only Stripe has. */
import { z } from 'zod';
import type { Books } from '../books.js';
import type { Order, Payment } from '../records.js';
import { Refusal } from '../refusal.js';
import { webhookChoice } from '../webhooks.js';
import type { World } from '../world.js';
import { accountOf, changeDetails, detailsOf } from './details.js';

const provider = 'stripe';
const metadata = z.record(z.string().max(40), z.string().max(500)).optional();
const webhooks = webhookChoice.optional();

export const payThroughInput = z
  .strictObject({
    amount: z.int().positive(),
    currency: z
      .string()
      .regex(/^[a-z]{3}$/i)
      .default('INR'),
    session: z.strictObject({ clientReferenceId: z.string().max(200).optional(), metadata }).optional(),
    paymentLink: z.strictObject({ metadata }).optional(),
    invoice: z.strictObject({ number: z.string().max(100).optional(), metadata }).optional(),
    webhooks,
  })
  .refine((input) => input.session ?? input.paymentLink ?? input.invoice, {
    error: 'give a session, a paymentLink or an invoice',
  });

export function payThrough(world: World, input: z.infer<typeof payThroughInput>): Payment {
  const { amount, currency, paymentLink, invoice } = input;
  const bank = world.bank(input.webhooks);
  const order = bank.createOrder({ provider, amount, currency });
  // Each visit to a link makes a session, with a copy of the link's metadata.
  const session = paymentLink ? { ...paymentLink, ...input.session } : input.session;
  changeDetails(order, world.books, { session, paymentLink, invoice });
  return bank.pay({ provider, orderId: order.id, amount, currency, status: 'captured' });
}

export const updateIntentInput = z.strictObject({
  orderId: z.string(),
  description: z.string().max(1000).optional(),
  metadata,
});

/** An empty value removes its key. Any update also clears the intent's last error. */
export function updateIntent(books: Books, input: z.infer<typeof updateIntentInput>): Order {
  const order = books.orders.get(input.orderId, provider);
  const description = input.description ?? detailsOf(order, books).description;
  changeDetails(order, books, { description, failure: null });
  const pairs = Object.entries({ ...order.notes, ...input.metadata }).filter(([, value]) => value !== '');
  return books.orders.save({ ...order, notes: Object.fromEntries(pairs) });
}

export const endDebitInput = z.strictObject({
  orderId: z.string(),
  to: z.enum(['captured', 'failed']),
  failure: z.string().max(100).default('transaction_not_approved'),
  webhooks,
});

export function endDebit(world: World, input: z.infer<typeof endDebitInput>): void {
  const order = world.books.orders.get(input.orderId, provider);
  const token = detailsOf(order, world.books).debiting;
  if (token === null) throw new Refusal('wrong_state', 'This intent has no debit under way');
  changeDetails(order, world.books, {
    debiting: null,
    failure: input.to === 'failed' ? input.failure : null,
  });
  if (input.to === 'failed') return;
  const { id: orderId, amount, currency } = order;
  world.bank(input.webhooks).pay({ provider, orderId, amount, currency, token, status: 'captured' });
}

export const accountInput = z.strictObject({
  country: z
    .string()
    .regex(/^[A-Z]{2}$/)
    .optional(),
  limitsRate: z.boolean().optional(),
});

export function configureAccount({ books }: World, input: z.infer<typeof accountInput>): void {
  books.stripeAccounts.save({ ...accountOf(books), ...input });
}
