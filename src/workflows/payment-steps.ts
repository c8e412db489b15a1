/** The steps of `PaymentToBooking`. */
import {
  ActivityCancellationType,
  CancellationScope,
  proxyActivities,
  sleep,
  workflowInfo,
} from '@temporalio/workflow';
import type { CallActivities } from '../activities/calls.js';
import { appQueue, bankQueue } from '../contracts/temporal-names.js';
import type { Call, Progress, Wait } from '../contracts/workflows.js';
import { local, writeLine } from './local.js';
import type { PaymentRun } from './payment-run.js';

/** Thousands of holds may run out together, and their look-ups must not keep money waiting. */
const LOW_PRIORITY = { priorityKey: 4 };

/** One activity under Temporal's retry policy. An attempt that is answered sets the delay before the next one itself. */
async function attempts(
  orderKey: number,
  call: Call,
  activity: keyof CallActivities,
): Promise<Progress | null> {
  const { operationId, waitMs, summary, timeoutMs, retry } = call;
  if (waitMs > 0) await sleep(waitMs, { summary: `Wait until the next attempt is due: ${summary}` });
  const activities = proxyActivities<CallActivities>({
    taskQueue: (activity === 'askApp' ? appQueue : bankQueue)(workflowInfo().taskQueue),
    startToCloseTimeout: timeoutMs,
    retry,
    cancellationType: ActivityCancellationType.TRY_CANCEL,
    priority: activity === 'lookUp' ? LOW_PRIORITY : undefined,
    summary,
  });
  return activities[activity]({ orderKey, operationId });
}

/** Makes a call until it ends, or until news means that the order no longer needs it. */
async function makeCall(run: PaymentRun, call: Call, activity: keyof CallActivities): Promise<void> {
  const scope = new CancellationScope();
  const result = { ended: false, progress: null as Progress | null };
  // A call that fails needs no handling here: its answers are in Postgres, where the rules read them.
  const ending = scope
    .run(() => attempts(run.orderKey, call, activity))
    .catch(() => null)
    .then((progress) => Object.assign(result, { ended: true, progress }));

  for (;;) {
    await run.waitForNews(null, () => result.ended);
    if (result.ended) break;
    const next = await run.nextAction();
    if ('operationId' in next && next.operationId === call.operationId) continue;
    // A webhook often beats the bank's reply. That attempt is left to end by itself, so that it shows as it went.
    if (run.isUnderWay(call.operationId)) run.track(ending);
    else scope.cancel();
    return;
  }
  run.learn(result.progress);
}

export const chargeCard = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'charge');
export const capturePayment = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'capture');
export const refundPayment = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'refund');
export const lookUpOrder = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'lookUp');
export const askApp = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'askApp');

export async function confirmBooking(run: PaymentRun, { summary }: { summary: string }): Promise<void> {
  run.learn(await local(summary).confirmBooking(run.orderKey));
}

export async function waitForDeadline(run: PaymentRun, deadline: Wait | null): Promise<void> {
  await run.waitForNews(deadline);
  run.learn(null);
}

/** Each open case has a `PaymentReview` child by now. The decision comes as news, wherever it is made. */
export const waitForDecision = waitForDeadline;

/** Writes the last line. Returns false instead if there is news, which the end of a review or a call also is. */
export async function finish(run: PaymentRun, { summary }: { summary: string }): Promise<boolean> {
  if (run.hasWorkBeside()) await run.waitForNews();
  if (!run.hasNews()) await writeLine(summary);
  return !run.hasNews();
}
