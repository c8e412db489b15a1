import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startPostgres } from '../../src/dev/servers/postgres.js';
import { startTemporal } from '../../src/dev/servers/temporal.js';
import { warm } from '../support/jobs.js';
import { paymentEvent, startPakka, unique } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { freshDatabase } from '../support/servers.js';
import { until } from '../support/until.js';

// Alone, since it has only a second to spare.
test('pakka serve answers 503 inside five seconds when Postgres hangs, and drains on SIGTERM', async ({
  onTestFinished,
}) => {
  const pakka = await startPakka();
  onTestFinished(() => pakka.stop());
  await warm(pakka);
  const blocker = await pakka.connect();
  onTestFinished(() => blocker.release(true));
  await blocker.query('begin; lock table pakka.payment_events');
  const event = () => paymentEvent('failed', { order_id: unique('order') });
  const body = JSON.stringify(event());
  // Razorpay's own deadline.
  expect((await Promise.race([pakka.webhook(body), timeUp(5000)]))?.status).toBe(503);

  const [{ now }] = await pakka.sql('select clock_timestamp() as now');
  const underWay = pakka.webhook(event());
  const waiting = `select count(*) > 0 as found from pg_stat_activity where datname = current_database()
      and wait_event_type = 'Lock' and query like '%with arrived%' and query_start > $1`;
  await until(() => pakka.sql(waiting, [now]), [{ found: true }]);
  const stopped = pakka.processes[0]!.stop('SIGTERM');
  await until(() => pakka.logs().some(({ msg }) => msg === 'draining'), true);
  await blocker.query('rollback');
  expect([(await underWay).status, await stopped]).toEqual([200, 0]);
  expect(pakka.logs().at(-1)).toMatchObject({ msg: 'stopped' });
});

describe.concurrent('pakka serve', () => {
  test('accepts webhooks while Temporal is down, at the start or later, and confirms them when it returns', async ({
    onTestFinished,
  }) => {
    const temporal = await startTemporal({ headless: true });
    await temporal.stop();
    const pakka = await startPakka({ TEMPORAL_ADDRESS: temporal.address });
    onTestFinished(async () => {
      await Promise.all([pakka.stop(), temporal.stop()]);
    });

    for (let outage = 0; outage < 2; outage++) {
      const { id } = await pakka.book();
      await pakka.bank.pay({ bookingId: id });
      await until(() => pakka.bank.deliveries(), { undelivered: 0 });
      await pakka.reaches(id, { status: 'pending', payment: { status: 'captured' } });
      expect((await pakka.send('/readyz', {})).status).toBe(200);
      await temporal.start();
      await pakka.reaches(id, 'confirmed');
      await temporal.crash();
    }
  });

  test('answers 503 in time while Postgres is down, at the start or later, and then goes on', async ({
    onTestFinished,
  }) => {
    const dataDir = await mkdtemp(join(tmpdir(), 'pakka-outage-'));
    const postgres = await startPostgres({ dataDir: join(dataDir, 'postgres') });
    await postgres.stop();
    const pakka = await startPakka({ DATABASE_URL: postgres.url }, null);
    onTestFinished(async () => {
      await pakka.stop();
      await postgres.stop();
      await rm(dataDir, { recursive: true });
    });
    await pakka.start(undefined, {}, 'listening');

    for (let outage = 0; outage < 2; outage++) {
      const orderId = await pakka.ownOrder();
      const event = paymentEvent('captured', { order_id: orderId });
      expect((await pakka.webhook(event)).status).toBe(503);
      expect([(await pakka.send('/healthz', {})).status, (await pakka.send('/readyz', {})).status]).toEqual([
        200, 503,
      ]);
      await postgres.start();
      await until(() => pakka.logs().some(({ msg }) => msg === 'started'), true);
      await until(() => pakka.webhook(event), { status: 200 });
      await pakka.reaches((await pakka.book({ orderId })).id, 'confirmed');
      await postgres.crash();
    }
  });

  test('killed after the bank charged and before it replied: one charge and one booking', async ({
    onTestFinished,
  }) => {
    const pakka = await startPakka({ BANK_TIMEOUT: '2s' }, 'api');
    onTestFinished(() => pakka.stop());
    const worker = await pakka.start('worker');
    const token = unique('token');
    await pakka.bank.scriptCard({ token, answers: [{ answer: 'hang', acts: true, webhooks: 'drop' }] });
    const id = await pakka.charge(token);
    await until(() => pakka.bank.books({ bookingId: id }), { payments: [{ status: 'captured' }] });
    await worker.stop('SIGKILL');
    await pakka.start('worker');
    await pakka.reaches(id, { status: 'confirmed', review: null });
    expect(await pakka.bank.calls({ operation: 'charge' })).toHaveLength(1);
    expect((await pakka.bank.books()).payments).toHaveLength(1);
  });

  test('migrates safely from several processes at once', async () => {
    const env = { DATABASE_URL: await freshDatabase() };
    const results = await Promise.all([1, 2, 3, 4].map(() => runCommand(env, 'migrate', '--json')));
    expect(results.map(({ stderr, exitCode }) => [stderr, exitCode])).toEqual(Array(4).fill(['', 0]));
    expect(results.filter(({ stdout }) => JSON.parse(stdout).applied.length > 0)).toHaveLength(1);
  });

  test('names every bad setting, and no secret', async () => {
    const env = {
      PORT: 'eighty',
      BANK_HOLD: '30',
      API_KEYS: 'hunter2',
      RAZORPAY_KEY_ID: 'x',
      NOTIFY_URL: 'ftp://x',
    };
    const { exitCode, stderr } = await runCommand(
      { ...env, PUBSUB_MAX_DELIVERIES: '4', PUBSUB_DEAD_TOPIC: 'off' },
      'serve',
    );
    expect(exitCode).toBe(1);
    expect(stderr).not.toContain('hunter2');
    expect([...stderr.matchAll(/^ {2}- (\w+)/gm)].map(([, name]) => name).sort()).toEqual([
      ...['API_KEYS', 'APP_SECRET', 'BANK_HOLD', 'DATABASE_URL', 'NOTIFY_URL', 'OPERATOR_KEYS', 'PORT'],
      ...[
        'PUBSUB_MAX_DELIVERIES',
        'PUBSUB_MAX_DELIVERIES',
        'RAZORPAY_KEY_SECRET',
        'RAZORPAY_WEBHOOK_SECRETS',
        'TEMPORAL_ADDRESS',
      ],
    ]);
  });
});

function timeUp(ms: number) {
  return new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), ms).unref());
}
