import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { startMerchant } from '../support/merchant.js';
import { paymentEvent, startPakka } from '../support/pakka.js';
import { until } from '../support/until.js';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

test.for([
  ['with no app', false],
  ['with the app asked and told', true],
] as const)(
  'a burst %s is confirmed ahead of its workflows, and after a crash each paid order still gets one',
  async ([, hasApp], { onTestFinished }) => {
    // The first worker dies with the last hundred unanswered: some of them asked, and the rest waiting to be.
    let answersLeft = 200;
    const merchant = await startMerchant((path) =>
      path === '/confirm' && answersLeft-- <= 0 ? 'hang' : { result: 'confirmed' },
    );
    const pakka = await startPakka(hasApp ? { ...merchant.settings, APP_TIMEOUT: '3s' } : {}, 'api');
    onTestFinished(() => pakka.stop().then(merchant.close));
    const bookings = await pLimit(16).map(range(300), () => pakka.book());
    await Promise.all(
      bookings.map(({ payment }) => pakka.webhook(paymentEvent('captured', { order_id: payment.orderId }))),
    );

    const worker = await pakka.start('worker');
    const owed = `select count(*) filter (where status = 'confirmed') >= 200 and count(owed_since) >= 100 as trailing
    from pakka.bookings join pakka.payment_orders on key = order_key`;
    await until(() => pakka.sql(owed), [{ trailing: true }]);
    await worker.stop('SIGKILL');
    answersLeft = Infinity;
    await pakka.start('worker');

    await pakka.reaches(await pakka.charge('token_1'), 'confirmed');
    await pakka.quiet();
    for (const some of range(10).map((tenth) => bookings.slice(tenth * 30, tenth * 30 + 30))) {
      const statuses = () => Promise.all(some.map(({ workflowId }) => pakka.status(workflowId)));
      await until(
        statuses,
        some.map(({ id }) => ({ bookingId: id, booking: 'confirmed' })),
      );
    }
    expect(await pakka.sql(`select count(*)::int from pakka.notifications`)).toEqual([{ count: 301 }]);
    const told = () =>
      new Set(merchant.received.filter(({ path }) => path === '/notify').map(({ id }) => id)).size;
    await until(told, hasApp ? 301 : 0);
  },
);

test('holds that run out together expire on one listing, which spares those that were paid in silence', async ({
  onTestFinished,
}) => {
  // At this rate their own look-ups would take five minutes.
  const pakka = await startPakka({ BANK_RATE_LIMIT: '1' });
  onTestFinished(() => pakka.stop());
  await until(() => pakka.send('/statusz', {}), { status: 200 });
  const resourceId = await pakka.resource(300);
  const [paid, paying] = await pLimit(16).map(range(300), () => pakka.book({ resourceId }));
  await pakka.bank.pay({ bookingId: paid.id, webhooks: 'drop' });
  await pakka.bank.pay({ bookingId: paying.id, outcome: 'pending', webhooks: 'drop' });

  await pakka.sql(
    'update pakka.bookings set expires_at = now(); update pakka.payment_orders set due_at = now()',
  );
  await until(() => pakka.seats(resourceId), { free: 298, held: 1, confirmed: 1 });
  const told = 'select type from pakka.notifications where booking_id = any($1)';
  expect(await pakka.sql(told, [[paid.id, paying.id]])).toEqual([{ type: 'booking.confirmed' }]);
});
