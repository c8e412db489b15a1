/** The bank has a charge's order and its money, and the ledger knows of neither, as after a restore. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { warm } from '../support/jobs.js';
import { startPakka, type Pakka } from '../support/pakka.js';

let pakka: Pakka;
beforeAll(async () => {
  pakka = await startPakka({}, 'api,worker');
  await warm(pakka);
});
afterAll(() => pakka.stop());

/** Leaves Pakka paused, with the charge unsent as far as it knows. */
async function forgottenCharge() {
  await pakka.command('pause');
  const bookingId = await pakka.charge('token_charged');
  await pakka.reaches(bookingId, 'pending');
  const [{ receipt }] = await pakka.sql('select receipt from pakka.bookings where id = $1', [bookingId]);
  const notes = { pakka_booking_id: bookingId };
  const { id: orderId } = await pakka.bank.createOrder({ amount: 50_000, receipt, notes });
  await pakka.bank.pay({ orderId, webhooks: 'drop' });
  return { bookingId, orderId };
}

test('the card is not charged again when the first look-up of the order fails', async () => {
  const { bookingId, orderId } = await forgottenCharge();
  await pakka.bank.addFault({ operation: 'lookUp', orderId, answer: 503, times: 1 });
  await pakka.command('resume');
  await pakka.reaches(bookingId, 'confirmed');
  expect(await pakka.bank.calls({ operation: 'charge', bookingId })).toEqual([]);
  expect((await pakka.bank.books({ bookingId })).payments).toMatchObject([{ orderId, status: 'captured' }]);
  expect((await pakka.bank.calls({ operation: 'lookUp', orderId }))[0]).toMatchObject({ answer: 503 });
});

test('an order that another booking has taken meanwhile is a case at the first attempt', async () => {
  const { bookingId, orderId } = await forgottenCharge();
  await pakka.book({ orderId });
  await pakka.command('resume');
  const { detail } = await pakka.caseOf({ reason: 'charge_failed', bookingId });
  expect(detail).toContain('on attempt 1, was: rejected (order_taken)');
  expect(await pakka.bank.calls({ operation: 'charge', bookingId })).toEqual([]);
});
