import { createHash } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { storedJson } from '../support/events.js';
import { startMerchant } from '../support/merchant.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { doctorFailures, paidBooking, replaceWorkers, tryWorker } from './rig.js';

const LEFT_OUT = { CONFIRM_URL: undefined, NOTIFY_URL: undefined, APP_SECRET: undefined };
const OFF = { CONFIRM_URL: 'off', NOTIFY_URL: 'OFF', APP_SECRET: undefined };

const stored = async (pakka: Pakka) => (await pakka.sql('select policy from pakka.controls'))[0].policy;
const changes = async (pakka: Pakka) =>
  (await storedJson(pakka, `type = 'settings.changed'`)).map((body) => body.changes);

describe('an installation with an app', () => {
  let pakka: Pakka;
  let merchant: Awaited<ReturnType<typeof startMerchant>>;
  let takesNotifications = false;
  beforeAll(async () => {
    merchant = await startMerchant((path, { bookingId }) => {
      if (path === '/notify') return takesNotifications ? 204 : 503;
      return { result: { bk_later: 'later', bk_disowned: 'not_mine' }[bookingId as string] ?? 'confirmed' };
    });
    pakka = await startPakka({ ...merchant.settings, AUTO_REFUNDS_PER_HOUR: '0' }, 'api');
  });
  afterAll(() => pakka.stop().finally(merchant.close));
  const taken = (id: string) =>
    merchant.received.some(({ message, answer }) => message.bookingId === id && answer === 204);

  test('refuses a worker that leaves out its URLs or a guard, and doctor says so', async () => {
    const before = await stored(pakka);
    const forgetful = { ...LEFT_OUT, AUTO_REFUNDS_PER_HOUR: undefined };
    const [said, { Policy: foretold }] = await Promise.all([
      tryWorker(pakka, forgetful),
      doctorFailures(pakka, forgetful),
    ]);
    for (const words of [said, foretold])
      for (const named of ['CONFIRM_URL=off', 'NOTIFY_URL=off', 'AUTO_REFUNDS_PER_HOUR=0'])
        expect(words).toContain(named);
    expect([await stored(pakka), await changes(pakka)]).toEqual([before, []]);
    await expect(pakka.temporal.schedule.getHandle('pakka-installation').describe()).rejects.toThrow();
  });

  test('is not migrated by a worker that it refuses', async () => {
    const last = 'id = (select max(id) from pakka.migrations)';
    const [row] = await pakka.sql(`delete from pakka.migrations where ${last} returning id, name, run_on`);
    const said = await tryWorker(pakka, LEFT_OUT);
    await pakka.sql(
      'insert into pakka.migrations (id, name, run_on) values ($1, $2, $3)',
      Object.values(row),
    );
    expect(said).toContain('CONFIRM_URL=off');
  });

  test('confirms nothing that the app put off or disowned when they are turned off', async () => {
    await pakka.start('worker');
    for (const id of ['bk_later', 'bk_disowned', 'bk_untold']) await paidBooking(pakka, { id });
    await pakka.caseOf({ bookingId: 'bk_disowned' });
    await pakka.reaches('bk_untold', 'confirmed');
    await until(() => merchant.received.some(({ message }) => message.bookingId === 'bk_later'), true);

    const { logs } = await replaceWorkers(pakka, OFF);
    const detail = expect.stringContaining('CONFIRM_URL');
    await until(
      async () => (await pakka.reviews()).sort((a, b) => a.reason.localeCompare(b.reason)),
      [
        { reason: 'app_disowned', bookingId: 'bk_disowned', detail },
        { reason: 'app_unanswered', bookingId: 'bk_later', detail },
      ],
    );
    await pakka.reaches(await paidBooking(pakka), 'confirmed');
    for (const id of ['bk_later', 'bk_disowned']) expect((await pakka.booking(id)).status).toBe('confirming');

    const made = [
      { setting: 'CONFIRM_URL', from: 'on (CONFIRM_FOR=6h)', to: 'off' },
      { setting: 'NOTIFY_URL', from: 'on (NOTIFY_FOR=3d)', to: 'off' },
    ];
    expect(await changes(pakka)).toEqual([made]);
    expect(logs).toContainEqual(expect.objectContaining({ level: 'warn', changes: made }));
  });

  test('keeps waiting notifications while NOTIFY_URL is off, with no stall, and sends them once it is on', async () => {
    await pakka.sql(`update pakka.notifications set deliver_at = now() - interval '4 days',
      round_at = now() - interval '4 days' where deliver_at is not null`);
    expect((await doctorFailures(pakka, OFF)).Health ?? '').not.toContain('notifications');
    takesNotifications = true;
    await pakka.start('worker');
    await until(() => taken('bk_untold'), true);
  });

  test('has its app called by the worker that has the URLs, while one without them still runs', async () => {
    const bare = await replaceWorkers(pakka, OFF);
    await (await pakka.start('worker')).stop('SIGTERM');
    const ids = await Promise.all([1, 2, 3, 4].map(() => paidBooking(pakka)));
    for (const id of ids) await pakka.reaches(id, 'confirming');
    await until(
      () => bare.logs.some(({ level, setting }) => level === 'warn' && setting === 'CONFIRM_URL'),
      true,
    );

    await pakka.start('worker');
    await until(() => ids.every(taken), true);
    const tries = `select (select sum(attempts)::int from pakka.notifications where booking_id = any($1)) as told,
      (select sum(attempts)::int from pakka.operations join pakka.bookings using (order_key) where bookings.id = any($1)) as asked`;
    await until(() => pakka.sql(tries, [ids]), [{ told: 4, asked: 4 }]);
  });
});

