import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { messageArrival } from '../../src/domain/orders/events.js';
import { appendEvents } from '../../src/store/events/events.js';
import { storedJson } from '../support/events.js';
import { storeOf, warm } from '../support/jobs.js';
import { chargeRequest, startPakka, unique, type Pakka } from '../support/pakka.js';
import { pubSubProject } from '../support/publisher.js';
import { until } from '../support/until.js';

let pakka: Pakka;
let pubSub: Awaited<ReturnType<typeof pubSubProject>>;
beforeAll(async () => {
  pubSub = await pubSubProject();
  pakka = await startPakka({ ...pubSub?.settings, BANK_HOLD: undefined, STRIPE_DEBIT_WINDOW: '0s' });
  await warm(pakka);
  if (pubSub) await until(() => pakka.logs().some(({ msg }) => msg === 'Pub/Sub subscriber open'), true);
});
afterAll(async () => {
  await pakka.stop();
  await pubSub?.client.close();
});

const submit = (body: object) => (pubSub ? pubSub.publish(body) : pakka.app('POST', '/v1/charges', body));
const takings = async (bookingId: string) =>
  (await pakka.bank.books({ bookingId })).payments
    .filter(({ status }) => status === 'captured')
    .map(({ amount }) => amount);
const sends = (token: string) => pakka.bank.calls({ operation: 'charge', token });
const answers = async (id: string) =>
  (await storedJson(pakka, `booking_id = $1 and type = 'charge.answered'`, [id])).map(
    (said) => `${said.attempt} ${said.answer}`,
  );
const handle = (id: string) => pakka.temporal.workflow.getHandle(`payment-${id}`);
const statusOf = (id: string) => () => pakka.status(`payment-${id}`);
const ms = (time) => Number(time.seconds ?? 0) * 1000 + (time.nanos ?? 0) / 1e6;

async function activityFailure(id: string) {
  const failed = async () =>
    (await handle(id).fetchHistory()).events!.find((event) => event.activityTaskFailedEventAttributes);
  return (await until(failed, {}))!.activityTaskFailedEventAttributes!;
}
const RETRY_STATE = { nonRetryable: 2, maximumAttempts: 4 };

