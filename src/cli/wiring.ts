/** Turns settings into what each part takes. Heavy libraries are loaded only by the process that uses them. */
import { pino, type Logger, type LoggerOptions } from 'pino';
import { messageOf } from '../contracts/text.js';
import type { Policy } from '../domain/rule-context.js';
import { keyFingerprint } from '../providers/key-fingerprint.js';
import type { Provider, Providers } from '../providers/provider.js';
import type { Sql } from '../store/db/database.js';
import { takeTurn } from '../store/db/turns.js';
import type { PubSubOptions } from '../workers/pubsub/client.js';
import type { TemporalOptions } from '../workers/temporal/workers.js';
import { Failure } from './failure.js';
import type { Environment, Settings } from './settings.js';

export function logOptions(level: string): LoggerOptions {
  return {
    level,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (name: string) => ({ level: name }) },
  };
}

export function createLog(level: string, descriptor: number = 1): Logger {
  return pino(logOptions(level), pino.destination({ dest: descriptor, sync: true }));
}

export function policyOf(settings: Settings): Policy {
  const { RAZORPAY_KEY_ID: keyId, STRIPE_SECRET_KEY: secretKey } = settings;
  return {
    bankHoldMs: settings.BANK_HOLD,
    bankMaxAttempts: settings.BANK_MAX_ATTEMPTS,
    bankTimeoutMs: settings.BANK_TIMEOUT,
    chargeQuietMs: settings.CHARGE_QUIET,
    captureAfterMs: settings.CAPTURE_AFTER,
    unmatchedAfterMs: settings.UNMATCHED_AFTER,
    autoRefundsPerHour: settings.AUTO_REFUNDS_PER_HOUR,
    refundForMs: settings.REFUND_FOR,
    confirmForMs: settings.CONFIRM_URL ? settings.CONFIRM_FOR : null,
    appTimeoutMs: settings.APP_TIMEOUT,
    notifyForMs: settings.NOTIFY_URL ? settings.NOTIFY_FOR : null,
    stallAfterMs: settings.STALL_AFTER,
    recoverEveryMs: settings.RECOVER_EVERY,
    auditEveryMs: settings.AUDIT_EVERY,
    processEveryMs: settings.PROCESS_EVERY,
    subscriber: Boolean(settings.PUBSUB_PROJECT_ID),
    alerts: Boolean(settings.ALERT_URL),
    keys: {
      ...(keyId && { razorpay: keyFingerprint(settings.RAZORPAY_API_URL, keyId) }),
      ...(secretKey && { stripe: keyFingerprint(settings.STRIPE_API_URL, secretKey) }),
    },
  };
}

/** @param db Where processes share Stripe's rate limit. */
export async function providersOf(settings: Settings, db?: Sql): Promise<Providers> {
  const providers: Provider[] = [];
  const { RAZORPAY_KEY_ID: keyId, RAZORPAY_KEY_SECRET: keySecret, STRIPE_SECRET_KEY: secretKey } = settings;
  if (keyId && keySecret) {
    const { createRazorpay } = await import('../providers/razorpay/index.js');
    const { RAZORPAY_API_URL: apiUrl, RAZORPAY_WEBHOOK_SECRETS: webhookSecrets = [] } = settings;
    providers.push(
      createRazorpay({
        apiUrl,
        keyId,
        keySecret,
        webhookSecrets,
        debitWindowMs: settings.RAZORPAY_DEBIT_WINDOW,
      }),
    );
  }
  if (secretKey) {
    const { createStripe } = await import('../providers/stripe/index.js');
    const { STRIPE_API_URL: apiUrl, STRIPE_WEBHOOK_SECRETS: webhookSecrets = [] } = settings;
    const pace = db && { perSecond: settings.STRIPE_RATE_LIMIT, takeTurn: takeTurn.bind(null, db) };
    providers.push(
      createStripe({ apiUrl, secretKey, webhookSecrets, debitWindowMs: settings.STRIPE_DEBIT_WINDOW, pace }),
    );
  }
  return new Map(providers.map((provider) => [provider.name, provider]));
}

/** Reads Temporal's own settings (namespace, API key, TLS, profile) the way its CLI does. */
export async function temporalServerOf(
  environment: Environment,
): Promise<Pick<TemporalOptions, 'connection' | 'namespace'>> {
  const { loadClientConnectConfig } = await import('@temporalio/envconfig');
  try {
    const { connectionOptions, namespace } = loadClientConnectConfig({ overrideEnvVars: environment });
    return { connection: connectionOptions, namespace: namespace ?? 'default' };
  } catch (error) {
    // The library trips over a file that has no profile at all.
    const file = environment.TEMPORAL_CONFIG_FILE ?? 'temporal.toml';
    const cause = error instanceof TypeError ? `${file} has no [profile.NAME] table` : messageOf(error);
    throw new Failure(`The TEMPORAL_* settings need mending: ${cause}`);
  }
}

export async function temporalOf(settings: Settings, environment: Environment): Promise<TemporalOptions> {
  return {
    ...(await temporalServerOf(environment)),
    taskQueue: settings.TEMPORAL_TASK_QUEUE,
    bankConcurrency: settings.BANK_CONCURRENCY,
    bankRate: settings.BANK_RATE_LIMIT,
    // Half of one URL's share, so that retries that hang leave room for first tries.
    appRetries: Math.ceil(settings.APP_CONCURRENCY / 4),
  };
}

/** The namespace's page in the Web UI. Temporal Cloud's address for it is often copied whole. */
export function temporalUiOf(
  { TEMPORAL_UI_URL: url }: Settings,
  environment: Environment,
): string | undefined {
  if (!url) return undefined;
  const namespace = encodeURIComponent(environment.TEMPORAL_NAMESPACE ?? 'default');
  return /^.*?\/namespaces\/[^/?#]+/.exec(url)?.[0] ?? `${url.replace(/\/+$/, '')}/namespaces/${namespace}`;
}

export function pubSubOf(settings: Settings): PubSubOptions | null {
  const { PUBSUB_PROJECT_ID: projectId, PUBSUB_MAX_DELIVERIES: maxDeliveries } = settings;
  if (!projectId) return null;
  return {
    projectId,
    emulatorHost: settings.PUBSUB_EMULATOR_HOST,
    endpoint: settings.PUBSUB_ENDPOINT,
    topic: settings.PUBSUB_TOPIC,
    subscription: settings.PUBSUB_SUBSCRIPTION,
    deadLetter:
      maxDeliveries === 'off'
        ? null
        : {
            topic: settings.PUBSUB_DEAD_TOPIC,
            subscription: settings.PUBSUB_DEAD_SUBSCRIPTION,
            maxDeliveries,
          },
    maxLeaseMs: settings.PUBSUB_MAX_LEASE,
    maxMessages: settings.PUBSUB_MAX_MESSAGES,
    maxBytes: settings.PUBSUB_MAX_BYTES,
  };
}
