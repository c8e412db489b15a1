/** Takes a running Pakka down every path of its workflows, with a payer's details wherever they can be put. */
import { expect } from 'vitest';
import type { AppAnswer } from './merchant.js';
import { chargeRequest, paymentEvent, type Pakka } from './pakka.js';
import { until } from './until.js';

export const PAYER = {
  name: 'Meenakshi',
  email: 'meenakshi@payer.example',
  contact: '919876501234',
  customerId: 'cust_Private77',
  token: 'PrivateCard42',
  vpa: 'private.payer@okbank',
};
const { name, email, contact, customerId, vpa } = PAYER;
const notes = { name, email };
const personal = { notes, metadata: { name, contact } };

/** The merchant's app for the tour. It goes by the booking's id. */
export function tourApp(): (path: string, message: any) => AppAnswer {
  const seen = new Set<string>();
  return (path, { bookingId }) => {
    const first = !seen.has(path + bookingId);
    seen.add(path + bookingId);
    if (path === '/notify') return bookingId === 'deaf' || (bookingId === 'app-retried' && first) ? 500 : 204;
    if (bookingId === 'app-retried' && first) return { result: `Ask ${name}` };
    if (bookingId === null || bookingId === 'refused')
      return { result: 'refused', reason: `${name} is barred` };
    return { result: 'confirmed' };
  };
}

