import pg from 'pg';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { migrate } from '../../src/store/db/migrate.js';
import { releasedDatabase } from './released-database.js';

/** Three orders as the first release stored them: paid back twice, with a refund that bounced, and with nothing amiss. */
const RELEASED = `
  insert into pakka.payment_orders (key, provider, ref) select n, 'razorpay', 'order_' || n from generate_series(1, 3) n;
  insert into pakka.payments (id, provider, order_key, status, amount, currency, refunded_hint, created_at, seen_at,
                              allocation, refund_owed, standing, refunded, charged_back)
  select 'pay_' || n, 'razorpay', n, 'captured', 500, 'INR', 0, now(), now(), 'booking', 0, standing, refunded, lost
  from (values (1, 'returned', 300, 200), (2, 'booked', 0, 0), (3, 'booked', 0, 100)) as p (n, standing, refunded, lost);
  insert into pakka.refunds (id, provider, order_key, payment_id, status, amount, currency, created_at, reported)
  values ('rfnd_1', 'razorpay', 1, 'pay_1', 'processed', 300, 'INR', now(), 'processed'),
         ('rfnd_2', 'razorpay', 2, 'pay_2', 'failed', 100, 'INR', now(), 'conflict');
  insert into pakka.disputes (id, provider, order_key, payment_id, status, round, amount, currency, created_at)
  values ('disp_1', 'razorpay', 1, 'pay_1', 'lost', 0, 500, 'INR', now()),
         ('disp_3', 'razorpay', 3, 'pay_3', 'lost', 0, 100, 'INR', now())`;

test('the migration restates chargebacks, and wakes the orders that a person must now hear of', async () => {
  const databaseUrl = await releasedDatabase();
  const client = new pg.Client(databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(RELEASED);
  await migrate(databaseUrl, pino({ level: 'silent' }));

  const column = async (text: string) => (await client.query({ text, rowMode: 'array' })).rows.flat();
  expect(await column('select charged_back::int from pakka.payments order by id')).toEqual([500, 0, 100]);
  expect(await column('select sum(charged_back)::int from pakka.money_totals')).toEqual([600]);
  expect(await column('select key::int from pakka.payment_orders where due_at <= now() order by 1')).toEqual([
    1, 2,
  ]);
});
