import { readFile } from 'node:fs/promises';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fillLedger, idsOf } from '../../bench/fill-ledger.js';
import { createLog } from '../../src/cli/wiring.js';
import { readEquations, TERMS } from '../../src/finance/equation.js';
import { mergeTotals, readChart, readFound, readLastWebhook } from '../../src/monitoring/totals.js';
import { openDatabase, type Database } from '../../src/store/db/database.js';
import { OPERATOR_KEYS } from '../support/credentials.js';
import { chargeRequest, startPakka, unique, type Pakka } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { until } from '../support/until.js';
import { chromiumPath, launchChromium, signIn } from './browser.js';
import { sessionCookie, visit } from './visitor.js';

const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
const HISTORY = 300;

let pakka: Pakka;
let db: Database;
let cookie: string;
beforeAll(async () => {
  pakka = await startPakka({ BANK_MAX_ATTEMPTS: '2', TEMPORAL_UI_URL: 'http://127.0.0.1:8233/' });
  db = openDatabase({ url: pakka.env.DATABASE_URL!, log: createLog('silent'), connections: 3 });
  cookie = await sessionCookie(pakka.url(), OPERATOR_KEYS.asha);
  await fillLedger(pakka.env.DATABASE_URL!, HISTORY);
});
afterAll(() => Promise.all([db.close(), pakka.stop()]));

const open = (path: string, form?: Record<string, string>) => visit(pakka.url(), path, cookie, form);
const timeline = async (id: string) => (await pakka.operator('GET', `/v1/timelines/${id}`)).body;
const titles = async (id: string): Promise<string[]> =>
  (await timeline(id)).entries.map(({ title }) => title);
const refundsOf = async (orderId: string) => (await pakka.bank.books({ orderId })).refunds;

async function paid(more: object = {}) {
  const { id, payment } = await pakka.book(more);
  const { id: paymentId } = await pakka.bank.pay({ orderId: payment.orderId });
  await pakka.reaches(id, 'confirmed');
  return { id, orderId: payment.orderId, paymentId };
}

async function unmatched() {
  const { id: orderId } = await pakka.bank.createOrder({ amount: 50_000 });
  const { id: paymentId } = await pakka.bank.pay({ orderId });
  return { orderId, paymentId, caseId: (await pakka.caseOf({ paymentId })).id as string };
}

