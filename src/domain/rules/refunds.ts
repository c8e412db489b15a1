import { isAbout, openCases } from '../cases.js';
import { giveUpIfSpent, intend, lastAnswerOf, liveIntent, type Intent } from '../intents.js';
import { captured, outstanding, refundsOf, total } from '../money.js';
import type { Order, Payment } from '../order.js';
import { checkedSince, poll, reached, report, wasDecided, type Pass } from './pass.js';

function ours(order: Order): Payment[] {
  return captured(order).filter(({ setAside }) => setAside === null);
}

/** Has the provider asked about a payment whose refunds are reported both ways, or are not all known. */
export function doubtRefunds(pass: Pass): void {
  const { order } = pass;
  for (const payment of ours(order)) {
    const refunds = refundsOf(order, payment);
    const doubt =
      payment.refundedHint > total(refunds) || refunds.some(({ reported }) => reported === 'conflict');
    if (doubt && !checkedSince(pass, order.newsAt)) pass.unsure.add(payment.id);
  }
}

function whyAPersonMustApprove(order: Order, payment: Payment): string | null {
  if (payment.refundBy === 'operator') return null;
  if (order.disputes.some(({ paymentId }) => paymentId === payment.id))
    return 'The payment has been disputed.';
  const adopted = order.booking?.fingerprint === null;
  return adopted && payment.refundBy === 'pakka' ? 'Its order was never registered.' : null;
}

/** Follows a refund that Pakka has asked for until the provider has a record of it. Returns whether it still waits. */
function followIntent(pass: Pass, payment: Payment, intent: Intent): boolean {
  const { order, world } = pass;
  const owed = outstanding(order, payment);
  const unsent = intent.sentAt === null;
  if (order.refunds.some(({ intentId }) => intentId === intent.id)) intent.state = 'done';
  else if (unsent && (owed !== intent.amount || whyAPersonMustApprove(order, payment)))
    intent.state = 'dropped';
  else if (!giveUpIfSpent(intent, world, world.policy.refundForMs)) return true;
  else if (owed === 0) intent.state = 'dropped';
  else {
    report(pass, payment, {
      reason: 'refund_failed',
      subject: intent.id,
      amount: owed,
      detail: lastAnswerOf(intent),
    });
    // A refund made elsewhere in the meantime is the usual cause.
    if (intent.answer === 'rejected') checkedSince(pass, intent.roundAt);
    return true;
  }
  return false;
}

function startRefund(pass: Pass, payment: Payment): void {
  const { order, world } = pass;
  const amount = outstanding(order, payment);
  if (amount === 0) return;

  const failed = refundsOf(order, payment, 'failed').find(
    ({ id }) => !wasDecided(pass, { reason: 'refund_failed', subject: id }),
  );
  if (failed) {
    const detail = `The provider says that refund ${failed.id} failed.`;
    return report(pass, payment, { reason: 'refund_failed', subject: failed.id, amount, detail });
  }

  const automatic = payment.refundBy === 'pakka';
  // Once a person has been asked, the refund is theirs to decide, even when the cap has room again.
  const asked = openCases(order).find((open) =>
    isAbout(open, { reason: 'refund_approval', subject: payment.id }),
  );
  const detail =
    whyAPersonMustApprove(order, payment) ??
    asked?.detail ??
    (automatic && !world.takeAutomaticRefund() ? 'It is past AUTO_REFUNDS_PER_HOUR.' : null);
  if (detail) report(pass, payment, { reason: 'refund_approval', amount, detail });
  else intend(order, world, { kind: 'refund', paymentId: payment.id, amount, automatic });
}

function followPending(pass: Pass, payment: Payment): void {
  for (const { id, amount, createdAt } of refundsOf(pass.order, payment, 'pending')) {
    poll(pass, Math.min(createdAt, pass.world.now));
    const problem = { reason: 'refund_failed', subject: `${id}:slow` } as const;
    const lastAsked = pass.order.cases.findLast((known) => isAbout(known, problem))?.closedAt ?? createdAt;
    if (payment.refundOwed > 0 && reached(pass, lastAsked + pass.world.policy.refundForMs)) {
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
