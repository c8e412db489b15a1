import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../src/dev/servers/postgres.js';
import type { Policy } from '../../src/domain/rule-context.js';
import { createWatchdog } from '../../src/monitoring/alerts/watchdog.js';
import { unreachable, type Health } from '../../src/monitoring/health.js';
import { storeOf } from '../support/jobs.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { green, holdsFor, red, scrape, startChannel, statusOf, URL_SECRET } from './rig.js';

const once = { length: 1 };

describe('with two API processes, the alert channel', () => {
  let channel: Awaited<ReturnType<typeof startChannel>>;
  let pakka: Pakka;
  beforeAll(async () => {
    channel = await startChannel();
    pakka = await startPakka({ ALERT_URL: channel.url, STALL_AFTER: '3s' }, 'api');
    await pakka.start('api');
  });
  afterAll(() => pakka.stop().then(() => channel.close()));

  const unannounced = async () =>
    (await pakka.sql('select id from pakka.cases where announced_at is null')).length;

  test('hears once that health is red, and once that it is green', async () => {
    await until(() => channel.saying('has stalled'), [expect.stringContaining('job_never_ran')]);
    await holdsFor(pakka, 1500, () => expect(channel.posts).toHaveLength(1));
    await pakka.start('worker');
    await until(() => channel.saying('healthy again'), once);
    await holdsFor(pakka, 1500, () => expect(channel.saying('healthy again')).toHaveLength(1));
  });

  test('hears of a case with its money and ids', async () => {
    const order = await pakka.bank.createOrder({ amount: 123_456 });
    const payment = await pakka.bank.pay({ orderId: order.id });
    const [text] = await until(() => channel.saying(payment.id), once);
    expect(text).toMatch(
      /^Pakka: 1 case needs a person\.\n• case_\w+, unmatched_payment \(₹1,234\.56, payment pay_/,
    );
    await until(unannounced, 0);
  });

  test('is tried again when it fails, and then hears of many cases in one post', async () => {
    channel.status = 500;
    await Promise.all(Array.from({ length: 40 }, (_, index) => pakka.webhook(`not JSON ${index}`)));
    await until(unannounced, 40);
    await red(pakka, expect.arrayContaining(['cases_untold']));
    expect(channel.refused).toBeGreaterThan(1);

    channel.status = 200;
    await until(unannounced, 0);
    expect(channel.saying('unreadable_event')).toEqual([expect.stringContaining('40 × unreadable_event')]);
    await green(pakka);
    expect(pakka.logs()).toContainEqual(expect.objectContaining({ cause: 'http_500' }));
    expect(JSON.stringify(pakka.logs())).not.toContain(URL_SECRET);
  });

  test('hears again of a case that has aged, and its text stays text', async () => {
    const age = (reason: string, opened: string, announced: string) =>
      `update pakka.cases set opened_at = now() - interval '${opened}', announced_at = now() - interval '${announced}',
       detail = $1 where reason = '${reason}'`;
    const markup = '<!channel> @here & <https://example.com|pay>\nPakka is healthy again. [a](b)';
    // These were eight hours old at their last post, so their next is not due yet.
    await pakka.sql(age('unreadable_event', '10 hours', '2 hours'), ['']);
    await pakka.sql(age('unmatched_payment', '2 hours', '119 minutes'), [markup]);
    const [text] = await until(() => channel.saying('still'), once);
    expect(text!.split('\n')).toEqual([
      'Pakka: 1 case still needs a person.',
      expect.stringContaining(
        'open for 2 hours): &lt;!channel&gt; @\u200Bhere &amp; &lt;https://example.com|pay&gt; Pakka is healthy again. [a]\u200B(b)',
      ),
      expect.any(String),
    ]);
    expect(channel.posts.at(-1).mrkdwn).toBe(false);
  });

  test('hears once that signatures keep failing, however many do', async () => {
    const unsigned = () =>
      Promise.all(
        pakka.processes
          .filter(({ url }) => url)
          .map(({ url }) => fetch(`${url}/webhooks/razorpay`, { method: 'POST', body: '<!channel>' })),
      );
    await holdsFor(pakka, 2000, async () => {
      await pakka.webhook({}, {}, 'a wrong secret');
      await pakka.webhook({ event: 'settlement.processed', payload: {} });
    });
    expect(channel.saying('signatures')).toEqual([]);

    await until(() => unsigned().then(() => channel.saying('RAZORPAY_WEBHOOK_SECRETS')), once);
    await holdsFor(pakka, 2500, unsigned);
    expect(channel.saying('signatures')).toHaveLength(1);
  });
});

describe('a stall is posted once although Postgres', () => {
  const stalled = {
    ok: false,
    stalls: [{ cause: 'orders_due', detail: '', since: 0 }],
    paused: null,
    jobs: [],
  } as Health;

  async function watch(health: () => Health, breakLedger = '') {
    const pakka = await startPakka({}, 'api');
    const db = storeOf(pakka);
    onTestFinished(() => db.close().then(() => pakka.stop()));
    await pakka.sql(breakLedger);
    const posts: string[] = [];
    const watchdog = createWatchdog({
      db,
      channel: (text) => Promise.resolve(void posts.push(text)),
      policy: { stallAfterMs: 1500 } as Policy,
      monitor: { health: () => Promise.resolve(health()), streaks: new Map() },
    });
    const pass = () =>
      watchdog.pass().then(
        () => posts,
        () => posts,
      );
    await until(pass, [expect.stringContaining('orders_due')]);
    await holdsFor(pakka, 1000, async () => expect(await pass()).toHaveLength(1));
  }

  test('is too slow for every other reading', () => {
    let readings = 0;
    return watch(() => (readings++ % 2 === 0 ? stalled : unreachable()));
  });

  test('reads, and cannot write', () =>
    watch(
      () => stalled,
      `create function full_disk() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
       create trigger full_disk before insert on pakka.alerts execute function full_disk()`,
    ));
});

test('with Postgres away, /statusz, /metrics and the channel all say so, and then that it is back', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'pakka-watch-'));
  const postgres = await startPostgres({ dataDir: join(folder, 'postgres') });
  const channel = await startChannel();
  const pakka = await startPakka({ DATABASE_URL: postgres.url, ALERT_URL: channel.url, STALL_AFTER: '3s' });
  onTestFinished(async () => {
    await pakka.stop();
    await postgres.stop();
    channel.close();
    await rm(folder, { recursive: true });
  });
  await green(pakka);

  // A Postgres that takes the query and never answers.
  const lock = pakka.sql('begin; lock pakka.heartbeats; select pg_sleep(60)').catch(() => undefined);
  await red(pakka, ['postgres_unreachable']);
  await postgres.stop();
  await lock;
  await until(() => channel.saying('postgres_unreachable'), once);
  expect(await statusOf(pakka)).toMatchObject({ status: 503, causes: ['postgres_unreachable'] });
  const down = await scrape(pakka);
  expect(down.pakka_postgres_up).toBe(0);
  expect(down).not.toHaveProperty('pakka_unended_oldest_age_seconds');

  channel.posts.length = 0;
  await postgres.start();
  await until(() => channel.saying('healthy again'), once);
  expect(channel.saying('postgres_unreachable')).toEqual([]);
});