if (!chromiumPath)
  console.warn('Chromium is not on PATH and CHROMIUM_PATH is not set. The browser tests are skipped.');

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let browser: Browser;
  let page: Page;
  const complaints: string[] = [];
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage({ baseURL: pakka.url(), timezoneId: 'Asia/Tokyo', locale: 'en-GB' });
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    await page.goto('/console');
    await signIn(page, OPERATOR_KEYS.asha);
  });
  afterAll(() => browser.close());

  const sees = (text: string) => page.getByText(text).first().waitFor();
  async function confirm(note: string, button: string) {
    await page.getByLabel('Note').fill(note);
    await page.getByLabel('I understand').check();
    await page.getByRole('button', { name: button }).click();
  }

  test('a payment is found by keyboard, and shown in the reader’s zone', async () => {
    const { id, paymentId } = await paid({ currency: 'JPY', amount: 4500 });
    await page.keyboard.press('/');
    await page.keyboard.type(`  ${paymentId} `);
    await page.keyboard.press('Enter');
    await sees('Paid, and the booking is confirmed.');
    await sees('Payment of ¥4,500 captured');
    expect(await page.getByRole('link', { name: `payment-${id}` }).getAttribute('href')).toBe(
      `http://127.0.0.1:8233/namespaces/${pakka.env.TEMPORAL_NAMESPACE}/workflows/payment-${id}`,
    );
    const inTokyo = new Date(Date.parse((await pakka.booking(id)).createdAt) + 9 * 3_600_000).toISOString();
    await until(
      () => page.locator('.story time').first().textContent(),
      expect.stringContaining(inTokyo.slice(11, 19)),
    );
  });

  test('a case is refunded, and markup in its note stays text', async () => {
    const { orderId, paymentId } = await unmatched();
    await page.getByRole('link', { name: 'Review' }).first().click();
    await page.getByRole('row', { name: paymentId }).getByRole('link', { name: 'Unmatched payment' }).click();
    await page.getByRole('link', { name: 'Refund…' }).click();
    await confirm(MARKUP, 'Refund ₹500.00');
    await sees('asha decided: refund');
    expect(await page.locator('blockquote').allTextContents()).toEqual([MARKUP, MARKUP]);
    expect(await page.locator('main img, main script').count()).toBe(0);
    await until(() => refundsOf(orderId), [{ paymentId, amount: 50_000 }]);
  });

  test('markup in a payload stays text, and its card token is masked', async () => {
    await pakka.webhook(`{"token":"token_abc123", </pre>${MARKUP}`);
    await page.goto(`/console/reviews/${(await pakka.caseOf({ reason: 'unreadable_event' })).id}`);
    expect(await page.locator('pre').first().textContent()).toBe(`{"token":"••••••••", </pre>${MARKUP}`);
    expect(await page.locator('main img, main script').count()).toBe(0);
  });

  test('an outage is cleared by retrying a selection, and then all that match', async () => {
    const fault = await pakka.bank.addFault({ operation: 'charge', answer: 503 });
    const ids = await Promise.all([1, 2, 3, 4].map(() => pakka.charge('token_ok')));
    for (const bookingId of ids) await pakka.caseOf({ bookingId, reason: 'charge_failed' });
    await pakka.bank.clearFaults(fault);

    await page.goto('/console/reviews');
    await page.getByLabel(ids[0]!).check();
    await sees('1 selected');
    await page.getByRole('button', { name: 'Retry…' }).click();
    await confirm('Trying one first', 'Retry 1 case');
    await page.getByRole('link', { name: 'Back to the queue' }).click();
    await page.getByRole('navigation', { name: 'Reason' }).getByText('Charge failed').click();
    await page.getByLabel('All 3 that match').check();
    await page.getByRole('button', { name: 'Retry…' }).click();
    await confirm('The bank is back', 'Retry 3 cases');
    await sees('Decided 3 of 3 cases.');
    for (const bookingId of ids) {
      await pakka.reaches(bookingId, 'confirmed');
      expect((await pakka.bank.books({ bookingId })).payments).toMatchObject([{ status: 'captured' }]);
    }
  });

  test('finance downloads a period', async () => {
    const { paymentId } = await paid();
    await page.getByRole('link', { name: 'Export' }).click();
    await page.getByLabel('First day').fill('2020-01-01');
    await page.getByLabel('Last day').fill('2999-01-01');
    await until(() => page.getByLabel('Time zone').inputValue(), 'Asia/Tokyo');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByText('Download CSV').click(),
    ]);
    expect(download.suggestedFilename()).toBe('pakka-2020-01-01-to-2999-01-01.csv');
    expect(await readFile(await download.path(), 'utf8')).toContain(paymentId);
  });

  test('no page is wider than a phone, and none made the browser complain', async () => {
    const { id } = await pakka.book({ id: unique('b').padEnd(100, 'x') });
    const { caseId } = await unmatched();
    await page.setViewportSize({ width: 360, height: 740 });
    for (const path of [
      '',
      '/reviews',
      '/reviews?status=closed',
      `/reviews/${caseId}`,
      `/reviews/${caseId}/attach`,
      '/bookings',
      `/payments/${id}`,
      '/events/1',
      '/export',
    ]) {
      await page.goto(`/console${path}`);
      expect(await page.evaluate('document.documentElement.scrollWidth'), path).toBe(360);
    }
    await page.getByRole('button', { name: 'Sign out' }).click();
    await sees('You are signed out.');
    expect(await page.context().cookies()).toEqual([]);
    expect(complaints).toEqual([]);
  });
});

