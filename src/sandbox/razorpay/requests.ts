import { z } from 'zod';

const MINIMUM_AMOUNT = 100;

const amount = z.int().min(MINIMUM_AMOUNT);
const currency = z.string().regex(/^[A-Z]{3}$/);
const time = z.coerce.number().int().min(946_684_800).max(4_765_046_400);
const notes = z
  .record(z.string().max(256), z.coerce.string().max(256))
  .refine((pairs) => Object.keys(pairs).length <= 15, 'at most 15 pairs')
  .optional();

export const nothing = z.strictObject({});

export const paging = z.strictObject({
  count: z.coerce.number().int().min(1).max(100).default(10),
  skip: z.coerce.number().int().min(0).default(0),
});
export const window = paging.extend({ from: time.optional(), to: time.optional() });
export const orderSearch = window.extend({
  receipt: z.string().optional(),
  expand: z.array(z.literal('payments')).optional(),
});

const transfer = z.strictObject({
  account: z.string().regex(/^acc_\w+$/),
  amount,
  currency: z.literal('INR'),
  notes,
  on_hold: z.boolean().optional(),
  on_hold_until: time.optional(),
});

export const order = z
  .strictObject({
    amount,
    currency,
    receipt: z.string().max(40).optional(),
    notes,
    payment_capture: z.boolean().optional(),
    transfers: z.array(transfer).default([]),
  })
  .refine(({ amount, transfers }) => transfers.reduce((sum, share) => sum + share.amount, 0) <= amount, {
    path: ['transfers'],
    error: 'the sum is greater than the amount',
  });

export const orderFetch = z.strictObject({ expand: z.array(z.literal('transfers')).optional() });
export const orderEdit = z.strictObject({ notes: notes.unwrap() });

export const capture = z.strictObject({ amount, currency });

export const refund = z.strictObject({
  amount: amount.optional(),
  notes,
  reverse_all: z.boolean().optional(),
});

export const charge = z.strictObject({
  amount,
  currency,
  order_id: z.string(),
  customer_id: z.string(),
  token: z.string(),
  recurring: z.literal(true),
  email: z.string().optional(),
  contact: z.string().optional(),
  description: z.string().optional(),
  notes,
});
