import { z } from 'zod';
import { storable } from '../contracts/text.js';
import type { Notes } from '../domain/orders/snapshot.js';

/** The keys under which Pakka leaves its own ids in a provider's notes. */
export const BOOKING_NOTE = 'pakka_booking_id';
export const OPERATION_NOTE = 'pakka_intent_id';

/** The larger of what the providers allow, so that nothing genuine is cut. */
const MAX_NOTES = 50;
const MAX_NOTE_LENGTH = 500;
const YEAR_2000_SECONDS = 946_684_800;
const YEAR_2121_SECONDS = 4_765_132_800;

const ID = /^[\w-]{1,100}$/;
const CODE = /^[\w.-]{1,100}$/;
const CURRENCY = /^[a-z]{3}$/i;

// Without these a fact means nothing, so a bad one makes it unreadable.
export const id = z.string().regex(ID);
export const amount = z.int().nonnegative();
export const currency = z.string().regex(CURRENCY).toUpperCase();
export const seconds = z.number().min(YEAR_2000_SECONDS).max(YEAR_2121_SECONDS);

/** A field that a fact can do without. It is read by one of the `…OrNull` functions, which never throw. */
export const extra = z.unknown().optional();

export function toMs(unixSeconds: number): number {
  return Math.round(unixSeconds * 1000);
}

export function timeOrNull(value: unknown): number | null {
  const valid = typeof value === 'number' && value >= YEAR_2000_SECONDS && value <= YEAR_2121_SECONDS;
  return valid ? toMs(value) : null;
}

export function amountOrNull(value: unknown): number | null {
  return typeof value === 'number' && Number.isSafeInteger(value) && value >= 0 ? value : null;
}

export function currencyOrNull(value: unknown): string | null {
  return typeof value === 'string' && CURRENCY.test(value) ? value.toUpperCase() : null;
}

/** A short token with no spaces, and so not free text. Razorpay writes `NA` for none. */
export function codeOrNull(value: unknown): string | null {
  return typeof value === 'string' && value !== 'NA' && CODE.test(value) ? value : null;
}

export function referenceOrNull(value: unknown): string | null {
  const text = amountOrNull(value)?.toString() ?? value;
  return typeof text === 'string' && text !== '' && text.length <= 100 ? storable(text) : null;
}

export function operationOrNull(notes: unknown): string | null {
  const value = member(notes, OPERATION_NOTE);
  return typeof value === 'string' && /^\w{10,40}$/.test(value) ? value : null;
}

export function notesOrNull(value: unknown): Notes | null {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return null;
  const pairs = Object.entries(value)
    .filter(([, note]) => typeof note === 'string' || typeof note === 'number' || typeof note === 'boolean')
    .slice(0, MAX_NOTES)
    .map(([key, note]) => [clip(key), clip(String(note))] as const);
  return pairs.length > 0 ? Object.fromEntries(pairs) : null;
}

function clip(text: string): string {
  return storable(text.slice(0, MAX_NOTE_LENGTH));
}

/** `value[key]`, whatever `value` is. */
export function member(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[key] : undefined;
}

/** Its message names the field and the rule, and never the value. */
export class Unreadable extends Error {
  override readonly name = 'Unreadable';
}

export function read<T>(what: string, schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues.map((issue) => `${[what, ...issue.path].join('.')}: ${issue.message}`);
  throw new Unreadable(causes.join('; '));
}

const utf8 = new TextDecoder();

export function readJson(body: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(body));
  } catch {
    // The parser's own message quotes the body.
    throw new Unreadable('the body is not JSON');
  }
}