describe('deciding', () => {
  test('money moves only with a note and a confirmation, and a refusal keeps what was typed', async () => {
    const { caseId, orderId } = await unmatched();
    const refused = async (action: string, form: Record<string, string>) => {
      const { status, text } = await open(`/reviews/${caseId}/${action}`, form);
      expect(status).toBeGreaterThanOrEqual(400);
      return text;
    };
    expect(await refused('refund', { note: 'my reasons' })).toMatch(/Tick the box.*my reasons/s);
    expect(await refused('refund', { note: ' ', confirmed: 'yes' })).toContain('Write a note');
    expect(await refused('dismiss', { note: 'x', confirmed: 'yes' })).toContain('what became of the money');
    expect(await refused('attach', { note: 'x', confirmed: 'yes', bookingId: 'bk_none' })).toContain(
      'There is no booking bk_none',
    );
    expect(await refused('confirm', { note: 'x', confirmed: 'yes' })).toContain('There is no action');
    expect(
      (await open('/bulk', { action: 'refund', scope: 'confirmed', id: caseId, note: 'x' })).text,
    ).toContain('Tick the box');
    expect(await refundsOf(orderId)).toEqual([]);
    await pakka.caseOf({ id: caseId });
  });

  test('of two decisions at once, one is told', async () => {
    const { caseId, orderId } = await unmatched();
    const replies = await Promise.all(
      [1, 2].map(() => open(`/reviews/${caseId}/refund`, { note: 'x', confirmed: 'yes' })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([303, 409]);
    expect(replies.map(({ text }) => text).join()).toContain('has already been decided by asha: refund');
    await until(() => refundsOf(orderId), [{ amount: 50_000 }]);
  });

  test('a bulk decision names each case that it could not decide, and leaves later ones alone', async () => {
    const [taken, left] = await Promise.all([unmatched(), unmatched()]);
    const asked = await open('/bulk', { action: 'dismiss', scope: 'matching', filter: 'unmatched_payment' });
    const id = /name="id" value="([^"]+)"/.exec(asked.html)![1]!;
    const [later] = await Promise.all([unmatched(), pakka.decide(taken.caseId, 'refund')]);
    const { text } = await open('/bulk', {
      action: 'dismiss',
      scope: 'confirmed',
      id,
      note: 'x',
      reason: 'not_ours',
      confirmed: 'yes',
    });
    expect(text).toContain(`Decided ${id.split(' ').length - 1} of`);
    expect(text).toContain(`Case ${taken.caseId} has already been decided`);
    expect((await timeline(left.paymentId)).summary.text).toContain('set aside: not ours');
    await pakka.caseOf({ id: later.caseId });
  });

  test('showing a case marks it seen', async () => {
    await pakka.webhook(unique('unreadable'));
    const unseen = () => pakka.sql('select id from pakka.cases where seen_at is null and closed_at is null');
    await until(unseen, [{}]);
    await open('/reviews');
    expect(await unseen()).toEqual([]);
  });
});

