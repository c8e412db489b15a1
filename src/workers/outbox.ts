/** Makes the first try at each notification, which costs Temporal nothing, and hands what fails to a workflow. */
import { deliveryTimeoutMs } from '../activities/notifications.js';
import { NOT_SENT } from '../domain/operations/outcome.js';
import { leaseMs, type Policy } from '../domain/rule-context.js';
import type { NotifyUrl } from '../merchant/app.js';
import { readControls } from '../store/db/controls.js';
import type { Database } from '../store/db/database.js';
import { shareCalls } from '../store/db/shared-calls.js';
import { logThrottled } from '../store/db/throttled-log.js';
import {
  claimUndelivered,
  markDelivered,
  markFailed,
  releaseUndelivered,
  type Undelivered,
} from '../store/outbox/notifications.js';
import type { Background } from './background.js';
import { dispatchNotification, type Temporal } from './temporal/starter.js';

/** Gives a function that begins to deliver up to `limit` notifications, and says how many. */
export function createOutbox(
  db: Database,
  { notify }: NotifyUrl,
  currentTemporal: () => Temporal | null,
  background: Background,
): (limit: number) => Promise<number> {
  const noteDelivered = shareCalls<number, undefined>((keys) => markDelivered(db, keys).then(() => []), {
    batchWeight: 1000,
    running: 1,
    waiting: 100,
    deadlineMs: 60_000,
  });

  async function deliver(undelivered: Undelivered, policy: Policy): Promise<void> {
    const { key, attempts, notification } = undelivered;
    // One that was tried before only has its workflow made sure of. Without Temporal, it is retried here.
    if (attempts === 0 || !currentTemporal()) {
      const answer = await notify(notification, policy.appTimeoutMs);
      if (answer === null) return noteDelivered(key);
      if (answer === NOT_SENT) return releaseUndelivered(db, key);
      logThrottled(
        db.log,
        'warn',
        { notificationId: notification.id, answer },
        'NOTIFY_URL did not take a notification',
      );
      await markFailed(db, key, answer, { inMs: 0, leaseMs: leaseMs(policy) });
    }
    const temporal = currentTemporal();
    if (temporal) await dispatchNotification(temporal, undelivered, deliveryTimeoutMs(policy));
  }

  return async (limit) => {
    const { policy, claimed } = await db.transaction(async (tx) => {
      const { policy } = await readControls(tx);
      const isOn = policy.notifyForMs !== null;
      return { policy, claimed: isOn ? await claimUndelivered(tx, limit, deliveryTimeoutMs(policy)) : [] };
    });
    const deliveries = claimed.map((undelivered) => deliver(undelivered, policy));
    deliveries.forEach(background.add);
    // These take no room in the lane, so nothing else would bound how many are started at once.
    if (currentTemporal())
      await Promise.allSettled(deliveries.filter((_, index) => claimed[index]?.attempts));
    return claimed.length;
  };
}
