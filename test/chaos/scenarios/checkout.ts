/** A payer at a checkout page. Each sleep is the payer's own slowness: no ending depends on it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { putResource } from '../sale.js';
import { oneWins, scenario } from './scenario.js';

export const checkout = [
  scenario('paid', 520, async (sale) => {
    if (sale.dice.chance(0.2)) await sale.ownOrder();
    await sale.book();
    await sale.pay();
    await sale.ends('confirmed');
  }),
  scenario('paid, with every webhook dropped', 10, async (sale) => {
    await sale.book();
    await sale.pay({ webhooks: 'drop' });
    await sale.ends('confirmed');
  }),
  scenario(
    'paid, and the browser returns',
    20,
    async (sale) => {
      await sale.book();
      const { id, signature } = await sale.pay();
      const proof = { razorpay_payment_id: id, razorpay_signature: signature };
      await sale.stage.api('POST', `/v1/bookings/${sale.record.id}/return`, proof);
      await sale.ends('confirmed');
    },
    { only: 'razorpay' },
  ),
  scenario(
    'paid at the second try',
    30,
    async (sale) => {
      await sale.book();
      await sale.pay({ outcome: 'failed' });
      await sale.pay();
      await sale.ends('confirmed');
    },
    { payments: 2 },
  ),
  scenario('pending or failed, then captured', 20, async (sale) => {
    await sale.book();
    const { id } = await sale.pay({ outcome: sale.dice.pick('pending', 'failed') });
    await sleep(sale.dice.between(0, 2000));
    await sale.bank.movePayment({ paymentId: id, to: 'captured' });
    await sale.ends('confirmed');
  }),
  scenario('authorized only', 20, async (sale) => {
    await sale.book();
    await sale.pay({ outcome: 'authorized' });
    await sale.ends('confirmed');
  }),
  scenario(
    'paid with a fee or an offer',
    10,
    async (sale) => {
      await sale.book();
      await sale.pay(sale.dice.pick({ customerFee: 236 }, { discount: 1000 }));
      await sale.ends('confirmed');
    },
    { only: 'razorpay' },
  ),
  scenario(
    'paid twice',
    20,
    async (sale) => {
      await sale.book();
      await sale.pay();
      await sleep(sale.dice.pick(0, 2000));
      await sale.pay();
      await sale.ends('confirmed', { captured: 2, refunds: [sale.amount] });
    },
    { payments: 2 },
  ),
  scenario('paid before it is registered', 10, async (sale) => {
    await sale.ownOrder();
    await sale.pay();
    await sleep(sale.dice.between(0, 1000));
    await sale.book();
    await sale.ends('confirmed');
  }),
  scenario('never registered, and the app confirms', 10, async (sale) => {
    sale.appSays.offer = 'confirmed';
    sale.record.resourceId = null;
    await sale.ownOrder();
    await sale.pay();
    await sale.ends('confirmed');
  }),
  scenario('another product’s payment', 10, async (sale) => {
    sale.appSays.offer = 'not_mine';
    await sale.ownOrder();
    await sale.pay();
    await sale.until('the app to be asked', () => sale.record.answers.length > 0);
    await sale.ends(null);
  }),
  scenario(
    'abandoned',
    10,
    async (sale) => {
      await sale.bookBriefly();
      await sale.ends('expired', { captured: 0 });
    },
    { payments: 0 },
  ),
  scenario('paid as the hold runs out', 10, async (sale) => {
    await sale.bookBriefly();
    await sleep(sale.dice.between(500, 1500));
    await sale.pay();
    await sale.ends('confirmed');
  }),
  scenario('paid late, with the seat still free', 8, async (sale) => {
    await sale.forLastSeat();
    await sale.bookBriefly();
    await sale.hears('booking.expired');
    await sale.pay({ outcome: sale.dice.pick('captured', 'authorized') });
    await sale.ends('confirmed');
  }),
  scenario('paid late, after sales have closed', 4, async (sale) => {
    await sale.forLastSeat();
    await sale.bookBriefly();
    await sale.hears('booking.expired');
    await putResource(sale.stage, sale.record.resourceId!, 1, new Date(sale.record.startedAt).toISOString());
    await sale.pay();
    await sale.endsRefunded('sold_out');
  }),
  scenario(
    'paid late, for a seat that another holds',
    6,
    async (sale) => {
      await sale.forLastSeat();
      await sale.bookBriefly();
      await sale.hears('booking.expired');
      const rival = sale.rival();
      await rival.book();
      await Promise.all([sale.pay(), rival.pay()]);
      await Promise.all([sale.endsRefunded('sold_out'), rival.ends('confirmed')]);
    },
    { payments: 2 },
  ),
  scenario(
    'two pay late for the last seat',
    6,
    async (sale) => {
      await sale.forLastSeat();
      const both = [sale, sale.rival()];
      for (const each of both) {
        await each.bookBriefly();
        await each.hears('booking.expired');
      }
      await Promise.all(both.map((each) => each.pay()));
      await oneWins(both, (loser) => loser.endsRefunded('sold_out'));
    },
    { payments: 2 },
  ),
];
