import { proxyLocalActivities, scheduleLocalActivity } from '@temporalio/workflow';
import type { FirstAskActivities } from '../activities/first-ask.js';
import type { OrderActivities } from '../activities/orders.js';
import type { ReviewActivities } from '../activities/reviews.js';

type LocalActivities = OrderActivities & FirstAskActivities & Pick<ReviewActivities, 'readCase'>;

/** For an activity that only touches Postgres: it is retried for as long as Postgres is away. */
export const POSTGRES_ONLY = {
  startToCloseTimeout: '30s',
  retry: { initialInterval: '200ms', maximumInterval: '3s' },
} as const;

/**
 * The activities that run inside the workflow's own task.
 * @param summary What the history shows for the one that is called.
 */
export function local(summary: string): LocalActivities {
  return proxyLocalActivities<LocalActivities>({
    ...POSTGRES_ONLY,
    summary,
  });
}

/** Writes a line into the history. It becomes an activity's name, which replay checks, so pass only recorded text. */
export function writeLine(line: string): Promise<void> {
  return scheduleLocalActivity(line, [], { ...POSTGRES_ONLY, summary: line });
}
