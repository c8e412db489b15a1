/** Spoilt input through the real service, with good payments among it. */
import fc from 'fast-check';
import pLimit from 'p-limit';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/db/database.js';
import { pack } from '../../src/store/db/packing.js';
import { createRecorder } from '../../src/store/events/recorder.js';
import { ledgerSink } from '../../src/workers/subscriber-role.js';
import { razorpayEvent, razorpayPayment } from '../providers/bodies.js';
import { NAMES, signed, type Name } from '../providers/rig.js';
import { APP_KEY, CREDENTIALS, OPERATOR_KEYS } from '../support/credentials.js';
import { storedEvents } from '../support/events.js';
import { chargeRequest, paymentEvent, startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { head, rawClient, times } from './client.js';
import { goodRequests, goodWebhooks, mutation, SEED } from './mutations.js';

let pakka: Pakka;
beforeAll(async () => {
  pakka = await startPakka({ BANK_TIMEOUT: '20s' }, 'api,worker');
});
afterAll(() => pakka.stop());

const spoilers = (count: number, salt: number) => fc.sample(mutation, { seed: SEED + salt, numRuns: count });
const bytesOf = (value: unknown) => Buffer.from(JSON.stringify(value));

function webhook(name: Name, body: Buffer) {
  const headers = signed(name, body, CREDENTIALS[name].webhookSecret) as Record<string, string>;
  return pakka.send(`/webhooks/${name}`, { method: 'POST', headers, body });
}

async function expectStored(bodies: Buffer[]) {
  const stored = await storedEvents(pakka);
  const missing = bodies.flatMap((sent, index) =>
    stored.some(({ body }) => sent.equals(body)) ? [] : index,
  );
  expect(missing).toEqual([]);
}

/** The queue is empty, and every order has been settled since its last news without that failing. */
async function expectNothingWedged() {
  const stuck = `select (select count(*) from pakka.event_queue) as queued,
    (select count(*) from pakka.payment_orders where due_at <= now() and coalesce(advanced_at < news_at, advanced_at is null)) as before`;
  await until(() => pakka.sql(stuck), [{ queued: '0', before: '0' }], 80_000);
  expect(
    await pakka.sql(`select reason, detail from pakka.cases where reason like 'unprocessable%'`),
  ).toEqual([]);
  expect(pakka.logs().filter(({ level, msg }) => level === 'error' && msg !== 'case opened')).toEqual([]);
}

function sink() {
  const db = openDatabase({ url: pakka.env.DATABASE_URL!, log: pino({ enabled: false }), connections: 2 });
  onTestFinished(() => db.close());
  const ledger = ledgerSink(db, createRecorder(db), NAMES);
  return (data: Buffer, dead = false) =>
    ledger.record({
      id: unique('m'),
      data,
      dead,
      deliveries: 1,
      attributes: JSON.parse('{"__proto__":"\\u0000","\\ud800":"x"}'),
    });
}

test('every message is stored, one of 10 MB too, and the good ones among them are charged', async () => {
  const publish = sink();
  const good = times(3, () => chargeRequest('token_ok'));
  const huge = Buffer.alloc(10_000_000, '[');
  const bodies = spoilers(30, 2).map((spoil, index) => spoil(goodRequests(`m${index}`).charge));
  good.forEach((request, index) => bodies.splice(index * 12, 0, bytesOf(request)));
  await Promise.all([...bodies, huge].map((body) => publish(body)));
  await Promise.all(bodies.slice(1, 6).map((body) => publish(body, true)));
  await expectStored([...bodies, huge]);
  for (const { id } of good) await pakka.reaches(id, 'confirmed');
  await pakka.caseOf({ reason: 'unreadable_event', detail: 'The body is larger than 65536 bytes.' });
  await expectNothingWedged();
});

/** A case of its own for each decision, so that one which passes validation is stored. */
async function openCase(): Promise<string> {
  const body = Buffer.from(unique('junk'));
  await pakka.webhook(body);
  const [event] = await storedEvents(pakka, 'body = $1', [pack(body, 'razorpay').bytes]);
  return (await until(() => pakka.sql('select id from pakka.cases where event_id = $1', [event.id]), [{}]))[0]
    .id;
}

test('no spoilt API body gives a 5xx', async () => {
  const { id } = await pakka.book();
  const paths = {
    booking: 'POST /v1/bookings',
    charge: 'POST /v1/charges',
    resource: 'PUT /v1/resources/show',
    cancel: `POST /v1/bookings/${id}/cancel`,
    decision: 'POST /v1/reviews/:case/decision',
  };
  const kinds = Object.keys(paths) as (keyof typeof paths)[];
  const replies = await pLimit(10).map(spoilers(150, 3), async (spoil, index) => {
    const kind = kinds[index % kinds.length];
    const [method, path] = paths[kind]
      .replace(':case', await (kind === 'decision' ? openCase() : ''))
      .split(' ');
    const body = spoil(goodRequests(`a${index}`)[kind]);
    return { index, ...(await pakka[kind === 'decision' ? 'operator' : 'app'](method, path, body)) };
  });
  expect(replies.filter(({ status }) => status >= 500)).toEqual([]);
  expect(replies.map(({ status }) => status)).toEqual(expect.arrayContaining([201, 202, 400]));
  await expectNothingWedged();
});

test('every signed webhook gets 200 and is stored, and the good ones among them confirm', async () => {
  const spoilt = NAMES.flatMap((name, salt) =>
    spoilers(40, salt).map((spoil, index): [Name, Buffer] => [
      name,
      spoil(goodWebhooks(`w${index}`)[name][index % 4]),
    ]),
  );
  // Stripe's own library takes no signature for an empty body.
  const sent = spoilt.filter(([, body]) => body.length > 0);
  sent.push(
    ['razorpay', Buffer.alloc(0)],
    ['razorpay', Buffer.from('['.repeat(500_000) + ']'.repeat(500_000))],
  );
  const good = await Promise.all(times(4, () => pakka.book()));
  good.forEach(({ payment }, index) =>
    sent.splice(index * 25, 0, [
      'razorpay',
      bytesOf(paymentEvent('captured', { order_id: payment.orderId })),
    ]),
  );
  const replies = await pLimit(30).map(sent, ([name, body]) => webhook(name, body));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
  await expectStored(sent.map(([, body]) => body));
  for (const { id } of good) await pakka.reaches(id, 'confirmed');
  await expectNothingWedged();
});

test('no odd path, query or header gives a 5xx', async () => {
  const odd = [
    '%00',
    '%',
    '%ff',
    '%ed%a0%80',
    '..%2f',
    '__proto__',
    '\xff',
    "'",
    '1e400',
    '9'.repeat(19),
    'x'.repeat(8000),
  ];
  const queries = [
    'events?after',
    'events?limit',
    'reviews?after',
    'reviews?bookingId',
    'reviews?status[a]',
    'bookings?after',
    'bookings?status',
    'reviews?limit=1&limit',
  ];
  const paths = [
    '/v1/bookings/',
    '/v1/reviews/',
    '/v1/resources/',
    '/console/',
    '/v1/reviews?',
    ...queries.map((query) => `/v1/${query}=`),
  ];
  const names = [
    'authorization',
    'cookie',
    'host',
    'expect',
    'content-length',
    'content-encoding',
    'transfer-encoding',
    'stripe-signature',
    'x-forwarded-for',
  ];
  const key = (secret: string) => ({ connection: 'close', authorization: `Bearer ${secret}` });
  const requests = odd.flatMap((text, index) => [
    ...paths.map((path) => head(`GET ${path}${text}`, key(OPERATOR_KEYS.asha))),
    ...[`PUT /v1/resources/${text}`, `POST /v1/bookings/${text}/cancel`, `POST /webhooks/${text}`].map(
      (line) => head(line, key(APP_KEY)),
    ),
    ...names.map((name) =>
      head(['POST /webhooks/stripe', 'GET /console', 'POST /v1/charges'][index % 3], {
        ...key(APP_KEY),
        [name]: text,
      }),
    ),
  ]);
  const port = Number(new URL(pakka.url()).port);
  const replies = await pLimit(20).map(requests, async (request) => {
    const { socket, statuses } = await rawClient(port, request);
    await until(() => statuses().length, 1).finally(() => socket.destroy());
    return { request: request.toString('latin1', 0, 80), status: statuses()[0] };
  });
  expect(replies.filter(({ status }) => status >= 500)).toEqual([]);
});

test('an order with a thousand failed payments and a thousand refunds is still followed', async () => {
  const { id, payment } = await pakka.book();
  const paid = razorpayPayment({
    id: unique('pay'),
    order_id: payment.orderId,
    amount: 50_000,
    created_at: Math.ceil(Date.now() / 1000),
  });
  const refund = () => ({ ...paid, id: unique('rfnd'), payment_id: paid.id, amount: 1, status: 'processed' });
  const events = [
    ...times(1000, () => paymentEvent('failed', { order_id: payment.orderId })),
    razorpayEvent('payment.captured', { payment: paid }),
    ...times(1000, () => razorpayEvent('refund.processed', { payment: paid, refund: refund() })),
  ];
  await pLimit(50).map(events, (event) => pakka.webhook(event));
  await pakka.reaches(id, { status: 'confirmed', payment: { amountCaptured: 50_000, amountRefunded: 1000 } });
});

test('a thousand different requests for one id give one booking and eleven cases, and all are stored', async () => {
  const publish = sink();
  const first = chargeRequest('token_ok');
  await publish(bytesOf(first));
  await pakka.reaches(first.id, 'confirmed');
  const others = times(1000, (index) => bytesOf({ ...first, metadata: { index } }));
  await Promise.all(others.map((body) => publish(body)));
  await expectStored(others);
  await expectNothingWedged();
  const cases = await pakka.sql('select subject from pakka.cases where booking_id = $1', [first.id]);
  expect(cases).toHaveLength(11);
  expect(cases).toContainEqual({ subject: { kind: 'more_requests' } });
});
