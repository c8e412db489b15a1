/** One tour of every workflow path, errors included. `npm run histories` saves what it leaves in Temporal. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTemporal, type Temporal } from '../../src/dev/servers/temporal.js';
import { APP_KEY, APP_SECRET, CREDENTIALS, OPERATOR_KEYS } from '../support/credentials.js';
import { storedEvents } from '../support/events.js';
import { saveHistory } from '../support/histories.js';
import { warm } from '../support/jobs.js';
import { startMerchant } from '../support/merchant.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { pubSubProject } from '../support/publisher.js';
import { PAYER, tour, tourApp } from '../support/tour.js';
import { until } from '../support/until.js';

const { razorpay, stripe } = CREDENTIALS;
const URL_SECRET = 'secret-in-the-url';
const SECRETS = [
  ...[APP_KEY, APP_SECRET.slice('whsec_'.length), URL_SECRET, ...Object.values(OPERATOR_KEYS)],
  ...[razorpay.keySecret, razorpay.webhookSecret, btoa(`${razorpay.keyId}:${razorpay.keySecret}`)],
  ...[stripe.secretKey, stripe.webhookSecret],
];

let temporal: Temporal;
let merchant: Awaited<ReturnType<typeof startMerchant>>;
let pubSub: Awaited<ReturnType<typeof pubSubProject>>;
let pakka: Pakka;
let paths: Record<string, string>;
const runs: { workflowId: string; history: any; memo: unknown }[] = [];

beforeAll(async () => {
  const app = tourApp();
  [temporal, merchant, pubSub] = await Promise.all([
    startTemporal({ headless: true, dynamicConfig: { 'limit.historyCount.suggestContinueAsNew': 45 } }),
    startMerchant((path, message) => app(path.split('?')[0]!, message)),
    pubSubProject(),
  ]);
  pakka = await startPakka({
    ...{ ...merchant.settings, ...pubSub?.settings, TEMPORAL_ADDRESS: temporal.address },
    NOTIFY_URL: `${merchant.settings.NOTIFY_URL}?key=${URL_SECRET}`,
    ...{
      LOG_LEVEL: 'trace',
      BANK_HOLD: '2m',
      BANK_TIMEOUT: '30s',
      CHARGE_QUIET: '30s',
      BANK_MAX_ATTEMPTS: '3',
      NOTIFY_FOR: '3s',
    },
  });
  SECRETS.push(new URL(pakka.env.DATABASE_URL!).password);
  if (pubSub) await until(() => pakka.logs().some(({ msg }) => msg === 'Pub/Sub subscriber open'), true);
  await warm(pakka);
  paths = await tour(pakka, pubSub?.publish);

  // Listing lags, so it is read until it has every path.
  const listed = async () => {
    const found: { workflowId: string; runId: string; startTime: Date; memo?: unknown }[] = [];
    for await (const run of pakka.temporal.workflow.list()) found.push(run);
    expect(found.map(({ workflowId }) => workflowId)).toEqual(expect.arrayContaining(Object.values(paths)));
    return found.sort((a, b) => +a.startTime - +b.startTime);
  };
  for (const { workflowId, runId, memo } of await until(listed, expect.any(Array))) {
    runs.push({
      workflowId,
      memo,
      history: await pakka.temporal.workflow.getHandle(workflowId, runId).fetchHistory(),
    });
  }
  if (process.env.RECORD_HISTORIES) saveLongestRuns();
}, 180_000);

function saveLongestRuns() {
  for (const [name, id] of Object.entries(paths)) {
    const histories = runs.filter(({ workflowId }) => workflowId === id).map(({ history }) => history);
    saveHistory(name, histories.sort((a, b) => b.events.length - a.events.length)[0]);
  }
}

afterAll(async () => {
  await pakka.stop();
  merchant.close();
  await Promise.all([temporal.crash(), pubSub?.client.close()]);
});

/** Every key and value, with payloads decoded. */
function textOf(value: unknown): string {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([key, item]) => `${key} ${textOf(item)}`)
    .join('\n');
}

function leaksIn(value: unknown) {
  const text = textOf(value).toLowerCase();
  return [...Object.values(PAYER), ...SECRETS].flatMap((secret) => {
    const at = text.indexOf(secret.toLowerCase());
    return at < 0 ? [] : [text.slice(Math.max(0, at - 100), at + 100)];
  });
}

test('the ledger holds every payer detail, so the search can find them', async () => {
  const bodies = (await storedEvents(pakka)).map(({ body }) => body);
  expect(leaksIn(bodies)).toHaveLength(Object.keys(PAYER).length);
});

test('no payer detail, card token or secret is in Temporal', async () => {
  const statuses = await Promise.all(
    Object.values(paths)
      .filter((id) => /^(payment|review)-/.test(id))
      .map((id) => pakka.status(id)),
  );
  // A payload, a search attribute, a summary and a failure.
  for (const seen of ['"orderKey"', 'PakkaBookingId', 'Charge the saved card', 'declined (']) {
    expect(textOf(runs).includes(seen), seen).toBe(true);
  }
  expect(leaksIn([runs, statuses])).toEqual([]);
});

test('nor in the log at its most verbose', () => {
  expect(pakka.logs().map(({ level }) => level)).toEqual(
    expect.arrayContaining(['trace', 'debug', 'warn', 'error']),
  );
  expect(leaksIn(pakka.logs())).toEqual([]);
});

test('nor in the metrics', async () => {
  const { status, body } = await pakka.operator('GET', '/metrics');
  expect([status, body.includes('pakka_')]).toEqual([200, true]);
  expect(leaksIn(body)).toEqual([]);
});

test('the lines of a story are one series in the metrics', async () => {
  const { body } = await pakka.operator('GET', '/metrics');
  expect(body).toContain('activity_type="storyLine"');
  expect(body).not.toMatch(/activity_type="[^"]* /);
});
