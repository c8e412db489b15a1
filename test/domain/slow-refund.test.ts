import { expect, test } from 'vitest';
import { cancelOnRequest } from '../../src/domain/bookings/cancellation.js';
import { openCasesOf } from '../../src/domain/reviews/cases.js';
import { decide } from '../../src/domain/reviews/decisions.js';
import { DAY } from './model/ledger.js';
import { scene } from './scene.js';

test('a slow part refund that was settled elsewhere is not a case again', () => {
  const { ledger, bank, context, ...s } = scene('checkout', { refundForMs: 14 * DAY });
  function casesAfter(ms: number) {
    s.advance(ms);
    s.begin('look_up')();
    return s.cases();
  }
  const payment = bank.pay('captured');
  // This earlier refund still counts as owed after the decision.
  bank.refund(payment.id, 50, 'processed');
  s.hear();
  ledger.updateOrders('workflow', (draft) => cancelOnRequest(draft, draft.booking!, 100, context));
  bank.refund(payment.id, 100, 'pending', ledger.step!.id);
  s.hear();
  expect(casesAfter(15 * DAY)).toEqual(['refund_failed']);

  const decision = {
    action: 'dismiss',
    reason: 'settled_elsewhere',
    note: 'paid in cash',
    by: 'asha',
  } as const;
  ledger.updateOrders('other', (draft) => decide(draft, openCasesOf(draft)[0]!, decision, context));
  expect(casesAfter(15 * DAY)).toEqual([]);
  expect(ledger.step).toBeNull();
  expect(ledger.order.payments).toMatchObject([{ standing: 'booked', setAside: null }]);
});
