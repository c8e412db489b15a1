import type { Decision } from '../../src/contracts/requests.js';
import type { Action, CaseReason } from '../../src/contracts/states.js';
import { cancelOnRequest } from '../../src/domain/bookings/cancellation.js';
import type { Order } from '../../src/domain/orders/order.js';
import { openCasesOf, type Case } from '../../src/domain/reviews/cases.js';
import { decide } from '../../src/domain/reviews/decisions.js';
import { MINUTE } from './model/ledger.js';
import { scene } from './scene.js';

/** A scene with an operator who picks the case to decide, and a provider that answers every look-up. */
export function desk(...start: Parameters<typeof scene>) {
  const s = scene(...start);
  const lookUp = () => {
    while (s.ledger.step?.kind === 'look_up') s.begin('look_up')();
  };
  return {
    ...s,
    open: (reason: CaseReason) => openCasesOf(s.ledger.order).find((open) => open.reason === reason)!,
    /** Delivers the webhooks, and waits for money with no booking to become a case. */
    catchUp() {
      s.context.now += 1;
      s.hear();
      lookUp();
      if (!s.ledger.order.booking) s.advance(5 * MINUTE);
      lookUp();
    },
    decideOn({ id }: Case, action: Action, more: Partial<Decision> = {}, target?: Order) {
      s.context.now += 1;
      s.ledger.updateOrders('workflow', (draft) => {
        const open = draft.cases.find((known) => known.id === id)!;
        decide(draft, open, { action, note: 'why', by: 'asha', ...more }, s.context, target);
      });
      lookUp();
    },
    cancel: (refundAmount: number | null, currency?: string) =>
      s.ledger.updateOrders('workflow', (draft) =>
        cancelOnRequest(draft, draft.booking!, refundAmount, s.context, currency),
      ),
  };
}

/** A confirmed booking of ₹5.00. */
export function paid() {
  const s = desk('checkout');
  const payment = s.bank.pay('captured');
  s.catchUp();
  return { ...s, payment };
}

/** A payment with no booking, whose case is open. */
export function stray(amount = 500) {
  const s = desk('unregistered');
  const payment = s.bank.pay('captured', amount);
  s.catchUp();
  return { ...s, payment };
}
