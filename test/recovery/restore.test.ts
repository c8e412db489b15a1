import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startMerchant } from '../support/merchant.js';
import { chargeRequest, startPakka, unique, type Pakka } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { until } from '../support/until.js';
import { backUp, feedReader, run } from './backup.js';

const SLOW = 240_000;
const PROVIDERS = ['razorpay', 'stripe'];
const request = (more: object = {}) => ({ id: unique('bk'), amount: 50_000, currency: 'INR', ...more });

let folder: string;
let merchant: Awaited<ReturnType<typeof startMerchant>>;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'pakka-restore-'));
  merchant = await startMerchant(() => ({ result: 'confirmed' }));
});
afterAll(async () => {
  merchant.close();
  await rm(folder, { recursive: true });
});

async function sell(pakka: Pakka, body: object = {}) {
  const { id } = await pakka.book(body);
  await pakka.bank.pay({ bookingId: id });
  await pakka.reaches(id, 'confirmed');
  return id as string;
}

const notified = () =>
  merchant.received.flatMap(({ path, message }) => (path === '/notify' ? [message] : []));
const hold = (pakka: Pakka, resourceId: string) => pakka.app('POST', '/v1/bookings', request({ resourceId }));

describe('after pg_restore and `pakka restore`', { concurrent: false, timeout: SLOW }, () => {
  let pakka: Pakka;
  let s: Awaited<ReturnType<typeof loseSomeTime>>;
  afterAll(() => pakka.stop());
  beforeAll(async () => {
    pakka = await startPakka({ BANK_HOLD: '10m', ...merchant.settings });
    s = await loseSomeTime();
  }, SLOW);

  const submit = (bodies: object[]) =>
    Promise.all(bodies.map((body) => pakka.app('POST', '/v1/charges', body)));
  const cancel = (id: string, body: object) => pakka.app('POST', `/v1/bookings/${id}/cancel`, body);

  async function answered(charges: ReturnType<typeof chargeRequest>[]) {
    for (const { id, card } of charges) {
      const isHeld = ({ workflowId, answer }: any) => workflowId === `payment-${id}` && answer === 'held';
      if (card.token === 'token_charged') await pakka.reaches(id, 'confirmed');
      else await until(() => pakka.processes.at(-1)!.logs.some(isHeld), true);
    }
  }

  async function loseSomeTime() {
    const [closing, full, resold, swapped, roomy] = [
      await pakka.resource(1),
      await pakka.resource(4),
      await pakka.resource(1),
      await pakka.resource(1),
      await pakka.resource(10),
    ];
    const late = await pakka.book({ resourceId: closing, holdSeconds: 1 });
    const [partly, wholly] = [await sell(pakka), await sell(pakka)];
    const unrefunded = await sell(pakka, { resourceId: swapped });
    await pakka.reaches(late.id, 'expired');
    // The bank's answer to the second of each pair stays pending, as a real recurring debit does for a day.
    const charges = () =>
      PROVIDERS.flatMap((provider) =>
        ['token_charged', 'token_held'].map((token) => chargeRequest(token, { provider, resourceId: roomy })),
      );
    const [openCharges, lostCharges] = [charges(), charges()];
    await run(pakka, 'pause');
    await submit(openCharges);
    const abandoned = await pakka.book({ resourceId: resold, holdSeconds: 3 });
    const restoreBackup = await backUp(pakka, folder);

    await run(pakka, 'resume');
    const latePayment = await pakka.bank.pay({ bookingId: late.id });
    await pakka.reaches(late.id, 'confirmed');
    const lost = PROVIDERS.map((provider) =>
      request({ provider, resourceId: full, seats: 2, metadata: { row: 'F' } }),
    );
    for (const body of lost) await sell(pakka, body);
    const unpaid = request({ resourceId: roomy, holdSeconds: 3600 });
    await pakka.book(unpaid);
    const lapsed = await pakka.book({ resourceId: roomy, holdSeconds: 1 });
    const lostAndCancelled = await sell(pakka, { resourceId: roomy });
    for (const id of [partly, lostAndCancelled]) await cancel(id, { refundAmount: 20_000 });
    await cancel(wholly, {});
    await cancel(unrefunded, { refundAmount: 0 });
    const successor = await sell(pakka, { resourceId: swapped });
    await pakka.reaches(abandoned.id, 'expired');
    const secondBuyer = await sell(pakka, { resourceId: resold });
    const newResource = await pakka.resource(5);
    const onNewResource = await sell(pakka, { resourceId: newResource, seats: 2 });
    await submit(lostCharges);
    await answered([...openCharges, ...lostCharges]);
    for (const id of [partly, lostAndCancelled])
      await pakka.reaches(id, { payment: { amountRefunded: 20_000 } });
    await pakka.reaches(wholly, { payment: { status: 'refunded' } });
    await pakka.quiet();
    const readFeed = feedReader(pakka);
    await readFeed();
    const books = await pakka.bank.books();

    async function restore() {
      await restoreBackup();
      // The resource closed between the payment and the restore.
      await pakka.sql('update pakka.resources set closes_at = $2 where id = $1', [
        closing,
        new Date(latePayment.createdAt + 1000),
      ]);
      const printed = await run(pakka, 'restore');
      await pakka.start('api,worker');
      return printed;
    }
    await pakka.processes[0]!.stop();
    const notifiedBefore = notified();
    const [{ last }] = await pakka.sql('select now() as last');
    const printed = await restore();
    const pause = await pakka.sql('select paused_by from pakka.controls where paused_at < $1', [last]);
    await run(pakka, 'resume');
    return {
      ...{
        late,
        partly,
        wholly,
        unrefunded,
        successor,
        secondBuyer,
        lostAndCancelled,
        onNewResource,
        lapsed,
      },
      ...{ full, swapped, newResource, lost, unpaid, openCharges, lostCharges },
      notified: notifiedBefore,
      ...{ books, printed, pause, readFeed, restore },
    };
  }

  test('a customer who paid before the resource closed stays confirmed', async () => {
    await pakka.reaches(s.late.id, { status: 'confirmed', payment: { amountRefunded: 0 } });
  });

  test('a repeated cancellation refunds nothing more', async () => {
    for (const id of [s.partly, s.lostAndCancelled]) {
      expect((await cancel(id, { refundAmount: 20_000 })).status).toBe(200);
      await pakka.quiet();
      expect(await pakka.booking(id)).toMatchObject({
        ...{ status: 'cancelled', reason: 'requested' },
        payment: { amountRefunded: 20_000 },
      });
      expect((await cancel(id, { refundAmount: 10_000 })).body.code).toBe('already_cancelled');
    }
    expect((await cancel(s.wholly, {})).body).toMatchObject({ payment: { status: 'refunded' } });
  });

  test('a sold seat cannot be booked again', async () => {
    expect((await hold(pakka, s.full)).body.code).toBe('sold_out');
    for (const { id } of s.lost) await pakka.reaches(id, { status: 'confirmed', seats: 2 });
    await pakka.reaches(s.secondBuyer, 'confirmed');
    const asked = merchant.received.filter(
      ({ path, message }) => path === '/confirm' && message.bookingId === s.lost[0]!.id,
    );
    expect(new Set(asked.map(({ id }) => id)).size).toBe(2);
  });

  test('the stored feed cursor skips nothing, and the guide’s snippet drops nothing', async () => {
    await pakka.quiet();
    const { items, dropped } = await s.readFeed();
    const told = (bookingId: string) =>
      items.filter((item) => item.bookingId === bookingId).map(({ type }) => type);
    expect.soft(told(s.partly)).toEqual(['booking.cancelled', 'refund.completed']);
    expect.soft(told(s.lostAndCancelled)).toEqual(['booking.cancelled', 'refund.completed']);
    expect.soft(told(s.successor)).toEqual(['review.opened']);
    expect.soft(dropped).toEqual([]);
    await until(() => pakka.sql('select from pakka.notifications where deliver_at is not null'), []);
    const isStale = ({ id, bookingId, sequence }: any) =>
      bookingId !== null &&
      !s.notified.some((old) => old.id === id) &&
      s.notified.some((old) => old.bookingId === bookingId && old.sequence >= sequence);
    expect
      .soft(
        notified()
          .filter(isStale)
          .map(({ type }) => type),
      )
      .toEqual([]);
  });

  test('a repeated request is a repeat, and no money has moved again', async () => {
    for (const body of s.lost) {
      expect((await pakka.app('POST', '/v1/bookings', body)).status).toBe(200);
      expect((await pakka.booking(body.id)).metadata).toEqual({ row: 'F' });
      expect((await pakka.app('POST', '/v1/bookings', { ...body, seats: 1 })).body.code).toBe('id_taken');
    }
    // Stripe has forgotten its idempotency keys by now.
    await pakka.bank.configure({ keyLifetimeMs: 0 });
    await submit(s.lostCharges);
    await answered([...s.openCharges, ...s.lostCharges]);
    await pakka.quiet();
    expect(await pakka.bank.books()).toEqual(s.books);
  });

  test('a lost hold that is paid later finds its booking', async () => {
    const repeated = await pakka.app('POST', '/v1/bookings', s.unpaid);
    expect(repeated).toMatchObject({
      status: 200,
      body: { status: 'pending', checkout: { keyId: expect.any(String) } },
    });
    expect((await pakka.booking(s.lapsed.id)).status).toBe('expired');
    for (const { id } of [s.unpaid, s.lapsed]) {
      await pakka.bank.pay({ bookingId: id });
      await pakka.reaches(id, 'confirmed');
    }
  });

  test('a paid booking whose seat looks taken goes to a person, and is not refunded', async () => {
    const { id } = await pakka.caseOf({ reason: 'seats_missing', bookingId: s.successor });
    await cancel(s.unrefunded, { refundAmount: 0 });
    expect((await hold(pakka, s.swapped)).body.code).toBe('seats_unknown');
    await pakka.decide(id, 'retry');
    await pakka.reaches(s.successor, { status: 'confirmed', payment: { amountRefunded: 0 } });
  });

  test('a resource made after the backup sells nothing more until the app puts it again', async () => {
    await pakka.reaches(s.onNewResource, 'confirmed');
    await pakka.caseOf({ reason: 'resource_lost' });
    expect((await hold(pakka, s.newResource)).body.code).toBe('seats_unknown');
    await pakka.app('PUT', `/v1/resources/${s.newResource}`, { capacity: 5 });
    expect((await hold(pakka, s.newResource)).status).toBe(201);
    expect(await pakka.seats(s.newResource)).toMatchObject({ confirmed: 2, held: 1, free: 2 });
    expect(await pakka.reviews()).toEqual([]);
  });

  test('it says what it found, keeps an operator’s pause, and leaves the audit nothing to find', async () => {
    expect(s.printed).toContain('Bookings rebuilt: 12');
    expect(s.printed).toContain('pakka resume');
    expect(s.pause).toHaveLength(1);
    await pakka.quiet();
    await run(pakka, 'audit');
  });

  test('running it again changes nothing', async () => {
    const bookings = () => pakka.sql('select * from pakka.bookings order by id');
    const before = await bookings();
    expect(await run(pakka, 'restore')).toContain('Bookings rebuilt: 0');
    await pakka.quiet();
    expect(await bookings()).toEqual(before);
    expect(await pakka.reviews()).toEqual([]);
  });

  test('the same dump can be restored again, and the app still misses nothing', async () => {
    await cancel(s.lost[0]!.id, { refundAmount: 100 });
    await pakka.reaches(s.lost[0]!.id, { payment: { amountRefunded: 100 } });
    const highest = Math.max(...(await s.readFeed()).items.map(({ sequence }) => sequence ?? 0));
    // No real restore follows another within as many seconds as a booking has notifications.
    await until(() => (Date.now() - Date.UTC(2026, 0)) / 1000 > highest, true);
    await s.restore();
    await pakka.quiet();
    const { items, dropped } = await s.readFeed();
    expect(items.filter(({ bookingId }) => bookingId === s.lost[0]!.id)).toHaveLength(2);
    expect(dropped).toEqual([]);
    expect(Math.max(...items.map(({ sequence }) => sequence ?? 0))).toBeLessThan(2 ** 31);
  });
});

