import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { warm } from '../support/jobs.js';
import { startMerchant, type AppAnswer } from '../support/merchant.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

/** Answers by path and booking or order id. The last of each list repeats. */
const scripts = new Map<string, AppAnswer[]>();
let merchant: Awaited<ReturnType<typeof startMerchant>>;
let pakka: Pakka;
beforeAll(async () => {
  merchant = await startMerchant((path, { bookingId, orderId }) => {
    const script = scripts.get(`${path} ${bookingId ?? orderId}`) ?? [{ result: 'confirmed' }];
    return script.length > 1 ? script.shift()! : script[0]!;
  });
  pakka = await startPakka({
    ...merchant.settings,
    APP_TIMEOUT: '3s',
    CONFIRM_FOR: '20s',
    NOTIFY_FOR: '12s',
  });
  await warm(pakka);
});
afterAll(async () => {
  await pakka.stop();
  merchant.close();
});

const calls = (path: string, id: string) =>
  merchant.received.filter(
    ({ path: to, message }) => to === path && (message.bookingId ?? message.orderId) === id,
  );
const refundsOf = async (orderId: string) => (await pakka.bank.books({ orderId })).refunds;
const casesOf = (paymentId: string) =>
  pakka.sql('select reason from pakka.cases where payment_id = $1', [paymentId]);

async function pay(confirm: AppAnswer[], notify: AppAnswer[] = [204], more: object = {}) {
  const id = unique('bk');
  scripts.set(`/confirm ${id}`, confirm).set(`/notify ${id}`, notify);
  const { orderId } = (await pakka.book({ id, ...more })).payment;
  return { id, orderId, paymentId: (await pakka.bank.pay({ orderId, webhooks: { repeat: 5 } })).id };
}

async function payUnregistered(confirm: AppAnswer[], provider: 'razorpay' | 'stripe' = 'razorpay') {
  const order = await pakka.bank.createOrder({ provider, amount: 50_000, notes: { cart: 'c_7' } });
  scripts.set(`/confirm ${order.id}`, confirm);
  return { orderId: order.id, paymentId: (await pakka.bank.pay({ orderId: order.id })).id };
}

describe.concurrent('the app’s answer for a registered booking', () => {
  test('none for longer than CONFIRM_FOR: a case and no refund, which `retry` ends', async () => {
    const { id, orderId } = await pay([503]);
    const open = await pakka.caseOf({ bookingId: id, reason: 'app_unanswered' });
    scripts.set(`/confirm ${id}`, [{ result: 'confirmed' }]);
    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, 'confirmed');
    expect(await refundsOf(orderId)).toEqual([]);
  });

  test('confirmed: one `booking.confirmed`, however many deliveries raced', async () => {
    const { id, orderId, paymentId } = await pay([{ result: 'confirmed' }], [204], {
      metadata: { seat: 'A1' },
    });
    await until(
      () => calls('/notify', id),
      [
        {
          message: {
            type: 'booking.confirmed',
            sequence: 1,
            data: { booking: { id, status: 'confirmed', metadata: { seat: 'A1' } } },
          },
        },
      ],
    );
    expect(calls('/confirm', id)).toMatchObject([
      { message: { orderId, paymentId, amount: 50_000, metadata: { seat: 'A1' } } },
    ]);
    expect(await pakka.sql('select from pakka.notifications where booking_id = $1', [id])).toHaveLength(1);
  });

  test('refused: cancelled and refunded', async () => {
    const { id, orderId } = await pay([{ result: 'refused', reason: 'seat gone' }]);
    await pakka.reaches(id, { status: 'cancelled', reason: 'refused', payment: { status: 'refunded' } });
    expect(await refundsOf(orderId)).toMatchObject([{ amount: 50_000 }]);
    const told = () =>
      calls('/notify', id)
        .map(({ message }) => `${message.sequence} ${message.type}`)
        .sort();
    await until(told, ['1 booking.cancelled', '2 refund.completed']);
  });

  test('try later, a timeout, errors and nonsense: asked again under one id, with no case and no refund', async () => {
    const { id, orderId, paymentId } = await pay([
      { result: 'later' },
      'hang',
      500,
      404,
      { ok: true },
      302,
      { result: 'confirmed' },
    ]);
    await until(() => pakka.status(`payment-${id}`), {
      booking: 'confirming',
      step: 'ask_app',
      lastAnswer: 'later',
    });
    await pakka.reaches(id, 'confirmed');
    expect(calls('/confirm', id)).toHaveLength(7);
    expect(new Set(calls('/confirm', id).map((call) => call.id)).size).toBe(1);
    expect([await casesOf(paymentId), await refundsOf(orderId)]).toEqual([[], []]);
  });

  test.each([
    ['confirm', { status: 'confirmed' }, 0],
    ['refund', { status: 'cancelled', payment: { status: 'refunded' } }, 1],
    ['dismiss', { status: 'cancelled', payment: { status: 'captured' } }, 0],
  ])('not mine: a case, which `%s` ends', async (action, ending, refunds) => {
    const { id, orderId } = await pay([{ result: 'not_mine' }]);
    const open = await pakka.caseOf({ bookingId: id, reason: 'app_disowned' });
    expect((await pakka.decide(open.id, action, { reason: 'settled_elsewhere' })).status).toBe(200);
    await pakka.reaches(id, { ...ending, review: null });
    expect(await refundsOf(orderId)).toHaveLength(refunds);
    const told = () => calls('/notify', id).map(({ message }) => message.type);
    await until(told, expect.arrayContaining(['review.opened', 'review.closed']));
  });
});

