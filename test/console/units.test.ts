import { expect, test } from 'vitest';
import { createLog } from '../../src/cli/wiring.js';
import { readEquations } from '../../src/finance/equation.js';
import { readUnended } from '../../src/monitoring/vitals.js';
import { openDatabase } from '../../src/store/db/database.js';
import { startPakka } from '../support/pakka.js';
import { until } from '../support/until.js';

test('sums are in one unit, although Stripe counts ISK in hundredths and Razorpay does not', async ({
  onTestFinished,
}) => {
  const pakka = await startPakka({ UNMATCHED_AFTER: '1h' });
  onTestFinished(() => pakka.stop());
  for (const [provider, amount] of [
    ['razorpay', 500],
    ['stripe', 70_000],
  ] as const) {
    await pakka.bank.pay({
      orderId: (await pakka.bank.createOrder({ provider, amount, currency: 'ISK' })).id,
    });
  }
  const sql = openDatabase({ url: pakka.env.DATABASE_URL!, log: createLog('silent') });
  onTestFinished(() => sql.close());
  await until(() => readUnended(sql), { count: 2, sums: [{ currency: 'ISK', amount: 1200 }] });
  expect(await readEquations(sql)).toMatchObject([
    { currency: 'ISK', payments: 2, captured: 1200, inFlight: 1200 },
  ]);
});
