/** Recovery one run at a time, against a Pakka with no worker. */
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { parseSettings } from '../../src/cli/settings.js';
import { providersOf } from '../../src/cli/wiring.js';
import type { Provider } from '../../src/providers/provider.js';
import { recoverProvider } from '../../src/recovery/run.js';
import { applyEvents } from '../../src/store/events/queue.js';
import { count, DAY, storeOf } from '../support/jobs.js';
import { startPakka, type Pakka } from '../support/pakka.js';

let pakka: Pakka;
let db: ReturnType<typeof storeOf>;
const ago = (days: number) => Date.now() - days * DAY;
const DROP = { webhooks: 'drop' } as const;

beforeEach(async () => {
  pakka = await startPakka({ ADOPT_FROM: new Date(ago(100)).toISOString(), RECOVER_EVERY: '1m' }, 'api');
  db = storeOf(pakka);
});
afterEach(() => Promise.all([db.close(), pakka.stop()]));

const adapter = async (name: string) => (await providersOf(parseSettings(pakka.env as never, []))).get(name)!;
async function applySnapshot() {
  while ((await applyEvents(db, { limit: 1000, catchUp: true })) > 0);
}
async function run(provider: Provider | string, budget = 120) {
  const limits = { budget, runMs: 60_000, signal: new AbortController().signal };
  return recoverProvider(db, typeof provider === 'string' ? await adapter(provider) : provider, limits);
}
/** As if every sweep had been made that much earlier. */
async function pass(ms: number) {
  for (const { name, state } of await pakka.sql('select * from pakka.cursors')) {
    for (const sweep of state.sweeps) Object.assign(sweep, { from: sweep.from - ms, to: sweep.to - ms });
    state.quietUntil -= ms;
    await pakka.sql('update pakka.cursors set state = $2 where name = $1', [name, state]);
  }
}
const recovered = async () =>
  (await pakka.sql(`select type from pakka.payment_events where source = 'recovery' order by type`)).map(
    ({ type }) => type,
  );

describe.each(['razorpay', 'stripe'] as const)('%s', (provider) => {
  test('what is known, queued or applied, costs no rows, and only missed money counts as found', async () => {
    await pakka.bank.pay({ provider, amount: 700 });
    await pakka.bank.pay({ provider, amount: 800, ...DROP });
    await pakka.bank.pay({ provider, amount: 900, outcome: 'failed', ...DROP });
    await expect.poll(() => pakka.bank.deliveries({ hashes: false })).toMatchObject({ undelivered: 0 });
    expect(await run(provider)).toMatchObject({ found: 1, behind: false, failure: null });
    // Stripe's webhooks carry no fee.
    const expected = [
      ...(provider === 'stripe' ? ['payment.detailed'] : []),
      'payment.found',
      'payment.recovered',
    ];
    expect(await recovered()).toEqual(expected);
    await run(provider);
    await applySnapshot();
    await pass(DAY);
    expect(await run(provider)).toMatchObject({ recorded: 0, listed: 9 });
    expect(await run(provider)).toMatchObject({ recorded: 0, requests: provider === 'stripe' ? 2 : 3 });
    expect(await recovered()).toEqual(expected);
    expect(await count(pakka, 'payments where fee is not null')).toBe(2);
  });

  test('after long downtime each run keeps its budget, sees fresh payments and moves on', async () => {
    await run(provider);
    await pass(60 * DAY);
    await pakka.bank.seed({ provider, count: 900, from: ago(66), to: ago(1) });
    let runs = 0;
    for (let behind = true; behind; runs++) {
      const fresh = await pakka.bank.pay({ provider, amount: 100, createdAt: Date.now() - 60_000, ...DROP });
      const before = (await pakka.bank.calls({})).length;
      ({ behind } = await run(provider, 10));
      expect((await pakka.bank.calls({})).length - before).toBeLessThanOrEqual(10);
      await applySnapshot();
      expect(await count(pakka, 'payments where id = $1', [fresh.id])).toBe(1);
    }
    expect(runs).toBe(3);
    expect(await count(pakka, 'payments')).toBe(900 + runs);
  });

  test('a late authorization, and a refund and a verdict on a very old payment, are found', async () => {
    const late = await pakka.bank.pay({
      provider,
      amount: 500,
      outcome: 'failed',
      createdAt: ago(5),
      ...DROP,
    });
    const old = await pakka.bank.pay({ provider, amount: 900, createdAt: ago(400) });
    const dispute = await pakka.bank.openDispute({ paymentId: old.id, amount: 100, ...DROP });
    await expect.poll(() => pakka.bank.deliveries({ hashes: false })).toMatchObject({ undelivered: 0 });
    await run(provider);
    await pakka.bank.movePayment({ paymentId: late.id, to: 'captured', ...DROP });
    await pakka.bank.refund({ paymentId: old.id, amount: 300, ...DROP });
    await pakka.bank.moveDispute({ disputeId: dispute.id, to: 'lost', ...DROP });
    await applySnapshot();
    await pass(30 * 60_000);
    await run(provider);
    await applySnapshot();
    expect(
      await pakka.sql(
        'select id, status, refunded::int, charged_back::int from pakka.payments order by amount',
      ),
    ).toEqual([
      { id: late.id, status: 'captured', refunded: 0, charged_back: 0 },
      { id: old.id, status: 'captured', refunded: 300, charged_back: 100 },
    ]);
  });
});

