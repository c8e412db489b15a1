import { z } from 'zod';

const whole = z.coerce.number().int();
const flag = z.enum(['true', 'false']).optional();
const metadata = z
  .record(z.string().max(40), z.string().max(500))
  .refine((pairs) => Object.keys(pairs).length <= 50, 'at most 50 pairs')
  .optional();

export const retrieval = z.strictObject({ expand: z.array(z.string()).default([]) });

export const paging = retrieval.extend({
  created: z.strictObject({ gte: whole.optional(), lte: whole.optional() }).optional(),
  limit: whole.min(1).max(100).default(10),
  starting_after: z.string().optional(),
});

export const listing = paging.extend({
  payment_intent: z.string().optional(),
  charge: z.string().optional(),
});

export const eventListing = paging.extend({ types: z.array(z.string()).max(20).optional() });

export const sessionListing = paging.extend({ payment_intent: z.string().optional() });

export const invoicePaymentListing = paging.extend({
  payment: z.strictObject({ type: z.literal('payment_intent'), payment_intent: z.string() }).optional(),
});

const description = z.string().max(1000).optional();

export const intentUpdate = retrieval.extend({ description, metadata });

export const intent = retrieval.extend({
  amount: whole.min(50).max(99_999_999),
  currency: z.string().regex(/^[a-z]{3}$/i),
  customer: z.string().optional(),
  description,
  metadata,
  automatic_payment_methods: z
    .strictObject({ enabled: flag, allow_redirects: z.enum(['always', 'never']).optional() })
    .optional(),
});

export const confirmation = retrieval.extend({
  payment_method: z.string(),
  mandate: z.string().optional(),
  off_session: flag,
  error_on_requires_action: flag,
});

export const capture = retrieval.extend({ amount_to_capture: whole.optional() });

export const refund = retrieval.extend({
  charge: z.string(),
  amount: whole.min(1).optional(),
  metadata,
  reverse_transfer: flag,
});
