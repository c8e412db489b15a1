/** Saved-card charges at a bank that takes 300 ms. */
import { sendAll, perSecond } from './load.js';
import { AMOUNT, BANK_MS, randomId } from './payments.js';
import { check, waitUntil } from './stage.js';
import { asApp, type Pakka } from './systems.js';

export const chargeOf = () => ({
  ...{ id: randomId('bk'), amount: AMOUNT, currency: 'INR' },
  card: {
    customerId: 'cust_1',
    token: randomId('token'),
    email: 'payer@example.com',
    contact: '+919000090000',
  },
});

/** Charges a second, from the first request until every booking is confirmed. */
export async function charges({ sandbox: { controls }, serving, port, db }: Pakka, count: number) {
  await controls.configure({ webhookUrl: serving.url });
  const confirmed = () => db.count(`select count(*) from pakka.bookings where status = 'confirmed'`);
  const before = await confirmed();
  if (before === 0) await controls.addFault({ operation: 'charge', latencyMs: BANK_MS });
  const requests = Array.from({ length: count }, () => asApp('/v1/charges', chargeOf()));
  const { began } = await sendAll(port, requests);
  await waitUntil(async () => (await confirmed()) === before + count, 50);
  const rate = perSecond(count, began);
  check('charges', (await controls.books()).payments.length, before + count);
  return rate;
}
