import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort } from '../../src/dev/servers/server.js';
import { chromiumPath, launchChromium } from '../console/browser.js';
import { APP_SECRET } from '../support/credentials.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { ROOT, startNode } from './program.js';

let pakka: Pakka;
let appUrl: string;
const appSettings = () => ({ ...pakka.env, PAKKA_URL: pakka.url(), SANDBOX_URL: pakka.sandbox.url });

beforeAll(async () => {
  appUrl = `http://127.0.0.1:${await freePort()}`;
  pakka = await startPakka({
    CONFIRM_URL: `${appUrl}/pakka/confirm`,
    NOTIFY_URL: `${appUrl}/pakka/notify`,
    APP_SECRET,
  });
});
afterAll(() => pakka.stop());

test('the snippets of the integration guide do what it says', async (context) => {
  const guide = await readFile(join(ROOT, 'docs/integration.md'), 'utf8');
  const program = [...guide.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).join('\n');
  const app = startNode(
    context,
    ROOT,
    appSettings(),
    '--input-type=module',
    '--eval',
    `${program}\nsetInterval(() => console.log('read to', after), 200);`,
  );

  for (const id of ['bk_1', 'bk_4', 'bk_5', 'bk_6']) await app.says(`${id} is confirmed`);
  await app.says('bk_2 is cancelled (refund.completed)');
  const { orders, transfers } = await pakka.bank.books();
  await app.says(`${orders.find(({ notes }) => notes.booking === 'bk_3')!.id} is confirmed`);
  await app.says(`read to ${(await pakka.app('GET', '/v1/events')).body.next}`);
  expect(transfers).toMatchObject([{ amount: 45_000 }]);
  expect(await pakka.seats('friday-show')).toMatchObject({ confirmed: 2 });
  expect(await pakka.reviews()).toEqual([]);
  await until(() => pakka.sql('select from pakka.notifications where delivered_at is null'), []);
  expect((await fetch(`${appUrl}/pakka/confirm`, { method: 'POST', body: '{}' })).status).toBe(401);
});

test.skipIf(!chromiumPath)(
  'the example goes from book to confirmed, and refunds the second buyer of a seat',
  async (context) => {
    await startNode(context, ROOT, appSettings(), 'examples/box-office/server.js').says(appUrl);
    const browser = await launchChromium();
    context.onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const rows = () => page.getByRole('listitem').allInnerTexts();
    const row = (text: string) => expect.stringContaining(text);
    await page.goto(appUrl);

    await page.getByRole('button', { name: 'Book B3' }).click();
    await until(rows, [row('pending')]);
    await page.getByRole('button', { name: 'Book B3' }).click();
    await until(rows, [row('pending'), row('pending')]);
    await page.getByRole('button', { name: 'Pay' }).first().click();
    await until(rows, [row('B3: confirmed'), row('pending')]);
    await page.getByRole('button', { name: 'Pay' }).click();
    await until(rows, [row('B3: confirmed'), row('cancelled, refunded')]);
    expect(await page.getByRole('button', { name: 'Book B3' }).isDisabled()).toBe(true);

    const { bookings }: any = await (await fetch(`${appUrl}/state`)).json();
    const books = await Promise.all(bookings.map(({ id }) => pakka.bank.books({ bookingId: id })));
    expect(books).toMatchObject([{ payments: [{ refunded: 0 }] }, { payments: [{ refunded: 50_000 }] }]);
  },
);