/** Gives the workflow id of each path, by the path's name. */
export async function tour(
  pakka: Pakka,
  publish?: (body: object | string, attributes?: object) => Promise<unknown>,
) {
  const { bank, temporal } = pakka;
  const paths: Record<string, string> = {};
  const handle = (workflowId: string) => temporal.workflow.getHandle(workflowId);
  const running = (workflowId: string) =>
    until(() => handle(workflowId).describe(), { status: { name: 'RUNNING' } });
  const cardOf = (id: string) => ({ customerId, token: `token_${PAYER.token}_${id}`, email, contact });

  async function pay(id: string, ending: string | object, payment: object = {}, booking: object = {}) {
    await pakka.book({ id, ...personal, ...booking });
    const paid = await bank.pay({ bookingId: id, notes, ...payment });
    await pakka.reaches(id, ending);
    paths[`payment-${id}`] = `payment-${id}`;
    return paid;
  }
  async function charge(id: string, answers: any[], provider = 'razorpay') {
    const card = cardOf(id);
    await bank.scriptCard({ token: card.token, answers });
    const request = chargeRequest(card.token, { id, card, provider, ...personal });
    await (publish ? publish(request, { email }) : pakka.app('POST', '/v1/charges', request));
    paths[`payment-${id}`] = `payment-${id}`;
  }
  const charged = (id: string, answers: any[], ending: string, provider?: string) =>
    charge(id, answers, provider).then(() => pakka.reaches(id, ending));
  async function review(path: string, fields: Record<string, unknown>) {
    const open = await pakka.caseOf(fields);
    await running((paths[`review-${path}`] = open.workflowId));
    await until(() => pakka.status(open.workflowId), { review: { status: 'open' } });
    return open;
  }
  /** Signals until the history is long enough for the workflow to continue as new. */
  async function lengthen(workflowId: string) {
    const { runId } = await running(workflowId);
    const signal = () => handle(workflowId).signal('news');
    await until(async () => (await signal().then(() => handle(workflowId).describe())).runId !== runId, true);
  }
  async function settleHeld(id: string, first?: () => Promise<void>) {
    await charge(id, ['held']);
    await until(() => pakka.status(`payment-${id}`), { lastAnswer: 'held' });
    await first?.();
    const { payments } = await bank.books({ bookingId: id });
    await bank.movePayment({ paymentId: payments[0]!.id, to: 'captured' });
    await pakka.reaches(id, 'confirmed');
  }
  async function notification(path: string, bookingId: string) {
    const query = `WorkflowType = 'DeliverNotification' and PakkaBookingId = '${bookingId}'`;
    await until(async () => {
      for await (const { workflowId } of temporal.workflow.list({ query }))
        paths[`notification-${path}`] = workflowId;
      return `notification-${path}` in paths;
    }, true);
  }

  async function outOfAttempts() {
    await charge('out-of-attempts', ['unreachable', { answer: 401 }, 'unreachable', 'charged']);
    const { workflowId } = await review('decided-by-signal', { bookingId: 'out-of-attempts' });
    await handle(workflowId).signal('decide', 'not a decision');
    const tooLong = { action: 'retry', note: 'x'.repeat(5000), by: 'asha' };
    await expect(handle(workflowId).executeUpdate('decide', { args: [tooLong] })).rejects.toThrow();
    await handle(workflowId).signal('decide', { action: 'retry', note: 'The bank is back', by: 'asha' });
    await pakka.reaches('out-of-attempts', 'confirmed');
  }
  async function mismatch() {
    await pay('mismatch', 'pending', { amount: 20_000 });
    const open = await review('continued-as-new', { bookingId: 'mismatch' });
    await lengthen(open.workflowId);
    await pakka.decide(open.id, 'refund', { note: `${name} rang from ${contact}` });
    await pakka.reaches('mismatch', { payment: { status: 'refunded' } });
    // Its run now waits for the hold to run out.
    await pakka.app('POST', '/v1/bookings/mismatch/cancel');
  }
  async function unregistered() {
    const order = await bank.createOrder({ amount: 50_000, notes });
    const { id: paymentId } = await bank.pay({ orderId: order.id, notes });
    paths['payment-unregistered'] = `payment-${order.id}`;
    await review('resolved-itself', { paymentId, reason: 'offer_failed' });
    await pakka.reaches((await pakka.book({ id: 'registered-late', orderId: order.id })).id, 'confirmed');
  }
  async function badInput() {
    const entity = { order_id: 'order_unknown', email, contact, vpa, notes, token_id: PAYER.token };
    const event = paymentEvent('failed', { ...entity, error_description: `${name} has no money` });
    const request = chargeRequest('', { card: cardOf('bad'), ...personal });
    const cut = (body: object) => JSON.stringify(body).slice(0, -9);
    await pakka.webhook(event);
    await pakka.webhook(event, {}, 'not the secret');
    for (const body of [cut(event), paymentEvent('captured', { ...entity, amount: email })])
      await pakka.webhook(body);
    const conflicting = { ...request, id: 'charged' };
    for (const body of [
      cut(request),
      { ...request, amount: email },
      { ...request, resourceId: 'none' },
      conflicting,
    ]) {
      await pakka.app('POST', '/v1/charges', body);
      await publish?.(body, { email });
    }
    await pakka.withKey(PAYER.token)('GET', `/v1/bookings/charged?email=${email}`);
    await pakka.app('GET', `/v1/nothing/${email}`);
    const open = await review('decided-by-api', { reason: 'conflicting_request' });
    await pakka.decide(open.id, 'dismiss', { note: `${name} asked twice` });
  }

  await bank.addFault({ operation: 'refund', bookingId: 'refused', answer: 'reset', times: 1 });
  await Promise.all([
    pay('confirmed', 'confirmed'),
    pay('captured', 'confirmed', { outcome: 'authorized' }, { provider: 'stripe' }),
    pay('refused', { status: 'cancelled', payment: { status: 'refunded' } }),
    pay('expired', 'expired', { outcome: 'failed' }, { holdSeconds: 1 }),
    pay('app-retried', 'confirmed').then(() => notification('retried', 'app-retried')),
    pay('deaf', 'confirmed').then(() => notification('given-up', 'deaf')),
    charged('charged', ['charged'], 'confirmed').then(badInput),
    charged('declined', ['declined'], 'cancelled', 'stripe'),
    charged('looked-up', [{ answer: 502, acts: true, webhooks: 'drop' }], 'confirmed'),
    settleHeld('ended-by-news'),
    settleHeld('continued-as-new', () => lengthen('payment-continued-as-new')),
    ...[outOfAttempts(), mismatch(), unregistered()],
  ]);
  await pakka.caseOf({ reason: 'notification_failed' });
  await pakka.quiet();

  for (const job of ['process-events', 'recover-payments', 'audit-consistency']) {
    const schedule = temporal.schedule.getHandle(job);
    const { info } = await until(() => schedule.describe(), { info: { runningActions: [] } });
    paths[`job-${job}`] = info.recentActions[0]!.action.workflow.workflowId;
  }
  for (const workflowId of Object.values(paths)) {
    const status = async () => `${workflowId} is ${(await handle(workflowId).describe()).status.name}`;
    await until(status, `${workflowId} is COMPLETED`);
  }
  return paths;
}