describe.concurrent('the app’s answer for an order that was never registered', () => {
  test.each(['razorpay', 'stripe'] as const)(
    'confirmed, at %s: it becomes a booking, and a second payment needs a person',
    async (provider) => {
      const { orderId } = await payUnregistered([{ result: 'confirmed' }], provider);
      await pakka.reaches(orderId, { status: 'confirmed', workflowId: `payment-${orderId}` });
      expect(calls('/confirm', orderId)).toMatchObject([
        { message: { bookingId: null, amount: 50_000, notes: { cart: 'c_7' } } },
      ]);
      const extra = await pakka.bank.pay({ orderId });
      await pakka.caseOf({ paymentId: extra.id, reason: 'refund_approval' });
      expect(await refundsOf(orderId)).toEqual([]);
    },
  );

  test('not mine: recorded, with no case, until a booking claims it', async () => {
    const { orderId, paymentId } = await payUnregistered([{ result: 'not mine' }]);
    await until(
      () => pakka.sql('select set_aside from pakka.payments where id = $1', [paymentId]),
      [{ set_aside: 'not_mine' }],
    );
    await pakka.reaches((await pakka.book({ orderId })).id, 'confirmed');
    expect(await refundsOf(orderId)).toEqual([]);
  });

  test('refused: a case, and never a refund', async () => {
    const { orderId, paymentId } = await payUnregistered([{ result: 'refused' }]);
    await pakka.caseOf({ paymentId, reason: 'offer_failed' });
    expect(await refundsOf(orderId)).toEqual([]);
  });
});

describe.concurrent('a notification', () => {
  test('that the app never takes becomes a case, and `retry` delivers it', async () => {
    const { id } = await pay([{ result: 'confirmed' }], [500]);
    const open = await pakka.caseOf({ bookingId: id, reason: 'notification_failed' });
    scripts.set(`/notify ${id}`, [200]);
    await pakka.decide(open.id, 'retry');
    await until(() => calls('/notify', id).at(-1), { answer: 200, message: { type: 'booking.confirmed' } });
  });

  test('that fails is carried by a workflow, under the same id', async () => {
    const { id } = await pay([{ result: 'confirmed' }], [500, 'hang', 200]);
    const [first] = await until(
      () => calls('/notify', id),
      [{ answer: 500 }, { answer: 'hang' }, { answer: 200 }],
    );
    expect(calls('/notify', id).map((call) => [call.id, call.message])).toEqual(
      Array(3).fill([first!.message.id, first!.message]),
    );
    await pakka.temporal.workflow.getHandle(`notify-${first!.id}`).result();
  });
});

test('the feed skips nothing, not even a notification that commits after later ones', async () => {
  const seen: string[] = [];
  let after = '0';
  async function readOn() {
    for (;;) {
      const { body } = await pakka.app('GET', `/v1/events?limit=7&after=${after}`);
      seen.push(...body.items.map(({ id }) => id));
      after = body.next;
      if (body.items.length === 0) return;
    }
  }
  const slow = await pakka.connect();
  await slow.query(`begin; insert into pakka.notifications (type, data) values ('review.opened', '{}')`);
  await pakka.reaches((await pay([{ result: 'confirmed' }])).id, 'confirmed');
  await readOn();
  await slow.query('commit');
  slow.release();
  await readOn();
  const all = await pakka.sql(`select 'evt_' || replace(id::text, '-', '') as id from pakka.notifications`);
  expect(seen.toSorted()).toEqual(all.map(({ id }) => id).sort());
});
