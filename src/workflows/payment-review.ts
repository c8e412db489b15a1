import { condition, continueAsNew, setCurrentDetails, setHandler, workflowInfo } from '@temporalio/workflow';
import type { ReviewStatus } from '../activities/store.js';
import { setAttributes } from './display.js';
import { decideSignal, newsSignal, statusQuery } from './messages.js';
import { ledger } from './store.js';

/** Waits until a case is closed: by the `decide` signal, by a decision made elsewhere, or by the provider's truth. */
export async function PaymentReview(input: { caseId: string }): Promise<ReviewStatus | null> {
  const known = { status: null as ReviewStatus | null, rejected: null as string | null, news: true };
  const decisions: unknown[] = [];
  setHandler(statusQuery, () => ({ ...known.status, rejected: known.rejected }));
  setHandler(newsSignal, () => void (known.news = true));
  setHandler(decideSignal, (decision) => void decisions.push(decision));
  const hasWork = (): boolean => known.news || decisions.length > 0;

  while (hasWork() || known.status?.review.status === 'open') {
    if (!hasWork() && workflowInfo().continueAsNewSuggested) await continueAsNew<typeof PaymentReview>(input);
    await condition(hasWork);
    known.news = false;
    while (decisions.length > 0) known.rejected = await ledger.decide(input.caseId, decisions.shift());

    known.status = await ledger.watchCase(input.caseId);
    const outcome = known.status?.review.outcome;
    setAttributes({ state: outcome ? 'closed' : 'review' });
    setCurrentDetails(outcome ? `Closed: \`${outcome}\`` : 'Waiting for a decision');
  }
  return known.status;
}
