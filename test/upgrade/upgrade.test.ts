/** Today's code takes over from the released build. It is judged by the API, the finance views and the bank's books. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startMerchant } from '../support/merchant.js';
import type { Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { getJson, readAnswers } from './answers.js';
import { openFixture } from './fixture.js';

const [MINUTE, DAY] = [60_000, 86_400_000];
const atBoth = (...scenes: string[]) => scenes.flatMap((scene) => [`${scene}-razorpay`, `${scene}-stripe`]);

/** How each booking ends: its status and reason, then the payments and the refunds in the bank's books. */
type Ending = [status: string, reason: string | null, paid: number[], refunded: number[]];
const endings = (ids: string[], ending: Ending) => ids.map((id) => [id, ending] as const);
const ENDINGS = Object.fromEntries([
  ...endings(
    [
      ...atBoth('pending', 'queued-payment', 'confirmed', 'confirming'),
      ...atBoth('charged', 'held', 'charge-lost', 'charge-unsent'),
      ...['unheard', 'last-seat', 'asked-twice', 'disputed', 'charged-back'],
    ],
    ['confirmed', null, [50_000], []],
  ),
  ...endings(['yen'], ['confirmed', null, [3900], []]),
  ...endings(['mismatch-open', 'mismatch-decided'], ['confirmed', null, [20_000], []]),
  ...endings(['mismatch-signalled'], [expect.stringMatching(/pending|expired/), null, [20_000], [20_000]]),
  ...endings(atBoth('expired'), ['expired', null, [], []]),
  ...endings(atBoth('declined'), ['cancelled', 'declined', [], []]),
  ...endings(['sold-out'], ['cancelled', 'sold_out', [], []]),
  ...endings(['refused'], ['cancelled', 'refused', [50_000], [50_000]]),
  ...endings(['dashboard-refund'], ['cancelled', 'refunded', [50_000], [50_000]]),
  ...endings([...atBoth('refunded'), 'cancel-waiting'], ['cancelled', 'requested', [50_000], [50_000]]),
  ...endings(atBoth('refund-pending', 'refund-lost'), ['cancelled', 'requested', [50_000], [20_000]]),
]);

const UNENDED = `select id, standing from pakka_finance.payments where standing not in ('booked', 'returned', 'set_aside')`;

/** A refund counts from when the bank has it, and so does a payment. */
async function readEndings(pakka: Pakka) {
  const amounts = (entries: { status: string; amount: number }[]) =>
    entries.filter(({ status }) => status !== 'failed').map(({ amount }) => amount);
  const found: Record<string, Ending> = {};
  for (const { id, status, reason } of (await getJson(pakka.url(), '/v1/bookings?limit=1000')).items) {
    const { payments, refunds } = await pakka.bank.books({ bookingId: id });
    found[id] = [status, reason, amounts(payments), amounts(refunds)];
  }
  return found;
}

/** A case's wording may be improved, and it may come to offer more. */
const asPromised = (saved: any) => ({
  ...saved,
  happened: expect.any(String),
  actions: expect.arrayContaining(saved.actions),
});

