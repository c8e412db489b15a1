import type { Problem } from '../cases.js';
import { captured } from '../money.js';
import type { DisputeFact } from '../report.js';
import { checkedSince, wasDecided, type Pass } from './pass.js';

/** Each round is a case, and so is a loss: whoever dismissed the dispute while it was open has yet to hear of that. */
export function problemOf({ id, round, status }: DisputeFact): Pick<Problem, 'reason' | 'subject'> {
  return { reason: 'dispute', subject: `${id}:${round}${status === 'lost' ? ':lost' : ''}` };
}

export function followDisputes(pass: Pass): void {
  const { order } = pass;
  for (const dispute of order.disputes) {
    const { id, status, paymentId, amount, currency, respondBy } = dispute;
    if (status === 'won' || status === 'closed') continue;
    const setAside = captured(order).find((payment) => payment.id === paymentId)?.setAside;
    if (setAside && setAside !== 'settled_elsewhere') continue;
    // A dispute can be reported without its payment, which says whether it is ours.
    if (setAside === undefined && !order.booking && !checkedSince(pass, order.newsAt)) {
      pass.unsure.add(paymentId);
      continue;
    }

    const problem = problemOf(dispute);
    if (wasDecided(pass, problem)) continue;
    const [detail, deadline] =
      status === 'lost'
        ? [`Dispute ${id} is lost, and the money has been taken back.`, null]
        : [`Answer dispute ${id} in the provider’s dashboard before its deadline.`, respondBy];
    pass.problems.push({ ...problem, detail, paymentId, amount, currency, deadline });
  }
}
