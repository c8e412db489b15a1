import { expect, test } from 'vitest';
import { applyEvents } from '../../src/store/events/queue.js';
import { storeOf } from '../support/jobs.js';
import { chargeRequest, startPakka } from '../support/pakka.js';
import { until } from '../support/until.js';

const LOCK_ORDER = `select from pakka.payment_orders
  where key = (select order_key from pakka.bookings where id = $1) for no key update nowait`;
const QUEUE_REQUEST = `with event as (
    insert into pakka.payment_events (source, type, body) values ('pubsub', 'charge.requested', '') returning id)
  insert into pakka.event_queue (event_id, parsed) select id, $1 from event`;

test('a apply that waits for an order holds no later order, so it cannot deadlock', async (context) => {
  const pakka = await startPakka({}, 'api');
  const db = storeOf(pakka);
  const other = await pakka.connect();
  context.onTestFinished(async () => {
    other.release(true);
    await db.close();
    await pakka.stop();
  });
  // One batch has a payment for the later order, and a charge request for the earlier one.
  const [earlier, later] = [await pakka.book(), await pakka.book()];
  await pakka.bank.pay({ bookingId: later.id });
  await until(() => pakka.bank.deliveries(), { undelivered: 0 });
  const request = chargeRequest('token_1', { id: earlier.id, provider: 'razorpay' });
  await pakka.sql(QUEUE_REQUEST, [{ kind: 'charge', request, dead: false }]);

  // Another transaction takes the two in the proper order, and the apply comes in between.
  await other.query('begin');
  await other.query(LOCK_ORDER, [earlier.id]);
  const applied = applyEvents(db, { limit: 100, catchUp: false });
  const waiting = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  await until(() => pakka.sql(waiting), [{}]);
  await expect(other.query(LOCK_ORDER, [later.id])).resolves.toMatchObject({ rowCount: 1 });
  await other.query('commit');

  await applied;
  expect(await pakka.booking(later.id)).toMatchObject({ payment: { status: 'captured' } });
  expect(await pakka.reviews()).toMatchObject([{ reason: 'conflicting_request', bookingId: earlier.id }]);
});