describe.for([
  { when: 'ten minutes', stoppedForMs: 10 * MINUTE, patienceHasRunOut: false },
  { when: 'sixty days', stoppedForMs: 60 * DAY, patienceHasRunOut: true },
])('an upgrade $when after the release was stopped', ({ stoppedForMs, patienceHasRunOut }) => {
  let merchant: Awaited<ReturnType<typeof startMerchant>>;
  let fixture: Awaited<ReturnType<typeof openFixture>>;
  let pakka: Pakka;
  const feed = async (after = ''): Promise<any[]> =>
    (await getJson(pakka.url(), `/v1/events?limit=1000${after && `&after=${after}`}`)).items;
  const savedCase = (reason: string, bookingId: string | null = null) =>
    fixture.answers.openCases.find((open) => open.reason === reason && open.bookingId === bookingId);
  async function decide({ id }: { id: string }, action: string) {
    const { status, body } = await pakka.decide(id, action);
    expect(status, JSON.stringify(body)).toBe(200);
  }

  beforeAll(async () => {
    merchant = await startMerchant((path) => (path === '/notify' ? 204 : { result: 'confirmed' }));
    fixture = await openFixture(stoppedForMs, { ...merchant.settings, BANK_HOLD: '30s' });
    ({ pakka } = fixture);
    // With no idempotency key to save it, a call that is sent again shows in the books.
    await pakka.bank.configure({ keyLifetimeMs: 0 });
    // Nor may recovery's listing find the lost replies first.
    await pakka.bank.addFault({ operation: 'list', answer: 503 });
    await pakka.start('api');
  });
  afterAll(async () => {
    await fixture.close();
    merchant.close();
  });

  test('gives every answer that the release gave', async () => {
    const { answers, facts } = fixture;
    expect(await readAnswers(pakka.url(), pakka.env.DATABASE_URL!)).toMatchObject({
      ...answers,
      openCases: answers.openCases.map(asPromised),
      closedCases: answers.closedCases.map(asPromised),
    });
    expect(await feed(facts.feedCursor.next)).toMatchObject(answers.feed.slice(facts.feedCursor.entriesRead));
    for (const booking of answers.bookings) {
      expect(await pakka.booking(booking.id)).toMatchObject(booking);
      expect((await pakka.operator('GET', `/v1/timelines/${booking.id}`)).status).toBe(200);
    }
  });

  test('knows a repeat of a request that the release took', async () => {
    const request = { amount: 50_000, currency: 'INR', resourceId: 'show', holdSeconds: 3600 };
    for (const provider of ['razorpay', 'stripe']) {
      const id = `pending-${provider}`;
      const repeat = await pakka.app('POST', '/v1/bookings', {
        id,
        ...request,
        provider,
        metadata: { row: 'F' },
      });
      expect(repeat).toMatchObject({ status: 200, body: fixture.answers.bookings.find((b) => b.id === id) });
    }
  });

  test('carries out a decision that was signalled while no worker ran', async () => {
    await pakka.start('worker');
    const { id } = savedCase('amount_mismatch', 'mismatch-signalled');
    await until(() => getJson(pakka.url(), `/v1/reviews/${id}`), {
      outcome: 'refund',
      decidedBy: 'ravi (via Temporal)',
    });
    await pakka.reaches('mismatch-signalled', { payment: { status: 'refunded' } });
  });

  test('replaces each open payment and review by a new run under the same id', async () => {
    const old = fixture.runs.filter(({ isOpen, workflowId }) => isOpen && !workflowId.startsWith('notify-'));
    expect(old.length).toBeGreaterThan(10);
    for (const { workflowId, runId } of old) {
      const describeRun = (id?: string) => pakka.temporal.workflow.getHandle(workflowId, id).describe();
      await until(() => describeRun(runId), { workflowId, status: { name: 'TERMINATED' } });
      await until(describeRun, { workflowId, memo: { format: 2 } });
    }
  });

  test('finishes the open work, and moves nothing twice', async () => {
    const { bank } = pakka;
    const booksOf = (bookingId: string) => bank.books({ bookingId });
    // The bank goes on only once Pakka has had its chance to send these again.
    for (const bookingId of atBoth('held', 'refund-pending'))
      await until(async () => (await bank.calls({ operation: 'lookUp', bookingId })).length > 0, true);
    for (const id of atBoth('held'))
      await bank.movePayment({ paymentId: (await booksOf(id)).payments[0]!.id, to: 'captured' });
    for (const id of atBoth('refund-pending'))
      await bank.moveRefund({ refundId: (await booksOf(id)).refunds[0]!.id, to: 'processed' });
    for (const bookingId of atBoth('pending')) await bank.pay({ bookingId });
    await bank.moveDispute({ disputeId: (await booksOf('disputed')).disputes[0]!.id, to: 'won' });

    await decide(savedCase('amount_mismatch', 'mismatch-open'), 'confirm');
    await decide(savedCase('offer_failed'), 'refund');
    await decide(savedCase('conflicting_request', 'asked-twice'), 'dismiss');
    await decide(savedCase('unreadable_event'), 'dismiss');
    // What has waited too long is with a person, who tries it again.
    const overdue = patienceHasRunOut ? atBoth('confirming', 'refund-lost') : [];
    async function retryOverdue() {
      const open = await pakka.reviews();
      for (const { id, bookingId } of open) if (overdue.includes(bookingId)) await pakka.decide(id, 'retry');
      return { open, endings: await readEndings(pakka), unended: await pakka.sql(UNENDED) };
    }
    await until(retryOverdue, { open: [], endings: ENDINGS, unended: [] });
    for (const id of atBoth('refund-pending', 'refund-lost'))
      await pakka.reaches(id, { payment: { amountRefunded: 20_000 } });
  });

  test('delivers what the app had not accepted, and nothing that it had', async () => {
    const { answers, facts } = fixture;
    const delivered = () => merchant.received.filter(({ path }) => path === '/notify');
    const waiting = answers.feed.filter(({ id }) => !facts.accepted.includes(id));
    expect(waiting.map(({ bookingId }) => bookingId)).toEqual(['unheard', 'cancel-waiting']);
    for (const entry of waiting)
      await until(() => delivered().find(({ id }) => id === entry.id)?.message, entry);
    expect(delivered().filter(({ id }) => facts.accepted.includes(id))).toEqual([]);

    const entries = await feed();
    expect(entries.slice(0, answers.feed.length)).toMatchObject(answers.feed);
    for (const id of Object.keys(ENDINGS)) {
      const own = entries.filter(({ bookingId }) => bookingId === id);
      const sequences = own.flatMap(({ sequence }) => sequence ?? []);
      expect(sequences, id).toEqual(sequences.map((_, index) => index + 1));
      expect(own.filter(({ type }) => type === 'booking.confirmed').length, id).toBeLessThanOrEqual(1);
    }
  });

  test('leaves no run open, and books that agree with the bank', async () => {
    for (const { workflowId } of fixture.runs) {
      const status = async () => (await pakka.temporal.workflow.getHandle(workflowId).describe()).status.name;
      await until(async () => ({ workflowId, status: await status() }), { status: 'COMPLETED' });
    }
    await pakka.bank.clearFaults();
    for (const command of ['recover', 'audit']) {
      const { exitCode, stdout, stderr } = await pakka.command(command);
      expect(exitCode, stdout + stderr).toBe(0);
    }
    await pakka.quiet();
    expect(await pakka.reviews()).toEqual([]);
    expect(await readEndings(pakka)).toEqual(ENDINGS);

    const { payments, refunds } = await pakka.bank.books();
    const moved = [
      ...payments.filter(({ status }) => status === 'captured').map(({ id }) => id),
      ...refunds.map(({ id }) => id),
    ];
    const rows = await pakka.sql(`select id from pakka_finance.movements where type <> 'chargeback'`);
    expect(rows.map(({ id }) => id).sort()).toEqual(moved.sort());
    const unregistered = payments.filter(({ amount }) => amount === 70_000);
    expect(unregistered.map(({ refunded }) => refunded).sort()).toEqual([0, 70_000]);
  });
});
