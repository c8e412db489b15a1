import {
  allHandlersFinished,
  ApplicationFailure,
  condition,
  continueAsNew,
  proxyActivities,
  setCurrentDetails,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import type { ReviewActivities } from '../activities/reviews.js';
import { asWord } from '../contracts/text.js';
import type { ReviewInput, ReviewStatus } from '../contracts/workflows.js';
import { setAttributes } from './display.js';
import { local, POSTGRES_ONLY, writeLine } from './local.js';
import { decideSignal, decideUpdate, newsSignal, statusQuery } from './messages.js';

/** Not a local activity: if its workflow task were repeated, the decider would be told of a failure. */
const activities = proxyActivities<Pick<ReviewActivities, 'decide'>>({
  ...POSTGRES_ONLY,
  summary: 'Check the decision, and carry it out',
});

/** Turns away what cannot be a decision on this case, before it enters the history. Postgres checks the rest. */
function validate(decision: unknown, { actions }: ReviewInput): void {
  const fields: Record<string, unknown> = typeof decision === 'object' ? { ...decision } : {};
  const text = (name: string): string => (typeof fields[name] === 'string' ? fields[name].trim() : '');
  const missing = ['action', 'note', 'by'].filter((name) => text(name) === '');
  if (missing.length > 0)
    throw new Error(`A decision is {"action", "note", "by"}. This one has no ${missing.join(', ')}.`);
  if (!actions.some((action) => action === asWord(text('action'))))
    throw new Error(`action: this case offers only ${actions.join(', ')}`);
}

/** Waits until a case is closed: by `decide`, by a decision made elsewhere, or because its cause has gone. */
export async function PaymentReview(input: ReviewInput): Promise<ReviewStatus | null> {
  const known = { status: null as ReviewStatus | null, rejected: null as string | null, news: true };
  const signalled: unknown[] = [];

  async function decide(decision: unknown): ReturnType<ReviewActivities['decide']> {
    const result = await activities.decide(input.caseId, decision);
    Object.assign(known, { news: true, rejected: 'refused' in result ? result.refused : null });
    return result;
  }

  setHandler(statusQuery, () => ({ ...known.status, rejected: known.rejected }));
  setHandler(newsSignal, () => void (known.news = true));
  setHandler(decideSignal, (decision) => void signalled.push(decision));
  setHandler(
    decideUpdate,
    async (decision) => {
      const result = await decide(decision);
      if ('refused' in result) throw ApplicationFailure.nonRetryable(result.refused, 'refused');
      return result.decided;
    },
    { validator: (decision) => validate(decision, input) },
  );

  // Continue-as-new carries over the state `continued`, so reset it.
  setAttributes({ state: 'review' });
  const hasWork = (): boolean => known.news || signalled.length > 0;
  for (;;) {
    await condition(hasWork);
    while (signalled.length > 0) await decide(signalled.shift());
    known.news = false;
    const read = await local('Read the case').readCase(input.caseId);
    if (read && read.status.review.status !== known.status?.review.status) await writeLine(read.line);
    known.status = read?.status ?? null;
    setCurrentDetails(read?.line ?? '');
    if (read?.status.review.status !== 'open') break;
    if (workflowInfo().continueAsNewSuggested && !hasWork() && allHandlersFinished()) {
      // So that the list of reviews has one row for the case.
      setAttributes({ state: 'continued' });
      await continueAsNew<typeof PaymentReview>(input);
    }
  }
  setAttributes({ state: 'closed' });
  await condition(allHandlersFinished);
  return known.status;
}
