import { expect, onTestFinished, test } from 'vitest';
import { startPakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { holdsFor, scrape } from './rig.js';

test('a pause stops charges, captures and refunds in every worker, spends no attempt, and records on', async () => {
  const pakka = await startPakka({ BANK_MAX_ATTEMPTS: '1' }, 'api,worker');
  onTestFinished(() => pakka.stop());
  await pakka.start('worker');
  const bookPaid = async (provider: string, outcome: 'captured' | 'authorized') => {
    const { id } = await pakka.book({ provider });
    await pakka.bank.pay({ bookingId: id, outcome });
    return id as string;
  };
  const sent = async () =>
    (await pakka.bank.calls({}))
      .map(({ operation }) => operation)
      .filter((operation) => ['charge', 'capture', 'refund'].includes(operation))
      .sort();

  expect((await pakka.command('pause')).exitCode).toBe(0);
  const work = await Promise.all(
    ['razorpay', 'stripe'].map(async (provider) => {
      const charge = await pakka.charge('token_charged', { provider });
      const capture = await bookPaid(provider, 'authorized');
      const refund = await bookPaid(provider, 'captured');
      await pakka.reaches(refund, 'confirmed');
      await pakka.app('POST', `/v1/bookings/${refund}/cancel`);
      return { charge, capture, refund };
    }),
  );
  const operations = () =>
    pakka.sql(
      `select kind, state, attempts, sends from pakka.operations where kind in ('charge', 'capture', 'refund') order by kind`,
    );
  const kinds = ['capture', 'capture', 'charge', 'charge', 'refund', 'refund'];
  const unspent = kinds.map((kind) => ({ kind, state: 'open', attempts: 0, sends: 0 }));
  await until(operations, unspent);
  await holdsFor(pakka, 2000, async () => {
    expect(await sent()).toEqual([]);
    expect(await operations()).toEqual(unspent);
  });
  expect(await scrape(pakka)).toMatchObject({ pakka_paused: 1, pakka_unended_payments: 2 });

  expect((await pakka.command('resume')).exitCode).toBe(0);
  for (const { charge, capture, refund } of work) {
    await pakka.reaches(charge, 'confirmed');
    await pakka.reaches(capture, 'confirmed');
    await pakka.reaches(refund, { status: 'cancelled', payment: { amountRefunded: 50_000 } });
  }
  expect(await sent()).toEqual(kinds);
  expect(await pakka.reviews()).toEqual([]);
  await until(() => scrape(pakka), {
    pakka_paused: 0,
    pakka_pause_age_seconds: 0,
    pakka_unended_payments: 0,
  });
});