describe('a restore with orders that do not name their seats', { concurrent: false, timeout: SLOW }, () => {
  let pakka: Pakka;
  let s: Awaited<ReturnType<typeof loseSomeTime>>;
  afterAll(() => pakka.stop());
  beforeAll(async () => {
    pakka = await startPakka(merchant.settings);
    s = await loseSomeTime();
  }, SLOW);

  async function loseSomeTime() {
    const resourceId = await pakka.resource(5);
    const known = await sell(pakka, { resourceId });
    const expired = await pakka.book({ resourceId, holdSeconds: 1 });
    await pakka.reaches(expired.id, 'expired');
    const restoreBackup = await backUp(pakka, folder);

    const paidOrder = async (provider: 'razorpay' | 'stripe', notes?: Record<string, string>) => {
      const { id } = await pakka.bank.createOrder({ provider, amount: 50_000, notes });
      return { orderId: id, paymentId: (await pakka.bank.pay({ orderId: id })).id };
    };
    await restoreBackup();
    const own = await paidOrder('razorpay');
    const foreign = await paidOrder('razorpay');
    // As Pakka 0.1.0 made them.
    const old = request({ resourceId });
    const oldCharge = chargeRequest('token_charged', { resourceId, provider: 'stripe' });
    await paidOrder('razorpay', { pakka_booking_id: old.id });
    await paidOrder('stripe', { pakka_booking_id: oldCharge.id });
    return { resourceId, known, expired, own, foreign, old, oldCharge };
  }

  test('one that cannot list a provider fails, and nothing runs on old knowledge', async () => {
    await pakka.start('api');
    await pakka.bank.addFault({ operation: 'list', provider: 'stripe', answer: 401 });
    const failed = await pakka.command('restore');
    expect(failed.exitCode).toBe(1);
    expect(failed.stderr).toMatch(/stripe cannot be listed.*Run `pakka restore` again/s);
    await pakka.bank.clearFaults({});

    expect((await hold(pakka, s.resourceId)).status).toBe(503);
    expect((await pakka.app('POST', `/v1/bookings/${s.known}/cancel`, {})).status).toBe(503);
    await expect(pakka.start('api,worker')).rejects.toThrow('pakka restore');

    const noKeys = {
      RAZORPAY_KEY_ID: undefined,
      RAZORPAY_KEY_SECRET: undefined,
      RAZORPAY_WEBHOOK_SECRETS: undefined,
    };
    const otherKeys = await pakka.bank.addFault({
      operation: 'lookUp',
      provider: 'razorpay',
      otherAccount: true,
    });
    expect((await pakka.command('restore')).stderr).toContain('its keys cannot see Pakka’s own orders');
    await pakka.bank.clearFaults(otherKeys);
    expect((await runCommand({ ...pakka.env, ...noKeys }, 'restore')).stderr).toContain('--without razorpay');
  });

  test('no seat is held until the money is placed, or a person has decided', async () => {
    expect(await run(pakka, 'restore')).toContain('seats_unknown: 4');
    await pakka.start('api,worker');
    const books = await pakka.bank.books();
    expect((await hold(pakka, s.resourceId)).body.code).toBe('seats_unknown');
    await pakka.book();

    await pakka.book({ resourceId: s.resourceId, orderId: s.own.orderId });
    expect((await pakka.app('POST', '/v1/bookings', s.old)).status).toBe(200);
    await pakka.app('POST', '/v1/charges', s.oldCharge);
    await until(() => pakka.seats(s.resourceId), { confirmed: 4 });
    expect((await pakka.bank.books()).payments).toEqual(books.payments);
    expect((await hold(pakka, s.resourceId)).body.code).toBe('seats_unknown');

    // A late payer is neither given a seat that may be sold, nor refunded.
    await pakka.bank.pay({ bookingId: s.expired.id });
    await pakka.reaches(s.expired.id, { status: 'expired', payment: { status: 'captured' } });
    const { id } = await pakka.caseOf({ reason: 'seats_unknown', paymentId: s.foreign.paymentId });
    await pakka.decide(id, 'dismiss', { reason: 'not_ours' });
    await pakka.reaches(s.expired.id, 'confirmed');
    expect((await hold(pakka, s.resourceId)).body.code).toBe('sold_out');
  });
});
