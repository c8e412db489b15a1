/**
 * Temporal as its samples do it: the handler starts a workflow, which runs three regular activities, or with an app four. Asked by message,
 * it also runs empty workflows, started eagerly, which is as fast as this server goes.
 */
import { fileURLToPath } from 'node:url';
import { Client } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import express from 'express';
import type { ChargeRequest } from '../../src/providers/provider.js';
import { createRazorpay } from '../../src/providers/razorpay/index.js';
import { CREDENTIALS } from '../../test/support/credentials.js';
import type { chargeOf } from '../payments.js';
import {
  askApp,
  confirmBooking,
  hasApp,
  tellApp,
  pool,
  receive,
  SAVE_PAYMENT,
  STORE_EVENT,
  type Payment,
} from './shared.js';

type Charge = ReturnType<typeof chargeOf> & Pick<ChargeRequest, 'card'>;

Runtime.install({ logger: new DefaultLogger('ERROR') });
const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS });
const client = new Client({ connection });
const taskQueue = 'peer';
/** Only where it charges cards, which it does through Pakka's own adapter. */
const bank = process.env.BANK_URL
  ? createRazorpay({
      ...CREDENTIALS.razorpay,
      apiUrl: process.env.BANK_URL,
      webhookSecrets: [],
      debitWindowMs: 0,
    })
  : null;
const worker = await Worker.create({
  connection,
  taskQueue,
  workflowsPath: fileURLToPath(new URL('workflows.ts', import.meta.url)),
  maxConcurrentWorkflowTaskExecutions: 128,
  activities: {
    savePayment: async ({ id, order_id, status, amount }: Payment) =>
      (await pool.query(SAVE_PAYMENT, [id, order_id, status, amount])).rowCount,
    checkBooking: async ({ order_id }: Payment) =>
      (await pool.query('select from bookings where order_id = $1', [order_id])).rowCount,
    ...{ askApp, confirmBooking, tellApp },
    async createOrder({ id, amount, currency }: Charge) {
      const request = { receipt: id, bookingId: id, createdAt: Date.now(), amount, currency };
      const { orderRef } = await bank!.createOrder(request, AbortSignal.timeout(10_000));
      await pool.query('insert into bookings (order_id, amount) values ($1, $2)', [orderRef, amount]);
      return orderRef;
    },
    chargeCard: async (orderRef: string, { id, ...charge }: Charge) =>
      (await bank!.charge({ key: id, orderRef, ...charge }, AbortSignal.timeout(10_000))).payments[0]!.status,
  },
});
void worker.run();

process.on('message', (count: number) => {
  const start = async () => {
    while (count-- > 0) {
      await client.workflow.start('empty', {
        taskQueue,
        workflowId: crypto.randomUUID(),
        requestEagerStart: true,
      });
    }
  };
  void Promise.all(Array.from({ length: 32 }, start)).then(() => process.send!('started'));
});

const app = receive(async (eventId, body, payment) => {
  await pool.query({ name: 'store', text: STORE_EVENT, values: [eventId, body] });
  if (bank || payment.event !== 'payment.captured') return;
  await client.workflow.start('payment', {
    taskQueue,
    workflowId: payment.order_id,
    args: [payment, hasApp],
  });
});
app.post('/v1/charges', express.json(), async ({ body }, response) => {
  await client.workflow.start('charge', { taskQueue, workflowId: body.id, args: [body] });
  response.status(202).end('ok');
});
