/** Every setting, with its default. docs/settings.md says what each means. */
import { z } from 'zod';
import { instant, word } from '../contracts/requests.js';
import { Failure } from './failure.js';
import { misspellings } from './misspellings.js';
import {
  duration,
  httpUrl,
  isOff,
  keys,
  list,
  namedKeys,
  origin,
  orOff,
  proxies,
  text,
  whole,
} from './setting-types.js';

export type Environment = Record<string, string>;

export const ROLES = ['api', 'worker', 'subscriber'] as const;
export type Role = (typeof ROLES)[number];

export const SETTINGS = z.object({
  DATABASE_URL: text.regex(/^postgres(ql)?:\/\//i, 'must be a postgres:// URL'),
  DATABASE_CONNECTIONS: whole(2, 500).prefault('10'),
  TEMPORAL_ADDRESS: text.regex(/^[^/\s]+$/, 'must be host:port, with no scheme').optional(),
  TEMPORAL_TASK_QUEUE: text.max(200).prefault('pakka'),
  TEMPORAL_UI_URL: httpUrl.optional(),
  TRUST_PROXY: proxies.optional(),
  HOST: text.prefault('127.0.0.1'),
  PORT: whole(0, 65_535).prefault('8080'),
  PROBE_PORT: whole(0, 65_535).optional(),
  LOG_LEVEL: word(['trace', 'debug', 'info', 'warn', 'error']).prefault('info'),
  API_KEYS: keys.optional(),
  OPERATOR_KEYS: namedKeys.optional(),

  RAZORPAY_KEY_ID: text.optional(),
  RAZORPAY_KEY_SECRET: text.optional(),
  RAZORPAY_WEBHOOK_SECRETS: list.optional(),
  RAZORPAY_API_URL: origin.prefault('https://api.razorpay.com'),
  RAZORPAY_DEBIT_WINDOW: duration('0s', '30d').prefault('7d'),
  STRIPE_SECRET_KEY: text.optional(),
  STRIPE_WEBHOOK_SECRETS: list.optional(),
  STRIPE_API_URL: origin.prefault('https://api.stripe.com'),
  STRIPE_RATE_LIMIT: whole(1, 100_000).prefault('20'),
  STRIPE_DEBIT_WINDOW: duration('0s', '30d').prefault('40h'),

  PUBSUB_PROJECT_ID: orOff(text).optional(),
  PUBSUB_EMULATOR_HOST: text.optional(),
  PUBSUB_ENDPOINT: text.optional(),
  PUBSUB_TOPIC: text.prefault('payments'),
  PUBSUB_SUBSCRIPTION: text.prefault('payments-workers'),
  PUBSUB_DEAD_TOPIC: text.prefault('payments-dead'),
  PUBSUB_DEAD_SUBSCRIPTION: text.prefault('payments-dead-review'),
  PUBSUB_MAX_DELIVERIES: text
    .toLowerCase()
    .pipe(
      z.union(
        [z.literal('off'), whole(5, 100)],
        'must be a whole number from 5 to 100, as Pub/Sub requires, or off',
      ),
    )
    .prefault('5'),
  PUBSUB_MAX_LEASE: duration('10s', '1d').prefault('1h'),
  PUBSUB_MAX_MESSAGES: whole(1, 100_000).prefault('1000'),
  PUBSUB_MAX_BYTES: whole(1024, 2 ** 31).prefault('16777216'),

  BANK_HOLD: duration('10ms', '1d').prefault('30s'),
  BANK_MAX_ATTEMPTS: whole(1, 100).prefault('5'),
  BANK_TIMEOUT: duration('100ms', '2m').prefault('10s'),
  BANK_RATE_LIMIT: whole(1, 100_000).prefault('50'),
  BANK_CONCURRENCY: whole(0, 1000).prefault('100'),
  CHARGE_QUIET: duration('100ms', '1d').prefault('2m'),
  CAPTURE_AFTER: duration('0s', '2d').prefault('10s'),
  UNMATCHED_AFTER: duration('0s', '7d').prefault('5m'),
  ADOPT_FROM: instant.optional(),
  AUTO_REFUNDS_PER_HOUR: whole(0, 1_000_000).prefault('20'),
  REFUND_FOR: duration('1s', '90d').prefault('14d'),

  PROCESS_EVERY: duration('1s', '1h').prefault('5m'),
  RECOVER_EVERY: duration('1s', '1d').prefault('1m'),
  RECOVER_BUDGET: whole(6, 10_000).prefault('120'),
  AUDIT_EVERY: duration('1s', '1d').prefault('5m'),
  STALL_AFTER: duration('500ms', '1d').prefault('2m'),
  ALERT_URL: orOff(httpUrl).optional(),

  CONFIRM_URL: orOff(httpUrl).optional(),
  CONFIRM_FOR: duration('1s', '30d').prefault('6h'),
  NOTIFY_URL: orOff(httpUrl).optional(),
  NOTIFY_FOR: duration('1s', '30d').prefault('3d'),
  APP_SECRET: text
    .regex(
      /^whsec_(?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
      'must be whsec_ and then `openssl rand -base64 32`',
    )
    .optional(),
  APP_TIMEOUT: duration('100ms', '2m').prefault('10s'),
  APP_CONCURRENCY: whole(2, 1000).prefault('32'),
});

export type Settings = z.output<typeof SETTINGS>;
type Name = keyof Settings;

const CREDENTIALS: Name[][] = [
  ['RAZORPAY_KEY_ID', 'RAZORPAY_KEY_SECRET', 'RAZORPAY_WEBHOOK_SECRETS'],
  ['STRIPE_SECRET_KEY', 'STRIPE_WEBHOOK_SECRETS'],
];

/** What no single setting shows. It goes by what is set, so that it is reported along with bad values. */
function conflicts(environment: Environment, roles: readonly Role[]): string[] {
  const isSet = (name: Name): boolean => name in environment;
  const missing = (names: Name[], why: string): string[] =>
    names.filter((name) => !isSet(name)).map((name) => `${name} is required${why}`);
  const isOn = (name: Name): boolean => isSet(name) && !isOff(environment[name]);
  const allKeys = [
    ...(keys.safeParse(environment.API_KEYS).data ?? []),
    ...(namedKeys.safeParse(environment.OPERATOR_KEYS).data ?? []).map(({ key }) => key),
  ];
  const when = (condition: boolean, ...problems: string[]): string[] => (condition ? problems : []);
  return [
    ...when(roles.includes('api'), ...missing(['API_KEYS', 'OPERATOR_KEYS'], '')),
    ...when(
      roles.includes('worker') && !('TEMPORAL_PROFILE' in environment),
      ...missing(['TEMPORAL_ADDRESS'], ''),
    ),
    ...when(
      roles.join() === 'subscriber' && !isOn('PUBSUB_PROJECT_ID'),
      'PUBSUB_PROJECT_ID is required by the subscriber role',
    ),
    ...when(new Set(allKeys).size < allKeys.length, 'API_KEYS and OPERATOR_KEYS must not use one key twice'),
    ...when(
      !CREDENTIALS.flat().some(isSet),
      `A provider is required: set ${CREDENTIALS.map((names) => names.join(', ')).join('; or ')}`,
    ),
    ...CREDENTIALS.flatMap((names) =>
      when(names.some(isSet), ...missing(names, ` with ${names.filter(isSet).join(' and ')}`)),
    ),
    ...when(
      isOn('CONFIRM_URL') || isOn('NOTIFY_URL'),
      ...missing(['APP_SECRET'], ', to sign calls to the app'),
    ),
    ...when(
      isOff(environment.PUBSUB_DEAD_TOPIC) !== isOff(environment.PUBSUB_MAX_DELIVERIES),
      'PUBSUB_MAX_DELIVERIES and PUBSUB_DEAD_TOPIC go together: a dead-letter policy needs both, so set both to off, or neither',
    ),
  ];
}

export function settingsFailure(problems: string[]): Failure {
  return new Failure(
    `These settings need mending:\n${problems.map((problem) => `  - ${problem}`).join('\n')}`,
  );
}

function checked<Output>(result: z.ZodSafeParseResult<Output>, more: string[]): Output {
  const problems = [
    ...(result.error?.issues.map(({ path, message }) => `${String(path[0])} ${message}`) ?? []),
    ...more,
  ];
  if (result.success && problems.length === 0) return result.data;
  throw settingsFailure(problems);
}

/** All settings, as these roles need them. Throws one failure that names every bad one. */
export function parseSettings(environment: Environment, roles: readonly Role[]): Settings {
  const result = SETTINGS.safeParse(environment);
  const problems = conflicts(environment, roles);
  const failing = !result.success || problems.length > 0;
  return checked(result, [...problems, ...misspellings(environment, Object.keys(SETTINGS.shape), failing)]);
}

export function parseDatabaseUrl(environment: Environment): string {
  return checked(SETTINGS.pick({ DATABASE_URL: true }).safeParse(environment), []).DATABASE_URL;
}
