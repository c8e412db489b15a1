import { captured } from '../money.js';
import { checkedSince, wasDecided, type Pass } from './pass.js';

export function followDisputes(pass: Pass): void {
  const { order } = pass;
  for (const { id, round, status, paymentId, amount, currency, respondBy } of order.disputes) {
    if (status === 'won' || status === 'closed') continue;
    const setAside = captured(order).find((payment) => payment.id === paymentId)?.setAside;
    if (setAside && setAside !== 'settled_elsewhere') continue;
    // A dispute can be reported without its payment, which says whether it is ours.
    if (setAside === undefined && !order.booking && !checkedSince(pass, order.newsAt)) {
      pass.unsure.add(paymentId);
      continue;
    }

    // Whoever dismissed it while it was open has yet to hear that the money has gone.
    const problem = {
      reason: 'dispute',
      subject: `${id}:${round}${status === 'lost' ? ':lost' : ''}`,
    } as const;
    if (wasDecided(pass, problem)) continue;
    const [detail, deadline] =
      status === 'lost'
        ? [`Dispute ${id} is lost, and the money has been taken back.`, null]
        : [`Answer dispute ${id} in the provider’s dashboard before its deadline.`, respondBy];
    pass.problems.push({ ...problem, detail, paymentId, amount, currency, deadline });
  }
}
