import { proxyLocalActivities } from '@temporalio/workflow';
import type { StoreActivities } from '../activities/store.js';

/** Each is one repeatable transaction, so it can be a local activity, and is retried for as long as Postgres is away. */
export const ledger = proxyLocalActivities<StoreActivities>({
  startToCloseTimeout: '30s',
  retry: { initialInterval: '200ms', maximumInterval: '3s' },
});
