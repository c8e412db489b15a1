/** What someone sees, and can do, with only Temporal's Web UI and CLI. */
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { actionsIn, entriesOf } from '../support/history-reading.js';
import { warm } from '../support/jobs.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { temporalBinary } from '../support/servers.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => {
  pakka = await startPakka({ BANK_MAX_ATTEMPTS: '2', CAPTURE_AFTER: '12s' });
  await warm(pakka);
});
afterAll(() => pakka.stop());

const handle = (workflowId: string) => pakka.temporal.workflow.getHandle(workflowId);
const described = (workflowId: string, name: string, more: object = {}) =>
  until(() => handle(workflowId).describe(), { status: { name }, ...more });
const historyOf = (workflowId: string) =>
  described(workflowId, 'COMPLETED').then(() => handle(workflowId).fetchHistory());
const saying = (text: string | RegExp) => expect.stringMatching(text);

async function stuck() {
  const token = unique('token');
  await pakka.bank.scriptCard({ token, answers: ['unreachable', 'unreachable', 'charged'] });
  const id = await pakka.charge(token);
  const open = await pakka.caseOf({ bookingId: id, reason: 'charge_failed' });
  await until(() => pakka.status(open.workflowId), { review: { status: 'open' } });
  return { id, open, payment: `payment-${id}` };
}

async function caseWithNoOrder() {
  await pakka.webhook(`{"event": "payment.captured", "payload": "${unique('x')}`);
  const open = await pakka.caseOf({ bookingId: null });
  await described(open.workflowId, 'RUNNING');
  return open;
}

async function isBackAfterTermination(workflowId: string) {
  const { runId } = await described(workflowId, 'RUNNING');
  await handle(workflowId).terminate();
  await until(async () => (await handle(workflowId).describe()).runId !== runId, true, 20_000);
  return described(workflowId, 'RUNNING');
}

describe.concurrent('a payment’s history', () => {
  test('is one workflow task and three actions for an ordinary payment, and names it', async () => {
    const { id } = await pakka.book({ id: 'bk-1' });
    const { orderId } = await pakka.bank.pay({ bookingId: id });
    const history = await historyOf('payment-bk-1');
    expect(entriesOf(history).slice(1)).toEqual([
      'Confirmed booking bk-1, ₹500.00',
      'Done: booking bk-1 is confirmed; ₹500.00 paid',
    ]);
    expect(history.events!.filter((event) => event.workflowTaskCompletedEventAttributes)).toHaveLength(1);
    expect(actionsIn(history)).toBeLessThanOrEqual(3);
    const input = history.events![0]!.workflowExecutionStartedEventAttributes!.input!.payloads![0]!.data!;
    expect(JSON.parse(Buffer.from(input).toString())).toMatchObject({
      ...{ bookingId: id, orderId, amount: 50_000, currency: 'INR' },
    });
  });

  test('shows the grace before capturing as a timer', async () => {
    const { id } = await pakka.book({ provider: 'stripe' });
    await pakka.bank.pay({ bookingId: id, outcome: 'authorized' });
    await pakka.reaches(id, 'confirmed');
    const history = await historyOf(`payment-${id}`);
    const timers = history.events!.filter((event) => event.timerStartedEventAttributes);
    expect(entriesOf({ events: timers })).toContainEqual(saying(/^Wait .*captur/));
    expect(entriesOf(history)).toContainEqual(saying(/^Capture ₹500.00 of payment/));
  });

  test('goes on in the same run through its review, which is its child', async () => {
    const { open, payment } = await stuck();
    const { runId } = await described(payment, 'RUNNING');
    await described(open.workflowId, 'RUNNING', { parentExecution: { workflowId: payment, runId } });

    await handle(open.workflowId).signal('decide', { action: 'retry', note: 'The bank is back', by: 'asha' });
    await described(payment, 'COMPLETED', { runId });
    const story = [
      saying('Charge, attempt 1: the bank was unreachable'),
      saying('Charge, attempt 2: the bank was unreachable'),
      saying('opened: charge failed'),
      saying(/asha .*via Temporal.* decided: retry/),
      saying(/Charge, attempt \d: .*charged/),
    ];
    expect((await pakka.status(payment)).story).toMatchObject(story.map((text) => ({ text })));
    const entries = entriesOf(await historyOf(payment));
    expect(entries).toEqual(expect.arrayContaining([...story, saying('^Ask a person')]));
    expect([...entries, ...entriesOf(await historyOf(open.workflowId))]).not.toContain(undefined);
  });

  test('shows a refund with its cause, and the ending', async () => {
    const { id } = await pakka.book();
    await pakka.app('POST', `/v1/bookings/${id}/cancel`);
    await pakka.bank.pay({ bookingId: id });
    await pakka.reaches(id, { payment: { status: 'refunded' } });
    const ended = async () => entriesOf(await historyOf(`payment-${id}`)).at(-1);
    await until(ended, saying(/^Done: booking .* is cancelled .*₹500.00 paid, ₹500.00 refunded/));
  });
});

