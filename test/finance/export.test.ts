import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { digitsOf } from '../../src/domain/orders/currency.js';
import { OPERATOR_KEYS } from '../support/credentials.js';
import { storeOf } from '../support/jobs.js';
import { paymentEvent, startPakka, unique, type Pakka } from '../support/pakka.js';
import { MAIN } from '../support/process.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => void (pakka = await startPakka()));
afterAll(() => pakka.stop());

const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { columns: true });
const exported = async (query: string) => rowsOf((await pakka.operator('GET', `/v1/export?${query}`)).body);

/** Has Pakka record payments from the account's past. */
async function captured(at: string, ...payments: object[]) {
  for (const [index, payment] of payments.entries())
    await pakka.webhook(paymentEvent('captured', { created_at: Date.parse(at) / 1000 + index, ...payment }));
  await pakka.quiet();
}

test('a row for each capture, processed refund and lost dispute, and for nothing else', async () => {
  const resourceId = await pakka.resource(5);
  const { id, payment } = await pakka.book({ resourceId });
  await pakka.bank.pay({ bookingId: id, outcome: 'failed' });
  const { id: paymentId } = await pakka.bank.pay({ bookingId: id });
  await pakka.bank.refund({ paymentId, amount: 10_050 });
  await pakka.bank.refund({ paymentId, amount: 700, status: 'pending' });
  const dispute = await pakka.bank.openDispute({ paymentId, amount: 20_000 });
  await pakka.bank.moveDispute({ disputeId: dispute.id, to: 'lost' });
  await pakka.bank.openDispute({ paymentId, amount: 100 });
  const released = await pakka.bank.pay({ amount: 900, outcome: 'authorized' });
  await pakka.bank.movePayment({ paymentId: released.id, to: 'voided' });
  await pakka.quiet();

  const { stdout, exitCode } = await pakka.command('export', '--from', 'yesterday');
  expect(exitCode).toBe(0);
  const rows = rowsOf(stdout).sort((a, b) => a.type!.localeCompare(b.type!));
  const shared = {
    payment_id: paymentId,
    order_id: payment.orderId,
    booking_id: id,
    resource_id: resourceId,
  };
  expect(rows).toMatchObject([
    { ...shared, type: 'capture', currency: 'INR', gross: '500.00' },
    { ...shared, type: 'chargeback', id: dispute.id, gross: '-200.00', net: '-200.00' },
    { ...shared, type: 'refund', gross: '-100.50', net: '-100.50' },
  ]);
  expect(await exported('from=yesterday')).toEqual(rowsOf(stdout));
  expect(await pakka.sql('select amount, refunded, charged_back from pakka_finance.payments')).toEqual([
    { amount: '500.00', refunded: '100.50', charged_back: '200.00' },
  ]);
});

test('amounts are exact, and a fee that is unknown or in another currency gives no net', async () => {
  await captured(
    '2020-01-01T00:00Z',
    { amount: 50_000, fee: 1180, tax: 180 },
    { amount: 500, currency: 'JPY', fee: 15, tax: 0 },
    { amount: 1230, currency: 'KWD', fee: 25 },
    { amount: 100, currency: 'USD', base_currency: 'INR', fee: 207, tax: 31 },
    { amount: Number.MAX_SAFE_INTEGER },
  );
  const rows = await exported('from=2020-01&to=2020-01');
  expect(rows.map((row) => [row.currency, row.gross, row.fee, row.tax, row.fee_currency, row.net])).toEqual([
    ['INR', '500.00', '11.80', '1.80', 'INR', '488.20'],
    ['JPY', '500', '15', '0', 'JPY', '485'],
    ['KWD', '1.230', '0.025', '', 'KWD', '1.205'],
    ['USD', '1.00', '2.07', '0.31', 'INR', ''],
    ['INR', '90071992547409.91', '', '', '', ''],
  ]);
});

test('SQL and TypeScript agree on every currency’s digits', async () => {
  const rows = await pakka.sql(
    `select provider, currency, pakka_finance.digits(provider, currency)
     from unnest(array['razorpay', 'stripe']) as provider, unnest($1::text[]) as currency`,
    [Intl.supportedValuesOf('currency')],
  );
  expect(rows.length).toBeGreaterThan(300);
  expect(
    rows.filter((row) => row.digits !== digitsOf({ currency: row.currency, unit: row.provider })),
  ).toEqual([]);
});

