/**
 * Temporal as its samples do it: the handler starts a workflow, which runs three regular activities, or with an app four. Asked by message,
 * it also runs empty workflows, started eagerly, which is as fast as this server goes.
 */
import { fileURLToPath } from 'node:url';
import { Client } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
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

Runtime.install({ logger: new DefaultLogger('ERROR') });
const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS });
const client = new Client({ connection });
const taskQueue = 'peer';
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

receive(async (eventId, body, payment) => {
  await pool.query({ name: 'store', text: STORE_EVENT, values: [eventId, body] });
  if (payment.event !== 'payment.captured') return;
  await client.workflow.start('payment', {
    taskQueue,
    workflowId: payment.order_id,
    args: [payment, hasApp],
  });
});
