/** Which look-ups a backlog leaves to the processor, which answers many at once from the provider's lists. */
import type { Order } from '../orders/order.js';
import type { Policy } from '../rule-context.js';
import type { Operation } from './operation.js';

/** An attempt that is given back moves `nextAttemptAt`, so the lists are tried only once. */
export function isUntriedLookUp(step: Operation | null): boolean {
  return step?.kind === 'look_up' && step.attempts === 0 && step.nextAttemptAt === step.createdAt;
}

/** Whether the step is the look-up before an offer to the app, and the lists may show all that it needs. */
export function waitsForLists(order: Order, step: Operation | null, policy: Policy): boolean {
  return (
    isUntriedLookUp(step) &&
    policy.confirmForMs !== null &&
    !order.booking &&
    !order.formerBookingId &&
    order.refunds.length === 0 &&
    // A payment with no order stands for itself, and what it came through is in no list.
    order.payments.some(({ id, status }) => status === 'captured' && id !== order.ref)
  );
}
