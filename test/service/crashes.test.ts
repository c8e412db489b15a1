/**
 * One booking is stopped at each boundary, and then every process gets SIGKILL. The provider's listing is off and the
 * calls' webhooks are dropped, so what finishes each booking is what Pakka had written down.
 */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startFreezer, startHolds } from '../support/holds.js';
import { startMerchant } from '../support/merchant.js';
import { paymentEvent, startPakka, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

const MOVES = ['unsent', 'before', 'after'];
const CALLS = ['before', 'after'];
/** A booking's id is the step and the moment: before its send is written down, before the call acts, or after. */
const BOUNDARIES = {
  ...{ record: CALLS, apply: CALLS, dispatch: ['after'], advance: CALLS },
  ...{ createOrder: CALLS, chargeOrder: CALLS, charge: MOVES, capture: MOVES, refund: MOVES },
  ...{ lookUp: CALLS, confirm: CALLS, notify: CALLS, stripeCharge: CALLS, stripeRefund: CALLS },
};
const IDS = Object.entries(BOUNDARIES).flatMap(([step, moments]) =>
  moments.map((moment) => `${step}_${moment}`),
);
const idsOf = (steps: RegExp) => IDS.filter((id) => steps.test(id));
const providerOf = (id: string) => (id.startsWith('stripe') ? 'stripe' : 'razorpay');

let pakka: Pakka;
let merchant: Awaited<ReturnType<typeof startMerchant>>;
let holds: Awaited<ReturnType<typeof startHolds>>;
let killed = false;

const requestFor = (id: string) => ({
  id,
  amount: 50_000,
  currency: 'INR',
  resourceId: 'show',
  provider: providerOf(id),
});
const delivered = () => until(() => pakka.bank.deliveries({ hashes: false }), { undelivered: 0 });
const heard = (path: string, id: string) =>
  merchant.received.filter((call) => call.path === path && call.message.bookingId === id);

/** Holding the answer as well keeps the moment exact if a hanging call times out before the kill. */
async function stopCall(id: string, kind: string, operation?: any) {
  const hangs = id.endsWith('before') || operation === 'createOrder';
  if (operation && hangs) {
    await pakka.bank.addFault({ bookingId: id, operation, answer: 'hang', acts: id.endsWith('after') });
  }
  return holds.at(`payment_events ${id} ${kind}.${id.endsWith('unsent') ? 'sent' : 'answered'}`);
}

/** Prepares each outside call, with no worker running yet. */
async function prepareCalls() {
  const { bank } = pakka;
  const stops: ReturnType<typeof stopCall>[] = [];
  const stop = (...args: Parameters<typeof stopCall>) => stops[stops.push(stopCall(...args)) - 1];
  for (const id of idsOf(/^(capture|refund|stripeRefund|confirm|notify|lookUp)_/)) {
    await pakka.book({ ...requestFor(id), holdSeconds: id.startsWith('lookUp') ? 1 : 600 });
    if (id.startsWith('notify')) continue;
    const outcome = id.startsWith('capture') ? 'authorized' : 'captured';
    await bank.pay({ bookingId: id, outcome, webhooks: id.startsWith('lookUp') ? 'drop' : 'send' });
  }
  await delivered();
  await bank.configure({ webhookFaults: { drop: 1 } });
  for (const id of idsOf(/refund|notify/i)) await pakka.app('POST', `/v1/bookings/${id}/cancel`, {});

  for (const id of idsOf(/charge/i)) {
    await stop(id, 'charge', id.includes('Order') ? 'createOrder' : 'charge');
    await pakka.charge(`token_${id}`, requestFor(id));
  }
  for (const id of idsOf(/^capture/)) await stop(id, 'capture', 'capture');
  for (const id of idsOf(/refund/i)) await stop(id, 'refund', 'refund');
  for (const id of idsOf(/^lookUp/)) await stop(id, 'look_up', 'lookUp');
  for (const id of idsOf(/^confirm/)) await stop(id, 'ask_app');
  return [
    ...(await Promise.all(stops)),
    await holds.at('notifications notify_after'),
    await holds.at('notifications notify_before'),
  ];
}

/** Stops the four stages, the last first, since each needs those before it. */
async function stopStages(freeze: () => void, apis: string[]) {
  const { bank } = pakka;
  const orderOf = async (id: string) => (await pakka.booking(id)).payment.orderId as string;
  const pay = (bookingId: string) => bank.pay({ bookingId, webhooks: 'send' });
  /** One webhook, since a second would wait for the held order and stop the batch. */
  async function payOnce(bookingId: string, first?: (paymentId: string) => Promise<unknown>) {
    const { id } = await bank.pay({ bookingId, webhooks: 'drop' });
    await first?.(id);
    const event = paymentEvent('captured', { id, order_id: await orderOf(bookingId) });
    expect((await pakka.webhook(event)).status).toBe(200);
  }

  const advancing = [
    await holds.at('bookings advance_before'),
    await holds.at('bookings advance_after', true),
  ];
  for (const [index, id] of ['advance_before', 'advance_after'].entries()) {
    await payOnce(id);
    await advancing[index]!.reached();
  }
  freeze();
  await advancing[1]!.release();
  await pakka.reaches('advance_after', 'confirming');

  await payOnce('dispatch_after');
  const leased = 'select lease_until is not null as leased from pakka.payment_orders where ref = $1';
  await until(async () => pakka.sql(leased, [await orderOf('dispatch_after')]), [{ leased: true }]);

  // The dispatcher is waiting for Temporal, so this one is applied and no more.
  await payOnce('apply_after');
  await pakka.reaches('apply_after', { status: 'pending', payment: { status: 'captured' } });
  let applying: Awaited<ReturnType<typeof holds.at>> | undefined;
  await payOnce('apply_before', async (paymentId) => (applying = await holds.at(`payments ${paymentId}`)));
  await applying!.reached();

  for (const [index, id] of ['record_before', 'record_after'].entries()) {
    const recording = await holds.at(`payment_events ${await orderOf(id)}`, id === 'record_after');
    await bank.configure({ webhookUrl: apis[index]! });
    await pay(id);
    await recording.reached();
  }
}

beforeAll(async () => {
  merchant = await startMerchant((path, { bookingId }) =>
    // A workflow asks the app with no need of Temporal, so only this stops `advance_after`.
    !killed && [`${path.slice(1)}_before`, 'advance_after'].includes(bookingId)
      ? 'hang'
      : { result: 'confirmed' },
  );
  const waits = { APP_TIMEOUT: '3s', PROCESS_EVERY: '1h', DATABASE_CONNECTIONS: '80' };
  pakka = await startPakka({ ...merchant.settings, ...waits }, 'api');
  const { bank } = pakka;
  const temporal = await startFreezer(pakka.env.TEMPORAL_ADDRESS!);
  holds = await startHolds(pakka);
  try {
    await bank.addFault({ operation: 'list', answer: 503 });
    await pakka.app('PUT', '/v1/resources/show', { capacity: IDS.length });
    for (const id of idsOf(/^(record|apply|dispatch|advance)_/)) await pakka.book(requestFor(id));
    const calls = await prepareCalls();
    await pakka.start('api,worker', { TEMPORAL_ADDRESS: temporal.address });
    for (const call of calls) await call.reached();
    await until(() => heard('/notify', 'notify_after').length, 1);
    await stopStages(
      temporal.freeze,
      pakka.processes.map(({ url }) => url),
    );

    const requests: Promise<unknown>[] = [];
    for (const id of idsOf(/^createOrder/)) {
      await bank.addFault({
        bookingId: id,
        operation: 'createOrder',
        answer: 'hang',
        acts: id.endsWith('after'),
      });
      requests.push(pakka.app('POST', '/v1/bookings', requestFor(id)).catch(() => undefined));
      await until(async () => (await bank.calls({ operation: 'createOrder', bookingId: id })).length, 1);
    }
    await Promise.all([...pakka.processes.map((serving) => serving.stop('SIGKILL')), ...requests]);
  } finally {
    killed = true;
    temporal.close();
    await holds.end();
  }

  for (const id of IDS) atKill.set(id, await effectsOn(id));
  await bank.clearFaults();
  await bank.addFault({ operation: 'list', answer: 503 });
  await pakka.start('api,worker');
  for (const id of idsOf(/^createOrder/)) {
    const { body } = await pakka.app('POST', '/v1/bookings', requestFor(id));
    await bank.pay({ orderId: body.payment.orderId, webhooks: 'send' });
  }
});

afterAll(async () => {
  await pakka.stop();
  merchant.close();
});

const atKill = new Map<string, object>();

async function effectsOn(bookingId: string) {
  const { orders, payments, refunds } = await pakka.bank.books({ bookingId });
  const taken = payments.filter(({ status }) => status === 'captured');
  return { orders: orders.length, taken: taken.length, refunds: refunds.length };
}

test.concurrent.each(IDS)('killed at %s: it ends, and money moves once', async (id) => {
  const acted = Number(id.endsWith('after'));
  const [refunded, unpaid] = [/refund/i.test(id), id.startsWith('notify')];
  if (id.includes('Order')) expect(atKill.get(id)).toEqual({ orders: acted, taken: 0, refunds: 0 });
  else if (/charge|capture/i.test(id))
    expect(atKill.get(id)).toEqual({ orders: 1, taken: acted, refunds: 0 });
  else if (refunded) expect(atKill.get(id)).toEqual({ orders: 1, taken: 1, refunds: acted });

  const status = refunded || unpaid ? 'cancelled' : 'confirmed';
  await pakka.reaches(id, { status, payment: { amountRefunded: refunded ? 50_000 : 0 } });
  expect(await effectsOn(id)).toEqual({ orders: 1, taken: Number(!unpaid), refunds: Number(refunded) });
  expect(await pakka.sql('select reason from pakka.cases where booking_id = $1', [id])).toEqual([]);

  const undelivered = 'select from pakka.notifications where booking_id = $1 and delivered_at is null';
  await until(() => pakka.sql(undelivered, [id]), []);
  const told = new Map(
    heard('/notify', id)
      .filter(({ answer }) => answer !== 'hang')
      .map((call) => [call.id, call.message.type]),
  );
  expect([...told.values()].sort()).toEqual([`booking.${status}`, ...(refunded ? ['refund.completed'] : [])]);
  expect(new Set(heard('/confirm', id).map((call) => call.id)).size).toBe(Number(status === 'confirmed'));
});
