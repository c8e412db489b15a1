/** What the released build is put through to make the fixture. Each booking's id says where it is left. */
import { createHmac } from 'node:crypto';
import type { Client } from '@temporalio/client';
import pRetry from 'p-retry';
import type { SandboxControls } from '../../src/sandbox/controls.js';
import { CREDENTIALS, OPERATOR_KEYS } from '../support/credentials.js';
import type { AppAnswer } from '../support/merchant.js';
import { getJson } from './answers.js';

/** Saved beside all the open runs. */
export const CLOSED_RUNS = ['payment-confirmed-razorpay', 'payment-charged-stripe', 'payment-mismatch-open'];

export function appBeforeUpgrade(path: string, { bookingId, notes }: any): AppAnswer {
  if (path === '/notify') return bookingId === 'unheard' ? 500 : 204;
  if (bookingId === null) return { result: notes.answer };
  if (bookingId.startsWith('confirming')) return { result: 'later' };
  return { result: bookingId === 'refused' ? 'refused' : 'confirmed' };
}

function waitFor<Value>(what: string, read: () => Promise<Value | undefined | false>) {
  const check = async () => (await read()) || Promise.reject(new Error(`Gave up waiting for ${what}.`));
  return pRetry(check, { retries: 400, factor: 1, minTimeout: 200 });
}

type Stage = ReturnType<typeof stageOf>;

export function stageOf(url: string, appKey: string, bank: SandboxControls, temporal: Client) {
  async function send(method: string, path: string, body: string, headers: Record<string, string>) {
    const response = await fetch(url + path, { method, body, headers });
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
  }
  const call = (method: string, path: string, body: object, key = appKey) =>
    send(method, path, JSON.stringify(body), { authorization: `Bearer ${key}` });
  const price = { amount: 50_000, currency: 'INR', resourceId: 'show' };
  const book = (id: string, more: object = {}) =>
    call('POST', '/v1/bookings', { id, ...price, holdSeconds: 3600, metadata: { row: 'F' }, ...more });
  const reaches = (id: string, status: string, paymentStatus?: string) =>
    waitFor(`${id} to be ${status}`, async () => {
      const booking = await getJson(url, `/v1/bookings/${id}`);
      return (
        booking.status === status && (paymentStatus ?? booking.payment.status) === booking.payment.status
      );
    });
  return {
    ...{ bank, temporal, send, call, book, reaches },
    paid: async (id: string, status: string, booking: object = {}, payment: object = {}) => {
      await book(id, booking);
      const { id: paymentId } = await bank.pay({ bookingId: id, ...payment });
      await reaches(id, status);
      return paymentId;
    },
    charge: (id: string, token: string, more: object = {}) => {
      const card = { customerId: 'cust_1', token, email: 'payer@example.com', contact: '+919000090000' };
      return call('POST', '/v1/charges', { id, ...price, card, ...more });
    },
    cancel: (id: string, body: object = {}) => call('POST', `/v1/bookings/${id}/cancel`, body),
    caseOf: (reason: string, bookingId: string | null): Promise<any> =>
      waitFor(`a case ${reason}`, async () =>
        (await getJson(url, `/v1/reviews?reason=${reason}`)).items.find(
          (open: any) => open.bookingId === bookingId,
        ),
      ),
    decide: (caseId: string, action: string) =>
      call('POST', `/v1/reviews/${caseId}/decision`, { action, note: 'as agreed' }, OPERATOR_KEYS.asha),
    booksShow: (bookingId: string, list: 'payments' | 'refunds') =>
      waitFor(`${list} of ${bookingId}`, async () => (await bank.books({ bookingId }))[list].length > 0),
  };
}

async function atProvider(stage: Stage, provider: 'razorpay' | 'stripe') {
  const { bank, paid, charge, cancel, reaches, booksShow } = stage;
  const named = (scene: string) => `${scene}-${provider}`;
  await stage.book(named('pending'), { provider });
  await stage.book(named('queued-payment'), { provider });
  await paid(named('confirmed'), 'confirmed', { provider, seats: 2 });
  await paid(named('confirming'), 'confirming', { provider });
  await stage.book(named('expired'), { provider, holdSeconds: 1 });

  await charge(named('charged'), 'token_charged', { provider });
  await charge(named('declined'), 'token_declined', { provider });
  await charge(named('held'), 'token_held', { provider });
  await bank.addFault({ operation: 'charge', bookingId: named('charge-lost'), webhooks: 'drop' });
  await charge(named('charge-lost'), 'token_hang', { provider });

  await paid(named('refunded'), 'confirmed', { provider });
  await cancel(named('refunded'));

  // These two are part refunds, so that the bank would take a second one.
  await paid(named('refund-pending'), 'confirmed', { provider });
  await bank.addFault({ operation: 'refund', bookingId: named('refund-pending'), refundStatus: 'pending' });
  await cancel(named('refund-pending'), { refundAmount: 20_000 });

  const bookingId = named('refund-lost');
  await paid(bookingId, 'confirmed', { provider });
  // At Razorpay the reply is lost and the look-up after it fails. At Stripe the worker dies while it waits.
  const answer = provider === 'razorpay' ? 'reset' : 'hang';
  await bank.addFault({ operation: 'refund', bookingId, answer, acts: true, webhooks: 'drop' });
  if (provider === 'razorpay')
    await bank.addFault({ operation: 'lookUp', bookingId, answer: 503, retryAfter: 300 });
  await cancel(bookingId, { refundAmount: 20_000 });

  await reaches(named('expired'), 'expired');
  await reaches(named('charged'), 'confirmed');
  await reaches(named('declined'), 'cancelled');
  await reaches(named('refunded'), 'cancelled', 'refunded');
  for (const scene of ['held', 'charge-lost']) await booksShow(named(scene), 'payments');
  for (const scene of ['refund-pending', 'refund-lost']) await booksShow(named(scene), 'refunds');
}