describe('timelines', () => {
  test('every id of a payment finds its story, which puts causes before effects', async () => {
    const { id, orderId, paymentId } = await paid();
    await pakka.app('POST', `/v1/bookings/${id}/cancel`, { refundAmount: 20_000 });
    const story = await until(() => timeline(id), {
      summary: { text: 'Paid, and the booking is cancelled. ₹200.00 was refunded.' },
    });
    const steps = [
      'Booking created',
      'Webhook payment.authorized',
      'Booking confirmed',
      'The app cancelled the booking',
      'Booking cancelled',
      'Refund sent to the provider',
      'Refund of ₹200.00 completed',
    ];
    expect((await titles(id)).filter((title) => steps.includes(title))).toEqual(steps);

    const reference = story.payments[0].bankReference.replace(/.{4}/g, '$& ');
    for (const q of [
      id,
      `"${orderId}"`,
      `\u200b${paymentId}.`,
      story.refunds[0].id,
      `payment-${id}`,
      reference,
      story.refunds[0].bankReference,
    ]) {
      expect(
        (await pakka.operator('GET', `/v1/search?q=${encodeURIComponent(q)}`)).body.items,
        q,
      ).toMatchObject([{ id }]);
    }
    expect((await pakka.app('GET', `/v1/timelines/${id}`)).status).toBe(403);

    const { stdout } = await runCommand(
      { ...pakka.env, TZ: 'Asia/Kolkata' },
      'show',
      ...reference.split(' '),
    );
    expect(stdout).toMatch(/₹200.00 was refunded.*Times are in Asia.*Booking confirmed/s);
    expect(JSON.parse((await pakka.command('show', paymentId, '--json')).stdout)).toMatchObject({
      id,
      orderId,
    });
    expect(await pakka.command('show', 'nothing')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('There is no'),
    });
  });

  test('an unregistered order has one, and an attached booking keeps its first order’s', async () => {
    const { caseId, orderId } = await unmatched();
    expect(await titles(orderId)).toEqual(
      expect.arrayContaining(['Case opened: unmatched payment', 'Added to the app’s feed: review.opened']),
    );
    const { id, payment } = await pakka.book();
    await pakka.bank.pay({ orderId: payment.orderId, outcome: 'failed' });
    await until(() => titles(id), expect.arrayContaining(['Payment of ₹500.00 failed']));
    expect(
      (await open(`/reviews/${caseId}/attach`, { bookingId: ` ${id} `, note: 'x', confirmed: 'yes' })).status,
    ).toBe(303);
    await pakka.reaches(id, 'confirmed');
    const moved = `Booking ${id} moved to ${orderId}`;
    expect(await titles(id)).toEqual(
      expect.arrayContaining([
        'Webhook payment.failed',
        'Webhook payment.captured',
        'asha decided: attach',
        moved,
      ]),
    );
    expect(await titles(payment.orderId)).toContain(moved);
  });

  test('a charge’s story has each attempt, and nothing of the card', async () => {
    await pakka.bank.scriptCard({ token: 'token_flaky', answers: ['unreachable', 'charged'] });
    const { id, card } = chargeRequest('token_flaky');
    await pakka.reaches(await pakka.charge(card.token, { id }), 'confirmed');
    await until(
      () => titles(id),
      expect.arrayContaining([
        'Charge requested through the API',
        'Charge: the bank was unreachable',
        'Charge: charged',
      ]),
    );
    const story = await timeline(id);
    expect(JSON.stringify(story)).not.toMatch(/token_flaky|payer@/);
    for (const { eventId } of story.entries)
      if (eventId) expect((await open(`/events/${eventId}`)).html).not.toContain('token_flaky');
  });

  test('a bank reference that two payments share lists both', async () => {
    const [one, two] = [idsOf(1), idsOf(2)];
    await pakka.sql(`update pakka.payments set bank_reference = 'AB 12' where id = any($1)`, [
      [one.payment, two.payment],
    ]);
    expect((await open('/search?q=ab12')).text).toMatch(new RegExp(`${two.booking}.*${one.booking}`));
    expect((await timeline('ab12')).detail).toContain(`${two.booking}, ${one.booking}`);
  });
});

test('bookings are listed newest first, filtered and paged', async () => {
  await pakka.sql(
    `update pakka.bookings set created_at = '2020-01-01T12:00:00Z' where id between $1 and $2`,
    [idsOf(30).booking, idsOf(70).booking],
  );
  async function listed(query: string, after = ''): Promise<string[]> {
    const { items, next } = (
      await pakka.app('GET', `/v1/bookings?limit=17&${query}${after && `&after=${after}`}`)
    ).body;
    return [...items.map(({ id }) => id), ...(next ? await listed(query, next) : [])];
  }
  const expected = async (where: string) =>
    (await pakka.sql(`select id from pakka.bookings where ${where} order by created_at desc, id desc`)).map(
      ({ id }) => id,
    );
  expect(await listed('')).toEqual(await expected('true'));
  expect(await listed('status=Cancelled')).toEqual(await expected(`status = 'cancelled'`));
  expect(await listed('resourceId=show_old_0')).toEqual([idsOf(1).booking]);
  expect(await listed('from=2020-01-01T12:00:00Z&to=2020-01-02T00:00:00Z')).toHaveLength(41);
  expect((await pakka.app('GET', '/v1/bookings?after=bk_none')).status).toBe(400);
  expect((await pakka.command('bookings', '--resource-id', 'show_old_0')).stdout).toMatch(
    /^BOOKING.*\nbk_old_0+1 +confirmed +\$498.00 +captured/,
  );
});

