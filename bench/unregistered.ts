/** A burst of payments on orders that were never registered. Each is looked up, offered to the app, and then told of. */
import pLimit from 'p-limit';
import { perSecond, sendAll } from './load.js';
import { untilBooked } from './measures.js';
import { AMOUNT, burstOf } from './payments.js';
import { check } from './stage.js';
import type { Pakka } from './systems.js';

/** Three webhooks for each payment over 64 connections, until the app has been told of every booking. */
export async function unregisteredBurst(pakka: Pakka, payments: number) {
  const { controls } = pakka.sandbox;
  const paid = await pLimit(16).map(Array<null>(payments).fill(null), async (_, index) => {
    const { id: orderId } = await controls.createOrder({
      amount: AMOUNT,
      receipt: `cart_${index}`,
      notes: { show: 'evening' },
    });
    return [orderId, (await controls.pay({ orderId, webhooks: 'drop' })).id] as const;
  });
  const orders = paid.map(([orderId]) => orderId);
  const requests = burstOf(orders, new Map(paid));
  await pakka.db.sql('checkpoint');
  const callsBefore = (await controls.calls({})).length;

  const { began, perSecond: acks, p99 } = await sendAll(pakka.port, requests);
  await untilBooked(pakka, orders);
  const bookings = perSecond(payments, began);
  const confirmedAt = performance.now();
  const bankRequests = (await controls.calls({})).length - callsBefore;

  await pakka.verify(orders, 3);
  // The webhooks have other notes and receipts, so these can have come only from the bank.
  const lookedUp = `select count(*) from pakka.payment_orders
    where ref = any($1) and notes ->> 'show' = 'evening' and origins -> 0 ->> 'reference' like 'cart%'`;
  check("orders with the bank's notes and receipt", await pakka.db.count(lookedUp, [orders]), payments);
  return { acks, p99, bookings, confirmedAt, bankRequests };
}
