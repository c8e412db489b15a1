import { z } from 'zod';
import { seededRandom } from './chance.js';
import { PROVIDER_NAMES, type ProviderName } from './records.js';
import { delayMs, probability, webhookChoice } from './webhooks.js';

/** A card debit takes up to 72 hours at Razorpay, and an eMandate up to two working days after the next. */
const LONGEST_DEBIT_MS = 7 * 24 * 3_600_000;

export const operation = z.enum([
  'createOrder',
  'findOrder',
  'lookUp',
  'list',
  'charge',
  'capture',
  'refund',
  'transfers',
  'origins',
  'editOrder',
]);
export type Operation = z.infer<typeof operation>;

export const repeatedReceipt = z.enum(['duplicate', 'reject', 'original']);

/** What happens to one API call, in place of or besides the usual. */
export const effect = z.strictObject({
  /** Waits before doing anything, and goes on even if the caller has left. */
  latencyMs: delayMs.optional(),
  /** Replaces the reply with an HTTP status, with silence, or with a reset connection. */
  answer: z.union([z.int().min(200).max(599), z.enum(['hang', 'reset'])]).optional(),
  /** With `answer`: does the work first. */
  acts: z.boolean().optional(),
  /** With a status: the wording of Razorpay's error, which is often all that tells its cause. */
  description: z.string().max(500).optional(),
  /** With a status: the `Retry-After` header, in seconds or as a date. */
  retryAfter: z.union([z.int().min(0), z.string().regex(/^[ -~]{1,50}$/)]).optional(),
  /** Answers as if the keys were valid but another account's: every list is empty and every id is unknown. */
  otherAccount: z.boolean().optional(),
  /** What a saved-card charge comes to. */
  outcome: z.enum(['captured', 'authorized', 'pending', 'failed']).optional(),
  failure: z.string().max(100).optional(),
  /** Moves the payment of a saved-card charge on by itself. */
  settle: z
    .strictObject({
      afterMs: z.int().min(0).max(LONGEST_DEBIT_MS),
      to: z.enum(['captured', 'authorized', 'failed']),
    })
    .optional(),
  refundStatus: z.enum(['pending', 'processed', 'failed']).optional(),
  repeatedReceipt: repeatedReceipt.optional(),
  webhooks: webhookChoice.optional(),
});
export type Effect = z.infer<typeof effect>;

/** Picks out API calls. Every field that is given must match. */
export const callFilter = z.strictObject({
  operation: z.union([operation, z.array(operation)]).optional(),
  provider: z.enum(PROVIDER_NAMES).optional(),
  orderId: z.string().optional(),
  bookingId: z.string().optional(),
  token: z.string().optional(),
});
type CallFilter = z.infer<typeof callFilter>;

export const fault = z.strictObject({
  ...callFilter.shape,
  ...effect.shape,
  times: z.int().min(1).optional(),
  probability: probability.optional(),
  seed: z.int().optional(),
});

export interface Call {
  at: number;
  provider: ProviderName;
  operation: Operation;
  method: string;
  path: string;
  /** The payment's id when it has no order. */
  orderId: string | null;
  bookingId: string | null;
  token: string | null;
  idempotencyKey: string | null;
  /** Null while the call is still waiting out its latency. */
  answer: number | 'hang' | 'reset' | null;
}

export function matches(filter: CallFilter, call: Call): boolean {
  return (
    [filter.operation ?? call.operation].flat().includes(call.operation) &&
    (['provider', 'orderId', 'bookingId', 'token'] as const).every(
      (key) => filter[key] === undefined || filter[key] === call[key],
    )
  );
}

interface Standing {
  filter: CallFilter;
  effect: Effect;
  timesLeft: number;
  strikes(): boolean;
}

export class Faults {
  private readonly standing = new Map<number, Standing>();
  private lastId = 0;

  add(given: z.infer<typeof fault>): number {
    const { times = Infinity, probability = 1, seed = 1, ...rest } = given;
    const { operation, provider, orderId, bookingId, token, ...effect } = rest;
    const random = seededRandom(seed);
    this.standing.set(++this.lastId, {
      filter: { operation, provider, orderId, bookingId, token },
      effect,
      timesLeft: times,
      strikes: () => random() < probability,
    });
    return this.lastId;
  }

  clear(id?: number): void {
    if (id === undefined) this.standing.clear();
    else this.standing.delete(id);
  }

  /** Faults that set different things combine. Those that set the same thing take turns, the oldest first. */
  effectOn(call: Call): Effect {
    const combined: Effect = {};
    for (const [id, fault] of this.standing) {
      if (!matches(fault.filter, call) || Object.keys(fault.effect).some((key) => key in combined)) continue;
      if (!fault.strikes()) continue;
      Object.assign(combined, fault.effect);
      if (--fault.timesLeft === 0) this.standing.delete(id);
    }
    return combined;
  }
}
