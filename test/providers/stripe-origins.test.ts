/** What a Stripe payment came through. */
import { expect, test } from 'vitest';
import { snapshotOf } from '../../src/providers/snapshots.js';
import { adapter, failureOf, serve, soon, useSandbox } from './rig.js';

const rig = useSandbox('stripe');
const lookUp = (orderId: string | null) => rig.provider.lookUp(orderId!, soon());
const originsOf = async (orderId: string | null) => rig.provider.findOrigins(await lookUp(orderId), soon());
const id = (prefix: string) => expect.stringMatching(new RegExp(`^${prefix}_`));

test('a Checkout Session has the references that its intent lacks', async () => {
  const reference = 'r'.repeat(200);
  const session = { clientReferenceId: reference, metadata: { booking: 'bk_1' } };
  const { orderId } = await rig.bank.payThroughStripe({ amount: 2500, session });
  expect(await lookUp(orderId)).toMatchObject({ order: { notes: null }, payments: [{ notes: null }] });
  expect(await originsOf(orderId)).toEqual([
    { type: 'checkout_session', id: id('cs'), reference, notes: { booking: 'bk_1' } },
  ]);
});

test('a Payment Link comes with its session, and an Invoice alone', async () => {
  const metadata = { show: 'friday' };
  const link = await rig.bank.payThroughStripe({ amount: 2500, paymentLink: { metadata } });
  const invoice = await rig.bank.payThroughStripe({ amount: 2500, invoice: { number: 'A-7', metadata } });
  expect([await originsOf(link.orderId), await originsOf(invoice.orderId)]).toEqual([
    [
      { type: 'checkout_session', id: id('cs'), reference: null, notes: metadata },
      { type: 'payment_link', id: id('plink'), reference: null, notes: metadata },
    ],
    [{ type: 'invoice', id: id('in'), reference: 'A-7', notes: metadata }],
  ]);
});

test('the first invoice of a subscription leads to the session that began it', async () => {
  const parent = { subscription_details: { subscription: 'sub_1', metadata: { plan: 'gold' } } };
  const invoice = { id: 'in_1', number: 'A-1', billing_reason: 'subscription_create', parent };
  const url = await serve((request, response) => {
    const sessions = request.url!.includes('subscription=sub_1')
      ? [{ id: 'cs_1', client_reference_id: 'bk_1' }]
      : [];
    const data = request.url!.startsWith('/v1/invoice_payments') ? [{ invoice }] : sessions;
    response.end(JSON.stringify({ data, has_more: false }));
  });
  expect(await adapter('stripe', url).findOrigins(snapshotOf('pi_1', {}), soon())).toEqual([
    { type: 'checkout_session', id: 'cs_1', reference: 'bk_1', notes: null },
    { type: 'invoice', id: 'in_1', reference: 'A-1', notes: null },
    { type: 'subscription', id: 'sub_1', reference: null, notes: { plan: 'gold' } },
  ]);
});

test('a plain intent, and a charge with no intent, came through nothing', async () => {
  const { id: chargeId } = await rig.bank.pay({ provider: 'stripe', amount: 700 });
  expect([await originsOf((await rig.paid()).orderRef), await originsOf(chargeId)]).toEqual([[], []]);
});

test('a key that may not read sessions fails the call', async () => {
  const { orderId } = await rig.bank.payThroughStripe({ amount: 2500, session: {} });
  const snapshot = await lookUp(orderId);
  await rig.bank.addFault({ orderId: orderId!, answer: 403, times: 1 });
  expect(await failureOf(rig.provider.findOrigins(snapshot, soon()))).toMatchObject({
    code: 'bad_credentials',
  });
});

test('a look-up shows an intent’s metadata as it was last edited', async () => {
  const notes = { booking: 'bk_9', draft: 'yes' };
  const { id: orderId } = await rig.bank.createOrder({ provider: 'stripe', amount: 2500, notes });
  await rig.bank.updateIntent({ orderId, metadata: { booking: 'bk_10', draft: '' } });
  expect((await lookUp(orderId)).order!.notes).toEqual({ booking: 'bk_10' });
});
