import { checkedSince, wasDecided, type Evaluation } from '../evaluation.js';
import type { CaseDraft } from '../reviews/cases.js';
import type { SubjectOf } from '../reviews/subject.js';
import { formatMoney, moneyOf } from './currency.js';
import { captured, chargedBack, refunded } from './money.js';
import type { Order } from './order.js';
import type { DisputeFact } from './snapshot.js';

/**
 * Each round is a case. So is a loss, and so is a loss that turns out to come on top of a refund: whoever dismissed the
 * earlier case has yet to hear of that.
 */
function caseOfDispute(order: Order, { id, round, status, paymentId, respondBy }: DisputeFact): CaseDraft {
  const payment = captured(order).find((candidate) => candidate.id === paymentId);
  const back = payment ? refunded(order, payment) : 0;
  const money = (amount: number): string =>
    formatMoney(moneyOf(order, { amount, currency: payment?.currency ?? '' }));
  const ofRefunds = back > 0 ? ` ${money(back)} of this payment has been refunded.` : '';
  const at = (stage: SubjectOf<'dispute'>['stage']): Omit<CaseDraft, 'detail'> => ({
    reason: 'dispute',
    subject: { kind: 'dispute', disputeId: id, round, stage },
    deadline: null,
  });
  if (status !== 'lost') {
    const detail = `Answer dispute ${id} in the provider’s dashboard before its deadline.${ofRefunds}`;
    return { ...at('open'), detail, deadline: respondBy };
  }

  const detail = `Dispute ${id} is lost, and the money has been taken back.${ofRefunds}`;
  const twice = payment ? Math.min(back, back + chargedBack(order, payment) - payment.amount) : 0;
  if (twice <= 0) return { ...at('lost'), detail };
  return {
    ...at('paid_twice'),
    detail: `${detail} You have paid ${money(twice)} twice: take it up with the provider or the payer.`,
  };
}

export function followDisputes(evaluation: Evaluation): void {
  const { order } = evaluation;
  for (const dispute of order.disputes) {
    const { status, paymentId } = dispute;
    if (status === 'won' || status === 'closed') continue;
    const setAside = captured(order).find((payment) => payment.id === paymentId)?.setAside;
    if (setAside && setAside !== 'settled_elsewhere') continue;
    // A dispute can be reported without its payment, which says whether it is ours.
    if (setAside === undefined && !order.booking && !checkedSince(evaluation, order.newsAt)) {
      evaluation.unsure.add(paymentId);
      continue;
    }

    const caseDraft = caseOfDispute(order, dispute);
    if (!wasDecided(evaluation, caseDraft))
      evaluation.caseDrafts.push({ ...caseDraft, paymentId, money: moneyOf(order, dispute) });
  }
}
