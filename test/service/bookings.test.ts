import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => void (pakka = await startPakka()));
afterAll(() => pakka.stop());

const request = (more: object = {}) => ({ id: unique('bk'), amount: 50_000, currency: 'INR', ...more });
const post = (body: unknown) => pakka.app('POST', '/v1/bookings', body);
const ordersOf = async (bookingId: string) =>
  (await pakka.bank.books({ bookingId })).orders.map(({ id }) => id);

describe.concurrent('POST /v1/bookings', () => {
  test('50 buyers of one seat get one hold', async () => {
    const resourceId = await pakka.resource(1);
    const replies = await Promise.all(Array.from({ length: 50 }, () => post(request({ resourceId }))));
    expect(replies.filter(({ status }) => status === 201)).toHaveLength(1);
    expect(replies.filter(({ body }) => body.status === 409 && body.code === 'sold_out')).toHaveLength(49);
    expect(await pakka.seats(resourceId)).toMatchObject({ capacity: 1, free: 0, held: 1, confirmed: 0 });
  });

  test.each(['razorpay', 'stripe'])(
    'a repeat gives the same booking and order at %s, and another body gets 409',
    async (provider) => {
      const body = request({ provider, metadata: { row: 'A', seats: [1, 2] } });
      const first = await post(body);
      const again = await post({
        ...body,
        metadata: { seats: [1, 2], row: 'A' },
        currency: ' inr ',
        seats: 1,
        orderId: null,
      });
      expect([first.status, again.status]).toEqual([201, 200]);
      expect(again.body).toEqual(first.body);
      expect(Object.keys(first.body.checkout)).toEqual([provider === 'stripe' ? 'clientSecret' : 'keyId']);
      expect(await ordersOf(body.id)).toEqual([first.body.payment.orderId]);
      expect((await post({ ...body, amount: 1000 })).body).toMatchObject({ status: 409, code: 'id_taken' });
    },
  );

  test('repeats at the same moment are all given one order, which can be paid', async () => {
    const body = request({ resourceId: await pakka.resource(9) });
    const replies = await Promise.all(Array.from({ length: 8 }, () => post(body)));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(7).fill(200), 201]);
    const orderIds = [...new Set(replies.map((reply) => reply.body.payment.orderId))];
    expect(orderIds).toHaveLength(1);
    await pakka.bank.pay({ orderId: orderIds[0] });
    await pakka.reaches(body.id, 'confirmed');
  });

  test.each(['duplicate', 'reject', 'original'] as const)(
    'after a lost reply the repeat finds the order, where a repeated receipt would %s',
    async (repeatedReceipt) => {
      const body = request();
      await pakka.bank.addFault({ bookingId: body.id, repeatedReceipt });
      await pakka.bank.addFault({
        operation: 'createOrder',
        bookingId: body.id,
        answer: 'reset',
        acts: true,
        times: 1,
      });
      expect((await post(body)).body).toMatchObject({ status: 502, code: 'provider_unavailable' });
      const { status, body: booking } = await post(body);
      expect([status, await ordersOf(body.id)]).toEqual([200, [booking.payment.orderId]]);
    },
  );

  test('an order that was paid before its lost reply was made good still confirms the booking', async () => {
    const body = request();
    await pakka.bank.addFault({
      operation: 'createOrder',
      bookingId: body.id,
      answer: 'reset',
      acts: true,
      times: 1,
    });
    await post(body);
    const payment = await pakka.bank.pay({ bookingId: body.id });
    await pakka.caseOf({ paymentId: payment.id });
    await post(body);
    await pakka.reaches(body.id, { status: 'confirmed', review: null });
  });

  test('an order that the provider refuses holds no seat, and its id can be used again', async () => {
    const body = request({ resourceId: await pakka.resource(1) });
    expect((await post({ ...body, amount: 1 })).body).toMatchObject({
      status: 422,
      code: 'provider_rejected',
    });
    expect((await post(body)).status).toBe(201);
  });

  test('an order belongs to one booking', async () => {
    const { id, payment } = await pakka.book();
    expect((await post(request({ orderId: payment.orderId }))).body).toMatchObject({
      status: 409,
      detail: expect.stringContaining(id),
    });
  });

  test.each([
    [{ amount: 499.5 }, 'amount'],
    [{ amount: '500' }, 'amount'],
    [{ currency: 'rupees' }, 'currency'],
    [{ id: 'a b' }, 'id'],
    [{ resourceID: 'x' }, 'resourceID'],
    [{ resourceId: 'nowhere' }, 'no resource nowhere'],
    [{ provider: 'paypal' }, 'razorpay, stripe'],
    [{ metadata: { text: '\0' } }, 'NUL'],
  ])('%o is refused by name', async (more, cause) => {
    expect((await post(request(more))).body).toMatchObject({
      status: 400,
      detail: expect.stringContaining(cause),
    });
  });
});

describe.concurrent('a resource', () => {
  test('cannot shrink below its seats, nor be oversold by hand', async () => {
    const resourceId = await pakka.resource(3);
    const { id } = await pakka.book({ resourceId, seats: 2 });
    expect((await pakka.app('PUT', `/v1/resources/${resourceId}`, { capacity: 1 })).status).toBe(409);
    await expect(pakka.sql('update pakka.bookings set seats = 4 where id = $1', [id])).rejects.toThrow(
      'never_oversold',
    );
  });

  test('sells nothing once closed, and its closing time needs a zone', async () => {
    const resourceId = await pakka.resource(3, { closesAt: '2020-01-01 10:00:00+05:30' });
    expect(await pakka.seats(resourceId)).toMatchObject({ closesAt: '2020-01-01T04:30:00.000Z' });
    expect((await post(request({ resourceId }))).body).toMatchObject({ status: 409, code: 'closed' });
    const reply = await pakka.app('PUT', `/v1/resources/${resourceId}`, {
      capacity: 3,
      closesAt: '2030-01-01T10:00:00',
    });
    expect(reply.body).toMatchObject({ status: 400, detail: expect.stringContaining('zone') });
  });
});

test('each key opens only its own routes', async () => {
  expect((await pakka.send('/v1/bookings/x', {})).status).toBe(401);
  expect((await pakka.withKey('not-a-key')('GET', '/v1/bookings/x')).status).toBe(401);
  expect((await pakka.app('GET', '/v1/reviews')).status).toBe(403);
  expect((await pakka.operator('POST', '/v1/bookings', request())).status).toBe(403);
  expect((await pakka.operator('GET', '/v1/bookings/x')).status).toBe(404);
});

test('the return from checkout has the payment fetched at once, and proves nothing by itself', async () => {
  const back = (id: string, { id: razorpay_payment_id, signature: razorpay_signature }: any) =>
    pakka.app('POST', `/v1/bookings/${id}/return`, { razorpay_payment_id, razorpay_signature });
  const [paid, failed] = [await pakka.book(), await pakka.book()];
  const payment = await pakka.bank.pay({ bookingId: paid.id, webhooks: 'drop' });
  const failure = await pakka.bank.pay({ bookingId: failed.id, outcome: 'failed', webhooks: 'drop' });

  expect((await back(failed.id, payment)).body).toMatchObject({ status: 400, code: 'bad_signature' });
  expect((await back(failed.id, failure)).status).toBe(202);
  expect((await back(paid.id, payment)).status).toBe(202);
  await pakka.reaches(paid.id, 'confirmed');
  await until(
    () => pakka.sql('select status from pakka.payments where id = $1', [failure.id]),
    [{ status: 'failed' }],
  );
  expect(await pakka.booking(failed.id)).toMatchObject({ status: 'pending' });
});
