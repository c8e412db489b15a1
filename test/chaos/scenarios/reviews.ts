/** The only scenarios that call for a person. Each is played with each thing that the operator might do. */
import type { Sale } from '../sale.js';
import { confirmed, scenario, type Scenario } from './scenario.js';

type Review = Awaited<ReturnType<Sale['review']>>;

function withEach(
  name: string,
  open: (sale: Sale) => Promise<Review>,
  sequels: Record<string, (sale: Sale, review: Review) => Promise<unknown>>,
  more?: Pick<Scenario, 'payments' | 'only'>,
) {
  return Object.entries(sequels).map(([sequel, play]) =>
    scenario(`${name}, ${sequel}`, 1.5, async (sale) => play(sale, await open(sale)), more),
  );
}

async function underpaid(sale: Sale) {
  await sale.book();
  return sale.review('amount_mismatch', () => sale.pay({ amount: sale.amount / 2 }));
}

async function disputed(sale: Sale) {
  const paymentId = await confirmed(sale);
  return sale.review('dispute', () => sale.bank.openDispute({ paymentId }));
}

export const reviews = [
  ...withEach('underpaid', underpaid, {
    'left open': (sale) => sale.ends('pending'),
    accepted: (sale, review) => review.decide('confirm').then(() => sale.ends('confirmed')),
    refunded: (sale, review) =>
      review.decide('refund').then(() => sale.ends('pending', { refunds: [sale.amount / 2] })),
  }),
  ...withEach(
    'underpaid',
    underpaid,
    {
      async 'and the rest follows'(sale, review) {
        await sale.pay({ amount: sale.amount / 2 });
        await review.resolves();
        await sale.ends('confirmed', { captured: 2 });
      },
    },
    { only: 'razorpay', payments: 2 },
  ),

  ...withEach(
    'unregistered and refused',
    async (sale) => {
      sale.appSays.offer = 'refused';
      await sale.ownOrder();
      return sale.review('offer_failed', () => sale.pay());
    },
    {
      'left open': (sale) => sale.ends(null),
      refunded: (sale, review) =>
        review.decide('refund').then(() => sale.ends(null, { refunds: [sale.amount] })),
      dismissed: (sale, review) =>
        review.decide('dismiss', { reason: 'not_ours' }).then(() => sale.ends(null)),
      async attached(sale, review) {
        await sale.book({ orderId: null });
        await review.decide('attach', { bookingId: sale.record.id });
        await sale.ends('confirmed');
      },
    },
  ),

  ...withEach(
    'disowned by the app',
    async (sale) => {
      sale.appSays.booking = 'not_mine';
      await sale.book();
      return sale.review('app_disowned', () => sale.pay());
    },
    {
      confirmed: (sale, review) => review.decide('confirm').then(() => sale.ends('confirmed')),
      refunded: (sale, review) => review.decide('refund').then(() => sale.endsRefunded('refused')),
      async 'asked again'(sale, review) {
        sale.appSays.booking = 'confirmed';
        await review.decide('retry');
        await sale.ends('confirmed');
      },
    },
  ),

  ...withEach(
    'bank unreachable',
    async (sale) => {
      await sale.card('unreachable');
      return sale.review('charge_failed', () => sale.charge());
    },
    {
      'left open': (sale) => sale.ends('pending', { captured: 0 }),
      dismissed: (sale, review) =>
        review.decide('dismiss').then(() => sale.ends('cancelled:declined', { captured: 0 })),
      async retried(sale, review) {
        await sale.card('charged');
        await review.decide('retry');
        await sale.ends('confirmed');
      },
    },
    { payments: 0 },
  ),

  ...withEach('disputed', disputed, {
    dismissed: (sale, review) => review.decide('dismiss').then(() => sale.ends('confirmed')),
    async won(sale, review) {
      const { disputes } = await sale.bank.books({ orderId: sale.orderId });
      await sale.bank.moveDispute({ disputeId: disputes[0]!.id, to: 'won' });
      await review.resolves();
      await sale.ends('confirmed');
    },
    async 'then cancelled'(sale) {
      await sale.review('refund_approval', () => sale.cancel());
      await sale.ends('cancelled:requested');
    },
  }),

  scenario('refund fails, retried', 3, async (sale) => {
    await confirmed(sale);
    const fault = await sale.bank.addFault({
      operation: 'refund',
      orderId: sale.orderId,
      refundStatus: 'failed',
    });
    const review = await sale.review('refund_failed', () => sale.cancel());
    await sale.bank.clearFaults(fault);
    await review.decide('retry');
    await sale.endsRefunded('requested');
  }),
  scenario('charge id reused for another amount', 3, async (sale) => {
    await sale.charge();
    await sale.hears('booking.confirmed');
    const review = await sale.review('conflicting_request', () => sale.charge({ amount: sale.amount + 100 }));
    await review.decide('dismiss');
    await sale.ends('confirmed');
  }),
];
