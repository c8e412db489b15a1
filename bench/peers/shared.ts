/** What the peers have in common: the least that takes a signed webhook to a confirmed booking. */
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import express from 'express';
import pg from 'pg';
import { Webhook } from 'standardwebhooks';

export const databaseUrl = process.env.DATABASE_URL!;
export const pool = new pg.Pool({ connectionString: databaseUrl, max: 25 });

export interface Payment {
  id: string;
  order_id: string;
  status: string;
  amount: number;
  /** The webhook that told of it. */
  event: string;
}

export const STORE_EVENT = 'insert into events (id, body) values ($1, $2) on conflict do nothing';
export const SAVE_PAYMENT = `
  insert into payments as known (id, order_id, status, amount) values ($1, $2, $3, $4)
  on conflict (id) do update set status = excluded.status where known.status <> 'captured'`;
const CONFIRM = `update bookings set status = 'confirmed' where order_id = $1 and amount = $2 and status = 'pending'`;

const { CONFIRM_URL, NOTIFY_URL, APP_SECRET } = process.env;
export const hasApp = APP_SECRET !== undefined;
const signer = APP_SECRET ? new Webhook(APP_SECRET) : null;

async function post(url: string, id: string, message: object) {
  const [body, now] = [JSON.stringify(message), new Date()];
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': signer!.sign(id, now, body),
  };
  const response = await fetch(url, { method: 'POST', headers, body, signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error(`The app answered ${response.status}.`);
  return response.text();
}

export async function askApp({ id, order_id, amount }: Payment) {
  const reply = await post(CONFIRM_URL!, `ask_${id}`, {
    type: 'booking.confirm',
    orderId: order_id,
    paymentId: id,
    amount,
  });
  return JSON.parse(reply).result === 'confirmed';
}

export async function tellApp({ id, order_id, amount }: Payment) {
  const booking = { status: 'confirmed', amount, payment: { orderId: order_id } };
  await post(NOTIFY_URL!, `evt_${id}`, { type: 'booking.confirmed', data: { booking } });
}

export async function confirmBooking({ order_id, amount }: Payment) {
  await pool.query({ name: 'confirm', text: CONFIRM, values: [order_id, amount] });
}

/**
 * With no app, both writes are one prepared statement. With one, the job of `payment.captured` asks, confirms and tells,
 * all of which is safe to repeat.
 */
export async function applyPayment(payment: Payment) {
  const { id, order_id, status, amount } = payment;
  const values = [id, order_id, status, amount];
  const saveAndConfirm = `with saved as (${SAVE_PAYMENT})
    update bookings set status = 'confirmed' where order_id = $2 and amount = $4 and status = 'pending' and $3 = 'captured'`;
  await pool.query({ name: 'apply', text: hasApp ? SAVE_PAYMENT : saveAndConfirm, values });
  if (!hasApp || payment.event !== 'payment.captured' || !(await askApp(payment))) return;
  await confirmBooking(payment);
  await tellApp(payment);
}

/** Serves the webhook route, and tells the benchmark its port. */
export function receive(handle: (eventId: string, body: Buffer, payment: Payment) => Promise<unknown>) {
  const app = express().disable('etag');
  app.post('/webhooks/razorpay', express.raw({ type: () => true }), async (request, response) => {
    const expected = createHmac('sha256', process.env.WEBHOOK_SECRET!).update(request.body).digest();
    const given = Buffer.from(request.get('x-razorpay-signature') ?? '', 'hex');
    if (given.length !== expected.length || !timingSafeEqual(given, expected))
      return void response.sendStatus(401);
    const { event, payload } = JSON.parse(request.body);
    const { id, order_id, status, amount } = payload.payment.entity;
    await handle(request.get('x-razorpay-event-id')!, request.body, { id, order_id, status, amount, event });
    response.end('ok');
  });
  const server = app.listen(0, '127.0.0.1', () => process.send!((server.address() as AddressInfo).port));
  return app;
}
