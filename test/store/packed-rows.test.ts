/** What is stored is packed, and what is read is as it came. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventsWithBody } from '../support/events.js';
import { paymentEvent, startPakka, type Pakka } from '../support/pakka.js';

let pakka: Pakka;
beforeAll(async () => {
  pakka = await startPakka();
});
afterAll(() => pakka.stop());

test('`pakka event` gives back a packed webhook to the byte, with its spacing and its token', async () => {
  const event = paymentEvent('failed', { token_id: 'token_0123456789abcd', description: '₹\u001b' });
  const body = `${JSON.stringify(event, null, '\t')}\r\n `;
  await pakka.webhook(body);
  const [{ id }] = await eventsWithBody(pakka, body);
  const [{ size }] = await pakka.sql('select length(body) as size from pakka.payment_events where id = $1', [
    id,
  ]);
  expect(size).toBeLessThan(body.length * 0.7);
  expect((await pakka.command('event', String(id))).stdout).toBe(body);
});

test('`pakka event` gives a row from before packing as it is', async () => {
  const [{ id }] = await pakka.sql(
    `insert into pakka.payment_events (source, type, body) values ('webhook', 'old', 'as it came') returning id`,
  );
  expect((await pakka.command('event', id)).stdout).toBe('as it came');
});

test.for(['999999', 'pay_1'])('`pakka event %s` says that there is none', async (id) => {
  expect(await pakka.command('event', id)).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringContaining(id),
  });
});

test('a booking’s notification is packed, and the feed and the timeline read it', async () => {
  const { id } = await pakka.book({ metadata: { row: 'F' } });
  const { body: booking } = await pakka.app('POST', `/v1/bookings/${id}/cancel`, {});
  expect(
    await pakka.sql('select data, packing from pakka.notifications where booking_id = $1', [id]),
  ).toEqual([{ data: null, packing: 1 }]);
  const { items } = (await pakka.app('GET', '/v1/events')).body;
  expect(items.filter(({ bookingId }) => bookingId === id)).toMatchObject([
    { data: { booking: { id, status: 'cancelled', createdAt: booking.createdAt, metadata: { row: 'F' } } } },
  ]);
  expect((await pakka.command('show', id)).stdout).toContain('Reason: requested');
});
