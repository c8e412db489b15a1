import { checkedSince, wasDecided, type Pass } from '../evaluation.js';
import type { Problem } from '../reviews/cases.js';
import { formatMoney } from './currency.js';
import { captured, chargedBack, refunded } from './money.js';
import type { Order } from './order.js';
import type { DisputeFact } from './snapshot.js';

/**
 * Each round is a case. So is a loss, and so is a loss that turns out to come on top of a refund: whoever dismissed the
 * earlier case has yet to hear of that.
 */
function problemOf(order: Order, { id, round, status, paymentId, respondBy }: DisputeFact): Problem {
  const payment = captured(order).find((candidate) => candidate.id === paymentId);
  const back = payment ? refunded(order, payment) : 0;
  const money = (amount: number): string => formatMoney(amount, payment?.currency ?? '', order.provider);
  const ofRefunds = back > 0 ? ` ${money(back)} of this payment has been refunded.` : '';
  const problem = { reason: 'dispute', subject: `${id}:${round}`, deadline: null } as const;
  if (status !== 'lost') {
    const detail = `Answer dispute ${id} in the provider’s dashboard before its deadline.${ofRefunds}`;
    return { ...problem, detail, deadline: respondBy };
  }

  const detail = `Dispute ${id} is lost, and the money has been taken back.${ofRefunds}`;
  const twice = payment ? Math.min(back, back + chargedBack(order, payment) - payment.amount) : 0;
  if (twice <= 0) return { ...problem, subject: `${problem.subject}:lost`, detail };
  return {
    ...problem,
    subject: `${problem.subject}:lost:twice`,
    detail: `${detail} You have paid ${money(twice)} twice: take it up with the provider or the payer.`,
  };
}

export function followDisputes(pass: Pass): void {
  const { order } = pass;
  for (const dispute of order.disputes) {
    const { status, paymentId, amount, currency } = dispute;
    if (status === 'won' || status === 'closed') continue;
    const setAside = captured(order).find((payment) => payment.id === paymentId)?.setAside;
    if (setAside && setAside !== 'settled_elsewhere') continue;
    // A dispute can be reported without its payment, which says whether it is ours.
    if (setAside === undefined && !order.booking && !checkedSince(pass, order.newsAt)) {
      pass.unsure.add(paymentId);
      continue;
    }

    const problem = problemOf(order, dispute);
    if (!wasDecided(pass, problem)) pass.problems.push({ ...problem, paymentId, amount, currency });
  }
}
