import { afterAll, beforeAll, expect, test } from 'vitest';
import { readUnended } from '../../src/monitoring/vitals.js';
import { startMerchant } from '../support/merchant.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { statusOf } from './rig.js';

const REFUSED = 'bk_refused';
let merchant: Awaited<ReturnType<typeof startMerchant>>;
let pakka: Pakka;
beforeAll(async () => {
  merchant = await startMerchant((_path, { bookingId }) => (bookingId === REFUSED ? 401 : 204));
  const { NOTIFY_URL, APP_SECRET } = merchant.settings;
  pakka = await startPakka({ NOTIFY_URL, APP_SECRET });
});
afterAll(async () => {
  await pakka.stop();
  merchant.close();
});

test('an app that accepts no notification is a stall, until it accepts one', async () => {
  const causes = async () => (await statusOf(pakka)).causes;
  await pakka.bank.pay({ bookingId: (await pakka.book({ id: REFUSED })).id });
  await until(causes, expect.arrayContaining(['notifications_failing']));
  expect(pakka.logs()).toContainEqual(expect.objectContaining({ level: 'warn', answer: 'http_401' }));
  await pakka.bank.pay({ bookingId: (await pakka.book()).id });
  await until(causes, expect.not.arrayContaining(['notifications_failing']));
});

test('a refund that is owed on an old booking is as old as the cancellation, not as the payment', async () => {
  const { id } = await pakka.book();
  await pakka.bank.pay({ bookingId: id });
  await pakka.reaches(id, 'confirmed');
  await pakka.sql(`update pakka.payments set seen_at = now() - interval '7 days'`);
  await pakka.bank.addFault({ operation: 'refund', bookingId: id, answer: 503 });
  const cancelledAfter = Date.now() - 1;
  await pakka.app('POST', `/v1/bookings/${id}/cancel`);
  expect((await readUnended({ query: pakka.sql })).oldestAt).toBeGreaterThanOrEqual(cancelledAfter);
});

test('the outbox’s check on a notification’s workflow does not hide that the notification is overdue', async () => {
  const [{ key }] = await pakka.sql(`insert into pakka.notifications (type, data, attempts, deliver_at)
    values ('review.opened', '{}', 1, null) returning key`);
  // Its id is taken by a workflow that no worker runs.
  const [{ id }] = await pakka.sql(
    `select replace(id::text, '-', '') as id from pakka.notifications where key = $1`,
    [key],
  );
  await pakka.temporal.workflow.start('DeliverNotification', {
    workflowId: `notify-evt_${id}`,
    taskQueue: 'nobody',
  });
  await pakka.sql(`update pakka.notifications set deliver_at = now() - interval '1 hour' where key = $1`, [
    key,
  ]);
  await until(
    () => pakka.sql('select from pakka.notifications where key = $1 and lease_until > now()', [key]),
    [{}],
  );
  await until(
    async () => JSON.stringify((await pakka.send('/statusz', {})).body),
    expect.stringContaining('notifications_due'),
  );
});

test('an order whose look-up never makes sense reaches a person', async () => {
  const id = unique('bk');
  await pakka.bank.addFault({ operation: 'lookUp', bookingId: id, answer: 200 });
  await pakka.book({ id, holdSeconds: 1 });
  await pakka.caseOf({
    bookingId: id,
    reason: 'look_up_failed',
    detail: 'The last answer, on attempt 8, was: unreachable (unreadable_reply).',
  });
});

test('a Postgres that has turned read-only counts as away', async () => {
  const [{ name }] = await pakka.sql('select current_database() as name');
  await pakka.sql(`alter database ${name} set default_transaction_read_only = on`);
  await pakka.sql(
    `select pg_terminate_backend(pid) from pg_stat_activity where datname = $1 and application_name = 'pakka'`,
    [name],
  );
  await until(
    () => pakka.logs().some(({ cause }) => cause?.includes('is read-only, so')) || pakka.send('/statusz', {}),
    true,
  );
  expect(JSON.stringify((await pakka.send('/statusz', {})).body)).toContain('postgres_unreachable');
});
