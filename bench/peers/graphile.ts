/** graphile-worker with the batching settings of its performance page. Event and job are one statement. */
import { Logger, run } from 'graphile-worker';
import { applyPayment, databaseUrl, pool, receive, STORE_EVENT } from './shared.js';

await run({
  taskList: { apply: (payment) => applyPayment(payment as never) },
  logger: new Logger(() => () => undefined),
  preset: {
    worker: {
      connectionString: databaseUrl,
      concurrentJobs: 24,
      maxPoolSize: 25,
      localQueue: { size: 500 },
      completeJobBatchDelay: 0,
      failJobBatchDelay: 0,
    },
  },
});

receive((eventId, body, _type, payment) =>
  pool.query({
    name: 'store',
    text: `with stored as (${STORE_EVENT} returning id) select graphile_worker.add_job('apply', $3::json) from stored`,
    values: [eventId, body, JSON.stringify(payment)],
  }),
);
