import { expect, test } from 'vitest';
import { adapter, answering, failureOf, orderRequest, soon } from './rig.js';

test('a search that is cut short is an error for a card, whose order may have been charged', async () => {
  const endless = { object: 'list', has_more: true, data: [{ id: 'pi_other', metadata: {} }] };
  const stripe = adapter('stripe', await answering(200, endless));
  const card = { customerId: 'cus_1', token: 'pm_1' };
  expect(await failureOf(stripe.findOrder(orderRequest({ card }), soon(40_000)))).toMatchObject({
    kind: 'unknown',
    code: 'too_many_pages',
  });
  // Nobody was ever given an order for a checkout whose reply was lost, so another may be made.
  expect(await stripe.findOrder(orderRequest(), soon(40_000))).toBeNull();
});
