import { ApplicationFailure } from '@temporalio/activity';
import { BACKOFFS, waitAfter } from '../contracts/backoff.js';
import { NOT_SENT } from '../domain/operations/outcome.js';
import { leaseMs, type Policy } from '../domain/rule-context.js';
import type { NotifyUrl } from '../merchant/app.js';
import { readControls } from '../store/db/controls.js';
import type { Database } from '../store/db/database.js';
import {
  markDelivered,
  markFailed,
  readUndelivered,
  type Undelivered,
} from '../store/outbox/notifications.js';
import { openStandaloneCases } from '../store/reviews/cases.js';
import { leaveToOtherWorkers } from './missing-url.js';

export interface NotificationActivities {
  deliver: (key: number) => Promise<void>;
}

/** How long one try, with its wait for a turn, may take before it is presumed lost. */
export function deliveryTimeoutMs(policy: Policy): number {
  return 2 * policy.appTimeoutMs + leaseMs(policy);
}

function undeliveredFor(answer: string, nextRetryDelay: number): ApplicationFailure {
  return ApplicationFailure.create({
    type: 'undelivered',
    message: answer,
    nextRetryDelay,
    category: 'BENIGN',
  });
}

function handToPerson(
  db: Database,
  { key, attempts, notification }: Undelivered,
  answer: string,
): Promise<void> {
  const { id, type, bookingId } = notification;
  const detail = `${type} (${id}) was tried ${attempts + 1} times. The last answer was: ${answer}.`;
  return db.transaction(async (tx) => {
    await markFailed(tx, key, answer, null);
    await openStandaloneCases(tx, [
      {
        reason: 'notification_failed',
        subject: { kind: 'notification', notificationKey: key },
        detail,
        bookingId,
      },
    ]);
  });
}

/** @param notifyUrl Null in a worker that has no NOTIFY_URL. */
export function notificationActivities(db: Database, notifyUrl: NotifyUrl | null): NotificationActivities {
  return {
    async deliver(key) {
      const undelivered = await readUndelivered(db, key);
      if (!undelivered) return;
      const { policy, now } = await readControls(db);
      // It stays in the outbox, for when NOTIFY_URL is turned on again.
      if (policy.notifyForMs === null) return;
      if (!notifyUrl) return leaveToOtherWorkers(db.log, 'NOTIFY_URL');
      const answer = await notifyUrl.notify(undelivered.notification, policy.appTimeoutMs);
      if (answer === null) return markDelivered(db, [key]);
      if (answer === NOT_SENT) throw undeliveredFor(answer, BACKOFFS.notification.initialInterval);

      // The ledger keeps the time spent, so a new workflow gets only what is left.
      const leftMs = undelivered.roundAt + policy.notifyForMs - now;
      if (leftMs <= 0) return handToPerson(db, undelivered, answer);
      const nextRetryDelay = Math.min(waitAfter(undelivered.attempts + 1, BACKOFFS.notification), leftMs);
      await markFailed(db, key, answer, { inMs: nextRetryDelay, leaseMs: deliveryTimeoutMs(policy) });
      throw undeliveredFor(answer, nextRetryDelay);
    },
  };
}
