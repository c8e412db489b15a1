/** Signed Stripe events that must change nothing, and signatures that are too old. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readEvent, stripeCharge, stripeEvent } from '../providers/bodies.js';
import { serve, signed } from '../providers/rig.js';
import { CREDENTIALS } from '../support/credentials.js';
import { eventsWithBody } from '../support/events.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => void (pakka = await startPakka({ STRIPE_SECRET_KEY: 'rk_live_1' }, 'api')));
afterAll(() => pakka.stop());

function post(event: unknown, ageMs = 0, secret = CREDENTIALS.stripe.webhookSecret, to = pakka) {
  const body = Buffer.from(typeof event === 'string' ? event : JSON.stringify(event));
  const headers = signed('stripe', body, secret, Date.now() - ageMs) as Record<string, string>;
  return to.send('/webhooks/stripe', { method: 'POST', headers, body });
}

/** What an event is queued as. With null it is only stored, so it can change nothing and open no case. */
async function readingOf(event: unknown) {
  expect((await post(event)).status).toBe(200);
  const [stored] = await eventsWithBody(pakka, typeof event === 'string' ? event : JSON.stringify(event));
  const [row] = await pakka.sql(
    `select parsed ->> 'kind' as kind from pakka.payment_events left join pakka.event_queue on event_id = id
     where id = $1`,
    [stored.id],
  );
  return row.kind;
}

const event = (type: string, object: unknown = stripeCharge(), more = {}) => ({
  ...stripeEvent(type, object),
  id: unique('evt'),
  livemode: true,
  ...more,
});

test.each([
  ['a test event under a live key', event('charge.succeeded', stripeCharge(), { livemode: false })],
  ['a test event that makes no sense', event('charge.succeeded', null, { livemode: false })],
  ['a connected account’s event', event('charge.succeeded', stripeCharge(), { account: 'acct_1' })],
  ['an issuing dispute', event('issuing_dispute.created', { id: 'idp_1', object: 'dispute' })],
  ['an unknown event of charges', event('charge.foo', {})],
  ['an unknown event that carries a charge', event('charge.foo')],
  ['an intent’s event with no object', event('payment_intent.created', null)],
  ['a thin event', { id: 'evt_2', object: 'v2.core.event', type: 'v2.core.account[identity].updated' }],
  ...['constructor', 'NA', 'a b\0\ud800', 'x'.repeat(5000)].map((type) => [type.slice(0, 3), event(type)]),
])('%s is stored and acknowledged, and no more', async (_name, body) => {
  expect(await readingOf(body)).toBeNull();
});

test.each([
  ['snapshot', event('charge.succeeded')],
  ['unreadable', event('charge.succeeded', { object: 'issuing.card' })],
  ['unreadable', event('refund.created', null)],
  ['unreadable', { id: 'evt_3', type: 7 }],
  ['unreadable', 'not JSON'],
])('an event that matters is queued as %s: %#', async (kind, body) => {
  expect(await readingOf(body)).toBe(kind);
});

test('a live event under a test key is real money', () => {
  expect(readEvent('stripe', event('charge.succeeded')).snapshot!.payments).toHaveLength(1);
});

test('a good signature that is 400 s old is blamed on the clock', async ({ onTestFinished }) => {
  const alerts: string[] = [];
  const ALERT_URL = await serve((request, response) => {
    void request.toArray().then((chunks) => response.end(void alerts.push(chunks.join(''))));
  });
  const own = await startPakka({ ALERT_URL, STALL_AFTER: '1s' }, 'api');
  onTestFinished(() => own.stop());
  const stale = () => post(event('ping'), 400_000, undefined, own);

  expect((await stale()).body).toMatchObject({
    status: 401,
    code: 'stale_signature',
    detail: expect.stringContaining('clock'),
  });
  const { body: metrics } = await own.operator('GET', '/metrics');
  expect(metrics).toContain('pakka_stale_signatures_total{provider="stripe"} 1');
  expect(metrics).toContain('pakka_signature_failures_total{provider="stripe"} 0');
  await until(() => own.logs().some(({ msg }) => msg.includes('clock')), true);
  await until(() => stale().then(() => alerts.some((text) => text.includes('clock'))), true);
  expect(alerts.join()).not.toContain('WEBHOOK_SECRETS');

  expect((await post(event('ping'), 400_000, 'whsec_other', own)).body.code).toBe('bad_signature');
});
