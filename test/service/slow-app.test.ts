/** An app that is slow, or hangs, holds up only the calls that it has not answered. */
import pLimit from 'p-limit';
import { describe, expect, test, type TestContext } from 'vitest';
import { red } from '../monitoring/rig.js';
import { actionsIn, entriesOf } from '../support/history-reading.js';
import { warm } from '../support/jobs.js';
import { startMerchant } from '../support/merchant.js';
import { paymentEvent, startPakka } from '../support/pakka.js';
import type { Env } from '../support/process.js';
import { until } from '../support/until.js';

/** Its app holds the calls that `holds` names until `resume`, and no call times out meanwhile. */
async function rig(
  { onTestFinished }: TestContext,
  holds: (path: string, bookingId: string) => boolean,
  settings: Env = {},
) {
  const calls = { inFlight: 0, most: 0 };
  let resume = (): void => undefined;
  const resumed = new Promise<void>((resolve) => (resume = resolve));
  const merchant = await startMerchant(async (path, { bookingId }) => {
    calls.most = Math.max(calls.most, ++calls.inFlight);
    if (holds(path, bookingId)) await resumed;
    calls.inFlight--;
    return { result: 'confirmed' };
  });
  const pakka = await startPakka({ ...merchant.settings, APP_TIMEOUT: '2m', ...settings });
  onTestFinished(() => pakka.stop().then(merchant.close));
  await warm(pakka);
  return {
    ...{ pakka, calls, resume },
    answered: (to: string) =>
      merchant.received.filter(({ path }) => path === to).map(({ message }) => message.bookingId),
    pay: async (prefix: string, count: number) => {
      const bookings = await pLimit(16).map(Array.from({ length: count }).keys(), (index) =>
        pakka.book({ id: `${prefix}${index}` }),
      );
      await Promise.all(
        bookings.map(({ payment }) => pakka.webhook(paymentEvent('captured', { order_id: payment.orderId }))),
      );
    },
    historyOf: async (bookingId: string) => {
      const handle = pakka.temporal.workflow.getHandle(`payment-${bookingId}`);
      await until(() => handle.describe(), { status: { name: 'COMPLETED' } });
      return handle.fetchHistory();
    },
  };
}

test('an app that answers at once is asked within the workflow’s one task, for three actions', async (context) => {
  const { pakka, historyOf, answered } = await rig(context, () => false);
  // The first run loads the worker's code, and may take longer than a local activity waits.
  for (const id of ['first', 'bk-1']) {
    await pakka.bank.pay({ bookingId: (await pakka.book({ id })).id });
    await historyOf(id);
  }
  const history = await historyOf('bk-1');
  expect(entriesOf(history).slice(1)).toEqual([
    'Ask the app to confirm booking bk-1, ₹500.00',
    'Asking the app, attempt 1: it confirmed',
    'Confirmed booking bk-1, ₹500.00',
    'Done: booking bk-1 is confirmed; ₹500.00 paid',
  ]);
  expect(actionsIn(history)).toBeLessThanOrEqual(3);
  await until(() => answered('/notify'), ['first', 'bk-1']);
});

describe.concurrent('while the app hangs', () => {
  test('on one question, its workflow answers `status`, and takes the answer when it comes', async (context) => {
    const { pakka, pay, resume, answered, historyOf } = await rig(context, (path) => path === '/confirm');
    await pay('slow', 1);
    await until(() => pakka.status('payment-slow0'), { booking: 'confirming', step: 'ask_app', attempt: 1 });
    resume();
    expect(entriesOf(await historyOf('slow0')).at(-1)).toMatch(/^Done: .* confirmed/);
    expect(answered('/confirm')).toEqual(['slow0']);
  });

  test('on four notifications, the next hundred are delivered', async (context) => {
    const { pay, calls, answered } = await rig(
      context,
      (path, id) => path === '/notify' && id.startsWith('deaf'),
    );
    await pay('deaf', 4);
    await until(() => [answered('/confirm').length, calls.inFlight], [4, 4]);
    await pay('other', 100);
    await until(() => answered('/notify').length, 100);
  });

  test('on every notification, bookings are still confirmed', async (context) => {
    const { pay, calls, answered } = await rig(context, (path) => path === '/notify', {
      APP_CONCURRENCY: '6',
    });
    await pay('bk', 50);
    await until(() => [answered('/confirm').length, calls.inFlight], [50, 3]);
    expect(calls.most).toBeLessThanOrEqual(6);
  });

  test('on every question, the stall names it, and afterwards a new payment does not wait for the rest', async (context) => {
    const { pakka, pay, calls, resume, answered } = await rig(context, (path) => path === '/confirm', {
      APP_CONCURRENCY: '4',
      STALL_AFTER: '15s',
    });
    await pay('old', 200);
    const { stalls } = (await red(pakka, ['confirmations_due'])).body;
    expect(stalls[0].detail).toContain('CONFIRM_URL');
    expect(calls.most).toBe(2);

    await pay('new', 1);
    await pakka.reaches('new0', 'confirming');
    resume();
    await until(() => answered('/notify').length, 201);
    expect(new Set(answered('/confirm')).size).toBe(answered('/confirm').length);
    expect(answered('/confirm').indexOf('new0')).toBeLessThan(50);
    expect(calls.most).toBeLessThanOrEqual(4);
  });
});

test('when an app that was away answers again, the questions that failed do not sit out their backoff', async ({
  onTestFinished,
}) => {
  let isAway = true;
  const merchant = await startMerchant(() => (isAway ? 503 : { result: 'confirmed' }));
  const pakka = await startPakka({ ...merchant.settings, APP_CONCURRENCY: '2' });
  onTestFinished(() => pakka.stop().then(merchant.close));
  const [early, late] = [await pakka.book(), await pakka.book()];
  // As after a long outage: the wait after its next try is five minutes.
  await pakka.bank.pay({ bookingId: early.id });
  const lengthen =
    'update pakka.operations set attempts = 20 where not in_flight and attempts between 1 and 19 returning 1';
  await until(() => pakka.sql(lengthen), [{}]);
  await until(
    () => pakka.sql(`select from pakka.operations where next_attempt_at > now() + interval '4 minutes'`),
    [{}],
  );

  isAway = false;
  await pakka.bank.pay({ bookingId: late.id });
  await pakka.reaches(early.id, 'confirmed');
});
