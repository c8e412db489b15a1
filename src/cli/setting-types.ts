/** The kinds of value that settings take. No message quotes a value, which may be a secret. */
import ms from 'ms';
import { z } from 'zod';

const MIN_KEY_LENGTH = 16;

export const text = z.string({ error: 'is required' });

export function duration(least: ms.StringValue, most: ms.StringValue): z.ZodType<number, string> {
  return text
    .regex(/[a-z]$/i, { error: 'must be a duration with its unit, like 500ms, 30s or 15m', abort: true })
    .transform((value) => Math.round(ms(value as ms.StringValue)))
    .pipe(
      z
        .number({ error: 'must be one duration, like 500ms, 30s or 15m' })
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
  .refine((items) => items.length > 0, 'must have at least one entry');

const isKey = (key: string): boolean => key.length >= MIN_KEY_LENGTH && /^[!-~]+$/.test(key);
const KEY_RULE = `at least ${MIN_KEY_LENGTH} characters of ASCII with no spaces (\`openssl rand -hex 24\` makes one)`;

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