async function otherEndings({ bank, paid, charge, reaches }: Stage) {
  await paid('unheard', 'confirmed');
  await paid('cancel-waiting', 'confirmed');
  await paid('yen', 'confirmed', { provider: 'stripe', amount: 3900, currency: 'JPY' });
  await paid('refused', 'cancelled');
  await reaches('refused', 'cancelled', 'refunded');
  await paid('last-seat', 'confirmed', { resourceId: 'full' });
  await charge('sold-out', 'token_charged', { resourceId: 'full' });
  await reaches('sold-out', 'cancelled');
  await bank.refund({ paymentId: await paid('dashboard-refund', 'confirmed') });
  await reaches('dashboard-refund', 'cancelled', 'refunded');
}

async function cases({ bank, paid, charge, send, caseOf, decide }: Stage) {
  for (const id of ['mismatch-open', 'mismatch-signalled', 'mismatch-decided']) {
    await paid(id, 'pending', {}, { amount: 20_000 });
    await caseOf('amount_mismatch', id);
  }
  await decide((await caseOf('amount_mismatch', 'mismatch-decided')).id, 'confirm');

  await bank.openDispute({ paymentId: await paid('disputed', 'confirmed', { provider: 'stripe' }) });
  await caseOf('dispute', 'disputed');
  const lost = await bank.openDispute({
    paymentId: await paid('charged-back', 'confirmed'),
    webhooks: 'drop',
  });
  await bank.moveDispute({ disputeId: lost.id, to: 'lost' });
  await decide((await caseOf('dispute', 'charged-back')).id, 'dismiss');

  for (const answer of ['not_mine', 'refused'])
    await bank.pay({ orderId: (await bank.createOrder({ amount: 70_000, notes: { answer } })).id });
  await caseOf('offer_failed', null);

  await charge('asked-twice', 'token_charged');
  await charge('asked-twice', 'token_charged', { amount: 60_000 });
  await caseOf('conflicting_request', 'asked-twice');
  const body = '{"event": "payment.captured", "payload": ';
  const signature = createHmac('sha256', CREDENTIALS.razorpay.webhookSecret).update(body).digest('hex');
  await send('POST', '/webhooks/razorpay', body, { 'x-razorpay-signature': signature });
  await caseOf('unreadable_event', null);
}

/** Waits until two looks in a row find the same open runs, none of them in the middle of a workflow task. */
async function runsRest({ temporal }: Stage) {
  let before = '';
  await waitFor('the runs to rest', async () => {
    const open: string[] = [];
    for await (const { workflowId } of temporal.workflow.list({ query: 'ExecutionStatus = "Running"' })) {
      const { raw } = await temporal.workflow.getHandle(workflowId).describe();
      if (raw.pendingWorkflowTask) return false;
      open.push(workflowId);
    }
    const same = before === open.sort().join();
    before = open.join();
    return same;
  });
}

export async function whileWorkerRuns(stage: Stage) {
  // The first run of each job comes at once. A later recovery would find what is meant to stay lost.
  for (const job of ['recover-payments', 'audit-consistency']) {
    await waitFor(job, async () => {
      const { info } = await stage.temporal.schedule.getHandle(job).describe();
      return info.recentActions.length > 0 && info.runningActions.length === 0;
    });
  }
  await stage.call('PUT', '/v1/resources/show', { capacity: 100 });
  await stage.call('PUT', '/v1/resources/full', { capacity: 1 });
  await Promise.all([
    atProvider(stage, 'razorpay'),
    atProvider(stage, 'stripe'),
    otherEndings(stage),
    cases(stage),
  ]);
  await runsRest(stage);
}

/** The API goes on accepting what no worker has seen yet. */
export async function whileWorkerIsDown({ bank, temporal, charge, cancel, caseOf }: Stage) {
  await cancel('cancel-waiting');
  for (const provider of ['razorpay', 'stripe']) {
    await bank.pay({ bookingId: `queued-payment-${provider}` });
    await charge(`charge-unsent-${provider}`, 'token_charged', { provider });
  }
  await waitFor('the webhooks', async () => (await bank.deliveries()).undelivered === 0);
  const { workflowId } = await caseOf('amount_mismatch', 'mismatch-signalled');
  await temporal.workflow
    .getHandle(workflowId)
    .signal('decide', { action: 'refund', note: 'paid too little', by: 'ravi' });
}
