import {
  ActivityCancellationType,
  CancellationScope,
  proxyActivities,
  sleep,
  workflowInfo,
} from '@temporalio/workflow';
import type { StepActivities } from '../activities/steps.js';
import type { OperationKind } from '../contracts/states.js';
import { appQueue, bankQueue } from '../contracts/temporal-names.js';
import type { Step } from '../contracts/workflows.js';

const STEPS: Record<OperationKind, { activity: keyof StepActivities; summary: string }> = {
  charge: { activity: 'charge', summary: 'Charge the saved card' },
  capture: { activity: 'capture', summary: 'Capture the authorized payment' },
  refund: { activity: 'refund', summary: 'Refund the payment' },
  look_up: { activity: 'lookUp', summary: 'Ask the provider about the order' },
  ask_app: { activity: 'askApp', summary: 'Ask the app to confirm' },
};

/** Thousands of holds may run out together, and must not keep money waiting. */
const LOOK_UP_PRIORITY = { priorityKey: 4 };

export interface RunningStep {
  operationId: string;
  finished: boolean;
  cancel: () => void;
}

async function run(
  orderKey: number,
  { kind, operationId, attemptsLeft, waitMs, timeoutMs }: Step,
): Promise<void> {
  if (waitMs > 0) await sleep(waitMs, { summary: 'Wait out the last attempt' });
  const { activity, summary } = STEPS[kind];
  const activities = proxyActivities<StepActivities>({
    taskQueue: (kind === 'ask_app' ? appQueue : bankQueue)(workflowInfo().taskQueue),
    startToCloseTimeout: timeoutMs,
    // An answer names its own delay, with `nextRetryDelay`. These intervals serve an attempt that never answered.
    retry: {
      initialInterval: '100ms',
      backoffCoefficient: 5,
      maximumInterval: '15s',
      maximumAttempts: attemptsLeft ?? undefined,
    },
    cancellationType: ActivityCancellationType.TRY_CANCEL,
    priority: kind === 'look_up' ? LOOK_UP_PRIORITY : undefined,
    summary,
  });
  await activities[activity]({ orderKey, operationId });
}

/** Starts a step. How it ends does not matter here: its answers are in the ledger, where `advance` reads them. */
export function startStep(orderKey: number, step: Step): RunningStep {
  const scope = new CancellationScope();
  const running = { operationId: step.operationId, finished: false, cancel: () => scope.cancel() };
  const finish = (): void => void (running.finished = true);
  scope.run(() => run(orderKey, step)).then(finish, finish);
  return running;
}