test('days and times are those of the chosen zone', async () => {
  await captured('2020-02-29T18:29:59Z', {}, {});
  await captured('2020-03-08T06:59:59Z', {}, {});
  const times = async (query: string) => (await exported(query)).map(({ date, time }) => `${date} ${time}`);
  expect(await times('from=2020-02&to=2020-02&zone=Asia/Kolkata')).toEqual([
    '2020-02-29 2020-02-29T23:59:59+05:30',
  ]);
  expect(await times('from=2020-03-01&to=2020-03-01&zone=%2B05:30')).toEqual([
    '2020-03-01 2020-03-01T00:00:00+05:30',
  ]);
  expect(await times('from=2020-03&to=2020-03&zone=America/New_York')).toEqual([
    '2020-03-08 2020-03-08T01:59:59-05:00',
    '2020-03-08 2020-03-08T03:00:00-04:00',
  ]);
});

test('text stays text in a spreadsheet, and is untouched for a program', async () => {
  const changed = ['=1+1', '+1', '-1', '@A1', '\t=1', '001234567890123456', '12E5', 'MAR-1', 'true', "'a"];
  const plain = ['UTR123', 'a,"b"\n=c', 'a;=1'];
  await captured('2020-04-01T00:00Z', ...[...changed, ...plain].map((rrn) => ({ acquirer_data: { rrn } })));
  const references = async (format: string) =>
    (await exported(`from=2020-04&to=2020-04&format=${format}`)).map((row) => row.bank_reference);
  expect(await references('csv')).toEqual([...changed.map((cell) => `'${cell}`), ...plain]);
  expect(await references('raw')).toEqual([...changed, ...plain]);
  const { stdout } = await pakka.command('export', '--from', 'April 2020', '--to', '2020-04', '--json');
  expect(stdout.split('\n').map((line) => JSON.parse(line).bank_reference)).toEqual([...changed, ...plain]);
});

test('an empty period gives the header, and a bad request gives no rows', async () => {
  expect((await pakka.operator('GET', '/v1/export?to=1999-12')).body).toMatch(/^date,time,type,[\w,]+\r\n$/);
  expect((await pakka.app('GET', '/v1/export')).status).toBe(403);
  expect((await pakka.send('/v1/export', {})).status).toBe(401);
  expect((await pakka.operator('GET', '/v1/export?form=2020-01')).status).toBe(400);
  const refused = await pakka.command('export', '--from', '01/02/2020');
  expect(refused).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('could be') });
});

test('the views cannot be written through, and a reader of them can read nothing else', async () => {
  const views = await pakka.sql(
    `select table_name, is_updatable, is_insertable_into from information_schema.views where table_schema = 'pakka_finance'`,
  );
  expect(views).toMatchObject(Array(3).fill({ is_updatable: 'NO', is_insertable_into: 'NO' }));
  const role = unique('finance');
  await pakka.sql(`create role ${role}; grant usage on schema pakka_finance to ${role};
    grant select on all tables in schema pakka_finance to ${role}`);
  for (const { table_name: view } of views) {
    await pakka.sql(`set local role ${role}; select * from pakka_finance.${view}`);
    await expect(pakka.sql(`delete from pakka_finance.${view}`)).rejects.toThrow('cannot delete from view');
  }
  await expect(pakka.sql(`set local role ${role}; select request from pakka.bookings`)).rejects.toThrow(
    'denied',
  );
});

test('a long export arrives whole, and a reader that leaves breaks nothing', async () => {
  await pakka.sql(`
    with orders as (insert into pakka.payment_orders (provider, ref)
      select 'razorpay', repeat('o', 90) || n from generate_series(1, 20000) as n returning key, ref)
    insert into pakka.payments (id, provider, order_key, status, amount, currency, refunded_hint, created_at, seen_at,
                                set_aside, refund_owed, standing, refunded, charged_back)
    select ref, 'razorpay', key, 'captured', 100, 'INR', 0, '2019-06-15', now(), 'before_adoption', 0, 'set_aside', 0, 0
    from orders`);
  expect(await exported('to=2019-12')).toHaveLength(20_000);

  const child = spawn(process.execPath, [MAIN, 'export'], { env: { DATABASE_URL: pakka.env.DATABASE_URL } });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([once(child, 'exit'), text(child.stderr)])).toEqual([[0, null], '']);

  const db = storeOf(pakka);
  const slow = [1, 2].map(() => db.batches('select generate_series(1, 5000)', []));
  for (const reader of slow) await reader.next();
  await expect(db.batches('select 1', []).next()).rejects.toThrow('2 exports are under way');
  for (const reader of slow) await reader.return(undefined);
  await db.close();

  for (let left = 0; left < 3; left++) {
    const headers = { authorization: `Bearer ${OPERATOR_KEYS.asha}` };
    const response = await fetch(`${pakka.url()}/v1/export`, { headers });
    expect(response.status).toBe(200);
    await response.body!.cancel();
    await until(
      () =>
        pakka.sql(`select from pg_stat_activity where datname = current_database()
          and pid <> pg_backend_pid() and query like '%from pakka_finance.movements%collate%'`),
      [],
    );
  }
  expect(pakka.logs().filter(({ msg }) => msg === 'request failed')).toEqual([]);
});
