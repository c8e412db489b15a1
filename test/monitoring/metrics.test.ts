import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { OPERATOR_KEYS } from '../support/credentials.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { green, samples, scrape } from './rig.js';

let pakka: Pakka;
beforeAll(async () => void (pakka = await startPakka({ UNMATCHED_AFTER: '1h' }, 'api')));
afterAll(() => pakka.stop());

const AS_OPERATOR = { headers: { authorization: `Bearer ${OPERATOR_KEYS.asha}` } };
let workerUrl: string;

test('/metrics needs an operator key', async () => {
  expect((await pakka.send('/metrics', {})).status).toBe(401);
  expect((await pakka.app('GET', '/metrics')).status).toBe(403);
  expect((await pakka.operator('GET', '/metrics')).headers.get('content-type')).toMatch(/^text\/plain/);
});

test('with no worker, it shows the backlog, the webhooks and the jobs that never ran', async () => {
  const { id } = await pakka.book();
  await pakka.bank.pay({ bookingId: id });
  await pakka.webhook({}, {}, 'a wrong secret');
  await pakka.booking(id);
  const seen = await until(() => scrape(pakka), {
    'pakka_backlog{queue="events"}': 3,
    'pakka_webhook_duration_seconds_count{provider="razorpay",status="200"}': 3,
    'pakka_webhook_duration_seconds_count{provider="razorpay",status="401"}': 1,
    'pakka_signature_failures_total{provider="razorpay"}': 1,
    'pakka_signature_failures_total{provider="stripe"}': 0,
    'pakka_api_duration_seconds_count{route="GET /v1/bookings/:id",status="200"}': 1,
    'pakka_job_last_success_timestamp_seconds{name="recover-payments"}': 0,
    'pakka_stalled{cause="job_never_ran"}': 1,
  });
  expect(seen['pakka_backlog_oldest_age_seconds{queue="events"}']).toBeGreaterThan(0);
});

test('a worker with PROBE_PORT serves the probes and its metrics, and nothing else', async () => {
  const { logs } = await pakka.start('worker', { PROBE_PORT: '0' });
  workerUrl = `http://127.0.0.1:${logs.find(({ msg }) => msg === 'listening for probes').port}`;
  const status = async (path: string, init?: object) => (await fetch(workerUrl + path, init)).status;
  expect([await status('/healthz'), await status('/readyz'), await status('/metrics')]).toEqual([
    200, 200, 401,
  ]);
  for (const path of ['/v1/reviews', '/console', '/statusz'])
    expect(await status(path, AS_OPERATOR)).toBe(404);
  expect(await status('/webhooks/razorpay', { method: 'POST' })).toBe(404);

  await pakka.reaches(await pakka.charge('token_charged'), 'confirmed');
  await pakka.reaches(await pakka.charge('token_declined'), 'cancelled');
  await until(async () => samples(await (await fetch(`${workerUrl}/metrics`, AS_OPERATOR)).text()), {
    'pakka_answer_duration_seconds_count{provider="razorpay",step="charge",answer="charged"}': 1,
    'pakka_answer_duration_seconds_count{provider="razorpay",step="charge",answer="declined"}': 1,
    'temporal_workflow_completed{task_queue="pakka",workflow_type="PaymentToBooking"}': expect.any(Number),
    'pakka_capture_to_confirm_seconds{percentile="50"}': expect.any(Number),
  });
});

test('the age to page on is that of the oldest captured payment with no ending', async () => {
  await green(pakka);
  await until(() => scrape(pakka), { pakka_unended_payments: 0, pakka_unended_oldest_age_seconds: 0 });
  const { id } = await pakka.bank.pay({ amount: 700 });
  await pakka.bank.pay({ amount: 800 });
  await until(() => scrape(pakka), { pakka_unended_payments: 2 });
  await pakka.quiet();
  await pakka.sql(`update pakka.payments set seen_at = now() - interval '20 minutes' where id = $1`, [id]);
  await until(async () => Math.floor((await scrape(pakka)).pakka_unended_oldest_age_seconds! / 60), 20);
});

test('every metric that a rule or the manual names exists, and no label holds an id', async () => {
  const { id } = await pakka.book();
  const payment = await pakka.bank.pay({ bookingId: id });
  await pakka.bank.openDispute({ paymentId: payment.id });
  await until(() => scrape(pakka), { 'pakka_open_cases{reason="dispute"}': 1 });
  await pakka.send(`/no/such/${id}`, {});

  const scrapes = [pakka.url(), workerUrl].map(async (url) =>
    (await fetch(`${url}/metrics`, AS_OPERATOR)).text(),
  );
  const series = Object.keys(samples((await Promise.all(scrapes)).join('\n')));
  const names = new Set(series.flatMap((one) => [one.split('{')[0], one.split(/_bucket\{/)[0]]));
  const written = ['deploy/alerts.yml', 'docs/monitoring.md', 'docs/runbook.md'].flatMap(
    (path) => readFileSync(path, 'utf8').match(/\b(pakka|temporal)_[a-z_]*[a-z]\b/g) ?? [],
  );
  expect(written).toContain('pakka_unended_oldest_age_seconds');
  expect(written.filter((name) => !names.has(name))).toEqual([]);
  expect(series.filter((one) => /="[^"]*(bk_|pay_|order_[A-Za-z0-9]{10}|[0-9a-f]{16})/.test(one))).toEqual(
    [],
  );
});