describe.concurrent.each(['razorpay', 'stripe'] as const)('a saved card at %s', (provider) => {
  async function ask(script: any[], more: object = {}) {
    const [token, resourceId] = [unique('token'), await pakka.resource(1)];
    await pakka.bank.scriptCard({ token, answers: script });
    const request = chargeRequest(token, { provider, resourceId, ...more });
    await submit(request);
    return { id: request.id, token, resourceId, request };
  }

  test('unreachable five times: five attempts, then a review, where `retry` charges once', async () => {
    const { id, token } = await ask([...Array(5).fill('unreachable'), 'charged']);
    await until(statusOf(id), { step: 'charge', attempt: 4, lastAnswer: 'unreachable' });
    const open = await pakka.caseOf({ bookingId: id, reason: 'charge_failed' });
    const times = (await sends(token)).map(({ at }) => at);
    expect([times.length, await takings(id)]).toEqual([5, []]);
    expect(times[4]! - times[0]!).toBeGreaterThan(10_000);
    expect(await answers(id)).toEqual([1, 2, 3, 4, 5].map((attempt) => `${attempt} unreachable`));
    await until(() => pakka.status(open.workflowId), {
      attempt: 5,
      booking: 'pending',
      review: { status: 'open' },
    });
    expect(pakka.logs()).toContainEqual(
      expect.objectContaining({ level: 'error', msg: 'case opened', caseId: open.id }),
    );
    expect(pakka.logs()).toContainEqual(
      expect.objectContaining({ workflowId: `payment-${id}`, attempt: 5, answer: 'unreachable' }),
    );

    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, { status: 'confirmed', review: null });
    expect(await takings(id)).toEqual([50_000]);
  });

  test('declined on the last attempt: a review, where `retry` makes a new charge', async () => {
    const { id, token } = await ask([...Array(4).fill('unreachable'), 'declined', 'charged']);
    const open = await pakka.caseOf({ bookingId: id, reason: 'charge_failed' });
    expect(await pakka.booking(id)).toMatchObject({ status: 'pending', payment: { status: 'declined' } });
    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, 'confirmed');
    expect([(await sends(token)).length, await takings(id)]).toEqual([6, [50_000]]);
  });

  test('charged: asked once, and the booking is confirmed', async () => {
    const { id, token, resourceId } = await ask(['charged']);
    await pakka.reaches(id, 'confirmed');
    expect([(await sends(token)).length, await takings(id)]).toEqual([1, [50_000]]);
    expect(await pakka.seats(resourceId)).toMatchObject({ confirmed: 1 });
    await until(() => answers(id), ['1 charged']);
  });

  test('held: the next attempt is 30 s away, the seat stays held, and a webhook ends the wait', async () => {
    const { id, token, resourceId } = await ask(['held'], { holdSeconds: 1 });
    const status = await until(statusOf(id), {
      step: 'charge',
      attempt: 1,
      lastAnswer: 'held',
      booking: 'pending',
    });
    const { raw } = await until(() => handle(id).describe(), {
      raw: { pendingActivities: [{ attempt: 2 }] },
    });
    const pending = raw.pendingActivities![0]!;
    expect(pending.maximumAttempts).toBe(5);
    expect(ms(pending.lastFailure!.applicationFailureInfo!.nextRetryDelay)).toBe(30_000);
    expect(ms(pending.nextAttemptScheduleTime) - ms(pending.lastAttemptCompleteTime)).toBeCloseTo(30_000, -3);
    expect(Date.parse(status.nextAttemptAt)).toBeCloseTo(ms(pending.nextAttemptScheduleTime), -4);
    expect(await pakka.seats(resourceId)).toMatchObject({ held: 1 });

    const { payments } = await pakka.bank.books({ bookingId: id });
    await pakka.bank.movePayment({ paymentId: payments[0]!.id, to: 'captured' });
    await pakka.reaches(id, 'confirmed');
    await until(async () => (await handle(id).describe()).status.name, 'COMPLETED');
    expect([await answers(id), (await sends(token)).length, await takings(id)]).toEqual([
      ['1 held'],
      1,
      [50_000],
    ]);
  });

  test('held and then failed, by webhook: declined', async () => {
    const { id } = await ask(['held']);
    await until(() => answers(id), ['1 held']);
    const { payments } = await pakka.bank.books({ bookingId: id });
    await pakka.bank.movePayment({ paymentId: payments[0]!.id, to: 'failed' });
    await pakka.reaches(id, { status: 'cancelled', reason: 'declined', review: null });
  });

  test('unreachable once: Temporal retries after 100 ms, and charges', async () => {
    const { id, token } = await ask(['unreachable', 'charged']);
    await pakka.reaches(id, 'confirmed');
    expect([(await sends(token)).length, await takings(id)]).toEqual([2, [50_000]]);
    const first = pakka
      .logs()
      .find(({ workflowId, attempt }) => workflowId === `payment-${id}` && attempt === 1);
    expect(Date.parse(first.nextAttemptAt) - Date.parse(first.time)).toBeLessThanOrEqual(100);
  });

  test('Retry-After is obeyed', async () => {
    const { id, token } = await ask([{ answer: 429, retryAfter: 2 }, 'charged']);
    await pakka.reaches(id, 'confirmed');
    const [first, second] = await sends(token);
    expect(second!.at - first!.at).toBeGreaterThanOrEqual(2000);
  });

  test('declined: asked once, not retryable, the seat freed, and no review', async () => {
    const { id, token, resourceId } = await ask([{ outcome: 'failed', webhooks: 'drop' }]);
    await pakka.reaches(id, {
      status: 'cancelled',
      reason: 'declined',
      review: null,
      payment: { status: 'declined' },
    });
    expect(await activityFailure(id)).toMatchObject({ retryState: RETRY_STATE.nonRetryable });
    expect([(await sends(token)).length, await takings(id)]).toEqual([1, []]);
    expect(await pakka.seats(resourceId)).toMatchObject({ free: 1 });
    expect(await pakka.sql('select from pakka.cases where booking_id = $1', [id])).toEqual([]);
  });

  test('our own bad credentials are not a decline', async () => {
    const { id } = await ask([{ answer: 401 }, 'charged']);
    await pakka.reaches(id, 'confirmed');
    expect((await answers(id))[0]).toBe('1 unreachable');
  });

  test('charged with the reply lost: looked up, not sent again', async () => {
    const { id, token } = await ask([{ answer: 502, acts: true, webhooks: 'drop' }]);
    await pakka.reaches(id, 'confirmed');
    expect([await answers(id), (await sends(token)).length, await takings(id)]).toEqual([
      ['1 unknown', '2 charged'],
      1,
      [50_000],
    ]);
  });

  test('a 500 that took nothing is sent again only after the quiet time', async () => {
    const { id, token } = await ask(['error', 'charged']);
    await pakka.reaches(id, 'confirmed');
    await until(() => answers(id), ['1 unknown', '2 not_found', '3 charged']);
    expect([(await sends(token)).length, await takings(id)]).toEqual([2, [50_000]]);
    const sent = await pakka.sql(
      `select received_at from pakka.payment_events where booking_id = $1 and type = 'charge.sent' order by id`,
      [id],
    );
    expect(sent[1].received_at - sent[0].received_at).toBeGreaterThan(2900);
  });

  test('only authorized: it is captured', async () => {
    const { id } = await ask(['authorized']);
    await pakka.reaches(id, 'confirmed');
    expect(await takings(id)).toEqual([50_000]);
  });

  test('a repeat is one charge, and the same id with another body is a case', async () => {
    const { id, token, request } = await ask(['charged']);
    await submit(request);
    await submit({ seats: 1, ...request });
    await pakka.reaches(id, 'confirmed');
    await submit({ ...request, amount: 70_000 });
    await pakka.caseOf({ bookingId: id, reason: 'conflicting_request', amount: 70_000 });
    expect(await pakka.sql('select from pakka.cases where booking_id = $1', [id])).toHaveLength(1);
    expect([(await sends(token)).length, await takings(id)]).toEqual([1, [50_000]]);
  });

  test('sold out: the card is never asked', async () => {
    const { id, token } = await ask(['charged'], { seats: 2 });
    await pakka.reaches(id, { status: 'cancelled', reason: 'sold_out' });
    expect(await sends(token)).toEqual([]);
  });
});