describe.concurrent('a review', () => {
  test('answers the `decide` update in the CLI, and turns away what is no decision', async () => {
    const { id, open } = await stuck();
    const update = (decision: unknown) =>
      execa({ reject: false, all: true })(temporalBinary(), [
        ...['workflow', 'update', 'execute', '--workflow-id', open.workflowId, '--name', 'decide'],
        ...['--input', JSON.stringify(decision)],
        ...['--address', pakka.env.TEMPORAL_ADDRESS!, '--namespace', pakka.env.TEMPORAL_NAMESPACE!],
      ]);
    const refusals: [unknown, string][] = [
      ['retry', 'This one has no action, note, by'],
      [{ action: 'retry', note: 'x' }, 'This one has no by'],
      [{ action: 'refund', note: 'x', by: 'x' }, 'offers only retry, confirm, dismiss'],
    ];
    for (const [decision, cause] of refusals)
      expect(await update(decision)).toMatchObject({ exitCode: 1, all: expect.stringContaining(cause) });
    const { events } = await handle(open.workflowId).fetchHistory();
    expect(events!.filter((event) => event.workflowExecutionUpdateAcceptedEventAttributes)).toEqual([]);

    const long = await update({ action: 'dismiss', note: 'x'.repeat(5000), by: 'meera' });
    expect(long).toMatchObject({ exitCode: 1, all: expect.stringContaining('note') });
    expect(await update({ action: ' Dismiss', note: 'gave up', by: 'meera' })).toMatchObject({
      exitCode: 0,
      all: expect.stringContaining('decidedBy:meera (via Temporal)'),
    });
    await pakka.reaches(id, 'cancelled');
  });

  test('is started again by its parent when someone terminates it', async () => {
    const { open, payment } = await stuck();
    expect(await isBackAfterTermination(open.workflowId)).toMatchObject({
      parentExecution: { workflowId: payment },
    });
  });

  test('outlives its parent, which comes back and takes the decision', async () => {
    const { id, open, payment } = await stuck();
    const review = await described(open.workflowId, 'RUNNING');
    const { runId } = await isBackAfterTermination(payment);
    await described(open.workflowId, 'RUNNING', { runId: review.runId });
    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, 'confirmed');
    await described(payment, 'COMPLETED', { runId });
  });

  test('of a case with no order stands alone, and also comes back', async () => {
    const open = await caseWithNoOrder();
    expect((await isBackAfterTermination(open.workflowId)).parentExecution).toBeUndefined();
  });
});

test('a search for running reviews gives one row for each open case', async () => {
  await stuck();
  const open = (await pakka.reviews()).map(({ workflowId }) => workflowId).sort();
  expect(open.length).toBeGreaterThan(2);
  await until(async () => {
    const rows = [];
    const query = 'PakkaState = "review" AND ExecutionStatus != "Terminated"';
    for await (const { workflowId } of pakka.temporal.workflow.list({ query })) rows.push(workflowId);
    return rows.sort();
  }, open);
});

describe('a write that Postgres always refuses', () => {
  const refuse = (table: string, when: string) =>
    pakka.sql(`
      create or replace function refuse() returns trigger language plpgsql as $$ begin raise 'broken'; end $$;
      create trigger ${unique('refuse')} before update on pakka.${table} for each row when (${when}) execute function refuse()`);

  test('fails a decision, and holds up no later one', async () => {
    const { id, open } = await stuck();
    await refuse('bookings', `new.id = '${id}' and new.vouched_by is not null`);
    const decide = (action: string) =>
      handle(open.workflowId).signal('decide', { action, note: 'as agreed', by: 'asha' });
    await decide('confirm');
    await until(() => pakka.status(open.workflowId), { rejected: saying('could not carry this out') });
    await decide('dismiss');
    await pakka.reaches(id, 'cancelled');
  });

  test('makes a call wait, and not spin, until a person retries', async () => {
    await refuse('operations', `new.kind = 'charge'`);
    const id = await pakka.charge('token_charged');
    const open = await pakka.caseOf({ bookingId: id, reason: 'unprocessable_order' });
    await described(open.workflowId, 'RUNNING');
    const entries = await until(
      async () => entriesOf(await handle(`payment-${id}`).fetchHistory()),
      expect.arrayContaining(['Wait, since the order cannot be processed']),
    );
    expect(entries.filter((entry) => entry?.startsWith('Charge the saved card')).length).toBeLessThan(4);

    await pakka.sql('drop function refuse cascade');
    await pakka.decide(open.id, 'retry');
    await pakka.reaches(id, 'confirmed');
  });
});
