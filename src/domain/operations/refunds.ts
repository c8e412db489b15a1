import { answeredSince, checkedSince, poll, reached, report, type Pass } from '../evaluation.js';
import { captured, outstanding, refunded, refundsOf, total } from '../orders/money.js';
import type { Order, Payment } from '../orders/order.js';
import { approvalSubject, whyAPersonMustApprove } from '../reviews/approval.js';
import { isAbout, openCases } from '../reviews/cases.js';
import { failureToDecide } from './failed-refunds.js';
import {
  failedLastingly,
  giveUpIfSpent,
  intend,
  lastAnswerOf,
  liveIntent,
  type Intent,
} from './operation.js';

/** Whether a payment's refunds are reported both ways, are not all known, or may be the release of an uncaptured part. */
function isDoubtful(order: Order, payment: Payment): boolean {
  const refunds = refundsOf(order, payment);
  if (refunds.some(({ reported }) => reported === 'conflict')) return true;
  // Nothing hangs on the refunds of money that is set aside, and an account's past may have thousands.
  if (payment.setAside) return false;
  return (
    payment.refundedHint > total(refunds) ||
    (!order.paid && refunds.some(({ intentId }) => intentId === null))
  );
}

/** Has the provider asked about each payment whose refunds are doubtful. */
export function doubtRefunds(pass: Pass): void {
  for (const payment of captured(pass.order)) {
    if (isDoubtful(pass.order, payment) && !checkedSince(pass, pass.order.newsAt))
      pass.unsure.add(payment.id);
  }
}

export function isRecorded(order: Order, refund: Intent): boolean {
  return order.refunds.some(({ intentId }) => intentId === refund.id);
}

/** Whether a refund is still the one to make. Another refund or a dispute may have come since it was intended. */
export function isStillOwed(order: Order, refund: Intent): boolean {
  const payment = order.payments.find(({ id }) => id === refund.paymentId);
  if (!payment || isRecorded(order, refund)) return false;
  return outstanding(order, payment) === refund.amount && !whyAPersonMustApprove(order, payment);
}

/** Follows a refund that Pakka has asked for until the provider has a record of it. Returns whether it still waits. */
function followIntent(pass: Pass, payment: Payment, intent: Intent): boolean {
  const { order, world } = pass;
  if (!isStillOwed(order, intent)) {
    intent.state = isRecorded(order, intent) ? 'done' : 'dropped';
    return false;
  }
  // The usual cause of a refusal is a refund made elsewhere, which needs no person. And if the provider cannot be asked
  // at all, it is the look-up that is tried until it can.
  if (!intent.inFlight && failedLastingly(intent)) {
    intent.state = answeredSince(pass, order.checkAfter) ? 'open' : 'stuck';
    if (intent.state === 'stuck') {
      pass.unsure.add(payment.id);
      return true;
    }
  }
  if (giveUpIfSpent(intent, world, world.policy.refundForMs)) {
    const { id: subject, amount } = intent;
    report(pass, payment, { reason: 'refund_failed', subject, amount, detail: lastAnswerOf(intent) });
  }
  return true;
}

/** Whether a refund that was sent and then dropped may have landed, or still may. */
function mayHaveLanded(pass: Pass, payment: Payment): boolean {
  const { chargeQuietMs, bankTimeoutMs } = pass.world.policy;
  return pass.order.intents.some((intent) => {
    if (intent.kind !== 'refund' || intent.paymentId !== payment.id || intent.sentAt === null) return false;
    const quietAt = intent.sentAt + Math.max(chargeQuietMs, bankTimeoutMs);
    return !isRecorded(pass.order, intent) && !(reached(pass, quietAt) && answeredSince(pass, quietAt));
  });
}

function startRefund(pass: Pass, payment: Payment): void {
  const { order, world } = pass;
  const amount = outstanding(order, payment);
  if (amount === 0 || mayHaveLanded(pass, payment)) return;

  const failure = failureToDecide(order, payment);
  if (failure) return report(pass, payment, { ...failure, amount });

  const automatic = payment.refundBy === 'pakka';
  const approval = { reason: 'refund_approval', subject: approvalSubject(order, payment) } as const;
  // Once a person has been asked, the refund is theirs to decide, even when the cap has room again.
  const asked = openCases(order).find((open) => isAbout(open, approval));
  const detail =
    whyAPersonMustApprove(order, payment) ??
    asked?.detail ??
    (automatic && !world.takeAutomaticRefund() ? 'It is past AUTO_REFUNDS_PER_HOUR.' : null);
  if (detail) report(pass, payment, { ...approval, amount, detail });
  else intend(order, world, { kind: 'refund', paymentId: payment.id, amount, automatic });
}

function followPending(pass: Pass, payment: Payment): void {
  for (const { id, amount, createdAt } of refundsOf(pass.order, payment, 'pending')) {
    poll(pass, Math.min(createdAt, pass.world.now));
    const problem = { reason: 'refund_failed', subject: `${id}:slow` } as const;
    const lastAsked = pass.order.cases.findLast((known) => isAbout(known, problem))?.closedAt ?? createdAt;
    if (
      payment.refundOwed > refunded(pass.order, payment) &&
      reached(pass, lastAsked + pass.world.policy.refundForMs)
    ) {
      report(pass, payment, { ...problem, amount, detail: `Refund ${id} is still pending at the provider.` });
    }
  }
}

export function followRefunds(pass: Pass): void {
  const { order, world } = pass;
  for (const payment of captured(order)) {
    const intent = liveIntent(order, 'refund', payment.id);
    if (payment.setAside) {
      if (intent) intent.state = 'dropped';
      continue;
    }
    const waiting = intent !== undefined && followIntent(pass, payment, intent);
    if (pass.unsure.has(payment.id)) continue;
    if (!waiting) startRefund(pass, payment);
    followPending(pass, payment);
    for (const refund of refundsOf(order, payment, 'processed')) refund.completedAt ??= world.now;
  }
}
