import { expect, test } from 'vitest';
import { storedEvents } from '../support/events.js';
import { chargeRequest, startPakka } from '../support/pakka.js';
import { pubSubProject } from '../support/publisher.js';
import { until } from '../support/until.js';

test('what the emulator dead-letters reaches review and is booked on `retry`, unless it is known', async ({
  skip,
  onTestFinished,
}) => {
  const pubSub = await pubSubProject();
  if (!pubSub) return skip('There is no Pub/Sub emulator here.');
  const pakka = await startPakka(pubSub.settings);
  onTestFinished(async () => {
    await Promise.all([pakka.stop(), pubSub.client.close()]);
  });
  await until(() => pakka.logs().some(({ msg }) => msg === 'Pub/Sub subscriber open'), true);
  const retryPolicy = { minimumBackoff: { nanos: 1e7 }, maximumBackoff: { nanos: 1e7 } };
  await pubSub.client.subscription('payments-workers').setMetadata({ retryPolicy });

  // The ledger refuses live messages, so each delivery is nacked.
  await pakka.sql(`alter table pakka.payment_events add constraint refusing check (source <> 'pubsub')`);
  const [lost, known, overtaken] = [
    chargeRequest('token_1'),
    chargeRequest('token_2'),
    chargeRequest('token_3'),
  ];
  await pakka.app('POST', '/v1/charges', known);
  for (const request of [lost, known, overtaken]) await pubSub.publish(request, { from: 'checkout' });

  const letters = () => storedEvents(pakka, `source = 'dead_letter'`);
  const stored = (await until(letters, [{}, {}, {}])).find(
    ({ body }) => String(body) === JSON.stringify(lost),
  );
  expect(stored.context).toMatchObject({ attributes: { from: 'checkout' }, deliveries: 5 });
  const open = await pakka.caseOf({ bookingId: lost.id, reason: 'dead_letter' });
  await until(() => pakka.status(open.workflowId), { review: { status: 'open' } });
  expect((await pakka.bank.books({ bookingId: lost.id })).payments).toEqual([]);

  await pakka.caseOf({ bookingId: overtaken.id, reason: 'dead_letter' });
  await pakka.app('POST', '/v1/charges', overtaken);
  await pakka.decide(open.id, 'retry');
  for (const { id } of [lost, known, overtaken]) {
    await pakka.reaches(id, 'confirmed');
    expect((await pakka.bank.books({ bookingId: id })).payments).toHaveLength(1);
  }
  expect(await pakka.sql('select booking_id, outcome from pakka.cases order by outcome')).toEqual([
    { booking_id: overtaken.id, outcome: 'resolved' },
    { booking_id: lost.id, outcome: 'retry' },
  ]);
});
