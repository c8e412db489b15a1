/** What callers may send. These schemas validate requests and describe them in the OpenAPI document. */
import { z } from 'zod';
import { Refusal } from './refusal.js';
import { ACTIONS } from './states.js';
import { asWord, storable } from './text.js';

const MAX_METADATA_BYTES = 16 * 1024;
const MAX_METADATA_DEPTH = 10;
const MAX_PROBLEMS_NAMED = 10;

const isStorable = (value: string): boolean => storable(value) === value;
const UNSTORABLE = 'must not hold NUL or half of a surrogate pair';

function text(max: number): z.ZodString {
  return z.string().trim().min(1).max(max).refine(isStorable, UNSTORABLE);
}

/** Null counts as absent, since many serializers write it for a field that is not set. */
function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

export function word<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  const tidy = (value: unknown): unknown => (typeof value === 'string' ? asWord(value) : value);
  return z.preprocess(tidy, z.enum(words));
}

function isPlain(value: unknown, depthLeft: number): boolean {
  if (typeof value === 'string') return isStorable(value);
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return true;
  return (
    depthLeft > 0 &&
    Object.entries(value).every(([key, item]) => isStorable(key) && isPlain(item, depthLeft - 1))
  );
}

export const id = z
  .string()
  .trim()
  .regex(
    /^[A-Za-z0-9][\w.:@+=-]{0,99}$/,
    'must be 1 to 100 letters, digits or _ . : @ + = -, starting with a letter or digit',
  );
const NOT_AN_AMOUNT = 'must be a whole JSON number, in the currency’s smallest unit: 50000 for ₹500';
const amount = z
  .int(NOT_AN_AMOUNT)
  .min(1, 'must be at least 1')
  .max(1e12, 'must be at most 10^12')
  .describe('In the currency’s smallest unit: paise, cents, yen.');
const currency = z
  .string()
  .trim()
  .regex(/^[A-Za-z]{3}$/, 'must be a three-letter ISO 4217 code')
  .toUpperCase();

/** The one spelling of a time that databases, `strftime` and people write in several ways. */
function asRfc3339(time: string): string {
  const parts = /^([\d-]{10})[T ](\d\d:\d\d)(:[\d.]+)? ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?)$/.exec(time);
  if (!parts) return time;
  const [, day = '', minute = '', seconds = ':00', zoneHours, zoneMinutes = '00'] = parts;
  return `${day}T${minute}${seconds}${zoneHours ? `${zoneHours}:${zoneMinutes}` : 'Z'}`;
}

export const instant = z
  .string()
  .trim()
  .toUpperCase()
  .overwrite(asRfc3339)
  .check(
    z.iso.datetime({
      offset: true,
      abort: true,
      error: 'must be a date and time with its zone, like 2027-01-31T19:00:00+05:30',
    }),
  )
  .transform((value) => Date.parse(value))
  .refine((time) => time >= 0 && time < Date.UTC(9999, 0), 'must be between 1970 and 9998');
const notes = z
  .record(
    text(40),
    z.union([
      z.string().max(256).refine(isStorable, UNSTORABLE),
      z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER).transform(String),
    ]),
  )
  .refine((pairs) => Object.keys(pairs).length <= 12, 'must have at most 12 pairs');
const metadata = z
  .record(z.string(), z.unknown())
  .refine((value) => isPlain(value, MAX_METADATA_DEPTH), {
    error: `must nest at most ${MAX_METADATA_DEPTH} deep, hold no number beyond 2^53, and ${UNSTORABLE}`,
    abort: true,
  })
  .refine(
    (value) => Buffer.byteLength(JSON.stringify(value)) <= MAX_METADATA_BYTES,
    'must be at most 16 kB of JSON',
  )
  .describe('Yours. Pakka stores it and gives it back with the booking.');
const transfer = z.strictObject({
  account: id,
  amount,
  currency,
  notes: optional(notes),
  onHold: optional(z.boolean()),
  onHoldUntil: optional(z.int().min(0).describe('Unix seconds.')),
});

