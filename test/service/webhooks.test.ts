import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventsWithBody } from '../support/events.js';
import { paymentEvent, startPakka, unique, type Pakka } from '../support/pakka.js';
import { temporalBinary } from '../support/servers.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => {
  pakka = await startPakka();
  await pakka.start('worker');
});
afterAll(() => pakka.stop());

const stored = async (body: string | Buffer) =>
  (await eventsWithBody(pakka, body)).map(({ id, type, external_id }) => ({ id, type, external_id }));

async function registered() {
  const orderId = await pakka.ownOrder();
  const { id } = await pakka.book({ orderId });
  return { id, orderId, captured: JSON.stringify(paymentEvent('captured', { order_id: orderId })) };
}

describe.concurrent('a webhook', () => {
  test('is stored byte for byte, under either secret', async () => {
    const body = ` {"event": "something.new",\r\n "id": "${unique('x')}", "text": "नमस्ते"} `;
    expect((await pakka.webhook(body, { 'x-razorpay-event-id': 'evt_1' }, 'the-secret-before')).status).toBe(
      200,
    );
    expect(await stored(body)).toMatchObject([{ type: 'something.new', external_id: 'evt_1' }]);
  });

  test.each([
    ['another secret', {}, 'wrong'],
    ['an empty signature', { 'x-razorpay-signature': '' }, undefined],
    ['a signature that is not hex', { 'x-razorpay-signature': 'z'.repeat(64) }, undefined],
  ])('with %s gets 401 and is not stored', async (_name, headers, secret) => {
    const { captured } = await registered();
    const reply = await pakka.webhook(captured, headers, secret);
    expect(reply.body).toMatchObject({ status: 401, code: 'bad_signature' });
    expect(reply.headers.get('content-type')).toBe('application/problem+json');
    expect(await stored(captured)).toEqual([]);
  });

  test('that is signed and unreadable gets 200, is stored, and becomes a case', async () => {
    const body = Buffer.concat([Buffer.from([0, 0xff]), Buffer.from(unique('junk'))]);
    expect((await pakka.webhook(body)).status).toBe(200);
    const [event] = await stored(body);
    const cases = 'select reason from pakka.cases where event_id = $1';
    await until(() => pakka.sql(cases, [event.id]), [{ reason: 'unreadable_event' }]);
  });

  test('repeated under a new id changes nothing, and another body under a used id is not lost', async () => {
    const [first, second] = [await registered(), await registered()];
    const sameId = { 'x-razorpay-event-id': unique('evt') };
    await pakka.webhook(first.captured, sameId);
    await pakka.webhook(first.captured);
    await pakka.webhook(second.captured, sameId);
    await pakka.reaches(second.id, 'confirmed');
    await pakka.reaches(first.id, { status: 'confirmed', payment: { amountCaptured: 50_000 } });
    expect(await stored(first.captured)).toHaveLength(1);
  });

  test('delivered 50 times at once to two workers gives one booking, told once', async () => {
    const resourceId = await pakka.resource(5);
    const orderId = await pakka.ownOrder();
    const { id } = await pakka.book({ orderId, resourceId });
    const payment = { id: unique('pay'), order_id: orderId };
    // Half are the same bytes, and half differ, so that they reach the processors.
    const bodies = Array.from({ length: 50 }, (_, n) => ({
      ...paymentEvent('captured', payment),
      n: n % 2 && n,
    }));
    const replies = await Promise.all(bodies.map((body) => pakka.webhook(body)));
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
    await pakka.reaches(id, { status: 'confirmed', payment: { amountCaptured: 50_000 } });
    await until(() => pakka.sql('select from pakka.event_queue where order_ref = $1', [orderId]), []);
    expect(await pakka.seats(resourceId)).toMatchObject({ confirmed: 1, held: 0 });
    expect(await pakka.sql('select type from pakka.notifications where booking_id = $1', [id])).toEqual([
      { type: 'booking.confirmed' },
    ]);
  });

  test('that comes just before its booking is registered confirms it', async () => {
    const orderId = await pakka.ownOrder();
    await pakka.webhook(paymentEvent('captured', { order_id: orderId }));
    await pakka.reaches((await pakka.book({ orderId })).id, { status: 'confirmed', review: null });
  });

  test('that cannot be applied becomes a case, and stops no other', async () => {
    const [first, clashing, others] = [
      await registered(),
      await registered(),
      [await registered(), await registered()],
    ];
    await pakka.webhook(first.captured);
    await pakka.reaches(first.id, 'confirmed');
    // One payment cannot belong to two orders.
    const poison = first.captured.replace(first.orderId, clashing.orderId);
    await Promise.all([others[0]!.captured, poison, others[1]!.captured].map((body) => pakka.webhook(body)));
    for (const { id } of others) await pakka.reaches(id, 'confirmed');
    const [event] = await stored(poison);
    await until(
      () => pakka.sql('select reason from pakka.cases where event_id = $1', [event.id]),
      [{ reason: 'unprocessable_event' }],
    );
    await pakka.webhook(clashing.captured);
    await pakka.reaches(clashing.id, { status: 'confirmed', payment: { amountCaptured: 50_000 } });
  });
});

