import { REFUSED } from '../domain/operations/operation.js';
import { NO_SUCH_ORDER, type RefundFact, type Snapshot } from '../domain/orders/snapshot.js';
import { ProviderError, type RefundRequest } from './provider.js';
import { snapshotOf } from './snapshots.js';

export function isRejection(error: unknown): error is ProviderError {
  return error instanceof ProviderError && error.kind === 'rejected';
}

/** For a read that names nothing but an order, so that a refusal can only mean that these keys cannot see it. */
export function noSuchOrder(error: unknown): never {
  throw isRejection(error) ? new ProviderError('rejected', NO_SUCH_ORDER) : error;
}

/** For a read that comes before a call that moves money. Its refusal is none of that call, which may be tried again. */
export function notSentYet(error: unknown): never {
  throw isRejection(error) ? new ProviderError('unreachable', REFUSED + error.code) : error;
}

/** A refused capture is no error if there is nothing left to capture. Only the payment can say so for certain. */
export async function pastCapture(error: unknown, fetchPayment: () => Promise<Snapshot>): Promise<Snapshot> {
  const snapshot = isRejection(error) ? await fetchPayment() : null;
  if (snapshot?.payments.some(({ status }) => status === 'captured' || status === 'voided')) return snapshot;
  throw error;
}

function noneIfRefused(error: unknown): never[] {
  if (isRejection(error)) return [];
  throw error;
}

/** A refused refund is no error if an earlier try made it, under a key that has lapsed or with another body. */
export async function earlierRefund(
  error: unknown,
  { orderRef, operationId }: RefundRequest,
  fetchRefunds: () => Promise<RefundFact[]>,
): Promise<Snapshot> {
  const conflict = isRejection(error) || (error instanceof ProviderError && error.code === 'http_409');
  // A read that is refused shows nothing, so the refund's own error stands.
  const found = conflict ? await fetchRefunds().catch(noneIfRefused) : [];
  const refunds = found.filter((refund) => refund.operationId === operationId);
  if (refunds.length === 0) throw error;
  return snapshotOf(orderRef, { refunds });
}
