/** What one run of `PaymentToBooking` knows of its order, and how it keeps that up to date. */
import { condition, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type {
  Call,
  NextAction,
  OrderStatus,
  PaymentInput,
  Progress,
  ReviewStart,
  Wait,
} from '../contracts/workflows.js';
import { setAttributes } from './display.js';
import { local } from './local.js';
import { attemptedSignal, newsSignal, statusQuery } from './messages.js';
import { startReview } from './review-child.js';
import { storyTeller } from './story-teller.js';

export interface PaymentRun {
  orderKey: number;
  status: () => OrderStatus | null;
  /**
   * Has the rules applied, unless the last step has said what comes next and there has been no news since. Then writes
   * any new lines of the story, and starts the review of any new case.
   */
  nextAction: () => Promise<NextAction>;
  /** Takes what a step has learnt of the order. Null says only that it has changed. */
  learn: (progress: Progress | null) => void;
  /** Waits for news, for `isOver`, or for a timer. */
  waitForNews: (timer?: Wait | null, isOver?: () => boolean) => Promise<void>;
  hasNews: () => boolean;
  isUnderWay: (operationId: string) => boolean;
  /** Whether a local activity may make this call. It says yes only once for each. */
  takeFirstAsk: (call: Call) => boolean;
  /** Keeps track of a review or a call that goes on in the background. Its end is news. */
  track: (work: Promise<unknown>) => void;
  hasBackgroundWork: () => boolean;
}

export function startPaymentRun(input: PaymentInput): PaymentRun {
  const known = {
    input,
    progress: null as Progress | null,
    news: true,
    background: 0,
  };
  const story = storyTeller();
  const reviews = new Set<string>();
  const askedLocally = new Set<string>();
  const mayAskLocally = (next: NextAction): boolean =>
    next.kind === 'ask_app' && next.isFirstAsk && !askedLocally.has(next.operationId);

  setHandler(statusQuery, () => story.status() ?? { step: known.progress?.next.kind ?? 'settling' });
  setHandler(attemptedSignal, story.hearOfAttempt);
  setHandler(newsSignal, (latest) => {
    known.news = true;
    if (latest?.orderKey) known.input = latest;
  });

  function learn(progress: Progress | null): void {
    if (!progress) return void (known.news = true);
    known.progress = progress;
    story.hear(progress.status);
  }

  function track(work: Promise<unknown>): void {
    known.background += 1;
    const end = (): void => void Object.assign(known, { background: known.background - 1, news: true });
    work.then(end, end);
  }

  async function startReviews(starts: ReviewStart[]): Promise<void> {
    for (const start of starts) {
      const { caseId } = start.input;
      if (reviews.has(caseId)) continue;
      const review = await startReview(start);
      if (!review) continue;
      reviews.add(caseId);
      track(review.closed.finally(() => reviews.delete(caseId)));
    }
  }

  async function nextAction(): Promise<NextAction> {
    // A booking that is attached to another order takes its workflow id with it.
    if (known.input.orderKey !== input.orderKey || workflowInfo().continueAsNewSuggested)
      await continueAsNew(known.input);
    if (known.news || !known.progress) {
      known.news = false;
      learn(await local('Read the order, and work out its next step').advanceOrder(input.orderKey));
    }
    const { next, status, reviews: starts } = known.progress as Progress;
    await story.tell();
    // Either of these is about to change the state again, and each update is a billed action.
    if (status && next.kind !== 'confirm' && !mayAskLocally(next))
      setAttributes({
        state: status.booking ?? 'unregistered',
        bookingId: status.bookingId,
        orderId: status.payment.orderId,
      });
    await startReviews(starts.splice(0));
    return next;
  }

  async function waitForNews(timer?: Wait | null, isOver = (): boolean => false): Promise<void> {
    const hasEnded = (): boolean => known.news || isOver();
    if (timer) {
      if (!hasEnded()) await condition(hasEnded, timer.waitMs, { summary: timer.summary });
      return;
    }
    while (!hasEnded()) {
      await condition(() => hasEnded() || story.hasUntold());
      await story.tell();
    }
  }

  return {
    ...{ orderKey: input.orderKey, status: story.status, nextAction, learn, waitForNews, track },
    hasNews: () => known.news,
    isUnderWay: (operationId) => known.progress?.underWay.includes(operationId) === true,
    takeFirstAsk: (call) => mayAskLocally(call) && Boolean(askedLocally.add(call.operationId)),
    hasBackgroundWork: () => known.background > 0,
  };
}