test('after all that traffic, the running totals equal a recount, merged or not', async () => {
  const state = { merging: true };
  const mergers = [1, 2].map(async () => {
    while (state.merging) await mergeTotals(db);
  });
  const [disputed, refunded] = await Promise.all([
    paid(),
    paid({ provider: 'stripe', currency: 'USD' }),
    ...Array.from({ length: 10 }, () => paid()),
  ]);
  state.merging = false;
  await Promise.all(mergers);
  await pakka.bank.moveDispute({
    disputeId: (await pakka.bank.openDispute({ paymentId: disputed.paymentId, amount: 10_000 })).id,
    to: 'lost',
  });
  await pakka.bank.refund({ paymentId: refunded.paymentId, amount: 700 });
  await pakka.bank.addFault({ operation: 'refund', refundStatus: 'pending' });
  const { orderId } = await paid();
  await pakka.bank.pay({ orderId });
  await until(() => refundsOf(orderId), [{ status: 'pending' }]);
  await pakka.quiet();

  const rest = (standings: string) =>
    `coalesce(sum(amount - refunded - charged_back) filter (where standing in (${standings})), 0)::int`;
  const recount = await pakka.sql(
    `select currency, count(*)::int as payments, sum(amount)::int as captured, sum(refunded)::int as refunded,
            sum(charged_back)::int as "chargedBack", ${rest(`'booked'`)} as booked, ${rest(`'in_review'`)} as "inReview",
            ${rest(`'in_flight', 'refunding'`)} as "inFlight", ${rest(`'set_aside'`)} as "setAside", 0 as "overReturned"
     from pakka.payments where status = 'captured' group by 1 order by 2 desc, 1`,
  );
  for (const term of TERMS.slice(0, -1)) expect(recount[0][term], term).toBeGreaterThan(0);

  for (const range of ['1h', '24h', '7d'] as const) {
    const equations = await readEquations(db);
    expect(equations).toEqual(recount);
    for (const equation of equations)
      expect(TERMS.reduce((sum, term) => sum + equation[term], 0)).toBe(equation.captured);
    const chart = await readChart(db, range, Date.now());
    const [{ median, ...counts }] = await pakka.sql(
      `select (select count(*)::int from pakka.payments where status = 'captured' and seen_at >= $1) as captured,
              count(*)::int as confirmed, percentile_disc(0.5) within group (order by greatest(1, took)) as median
       from pakka.bookings b, lateral (select date_part('epoch', confirmed_at - max(seen_at)) * 1000 as took
         from pakka.payments where order_key = b.order_key and allocation = 'booking') as paid where confirmed_at >= $1`,
      [new Date(chart.bars[0]!.at)],
    );
    expect(chart).toMatchObject(counts);
    expect(chart.medianMs! / median).toSatisfy((ratio) => ratio > 0.999 && ratio < 1.19);
    const [events] = await pakka.sql(
      `select (max(id) filter (where source = 'webhook'))::int as last, (count(*) filter (where type = 'payment.found'))::int as found from pakka.payment_events`,
    );
    expect({ last: (await readLastWebhook(db))?.id, found: (await readFound(db)).ever }).toEqual(events);
    await mergeTotals(db);
  }
  expect(
    await pakka.sql(
      'select from pakka.money_totals group by provider, currency, standing having count(*) > 1',
    ),
  ).toEqual([]);
  expect((await open('')).text).toMatch(/KWD\s[\d,]+\.\d{3}/);
});

test('a captured payment that is left without an ending turns the overview red', async () => {
  const { payment } = idsOf(3);
  await pakka.sql(`update pakka.payments set standing = 'in_flight' where id = $1`, [payment]);
  expect((await open('')).text).toMatch(
    new RegExp(`1 captured payment has no ending.*Their sum₹996.00Oldest\\d+ days.*${payment}`, 's'),
  );
});
