import { deliveryTimeoutMs } from '../activities/notifications.js';
import { leaseMs } from '../domain/rule-context.js';
import type { App } from '../merchant/app.js';
import { readControls } from '../store/db/controls.js';
import type { Database } from '../store/db/database.js';
import { logThrottled } from '../store/db/throttled-log.js';
import {
  claimUndelivered,
  markDelivered,
  markFailed,
  type Undelivered,
} from '../store/outbox/notifications.js';
import { dispatchNotification, type Temporal } from './temporal/starter.js';

const BATCH = 64;

/**
 * Makes the first try at each waiting notification, which costs Temporal nothing, and hands what fails to a workflow.
 * Says whether more may be waiting.
 */
export async function emptyOutbox(db: Database, app: App, temporal: Temporal | null): Promise<boolean> {
  const { policy } = await readControls(db);
  if (policy.notifyForMs === null) return false;
  const timeoutMs = deliveryTimeoutMs(policy);
  const claimed = await claimUndelivered(db, BATCH, timeoutMs);
  const delivered: number[] = [];
  const failed: Undelivered[] = [];
  await Promise.all(
    claimed.map(async (undelivered) => {
      // Already tried: make sure that its retry workflow runs. Without Temporal, retry it here.
      if (undelivered.attempts > 0 && temporal) return void failed.push(undelivered);
      const answer = await app.notify(undelivered.notification, policy.appTimeoutMs);
      if (answer === null) return void delivered.push(undelivered.key);
      const about = { notificationId: undelivered.notification.id, answer };
      logThrottled(db.log, 'warn', about, 'NOTIFY_URL did not take a notification');
      await markFailed(db, undelivered.key, answer, { inMs: 0, leaseMs: leaseMs(policy) });
      failed.push(undelivered);
    }),
  );
  if (delivered.length > 0) await markDelivered(db, delivered);
  if (temporal)
    await Promise.all(failed.map((undelivered) => dispatchNotification(temporal, undelivered, timeoutMs)));
  return claimed.length === BATCH;
}
