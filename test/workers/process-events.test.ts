import { Registry } from 'prom-client';
import { expect, onTestFinished, test } from 'vitest';
import { jobActivities } from '../../src/activities/jobs.js';
import { orderActivities } from '../../src/activities/orders.js';
import { storyLineActivities } from '../../src/activities/story-lines.js';
import { readControls } from '../../src/store/db/controls.js';
import { watchBacklog } from '../../src/workers/processor/backlog.js';
import { createProcessing, processOnce } from '../../src/workers/processor/processing.js';
import { installRuntime } from '../../src/workers/temporal/runtime.js';
import { ensureSchedules } from '../../src/workers/temporal/schedules.js';
import { count, storeOf, succeeded } from '../support/jobs.js';
import { startPakka } from '../support/pakka.js';
import { until } from '../support/until.js';

test('process-events drains the queue with no processor loop running', async () => {
  const pakka = await startPakka({ PROCESS_EVERY: '1s' }, 'api');
  const db = storeOf(pakka);
  for (let paid = 0; paid < 50; paid++) await pakka.bank.pay({ bookingId: (await pakka.book()).id });
  await until(() => count(pakka, 'event_queue'), 150);

  // The built module, which knows where the workflow bundle is.
  const built = '../../dist/workers/temporal/workers.js';
  const { startTemporalWorkers } = await import(built);
  installRuntime(db.log, new Registry());
  const processing = createProcessing(db, (await readControls(db)).policy, watchBacklog(db), null);
  const jobs = jobActivities({
    ...{ db, providers: new Map(), recoverBudget: 10, stopping: new AbortController().signal },
    processOnce: () => processOnce(processing, temporal),
    temporalClient: () => temporal.client,
  });
  const { TEMPORAL_ADDRESS: address, TEMPORAL_NAMESPACE: namespace } = pakka.env;
  const workers = await startTemporalWorkers(
    {
      connection: { address },
      namespace,
      taskQueue: 'pakka',
      bankConcurrency: 0,
      bankRate: 1,
      appRetries: 1,
    },
    {
      main: { ...orderActivities(db), ...storyLineActivities, ...jobs },
      bank: {},
      app: { processEvents: jobs.processEvents },
    },
  );
  onTestFinished(async () => {
    await workers.stop();
    await Promise.all([db.close(), pakka.stop()]);
  });
  const temporal = { client: workers.client, taskQueue: 'pakka', searchable: false };
  await ensureSchedules(db, temporal);

  await pakka.quiet();
  expect(await count(pakka, `bookings where status = 'confirmed'`)).toBe(50);
  await until(() => succeeded(pakka), { 'process-events': true });
  // Nobody polls the bank's queue.
  expect(await succeeded(pakka)).not.toHaveProperty('recover-payments');
});
