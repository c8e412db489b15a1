import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { OPERATOR_KEYS } from '../support/credentials.js';
import { storedJson } from '../support/events.js';
import { warm } from '../support/jobs.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { temporalBinary } from '../support/servers.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => {
  const waits = { BANK_MAX_ATTEMPTS: '3', CHARGE_QUIET: '9s' };
  pakka = await startPakka({ ...waits, STRIPE_DEBIT_WINDOW: '0s', AUTO_REFUNDS_PER_HOUR: '2' });
  await warm(pakka);
});
afterAll(() => pakka.stop());

const handle = (workflowId: string) => pakka.temporal.workflow.getHandle(workflowId);
const closes = (workflowId: string) =>
  until(async () => (await handle(workflowId).describe()).status.name, 'COMPLETED');

async function stuck(answers: any[] = ['unreachable'], more: object = {}) {
  const token = unique('token');
  await pakka.bank.scriptCard({ token, answers });
  const id = await pakka.charge(token, more);
  const open = await pakka.caseOf({ bookingId: id, reason: 'charge_failed' });
  await until(() => pakka.status(open.workflowId), { review: { status: 'open' } });
  return { id, token, open };
}

describe.concurrent('a case', () => {
  test('is decided by the `temporal` CLI, with who, when and why in the ledger', async () => {
    const { id, open } = await stuck();
    const decision = { action: 'confirm', note: 'paid in cash', by: 'meera' };
    await execa(temporalBinary(), [
      ...[
        'workflow',
        'signal',
        '--workflow-id',
        open.workflowId,
        '--name',
        'decide',
        '--input',
        JSON.stringify(decision),
      ],
      ...['--address', pakka.env.TEMPORAL_ADDRESS!, '--namespace', pakka.env.TEMPORAL_NAMESPACE!],
    ]);
    await pakka.reaches(id, { status: 'confirmed', payment: { amountCaptured: 0 } });
    await closes(open.workflowId);
    expect(await storedJson(pakka, `booking_id = $1 and source = 'operator'`, [id])).toMatchObject([
      { ...decision, by: 'meera (via Temporal)' },
    ]);
  });

  test('is decided by `pakka review`', async () => {
    const resourceId = await pakka.resource(1);
    const { id, open } = await stuck(['unreachable'], { resourceId });
    expect((await pakka.command('review', 'list')).stdout).toContain(
      `${open.id}  charge_failed  ${id}  ₹500.00`,
    );
    const decide = () =>
      pakka.command('review', 'decide', open.id, 'Dismiss', '--note', 'gave up', '--by', 'meera', '--json');
    expect(JSON.parse((await decide()).stdout)).toMatchObject({ outcome: 'dismiss', decidedBy: 'meera' });
    expect(await decide()).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('already been decided by meera'),
    });
    await pakka.reaches(id, { status: 'cancelled', reason: 'declined' });
    expect(await pakka.seats(resourceId)).toMatchObject({ free: 1 });
    await closes(open.workflowId);
  });

  test('survives malformed signals, and `status` shows why each was rejected', async () => {
    const { open } = await stuck();
    const rejections: [unknown[], string][] = [
      [[], 'expected object, received undefined'],
      [['retry'], 'expected object, received string'],
      [[{ action: 'explode', note: 'x', by: 'x' }], 'action'],
      [[{ action: 'retry', note: 'x' }], 'by'],
      [[{ action: 'refund', note: 'x', by: 'x' }], 'offers only retry, confirm, dismiss'],
    ];
    for (const [args, cause] of rejections) {
      await handle(open.workflowId).signal('decide', ...args);
      const rejected = expect.stringMatching(cause.replace('undefined', '(undefined|null)'));
      await until(() => pakka.status(open.workflowId), { rejected, review: { status: 'open' } });
    }
    expect((await pakka.decide(open.id, 'dismiss')).status).toBe(200);
    await closes(open.workflowId);
  });

  test('goes to one of two deciders, and the other is told', async () => {
    const { open } = await stuck();
    const ravi = pakka.withKey(OPERATOR_KEYS.ravi);
    const replies = await Promise.all([
      pakka.decide(open.id, 'confirm'),
      ravi('POST', `/v1/reviews/${open.id}/decision`, { action: 'dismiss', note: 'no' }),
    ]);
    const [won, lost] = replies.sort((a, b) => a.status - b.status);
    expect([won.status, lost.status]).toEqual([200, 409]);
    expect(lost.body.detail).toContain(`decided by ${won.body.decidedBy}: ${won.body.outcome}`);
  });

  test('for a debit held past every attempt keeps the seat, and closes itself when the debit comes', async () => {
    const { id, token, open } = await stuck(['held'], { provider: 'stripe', holdSeconds: 1 });
    expect(await pakka.bank.calls({ operation: 'charge', token })).toHaveLength(1);
    const { payments } = await pakka.bank.books({ bookingId: id });
    await pakka.bank.movePayment({ paymentId: payments[0]!.id, to: 'captured' });
    await pakka.reaches(id, { status: 'confirmed', review: null });
    await closes(open.workflowId);
    expect(await pakka.status(open.workflowId)).toMatchObject({ review: { outcome: 'resolved' } });
    expect(
      await pakka.sql(`select from pakka.notifications where booking_id = $1 and type = 'booking.expired'`, [
        id,
      ]),
    ).toEqual([]);
  });

  test('cannot confirm or charge for a seat that has gone to someone else', async () => {
    const resourceId = await pakka.resource(1);
    const { id, token, open } = await stuck([...Array(3).fill('unreachable'), 'charged'], {
      resourceId,
      holdSeconds: 1,
    });
    await pakka.reaches(id, 'expired');
    await pakka.book({ resourceId });
    expect((await pakka.decide(open.id, 'confirm')).body).toMatchObject({
      status: 409,
      code: 'not_possible',
    });
    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, { status: 'cancelled', reason: 'sold_out' });
    expect(await pakka.bank.calls({ operation: 'charge', token })).toHaveLength(3);
  });

  test('is opened for each automatic refund past the hourly cap, but not for the app’s', async () => {
    const bookings = await Promise.all([1, 2, 3, 4].map(() => pakka.book()));
    for (const { id } of bookings) await pakka.bank.pay({ bookingId: id });
    for (const { id } of bookings) await pakka.reaches(id, 'confirmed');
    await Promise.all(bookings.map(({ id }) => pakka.bank.pay({ bookingId: id })));
    const waiting = await until(
      async () => (await pakka.reviews()).filter(({ reason }) => reason === 'refund_approval'),
      [{}, {}],
    );
    const refunds = async () => (await pakka.bank.books()).refunds;
    await until(refunds, [{}, {}]);

    await pakka.app('POST', `/v1/bookings/${waiting[0].bookingId}/cancel`);
    await pakka.decide(waiting[1].id, 'refund');
    await until(refunds, [{}, {}, {}, {}]);
    expect(await pakka.booking(waiting[0].bookingId)).toMatchObject({ review: { id: waiting[0].id } });
  });
});

describe.concurrent('with no case at all', () => {
  test('a slow debit at Razorpay is looked up, and its last attempt waits out the 72 hours', async () => {
    const id = await pakka.charge('token_held_2');
    const status = await until(() => pakka.status(`payment-${id}`), {
      attempt: 2,
      lastAnswer: 'held',
      review: null,
    });
    expect(Date.parse(status.nextAttemptAt) - Date.now()).toBeGreaterThan(72 * 3_600_000);
    expect(await pakka.bank.calls({ operation: 'charge', bookingId: id })).toHaveLength(1);
  });

  test('a bank that takes the charge only after our timeout is charged once', async () => {
    const token = unique('token');
    await pakka.bank.scriptCard({ token, answers: [{ latencyMs: 5000, webhooks: 'drop' }] });
    const id = await pakka.charge(token);
    await pakka.reaches(id, { status: 'confirmed', review: null });
    expect(await pakka.bank.calls({ operation: 'charge', token })).toHaveLength(1);
    expect((await pakka.bank.books({ bookingId: id })).payments).toHaveLength(1);
  });
});
