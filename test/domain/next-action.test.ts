import { expect, test } from 'vitest';
import { nextAction } from '../../src/domain/next-action.js';
import { draftOf } from '../../src/domain/orders/order.js';
import { applyRules } from '../../src/domain/rules.js';
import { HOUR } from './model/ledger.js';
import { scene } from './scene.js';

function nextOf({ ledger, context }: ReturnType<typeof scene>) {
  const order = draftOf(ledger.order);
  return nextAction(order, applyRules(order, context), context);
}

test('the look-up of an unpaid hold gives way to the bank’s other calls', () => {
  const s = scene('checkout');
  s.advance(24 * HOUR);
  expect(nextOf(s)).toMatchObject({ kind: 'look_up', givesWay: true });
});

test('a look-up that money waits for does not, or a busy bank queue would keep it waiting for good', () => {
  const s = scene('unregistered', { confirmForMs: HOUR });
  s.bank.pay('captured');
  s.hear();
  expect(nextOf(s)).toMatchObject({ kind: 'look_up', givesWay: false });
});
