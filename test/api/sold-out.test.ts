import { afterAll, beforeAll, expect, test } from 'vitest';
import { head, rawClient, times } from '../limits/client.js';
import { signed } from '../providers/rig.js';
import { APP_KEY, CREDENTIALS } from '../support/credentials.js';
import { paymentEvent, startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => void (pakka = await startPakka({}, 'api')));
afterAll(() => pakka.stop());

const request = (more: object) => ({ id: unique('bk'), amount: 50_000, currency: 'INR', ...more });
async function answerTo(body: object): Promise<string | number> {
  const reply = await pakka.app('POST', '/v1/bookings', body);
  return reply.body.code ?? reply.status;
}

async function soldOut() {
  const resourceId = await pakka.resource(1);
  const winner = request({ resourceId });
  return { resourceId, winner, orderId: (await pakka.book(winner)).payment.orderId as string };
}

async function whileHolding(locks: string, work: () => Promise<void>): Promise<void> {
  const holder = await pakka.connect();
  await holder.query(`begin; ${locks}`);
  await work().finally(() => holder.query('rollback').finally(() => holder.release()));
}

test('a sold-out answer writes nothing and waits for no lock', async () => {
  const { resourceId } = await soldOut();
  const orderId = await pakka.ownOrder();
  await whileHolding('lock table pakka.payment_orders, pakka.resources in exclusive mode', async () => {
    expect(await answerTo(request({ resourceId }))).toBe('sold_out');
    expect(await answerTo(request({ resourceId, orderId }))).toBe('sold_out');
  });
});

test('among those who are refused, a request that the ledger knows gets its own answer', async () => {
  const { resourceId, winner, orderId } = await soldOut();
  const bodies = [
    request({ resourceId }),
    winner,
    { ...winner, amount: 1000 },
    request({ resourceId, orderId }),
    request({ resourceId: await pakka.resource(1) }),
  ];
  expect(await Promise.all(bodies.map(answerTo))).toEqual(['sold_out', 200, 'id_taken', 'order_taken', 201]);
});

test('a seat is for sale as soon as it is freed or added, to a request that it is enough for', async () => {
  const { resourceId, winner } = await soldOut();
  const [second, third] = [request({ resourceId }), request({ resourceId })];
  expect(await answerTo(second)).toBe('sold_out');
  await pakka.app('POST', `/v1/bookings/${winner.id}/cancel`, {});
  expect(await answerTo(request({ resourceId, seats: 2 }))).toBe('sold_out');
  expect([await answerTo(second), await answerTo(third)]).toEqual([201, 'sold_out']);
  await pakka.app('PUT', `/v1/resources/${resourceId}`, { capacity: 2 });
  expect(await answerTo(third)).toBe(201);
});

test('an order that was paid before the resource closed is booked, though its webhook is still queued', async () => {
  const resourceId = await pakka.resource(1, { closesAt: new Date(Date.now() - 60_000).toISOString() });
  const orderId = await pakka.ownOrder();
  const created_at = Math.floor(Date.now() / 1000) - 120;
  await pakka.webhook(paymentEvent('captured', { order_id: orderId, created_at }));
  expect(await answerTo(request({ resourceId }))).toBe('closed');
  expect(await answerTo(request({ resourceId, orderId }))).toBe(201);
});

test('the repeat of a paid request that a restore lost is kept, though the resource is full', async () => {
  const { resourceId } = await soldOut();
  const lost = request({ resourceId });
  const orderId = await pakka.ownOrder();
  await pakka.sql(
    `insert into pakka.payment_orders (provider, ref, amount, currency, lost, notes)
     values ('razorpay', $1, 50000, 'INR', true, $2)`,
    [orderId, { pakka_booking_id: lost.id }],
  );
  await pakka.webhook(paymentEvent('captured', { order_id: orderId }));
  expect(await pakka.app('POST', '/v1/bookings', lost)).toMatchObject({
    status: 200,
    body: { payment: { orderId } },
  });
});

test('during a restore nobody is told that it is sold out, since their booking may yet come back', async () => {
  const { resourceId } = await soldOut();
  await pakka.sql('update pakka.restore_state set recover_from = now()');
  const answer = await answerTo(request({ resourceId }));
  await pakka.sql('update pakka.restore_state set recover_from = null');
  expect(answer).toBe('unavailable');
});

test('behind a hold that is stuck, another gets 503 and holds nothing, and sold out is still said', async () => {
  const full = await soldOut();
  const resourceId = await pakka.resource(2);
  let stuck: Promise<unknown> | undefined;
  await whileHolding(`select from pakka.resources where id = '${resourceId}' for update`, async () => {
    stuck = answerTo(request({ resourceId }));
    const waiting = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
    await until(() => pakka.sql(waiting), [{}]);
    expect(await answerTo(request({ resourceId }))).toBe('unavailable');
    expect(await answerTo(request({ resourceId: full.resourceId }))).toBe('sold_out');
  });
  expect(await stuck).toBe(201);
  expect(await answerTo(request({ resourceId }))).toBe(201);
});

// Other systems queue too few connections.
test.runIf(process.platform === 'linux')(
  'in a flood of new connections the API is refused, and webhooks and probes are not',
  async () => {
    const port = Number(new URL(pakka.url()).port);
    const send = (line: string, headers: object, body = Buffer.alloc(0)) =>
      rawClient(port, head(line, { ...headers, 'content-length': body.length, connection: 'close' }), body);
    // With no body it is refused before the lane, which therefore cannot be the cause of a 503.
    const buy = () => send('POST /v1/bookings', { authorization: `Bearer ${APP_KEY}` });
    const event = Buffer.from(JSON.stringify({ event: unique('flood') }));
    const { child } = pakka.processes[0];
    child.kill('SIGSTOP');
    const early = await Promise.all(times(1400, buy));
    const webhook = await send(
      'POST /webhooks/razorpay',
      signed('razorpay', event, CREDENTIALS.razorpay.webhookSecret),
      event,
    );
    const [probe, buyer] = [await send('GET /healthz', {}), await buy()];
    const late = await Promise.all(times(600, buy));
    child.kill('SIGCONT');
    await Promise.all([...early, ...late].map(({ ended }) => ended()));
    expect(await Promise.all([early[0], webhook, probe, buyer].map(({ ended }) => ended()))).toEqual([
      [400],
      [200],
      [200],
      [503],
    ]);
    expect(buyer.text()).toMatch(/retry-after: 1.*"code":"overloaded"/s);
    expect(await (await buy()).ended()).toEqual([400]);
  },
);
