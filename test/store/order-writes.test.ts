/** The rarer writes to an order. No worker runs, so nothing else changes what they leave. */
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { finishRestore } from '../../src/recovery/restore/finish.js';
import { openDatabase, Unavailable, type Database } from '../../src/store/db/database.js';
import { chargeRequest, startPakka, unique, type Pakka } from '../support/pakka.js';

let pakka: Pakka;
let db: Database;
beforeAll(async () => {
  pakka = await startPakka({}, 'api');
  db = openDatabase({ url: pakka.env.DATABASE_URL!, log: pino({ level: 'silent' }) });
});
afterAll(async () => {
  await db.close();
  await pakka.stop();
});

const countOrders = async () => (await pakka.sql('select from pakka.payment_orders')).length;

test('a booking that the provider or Pakka refuses leaves no order, and frees its id and its seat', async () => {
  const before = await countOrders();
  const request = { id: unique('bk'), currency: 'INR', resourceId: await pakka.resource(1) };
  // Razorpay takes no less than a rupee.
  expect((await pakka.app('POST', '/v1/bookings', { ...request, amount: 99 })).status).toBe(422);
  expect(
    await pakka.sql('select type from pakka.payment_events where booking_id = $1', [request.id]),
  ).toEqual([{ type: 'order.rejected' }]);
  expect((await pakka.app('POST', '/v1/bookings', { ...request, amount: 100 })).status).toBe(201);
  const soldOut = await pakka.app('POST', '/v1/bookings', { ...request, id: unique('bk'), amount: 100 });
  expect(soldOut.body.code).toBe('sold_out');
  expect(await countOrders()).toBe(before + 1);
});

test('a repeat gives a rebuilt booking its request, which later changes keep', async () => {
  const request = { id: unique('bk'), amount: 500, currency: 'INR', metadata: { seat: 'A1' } };
  await pakka.app('POST', '/v1/bookings', request);
  await pakka.sql('update pakka.bookings set request = null where id = $1', [request.id]);
  expect((await pakka.app('POST', '/v1/bookings', request)).status).toBe(200);
  await pakka.app('POST', `/v1/bookings/${request.id}/cancel`, {});
  expect(await pakka.booking(request.id)).toMatchObject({ status: 'cancelled', metadata: { seat: 'A1' } });
});

test('a restore counts each open charge as just sent, even on an order that it has to set aside', async () => {
  const [broken, sound] = [chargeRequest('token_1'), chargeRequest('token_2')];
  for (const request of [broken, sound]) await pakka.app('POST', '/v1/charges', request);
  await pakka.sql(`update pakka.payment_orders set ref = 'order_' || key where ref is null`);
  // `updateOrders` writes a changed operation as an upsert.
  await pakka.sql(`
    create function refuse() returns trigger language plpgsql as $$ begin
      if new.order_key = (select order_key from pakka.bookings where id = '${broken.id}') then raise 'broken'; end if;
      return new;
    end $$;
    create trigger refuse before insert on pakka.operations for each row execute function refuse()`);

  await finishRestore(db, {});
  expect(
    await pakka.sql(`select sent_at is not null as sent from pakka.operations where kind = 'charge'`),
  ).toEqual([{ sent: true }, { sent: true }]);
  expect(await pakka.reviews()).toMatchObject([{ reason: 'unprocessable_order', bookingId: broken.id }]);
});

test('a reader of batches that pauses for five minutes gets an error, not a short result', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const reader = db.batches('select generate_series(1, 5000::bigint)', []);
  try {
    expect((await reader.next()).value[0]).toEqual([1]);
    vi.advanceTimersByTime(299_000);
    expect((await reader.next()).value[0]).toEqual([1001]);
    vi.advanceTimersByTime(300_000);
  } finally {
    vi.useRealTimers();
  }
  await expect(reader.next()).rejects.toThrow(Unavailable);
});
