import type { Order } from '../orders/order.js';
import { TECHNICAL_FAILURE } from '../orders/snapshot.js';
import type { Outcome } from './attempts.js';
import type { Intent } from './operation.js';

/**
 * A debit can fail without leaving a payment, which must not pass for a charge that never arrived. Gives the decline
 * that a look-up shows in that case, and otherwise null.
 */
export function failedDebit(order: Order, charge: Intent, lookUp: Outcome): Outcome | null {
  const { report, lookedUp } = lookUp;
  if (!lookedUp || report?.attempts === undefined || report.attempts > report.payments.length) return null;
  if (report.failure === TECHNICAL_FAILURE) return null;
  const payments = [...order.payments, ...report.payments];
  if (payments.some(({ id, status }) => status !== 'failed' || !charge.earlierPayments.includes(id)))
    return null;
  // After a person's `retry`, the failure on show is the one that they have already seen.
  const isOfThisSend = charge.sentAt !== null || charge.sends === 0;
  if (report.failure !== undefined && isOfThisSend)
    return { ...lookUp, answer: 'declined', code: report.failure };
  return charge.holds > 0 ? { ...lookUp, answer: 'declined', code: 'debit_failed' } : null;
}
