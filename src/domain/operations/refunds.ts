import { answeredSince, checkedSince, openCase, poll, reached, type Evaluation } from '../evaluation.js';
import { captured, outstanding, refunded, refundsOf, total } from '../orders/money.js';
import type { Order, Payment } from '../orders/order.js';
import { approvalSubject, whyAPersonMustApprove } from '../reviews/approval.js';
import { isAbout, openCasesOf } from '../reviews/cases.js';
import { failureToDecide } from './failed-refunds.js';
import {
  addOperation,
  failedLastingly,
  giveUpIfSpent,
  lastAnswerOf,
  liveOperation,
  type RefundOperation,
} from './operation.js';

/** Whether a payment's refunds are reported both ways, are not all known, or may be the release of an uncaptured part. */
function isDoubtful(order: Order, payment: Payment): boolean {
  const refunds = refundsOf(order, payment);
  if (refunds.some(({ reported }) => reported === 'conflict')) return true;
  // Nothing hangs on the refunds of money that is set aside, and an account's past may have thousands.
  if (payment.setAside) return false;
  return (
    payment.refundedHint > total(refunds) ||
    (!order.paid && refunds.some(({ operationId }) => operationId === null))
  );
}

/** Asks for a look-up if a payment's refunds are in doubt, and marks it as unsure until then. */
export function doubtRefunds(evaluation: Evaluation): void {
  for (const payment of captured(evaluation.order)) {
    if (isDoubtful(evaluation.order, payment) && !checkedSince(evaluation, evaluation.order.newsAt))
      evaluation.unsure.add(payment.id);
  }
}

export function isRecorded(order: Order, refund: RefundOperation): boolean {
  return order.refunds.some(({ operationId }) => operationId === refund.id);
}

/** Whether a refund is still the one to make. Another refund or a dispute may have come since it was intended. */
export function isStillOwed(order: Order, refund: RefundOperation): boolean {
  const payment = order.payments.find(({ id }) => id === refund.paymentId);
  if (!payment || isRecorded(order, refund)) return false;
  return outstanding(order, payment) === refund.amount && !whyAPersonMustApprove(order, payment);
}

/** Follows a refund that Pakka has asked for until the provider has a record of it. Returns whether it still waits. */
function followOperation(evaluation: Evaluation, payment: Payment, operation: RefundOperation): boolean {
  const { order, context } = evaluation;
  if (!isStillOwed(order, operation)) {
    operation.state = isRecorded(order, operation) ? 'done' : 'dropped';
    return false;
  }
  // The usual cause of a refusal is a refund made elsewhere, which needs no person. And if the provider cannot be asked
  // at all, it is the look-up that is tried until it can.
  if (!operation.inFlight && failedLastingly(operation)) {
    operation.state = answeredSince(evaluation, order.checkAfter) ? 'open' : 'stuck';
    if (operation.state === 'stuck') {
      evaluation.unsure.add(payment.id);
      return true;
    }
  }
  if (giveUpIfSpent(operation, context, context.policy.refundForMs)) {
    openCase(evaluation, payment, {
      reason: 'refund_failed',
      subject: { kind: 'operation', operationId: operation.id },
      amount: operation.amount,
      detail: lastAnswerOf(operation),
    });
  }
  return true;
}

/** Whether a refund that was sent and then dropped may have landed, or still may. */
function mayHaveLanded(evaluation: Evaluation, payment: Payment): boolean {
  const { chargeQuietMs, bankTimeoutMs } = evaluation.context.policy;
  return evaluation.order.operations.some((operation) => {
    if (operation.kind !== 'refund' || operation.paymentId !== payment.id || operation.sentAt === null)
      return false;
    const quietAt = operation.sentAt + Math.max(chargeQuietMs, bankTimeoutMs);
    return (
      !isRecorded(evaluation.order, operation) &&
      !(
        reached(evaluation, quietAt, 'until an earlier refund can no longer land') &&
        answeredSince(evaluation, quietAt)
      )
    );
  });
}

function startRefund(evaluation: Evaluation, payment: Payment): void {
  const { order, context } = evaluation;
  const amount = outstanding(order, payment);
  if (amount === 0 || mayHaveLanded(evaluation, payment)) return;

  const failure = failureToDecide(order, payment);
  if (failure) return openCase(evaluation, payment, { ...failure, amount });

  const automatic = payment.refundBy === 'pakka';
  const approval = { reason: 'refund_approval', subject: approvalSubject(order, payment) } as const;
  // Once a person has been asked, the refund is theirs to decide, even when the cap has room again.
  const asked = openCasesOf(order).find((open) => isAbout(open, approval));
  const detail =
    whyAPersonMustApprove(order, payment) ??
    asked?.detail ??
    (automatic && !context.takeAutomaticRefund() ? 'It is past AUTO_REFUNDS_PER_HOUR.' : null);
  if (detail) openCase(evaluation, payment, { ...approval, amount, detail });
  else addOperation(order, context, { kind: 'refund', paymentId: payment.id, amount, automatic });
}

function followPending(evaluation: Evaluation, payment: Payment): void {
  for (const { id, amount, createdAt } of refundsOf(evaluation.order, payment, 'pending')) {
    poll(evaluation, Math.min(createdAt, evaluation.context.now), 'for the provider to finish the refund');
    const caseDraft = { reason: 'refund_failed', subject: { kind: 'slow_refund', refundId: id } } as const;
    const lastAsked =
      evaluation.order.cases.findLast((known) => isAbout(known, caseDraft))?.closedAt ?? createdAt;
    if (
      payment.refundOwed > refunded(evaluation.order, payment) &&
      reached(
        evaluation,
        lastAsked + evaluation.context.policy.refundForMs,
        'for the provider to finish the refund',
      )
    ) {
      openCase(evaluation, payment, {
        ...caseDraft,
        amount,
        detail: `Refund ${id} is still pending at the provider.`,
      });
    }
  }
}

export function followRefunds(evaluation: Evaluation): void {
  const { order, context } = evaluation;
  for (const payment of captured(order)) {
    const operation = liveOperation(order, 'refund', payment.id);
    if (payment.setAside) {
      if (operation) operation.state = 'dropped';
      continue;
    }
    const waiting = operation !== undefined && followOperation(evaluation, payment, operation);
    if (evaluation.unsure.has(payment.id)) continue;
    if (!waiting) startRefund(evaluation, payment);
    followPending(evaluation, payment);
    for (const refund of refundsOf(order, payment, 'processed')) refund.completedAt ??= context.now;
  }
}