test('the watch on Pub/Sub and on alerts outlasts a worker that leaves them out, until one says off', async () => {
  const pakka = await startPakka(
    { PUBSUB_PROJECT_ID: 'pakka-test', ALERT_URL: 'http://127.0.0.1:9/' },
    'api',
  );
  onTestFinished(() => pakka.stop());
  expect(await tryWorker(pakka, { PUBSUB_PROJECT_ID: undefined, ALERT_URL: undefined })).toBe('started');
  expect(await stored(pakka)).toMatchObject({ subscriber: true, alerts: true });
  expect(await tryWorker(pakka, { PUBSUB_PROJECT_ID: 'off', ALERT_URL: 'off' })).toBe('started');
  expect(await stored(pakka)).toMatchObject({ subscriber: false, alerts: false });
});

test('of two first workers, the one without CONFIRM_URL never turns it off', async () => {
  const merchant = await startMerchant(() => 503);
  const pakka = await startPakka({}, 'api');
  const blocker = await pakka.connect();
  onTestFinished(() => pakka.stop().finally(merchant.close));
  const waiting = (count: number) =>
    until(
      () =>
        pakka.sql(
          `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
        ),
      Array(count).fill({}),
    );
  await blocker.query('begin; select from pakka.controls for update');
  const first = tryWorker(pakka, merchant.settings);
  await waiting(1);
  const second = tryWorker(pakka, {});
  await waiting(2);
  await blocker.query('commit').finally(() => blocker.release());
  expect([await first, await second]).toEqual(['started', expect.stringContaining('CONFIRM_URL=off')]);
});

test('moving ADOPT_FROM leaves an open case decidable, and changes no charge’s receipt', async () => {
  const first = Date.UTC(2020, 0, 1);
  const pakka = await startPakka({ ADOPT_FROM: new Date(first).toISOString() }, 'api');
  onTestFinished(() => pakka.stop());
  await pakka.start('worker');
  await pakka.bank.pay({ orderId: await pakka.ownOrder() });
  const open = await pakka.caseOf({ reason: 'unmatched_payment' });

  await replaceWorkers(pakka, { ADOPT_FROM: new Date(Date.now() + 60_000).toISOString() });
  const id = await pakka.charge('token_charged');
  await pakka.reaches(id, 'confirmed');
  const [{ receipt, fingerprint }] = await pakka.sql('select * from pakka.bookings where id = $1', [id]);
  const released = createHash('sha256').update(`${first} ${fingerprint}`).digest('hex').slice(0, 32);
  expect.soft(receipt).toBe(`pakka_${released}`);
  expect((await pakka.decide(open.id, 'dismiss', { reason: 'not_ours' })).status).toBe(200);
  expect(await pakka.reviews()).toEqual([]);
});
