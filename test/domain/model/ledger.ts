import type { BookingRequest } from '../../../src/contracts/requests.js';
import { register } from '../../../src/domain/bookings/registration.js';
import { applySnapshot } from '../../../src/domain/orders/merge.js';
import type { Change } from '../../../src/domain/orders/notices.js';
import { draftOf, type Order } from '../../../src/domain/orders/order.js';
import type { Snapshot } from '../../../src/domain/orders/snapshot.js';
import { openCasesOf } from '../../../src/domain/reviews/cases.js';
import type { Policy, RuleContext } from '../../../src/domain/rule-context.js';
import type { Plan } from '../../../src/domain/rules.js';
import { finishUpdate, type Updater } from '../../../src/domain/update.js';
import { blankOrder } from '../orders.js';
import { PRICE } from './bank.js';

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

const POLICY: Policy = {
  ...{ bankHoldMs: 30 * SECOND, bankMaxAttempts: 5, bankTimeoutMs: 10 * SECOND, chargeQuietMs: 2 * MINUTE },
  ...{ captureAfterMs: 10 * SECOND, unmatchedAfterMs: 5 * MINUTE, autoRefundsPerHour: 20 },
  ...{ refundForMs: 14 * DAY, confirmForMs: null, appTimeoutMs: 10 * SECOND, notifyForMs: null },
  ...{ stallAfterMs: 2 * MINUTE, recoverEveryMs: MINUTE, auditEveryMs: MINUTE, processEveryMs: MINUTE },
  ...{ subscriber: false, alerts: false, keys: { bank: 'ours' } },
};

export function bookingRequest(id: string, charge = false) {
  const card = charge ? { customerId: 'cust_1', token: 'token_1' } : undefined;
  const request = {
    id,
    amount: PRICE,
    currency: 'INR',
    seats: 1,
    resourceId: 'show',
    holdSeconds: 600,
    card,
  };
  return request as BookingRequest;
}

/** One order, and its workflow's confirming step, with no database. */
export class Ledger {
  order = blankOrder();
  /** What the order's workflow was last told to do. */
  step: Plan['step'] = null;
  seatsFree = true;
  capHasRoom = true;
  diesBeforeConfirming = () => false;
  context: RuleContext;
  onCommit?: (before: Order, changes: Change[], advanced: boolean) => void;

  constructor(policy: Partial<Policy> = {}) {
    let ids = 0;
    this.context = {
      now: 100 * DAY,
      adoptFrom: 99 * DAY,
      receiptSeed: 99 * DAY,
      paused: false,
      policy: { ...POLICY, ...policy },
      newId: (prefix) => `${prefix}_${++ids}`,
      takeSeats: () => (this.seatsFree ? 'taken' : 'sold_out'),
      takeAutomaticRefund: () => this.capHasRoom,
    };
  }

  /** If `change` throws, nothing is kept. */
  updateOrders<Value>(by: Updater, change?: (draft: Order, context: RuleContext) => Value) {
    const { order: before, context } = this;
    const draft = draftOf(before);
    const value = change?.(draft, context) as Value;
    const { plan, changed, notices } = finishUpdate(before, draft, by, context, 0);
    if (by === 'workflow' || by === 'confirming') this.step = plan!.step;
    if (changed) {
      this.order = draft;
      this.onCommit?.(before, notices, plan?.readyToConfirm === false);
    }
    if (plan?.readyToConfirm && !this.diesBeforeConfirming()) this.updateOrders('confirming');
    return value;
  }

  hear(snapshot: Snapshot, by: 'catch-up' | 'other' = 'other') {
    this.updateOrders(by, (draft, { now }) => applySnapshot(draft, snapshot, now));
  }

  /** @param seenWith Null for the app's own order, if it could not be checked. */
  register(charge = false, seenWith: string | null = 'ours') {
    this.updateOrders('other', (draft, context) => {
      register(draft, bookingRequest('bk_1', charge), context);
      draft.seenWith = seenWith;
    });
  }

  /** When dispatch will next start or signal the order's workflow. */
  wakesAt() {
    const { dueAt, owedSince, leaseUntil } = this.order;
    return Math.max(Math.min(dueAt ?? Infinity, owedSince ?? Infinity), leaseUntil ?? 0);
  }

  /** Open work falls due, as it does when a worker stores other settings. */
  setPolicy(change: Partial<Policy>) {
    const { order, context } = this;
    context.policy = { ...context.policy, ...change };
    const isOpen =
      openCasesOf(order).length > 0 ||
      order.operations.some(({ state }) => state === 'open') ||
      order.payments.some(({ standing }) => standing === 'in_flight');
    if (isOpen)
      this.order = { ...order, dueAt: Math.min(order.dueAt ?? Infinity, context.now), leaseUntil: null };
  }

  setPaused(paused: boolean) {
    this.context.paused = paused;
    const { order, context } = this;
    if (paused || !order.operations.some(({ state }) => state === 'open')) return;
    this.order = { ...order, dueAt: Math.min(order.dueAt ?? Infinity, context.now), leaseUntil: null };
  }
}
