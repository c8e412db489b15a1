/** What is measured of a running system. Each measure checks its results. */
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { actionsIn } from '../test/support/history-reading.js';
import { median, openConnection, perSecond, sendAll } from './load.js';
import { burstOf, webhooksOf } from './payments.js';
import { check, waitUntil } from './stage.js';
import type { Pakka, startPeer, System } from './systems.js';

/** Waits until only `left` bookings are unconfirmed, and the app, if there is one, has been told of these. */
export async function untilBooked({ app, pending }: System, orders: string[], left = 0, everyMs = 20) {
  if (!app) return waitUntil(async () => (await pending()) <= left, everyMs);
  let next = 0;
  await waitUntil(() => {
    while (next < orders.length && app.told.has(orders[next]!)) next++;
    return next === orders.length;
  }, everyMs);
  check(
    'orders that the app confirmed',
    orders.filter((orderId) => app.asked.has(orderId)).length,
    orders.length,
  );
}

/** Three webhooks for each payment over 64 connections, until every one is booked. */
export async function burst(system: System, payments: number) {
  const orders = await system.register(payments);
  const requests = burstOf(orders);
  await system.db.sql('checkpoint');
  const { began, perSecond: acks, p99 } = await sendAll(system.port, requests);
  await untilBooked(system, orders);
  const bookings = perSecond(payments, began);
  const confirmedAt = performance.now();
  await system.verify(orders, 3);
  return { acks, p99, bookings, confirmedAt };
}

/** How long Pakka's workflows trail a burst, until `total` have completed, and how fast they go. */
export async function trail(pakka: Pakka, total: number, confirmedAt: number) {
  const before = await pakka.temporal.completed('PaymentToBooking');
  const began = performance.now();
  await pakka.caughtUp();
  await waitUntil(async () => (await pakka.temporal.completed('PaymentToBooking')) >= total, 100);
  return {
    trailSeconds: (performance.now() - confirmedAt) / 1000,
    trailing: perSecond(total - before, began),
  };
}

/** From sending `payment.captured` until it is booked, on an idle system: the median in ms. */
export async function latency(system: System, samples = 60) {
  const WARM_UP = samples / 2;
  const { send, close } = await openConnection(system.port);
  const orders = await system.register(WARM_UP + samples);
  const times: number[] = [];
  for (const [index, orderId] of orders.entries()) {
    const { captured } = webhooksOf(orderId);
    await delay(60);
    const began = performance.now();
    check('as the status', await send(captured), 200);
    await untilBooked(system, [orderId], orders.length - index - 1, 1);
    times.push(performance.now() - began);
  }
  close();
  await system.verify(orders, 1);
  return median(times.slice(WARM_UP));
}

/** Workflows a second that each confirm their own booking: few enough are under way that no backlog is caught up. */
export async function confirmingWorkflows(pakka: Pakka, payments: number) {
  const UNDER_WAY = 30;
  const orders = await pakka.register(payments);
  const requests = orders.map((orderId) => webhooksOf(orderId).captured);
  const connections = await Promise.all(Array.from({ length: UNDER_WAY }, () => openConnection(pakka.port)));
  const before = await pakka.temporal.completed('PaymentToBooking');
  const began = performance.now();
  await waitUntil(async () => {
    const room = UNDER_WAY - ((await pakka.pending()) - requests.length);
    await Promise.all(requests.splice(0, room).map((request, index) => connections[index]!.send(request)));
    return requests.length === 0;
  }, 40);
  await waitUntil(async () => (await pakka.temporal.completed('PaymentToBooking')) >= before + payments, 100);
  const rate = perSecond(payments, began);
  for (const { close } of connections) close();
  await pakka.verify(orders, 1);
  return rate;
}

export async function emptyWorkflows(
  { child, temporal }: Awaited<ReturnType<typeof startPeer>>,
  count: number,
) {
  const before = await temporal!.completed('empty');
  const began = performance.now();
  child.send(count);
  await once(child, 'message');
  await waitUntil(async () => (await temporal!.completed('empty')) >= before + count, 100);
  return perSecond(count, began);
}

/** Temporal Cloud's billable actions in every history of the namespace but the jobs'. */
export async function countActions(pakka: Pakka) {
  const { workflow } = pakka.temporal.client;
  let actions = 0;
  const query = 'WorkflowType IN ("PaymentToBooking", "PaymentReview", "DeliverNotification")';
  for await (const { workflowId, runId } of workflow.list({ query }))
    actions += actionsIn(await workflow.getHandle(workflowId, runId).fetchHistory());
  return actions;
}