describe.concurrent('a request', () => {
  test('over HTTP can be read back at once', async () => {
    const id = await pakka.charge('token_held_1');
    expect(await pakka.booking(id)).toMatchObject({ id, status: 'pending' });
  });

  test('for a resource that does not exist is a case, and `retry` runs it', async () => {
    const resourceId = unique('show');
    const id = await pakka.charge('token_1', { resourceId });
    const open = await pakka.caseOf({ bookingId: id, reason: 'unprocessable_event' });
    await pakka.app('PUT', `/v1/resources/${resourceId}`, { capacity: 1 });
    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, 'confirmed');
  });

  test('that made no booking is run when it is sent again', async () => {
    const request = chargeRequest('token_1', { resourceId: unique('show') });
    await pakka.app('POST', '/v1/charges', request);
    await pakka.decide((await pakka.caseOf({ bookingId: request.id })).id, 'dismiss');
    await pakka.app('PUT', `/v1/resources/${(request as any).resourceId}`, { capacity: 1 });
    await pakka.app('POST', '/v1/charges', request);
    await pakka.reaches(request.id, 'confirmed');
  });

  test('that is acknowledged and still queued can be cancelled, and is then never charged', async () => {
    const alone = await startPakka({}, 'api');
    const db = storeOf(alone);
    try {
      const request = chargeRequest('token_1');
      const event = {
        source: 'pubsub',
        externalId: '1',
        body: Buffer.from(JSON.stringify(request)),
      } as const;
      await appendEvents(db, [messageArrival(event, ['razorpay'])]);
      expect(await alone.app('POST', `/v1/bookings/${request.id}/cancel`, {})).toMatchObject({
        status: 200,
        body: { status: 'cancelled' },
      });
      await alone.start('worker');
      await until(() => alone.sql('select state from pakka.operations'), [{ state: 'dropped' }]);
      expect(await alone.bank.calls({ operation: 'charge' })).toEqual([]);

      // Two messages with the same unreadable data are two messages, and a redelivery is none.
      const empty = (externalId: string) =>
        messageArrival({ ...event, externalId, body: Buffer.alloc(0) }, []);
      expect(await appendEvents(db, ['2', '3', '3'].map(empty))).toBe(2);
    } finally {
      await Promise.all([db.close(), alone.stop()]);
    }
  });

  test('that can never be read is stored with its reason and becomes a case at once', async ({ skip }) => {
    if (!pubSub) return skip('There is no Pub/Sub emulator here.');
    const messageId = await pubSub.publish(chargeRequest('token_1', { amount: 12.5 }), { from: 'checkout' });
    const open = await pakka.caseOf({ reason: 'unreadable_event' });
    expect(open.detail).toContain('amount');
    expect(
      await pakka.sql('select context from pakka.payment_events where external_id = $1', [messageId]),
    ).toEqual([{ context: { attributes: { from: 'checkout' }, deliveries: 1, reason: open.detail } }]);
  });
});