test('an order that cannot be settled becomes a case, and `retry` settles it once it can be', async () => {
  const [broken, sound] = [await registered(), await registered()];
  await pakka.sql(
    `alter table pakka.bookings add constraint broken check (id <> '${broken.id}' or status = 'pending')`,
  );
  await Promise.all([pakka.webhook(broken.captured), pakka.webhook(sound.captured)]);
  await pakka.reaches(sound.id, 'confirmed');
  const open = await pakka.caseOf({ bookingId: broken.id, reason: 'unprocessable_order' });
  await pakka.sql('alter table pakka.bookings drop constraint broken');
  expect((await pakka.decide(open.id, 'retry')).status).toBe(200);
  await pakka.reaches(broken.id, { status: 'confirmed', review: null });
});

test('an ordinary payment takes one workflow task, and its workflow can be found and queried', async () => {
  await pakka.quiet();
  const { id, orderId, captured } = await registered();
  await pakka.webhook(captured);
  await pakka.reaches(id, 'confirmed');
  const handle = pakka.temporal.workflow.getHandle(`payment-${id}`);
  await until(async () => (await handle.describe()).status.name, 'COMPLETED');

  const events = (await handle.fetchHistory()).events!;
  expect(events.filter((event) => event.workflowTaskCompletedEventAttributes)).toHaveLength(1);
  expect(events.filter((event) => event.activityTaskScheduledEventAttributes)).toEqual([]);
  expect(await (await handle.describe()).staticSummary()).toBe(`Booking ${id}, ₹500.00`);
  const query = `PakkaBookingId = "${id}" AND PakkaOrderId = "${orderId}" AND PakkaState = "confirmed"`;
  await until(() => pakka.temporal.workflow.count(query), { count: 1 });

  const connection = ['--address', pakka.env.TEMPORAL_ADDRESS!, '--namespace', pakka.env.TEMPORAL_NAMESPACE!];
  const args = [
    'workflow',
    'query',
    '--type',
    'status',
    '--workflow-id',
    `payment-${id}`,
    '--output',
    'json',
  ];
  const { stdout } = await execa(temporalBinary(), [...args, ...connection]);
  expect(JSON.parse(stdout).queryResult).toMatchObject([
    { booking: 'confirmed', step: 'done', payment: { status: 'captured' } },
  ]);
});

test.each([
  'update pakka.payment_events set type = type',
  'delete from pakka.payment_events',
  'truncate pakka.payment_events',
  'set local session_replication_role = replica; delete from pakka.payment_events',
])('the ledger refuses: %s', async (statement) => {
  await expect(pakka.sql(statement)).rejects.toThrow('append-only');
});

const SAMPLES = new URL('../../../shared/razorpay-samples/', import.meta.url);

test.for(['forwards', 'backwards'])(
  'Razorpay’s documented bodies, %s, confirm their four orders',
  async (direction, { skip, onTestFinished }) => {
    if (!existsSync(SAMPLES))
      skip('Razorpay’s sample bodies are not beside the project, in shared/razorpay-samples.');
    const own = await startPakka();
    onTestFinished(() => own.stop());
    const names = readdirSync(SAMPLES).filter((name) => name.endsWith('.json'));
    const read = (name: string) => readFileSync(new URL(name, SAMPLES));
    const ids: string[] = [];
    for (const name of names.filter((file) => file.startsWith('order.paid'))) {
      const { id: orderId } = JSON.parse(String(read(name))).payload.order.entity;
      await own.bank.createOrder({ id: orderId, amount: 100 });
      ids.push((await own.book({ amount: 100, orderId })).id);
    }
    for (const name of direction === 'forwards' ? names : names.toReversed()) {
      expect((await own.webhook(read(name))).status, name).toBe(200);
      expect(await eventsWithBody(own, read(name)), name).toHaveLength(1);
    }
    await own.quiet();
    expect(await Promise.all(ids.map(async (id) => (await own.booking(id)).status))).toEqual(
      Array(4).fill('confirmed'),
    );
    expect(await own.reviews()).toEqual([]);
  },
);
