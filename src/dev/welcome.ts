/** What `pakka dev` says once it is ready. */
import { DEV_ENV_FILE } from '../cli/environment.js';
import { paymentsPage } from '../contracts/temporal-names.js';
import type { Stack } from './stack.js';
import { shortId, visit } from './visitor.js';

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

export function addresses({ settings, pubSubOff }: Stack, logFile: string): string[] {
  const {
    PAKKA_URL: url = '',
    PUBSUB_EMULATOR_HOST: emulator = '',
    PUBSUB_PROJECT_ID: project = '',
  } = settings;
  const { appKey, operatorKey } = visit(settings);
  const rows = {
    API: `${url}  (key ${appKey})`,
    Console: `${url}/console  (operator key ${operatorKey})`,
    'Temporal Web UI': paymentsPage(`${settings.TEMPORAL_UI_URL ?? ''}/namespaces/default`),
    'Sandbox bank': settings.SANDBOX_URL,
    'Pub/Sub emulator': pubSubOff ? undefined : `${emulator}  (project ${project}; up in a few seconds)`,
    Settings: DEV_ENV_FILE,
    Log: logFile,
  };
  return [
    ...Object.entries(rows).flatMap(([name, value]) => (value ? [`  ${name.padEnd(18)}${value}`] : [])),
    ...(pubSubOff ? [`  ${pubSubOff}`] : []),
  ];
}

export function ownAccount({ settings }: Stack): string[] {
  return [
    `Using your Razorpay test key ${settings.RAZORPAY_KEY_ID ?? ''} in place of the sandbox.`,
    `  Razorpay sends webhooks to public hosts only. Point a tunnel at ${settings.PAKKA_URL ?? ''}, and add a webhook for`,
    `  https://<the tunnel>/webhooks/razorpay in the dashboard, with RAZORPAY_WEBHOOK_SECRETS from ${DEV_ENV_FILE} as its secret.`,
    '  Without webhooks, recovery finds each payment by asking Razorpay (RECOVER_EVERY, 1m by default).',
  ];
}

export function tryNext({ settings }: Stack): string[] {
  const { PAKKA_URL: url = '', SANDBOX_URL: sandbox } = settings;
  const id = `bk_${shortId()}`;
  const key = `-H ${quoted(`authorization: Bearer ${visit(settings).appKey}`)}`;
  const json = (body: object): string =>
    `-H 'content-type: application/json' -d ${quoted(JSON.stringify(body))}`;
  return [
    `Try it in another terminal: book, ${sandbox ? 'pay' : 'pay the order through Razorpay Checkout'}, and read the booking.`,
    `  curl ${url}/v1/bookings ${key} ${json({ id, amount: 50_000, currency: 'INR' })}`,
    ...(sandbox ? [`  curl ${sandbox}/sandbox/pay ${json({ bookingId: id })}`] : []),
    `  curl ${url}/v1/bookings/${id} ${key}`,
  ];
}