const common = {
  id: id.describe('Your id for the booking. It also makes the request safe to repeat.'),
  amount,
  currency,
  provider: optional(text(40).toLowerCase().describe('By default the first that is configured.')),
  resourceId: optional(id.describe('Leave it out if you keep your seats yourself.')),
  seats: optional(z.int().min(1).max(100_000).describe('1 by default.')),
  holdSeconds: optional(
    z
      .int()
      .min(1)
      .max(90 * 86_400)
      .describe('600 by default.'),
  ),
  metadata: optional(metadata),
  notes: optional(notes.describe('Passed on to the provider’s order.')),
  description: optional(text(1000).describe('Stripe only: what is being sold. `Booking <id>` by default.')),
  transfers: optional(
    z.array(transfer).max(50).describe('Shares for linked accounts, passed on to the order.'),
  ),
};

export const bookingBody = z
  .strictObject({
    ...common,
    orderId: optional(id.describe('An order that you made at the provider yourself.')),
    customerId: optional(text(100).describe('Stripe only: the Customer who pays.')),
  })
  .refine(
    (body) => !body.orderId || !(body.notes ?? body.transfers ?? body.description ?? body.customerId),
    'notes, transfers, description and customerId go on an order that Pakka creates, so they cannot come with orderId',
  );

export const chargeBody = z.strictObject({
  ...common,
  card: z.strictObject({
    customerId: text(100),
    token: text(200),
    mandate: optional(text(100).describe('Stripe only: the Mandate, which a card issued in India needs.')),
    email: optional(text(254)),
    contact: optional(text(30)),
  }),
});

export const resourceBody = z.strictObject({
  capacity: z.int().min(0).max(1e9),
  closesAt: optional(
    instant.describe('From then on nothing more is held, and an expired hold that is paid is refunded.'),
  ),
});

export const cancelBody = z.strictObject({
  // Null is not taken as absent here: it is also how a NaN is serialized, and absent refunds everything.
  refundAmount: z
    .int(`${NOT_AN_AMOUNT}. Leave it out to refund everything`)
    .min(0, 'must be at least 0')
    .max(1e12, 'must be at most 10^12')
    .describe('By default all that was paid and not yet refunded.')
    .optional(),
  currency: optional(
    currency.describe('Of `refundAmount`. Needed when `payment.currency` is not the booking’s currency.'),
  ),
});

export const DISMISS_REASONS = ['not_ours', 'settled_elsewhere'] as const;

export const decisionBody = z.strictObject({
  action: word(ACTIONS),
  note: text(2000).describe('Why. It is kept in the ledger.'),
  bookingId: optional(id.describe('The booking to attach the payment to.')),
  reason: optional(
    word(DISMISS_REASONS).describe('Needed to dismiss captured money. The note never stands in for it.'),
  ),
});

export const signedDecision = decisionBody.extend({ by: text(100) });
export type Decision = z.output<typeof signedDecision>;

type Body = z.output<typeof bookingBody> & Partial<z.output<typeof chargeBody>>;
/** A booking or a charge, with its defaults filled in. */
export type BookingRequest = Body & { provider: string; seats: number; holdSeconds: number };

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, MAX_PROBLEMS_NAMED)
    .map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`.slice(0, 300));
  throw new Refusal('invalid', 'invalid_request', storable(problems.join('; ')));
}

/** @param providers The names of those configured, the default first. */
export function withDefaults(body: Body, providers: readonly string[]): BookingRequest {
  const provider = providers.find((name) => name === (body.provider ?? name));
  if (!provider) {
    throw new Refusal(
      'invalid',
      'invalid_request',
      `provider: must be one that is configured: ${providers.join(', ')}`,
    );
  }
  return { ...body, provider, seats: body.seats ?? 1, holdSeconds: body.holdSeconds ?? 600 };
}
