import type { Order } from '../orders/order.js';
import { TECHNICAL_FAILURE } from '../orders/snapshot.js';
import type { ChargeOperation } from './operation.js';
import type { DebitFailed, LookedUp } from './outcome.js';

/**
 * A debit can fail without leaving a payment, which must not pass for a charge that never arrived. Gives the decline
 * that a look-up shows in that case, and otherwise null.
 */
export function failedDebit(
  order: Order,
  charge: ChargeOperation,
  { snapshot }: LookedUp,
): DebitFailed | null {
  if (snapshot.attempts === undefined || snapshot.attempts > snapshot.payments.length) return null;
  if (snapshot.failure === TECHNICAL_FAILURE) return null;
  const payments = [...order.payments, ...snapshot.payments];
  if (payments.some(({ id, status }) => status !== 'failed' || !charge.earlierPayments.includes(id)))
    return null;
  // After a person's `retry`, the failure on show is the one that they have already seen.
  const isOfThisSend = charge.sentAt !== null || charge.sends === 0;
  const declined = { kind: 'debit_failed', snapshot, answer: 'declined' } as const;
  if (snapshot.failure !== undefined && isOfThisSend) return { ...declined, code: snapshot.failure };
  return charge.pendingAnswers > 0 ? { ...declined, code: 'debit_failed' } : null;
}
