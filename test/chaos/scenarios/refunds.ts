/** Money that has to go back. */
import { setTimeout as sleep } from 'node:timers/promises';
import { confirmed, scenario } from './scenario.js';

export const refunds = [
  scenario('refused by the app', 15, async (sale) => {
    sale.appSays.booking = 'refused';
    const share = { account: 'acc_creator', amount: sale.amount / 2, currency: 'INR' };
    await sale.book(sale.record.provider === 'razorpay' ? { transfers: [share] } : {});
    await sale.pay();
    await sale.endsRefunded('refused');
  }),
  scenario('cancelled', 10, async (sale) => {
    await confirmed(sale);
    await sale.cancel();
    await sale.endsRefunded('requested');
  }),
  // A bank refuses a second refund in full, so only a part refund can show one that is made twice.
  ...(['reset', 'hang', 500, 502] as const).map((answer) =>
    scenario(`cancelled in part, and the refund’s reply is lost: ${answer}`, 3, async (sale) => {
      await confirmed(sale);
      const fault = await sale.bank.addFault({
        operation: 'refund',
        orderId: sale.orderId,
        answer,
        acts: true,
        webhooks: 'drop',
        times: 1,
      });
      await sale.cancel(sale.amount / 4);
      await sale.ends('cancelled:requested', { refunds: [sale.amount / 4] });
      await sale.bank.clearFaults(fault);
    }),
  ),
  scenario('cancelled as it is paid', 10, async (sale) => {
    await sale.book();
    await Promise.all([
      sleep(sale.dice.between(0, 300)).then(() => sale.pay()),
      sleep(150).then(() => sale.cancel()),
    ]);
    await sale.endsRefunded('requested');
  }),
  scenario('cancelled, then authorized', 4, async (sale) => {
    await sale.book();
    await sale.cancel();
    await sale.pay({ outcome: 'authorized' });
    await sale.ends('cancelled:requested', { captured: 0 });
  }),
  scenario('cancelled, and the refund is slow', 5, async (sale) => {
    await confirmed(sale);
    const { bank, orderId } = sale;
    const fault = await bank.addFault({ operation: 'refund', orderId, refundStatus: 'pending' });
    await sale.cancel();
    sale.record.waitingFor = 'a refund at the bank';
    let refundId: string | undefined;
    while (!refundId) refundId = (await sleep(1000).then(() => bank.books({ orderId }))).refunds[0]?.id;
    await bank.clearFaults(fault);
    await bank.moveRefund({ refundId, to: 'processed' });
    await sale.endsRefunded('requested');
  }),
  scenario('refunded at the dashboard', 10, async (sale) => {
    await sale.book();
    const { id } = await sale.pay();
    if (sale.dice.chance(0.5)) await sale.hears('booking.confirmed');
    await sale.bank.refund({ paymentId: id });
    await sale.hears('refund.completed');
    await sale.ends('cancelled:refunded');
  }),
  scenario('refunded in part at the dashboard', 6, async (sale) => {
    await sale.bank.refund({ paymentId: await confirmed(sale), amount: sale.amount / 4 });
    await sale.hears('refund.completed');
    await sale.ends('confirmed');
  }),
  scenario('refunded in part at the dashboard, then cancelled', 4, async (sale) => {
    await sale.bank.refund({ paymentId: await confirmed(sale), amount: sale.amount / 4 });
    await sale.hears('refund.completed');
    await sale.cancel();
    await sale.until('both refunds', () => sale.count('refund.completed') >= 2);
    await sale.ends('cancelled:requested', { refunds: [(sale.amount * 3) / 4] });
  }),
];
