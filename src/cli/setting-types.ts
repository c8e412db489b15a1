/** The kinds of value that settings take. No message quotes a value, which may be a secret. */
import ms from 'ms';
import { z } from 'zod';

const MIN_KEY_LENGTH = 16;

export const text = z
  .string({ error: 'is required' })
  // `docker run --env-file` keeps quotes, and a word processor curls them.
  .refine((value) => !/^\[?["'`“‘„].*["'`”’“]\]?$|["'] *, *["']/.test(value), {
    error: 'has quotes as part of its value: leave them out',
    abort: true,
  })
  .refine((value) => !/[\p{Cc}\p{Cf}\uFFFD]/u.test(value), {
    error: 'holds a line break, an invisible character or text that is not UTF-8: type it again',
    abort: true,
  });

/** NaN unless every part, as of `1h30m`, is a duration. */
function milliseconds(value: string): number {
  const parts = value.split(/(?<=[a-z])\s*(?=\d)/i);
  return Math.round(parts.reduce((sum, part) => sum + ms(part.replace(/\s+/, '') as ms.StringValue), 0));
}

export function duration(least: ms.StringValue, most: ms.StringValue): z.ZodType<number, string> {
  return text
    .regex(/[a-z]$/i, { error: 'must be a duration with its unit, like 500ms, 30s or 15m', abort: true })
    .refine(
      (value) => !/\d\s*M(?![A-Za-z])/.test(value),
      'has the unit M, which may be minutes or months: write m or d',
    )
    .transform(milliseconds)
    .pipe(
      z
        .number({ error: 'must be a duration like 500ms, 30s, 15m, 1h30m or 7d' })
        .min(ms(least), `must be at least ${least}`)
        .max(ms(most), `must be at most ${most}`),
    );
}

export function whole(least: number, most: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${least} to ${most}`;
  return text
    .regex(/^\d+$/, error)
    .transform(Number)
    .pipe(z.int({ error }).min(least, error).max(most, error));
}

export const list = text
  .transform((value) => value.split(',').flatMap((item) => item.trim() || []))
  .refine((items) => items.length > 0, 'must have at least one entry')
  .refine((items) => !items.some((item) => /[;\s]whsec_/.test(item)), 'must be separated by commas');

const isKey = (key: string): boolean =>
  key.length >= MIN_KEY_LENGTH && /^[!-~]+$/.test(key) && !key.includes(';');
const KEY_RULE = `at least ${MIN_KEY_LENGTH} characters of ASCII with no space or semicolon, and commas between keys (\`openssl rand -hex 24\` makes one)`;

export const keys = list.refine((items) => items.every(isKey), `each key must be ${KEY_RULE}`);

export const namedKeys = list
  .transform((items) =>
    items.map((item) => {
      const colon = item.indexOf(':');
      return { name: item.slice(0, Math.max(0, colon)).trim(), key: item.slice(colon + 1).trim() };
    }),
  )
  .refine(
    (pairs) => pairs.every(({ name }) => name !== '' && name.length <= 100),
    'must be name:key pairs, comma-separated',
  )
  .refine((pairs) => pairs.every(({ key }) => isKey(key)), `each key must be ${KEY_RULE}`);

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, 'must not hold a user name or password');

export const isOff = (value: string | undefined): boolean => value?.toLowerCase() === 'off';

/** Null when it is `off`, which is not the same as leaving it out. */
export function orOff(value: z.ZodType<string, string>): z.ZodType<string | null, string> {
  return z
    .string()
    .transform((given) => (isOff(given) ? null : given))
    .pipe(value.nullable());
}

export const origin = httpUrl
  .transform((url) => url.replace(/\/+$/, ''))
  .refine((url) => !url.endsWith('/v1'), 'must be the origin alone, without /v1');

const network = z.union([
  z.ipv4(),
  z.ipv6(),
  z.cidrv4(),
  z.cidrv6(),
  z.enum(['loopback', 'linklocal', 'uniquelocal']),
]);

/** As Express takes them, less "trust everyone", which would let a client name its own address. */
export const proxies = z.union(
  [
    whole(0, 10),
    list.refine((items) => items.every((item) => network.safeParse(item).success && !item.endsWith('/0'))),
  ],
  'must be the number of proxies in front of Pakka, or their addresses or subnets, comma-separated',
);