test('payments that appear in mid-window during a scan make it skip none', async () => {
  const provider = await adapter('razorpay');
  const seeded = await pakka.bank.seed({ count: 450, from: ago(3), to: ago(2) });
  const list: Provider['list'] = async (query, signal) => {
    await pakka.bank.seed({ count: 7, from: ago(3), to: ago(1) });
    return provider.list(query, signal);
  };
  await run({ ...provider, list });
  await applySnapshot();
  expect(await count(pakka, 'payments where id = any($1)', [seeded.map(({ paymentId }) => paymentId)])).toBe(
    450,
  );
});

test('a page of refunds whose payments must be fetched is finished over several runs', async () => {
  for (const { paymentId } of await pakka.bank.seed({ count: 12, from: ago(400), to: ago(300) }))
    await pakka.bank.refund({ paymentId, ...DROP });
  for (let behind = true, runs = 0; behind; runs++) {
    expect(runs).toBeLessThan(10);
    const result = await run('razorpay', 10);
    expect(result.requests).toBeLessThanOrEqual(10);
    ({ behind } = result);
    await applySnapshot();
  }
  expect(await count(pakka, 'refunds')).toBe(12);
  expect(await recovered()).not.toContain('payment.found');
});

test('a short Retry-After is waited out, and a long one is kept across runs', async () => {
  await pakka.bank.addFault({ operation: 'list', answer: 429, retryAfter: 1, times: 1 });
  expect(await run('razorpay')).toMatchObject({ failure: null, behind: false });
  const [refused, next] = await pakka.bank.calls({});
  expect(next!.at - refused!.at).toBeGreaterThanOrEqual(990);

  await pakka.bank.addFault({ operation: 'list', answer: 429, retryAfter: 600, times: 1 });
  expect(await run('razorpay')).toMatchObject({ requests: 1, failure: expect.stringContaining('http_429') });
  expect(await run('razorpay')).toMatchObject({ requests: 0, failure: expect.stringContaining('wait') });
  await pass(600_000);
  expect(await run('razorpay')).toMatchObject({ failure: null });
});

test('an entry that cannot be read becomes one case, and stops nothing', async () => {
  const provider = await adapter('razorpay');
  await pakka.bank.pay({ amount: 500, ...DROP });
  const list: Provider['list'] = async (query, signal) => ({
    ...(await provider.list(query, signal)),
    unreadable:
      query.kind === 'payments'
        ? [
            { id: 'pay_odd', reason: 'payment.status is unknown' },
            { id: 'pay_past', reason: 'the same', createdAt: 1000 },
          ]
        : [],
  });
  for (let again = 0; again < 2; again++) {
    await run({ ...provider, list });
    await applySnapshot();
  }
  expect(await pakka.sql(`select reason, detail from pakka.cases where order_key is null`)).toEqual([
    { reason: 'unreadable_event', detail: expect.stringContaining('pay_odd') },
  ]);
  expect(await count(pakka, 'payments')).toBe(1);
});

test('`pakka recover` backfills a period, and its dry run writes nothing', async () => {
  await pakka.bank.seed({ count: 150, from: ago(200), to: ago(190) });
  await pakka.bank.seed({ count: 5, from: ago(300), to: ago(290) });
  const missed = await pakka.bank.pay({ amount: 500, createdAt: ago(20), ...DROP });
  const recover = async (...args: string[]) => {
    const { stdout, exitCode } = await pakka.command('recover', '--from', '201 days ago', '--json', ...args);
    return { exitCode, ...JSON.parse(stdout) };
  };
  const [dry] = (await recover('--dry-run')).providers;
  expect(dry.unended).toHaveLength(151);
  expect(dry.unended.filter(({ state }: any) => state === 'missing')).toMatchObject([
    { paymentId: missed.id },
  ]);
  expect([await count(pakka, 'payment_events'), await count(pakka, 'cursors')]).toEqual([0, 0]);

  await pakka.bank.addFault({ operation: 'list', provider: 'razorpay', answer: 503, times: 1 });
  await pakka.bank.addFault({ operation: 'list', provider: 'stripe', answer: 401 });
  expect(await recover()).toMatchObject({
    exitCode: 1,
    providers: [{ recorded: 151, found: 1, failure: null }, { failure: 'unreachable: bad_credentials' }],
  });
  await applySnapshot();
  expect(await recover('--provider', 'Razorpay')).toMatchObject({
    exitCode: 0,
    providers: [{ recorded: 0 }],
  });
  expect((await recover('--dry-run', '--provider', 'razorpay')).providers[0].unended).toMatchObject([
    { paymentId: missed.id, state: 'in_flight' },
  ]);
});
