/** What the peers have in common: the least that takes a signed webhook to a confirmed booking. */
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import express from 'express';
import pg from 'pg';

export const databaseUrl = process.env.DATABASE_URL!;
export const pool = new pg.Pool({ connectionString: databaseUrl, max: 25 });

export interface Payment {
  id: string;
  order_id: string;
  status: string;
  amount: number;
}

export const STORE_EVENT = 'insert into events (id, body) values ($1, $2) on conflict do nothing';
export const SAVE_PAYMENT = `
  insert into payments as known (id, order_id, status, amount) values ($1, $2, $3, $4)
  on conflict (id) do update set status = excluded.status where known.status <> 'captured'`;
export const CONFIRM = `update bookings set status = 'confirmed' where order_id = $1 and amount = $2 and status = 'pending'`;

/** Both writes in one prepared statement. */
export async function applyPayment({ id, order_id, status, amount }: Payment) {
  await pool.query({
    name: 'apply',
    text: `with saved as (${SAVE_PAYMENT})
           update bookings set status = 'confirmed'
           where order_id = $2 and amount = $4 and status = 'pending' and $3 = 'captured'`,
    values: [id, order_id, status, amount],
  });
}

/** Serves the webhook route, and tells the benchmark its port. */
export function receive(
  handle: (eventId: string, body: Buffer, type: string, payment: Payment) => Promise<unknown>,
) {
  const app = express().disable('etag');
  app.post('/webhooks/razorpay', express.raw({ type: () => true }), async (request, response) => {
    const expected = createHmac('sha256', process.env.WEBHOOK_SECRET!).update(request.body).digest();
    const given = Buffer.from(request.get('x-razorpay-signature') ?? '', 'hex');
    if (given.length !== expected.length || !timingSafeEqual(given, expected))
      return void response.sendStatus(401);
    const { event, payload } = JSON.parse(request.body);
    const { id, order_id, status, amount } = payload.payment.entity;
    await handle(request.get('x-razorpay-event-id')!, request.body, event, { id, order_id, status, amount });
    response.end('ok');
  });
  const server = app.listen(0, '127.0.0.1', () => process.send!((server.address() as AddressInfo).port));
}
