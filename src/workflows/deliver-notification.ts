import { proxyActivities, workflowInfo } from '@temporalio/workflow';
import type { NotificationActivities } from '../activities/notifications.js';
import { BACKOFFS } from '../contracts/backoff.js';
import { appQueue } from '../contracts/temporal-names.js';

/** Carries a notification whose first try failed, until the app takes it or a person is asked. */
export async function DeliverNotification(input: { key: number; timeoutMs: number }): Promise<void> {
  const { deliver } = proxyActivities<NotificationActivities>({
    taskQueue: appQueue(workflowInfo().taskQueue),
    startToCloseTimeout: input.timeoutMs,
    retry: BACKOFFS.notification,
    summary: 'Send the notification to NOTIFY_URL',
    // A paid booking that waits for the app's answer comes first.
    priority: { priorityKey: 4 },
  });
  await deliver(input.key);
}
