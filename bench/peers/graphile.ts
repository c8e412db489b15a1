/**
 * graphile-worker with the batching settings of its performance page. Event and job are one statement. Each `add_job`
 * notifies, and Postgres commits notifying transactions one at a time, so with SHARE set concurrent requests also share
 * one `add_jobs`, through Pakka's own batcher.
 */
import { Logger, run } from 'graphile-worker';
import { shareCalls } from '../../src/store/db/shared-calls.js';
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

const storeOne = (event: unknown[]) =>
  pool.query({
    name: 'store',
    text: `with stored as (${STORE_EVENT} returning id) select graphile_worker.add_job('apply', $3::json) from stored`,
    values: event,
  });

const storeShared = shareCalls(
  async (events: unknown[][]) => {
    await pool.query({
      name: 'store',
      text: `
        with arrived as (select * from unnest($1::text[], $2::bytea[], $3::json[]) as event (id, body, payment)),
        stored as (insert into events (id, body) select id, body from arrived on conflict do nothing returning id)
        select count(*) from graphile_worker.add_jobs(array(
          select ('apply', payment, null, null, null, null, null, null)::graphile_worker.job_spec
          from arrived join stored using (id)))`,
      values: [0, 1, 2].map((column) => events.map((event) => event[column])),
    });
    return [];
  },
  { batchWeight: 500, running: 1, waiting: 16, deadlineMs: 60_000 },
);

const store = process.env.SHARE ? storeShared : storeOne;
receive((eventId, body, payment) => store([eventId, body, JSON.stringify(payment)]));
