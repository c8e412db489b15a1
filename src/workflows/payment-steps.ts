/** The steps of `PaymentToBooking`. */
import {
  ActivityCancellationType,
  ActivityFailure,
  ApplicationFailure,
  CancellationScope,
  proxyActivities,
  workflowInfo,
} from '@temporalio/workflow';
import type { CallActivities } from '../activities/calls.js';
import { appQueue, bankQueue, UNPROCESSABLE } from '../contracts/temporal-names.js';
import type { Call, Progress, Wait } from '../contracts/workflows.js';
import { local, writeLine } from './local.js';
import type { PaymentRun } from './payment-run.js';

/** Thousands of holds may run out together, and their look-ups must not keep money waiting. */
const LOW_PRIORITY = { priorityKey: 4 };
const DAY_MS = 24 * 3_600_000;

/** One activity under Temporal's retry policy. An attempt that is answered sets the delay before the next one itself. */
async function attempts(
  orderKey: number,
  call: Call,
  activity: keyof CallActivities,
): Promise<Progress | null> {
  const { operationId, summary, timeoutMs, retry } = call;
  const activities = proxyActivities<CallActivities>({
    taskQueue: (activity === 'askApp' ? appQueue : bankQueue)(workflowInfo().taskQueue),
    startToCloseTimeout: timeoutMs,
    retry,
    cancellationType: ActivityCancellationType.TRY_CANCEL,
    priority: call.givesWay ? LOW_PRIORITY : undefined,
    summary,
  });
  return activities[activity]({ orderKey, operationId });
}

const isUnprocessable = (error: unknown): boolean =>
  error instanceof ActivityFailure &&
  error.cause instanceof ApplicationFailure &&
  error.cause.type === UNPROCESSABLE;

/** Makes a call until it ends, or until news means that the order no longer needs it. */
async function makeCall(run: PaymentRun, call: Call, activity: keyof CallActivities): Promise<void> {
  if (call.waitMs > 0) {
    await run.waitForNews({
      summary: `Wait until the next attempt is due: ${call.summary}`,
      waitMs: call.waitMs,
    });
    if (run.hasNews()) return;
  }
  const scope = new CancellationScope();
  const result = { ended: false, progress: null as Progress | null, error: null as unknown };
  // A call that fails needs little handling here: its answers are in Postgres, where the rules read them.
  const ending = scope
    .run(() => attempts(run.orderKey, call, activity))
    .then(
      (progress) => Object.assign(result, { ended: true, progress }),
      (error: unknown) => Object.assign(result, { ended: true, error }),
    );

  for (;;) {
    await run.waitForNews(null, () => result.ended);
    if (result.ended) break;
    const next = await run.nextAction();
    if ('operationId' in next && next.operationId === call.operationId) continue;
    // A webhook often beats the bank's reply. Do not cancel that attempt, so that the history has its real result.
    if (run.isUnderWay(call.operationId)) run.track(ending);
    else scope.cancel();
    return;
  }
  // No attempt was spent, so the rules would ask for the same call again at once.
  if (isUnprocessable(result.error))
    await run.waitForNews({ summary: 'Wait, since the order cannot be processed', waitMs: 5 * 60_000 });
  run.learn(result.progress);
}

export const chargeCard = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'charge');
export const capturePayment = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'capture');
export const refundPayment = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'refund');
export const lookUpOrder = (run: PaymentRun, call: Call): Promise<void> => makeCall(run, call, 'lookUp');

/** The question moves no money and is safe to repeat, so its first try is a local activity. */
export async function askApp(run: PaymentRun, call: Call): Promise<void> {
  if (!run.takeFirstAsk(call)) return makeCall(run, call, 'askApp');
  const asking = local(call.summary).askAppFirst({ orderKey: run.orderKey, operationId: call.operationId });
  // However it fails, the regular activity comes next.
  run.learn(await asking.catch(() => null));
}

export async function confirmBooking(run: PaymentRun, { summary }: { summary: string }): Promise<void> {
  run.learn(await local(summary).confirmBooking(run.orderKey));
}

export async function waitForDeadline(run: PaymentRun, deadline: Wait | null): Promise<void> {
  await run.waitForNews(deadline);
  run.learn(null);
}

/** The decision comes as news, wherever it is made. */
export function waitForDecision(run: PaymentRun, deadline: Wait | null): Promise<void> {
  // A review that an earlier run started is not this run's child, so its end may go unheard.
  const lookAgain = { summary: 'Wait for a decision, and look again in a day', waitMs: DAY_MS };
  return waitForDeadline(run, deadline ?? (run.hasBackgroundWork() ? null : lookAgain));
}

/** Waits for any review or call that is still going, and writes the last line. Returns false if news came first. */
export async function finish(run: PaymentRun, { summary }: { summary: string }): Promise<boolean> {
  if (run.hasBackgroundWork()) await run.waitForNews();
  if (!run.hasNews()) await writeLine(summary);
  return !run.hasNews();
}
