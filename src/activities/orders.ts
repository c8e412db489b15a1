/** The local activities of `PaymentToBooking`. Each is at most one transaction, and can be repeated. */
import type { Progress } from '../contracts/workflows.js';
import type { Database } from '../store/db/database.js';
import { shareCalls } from '../store/db/shared-calls.js';
import { advance, type Advanced, type AdvanceRequest } from '../store/orders/advance.js';
import { callingWorkflow, progressOf } from './progress.js';

export interface OrderActivities {
  /** Applies the rules to the order, short of confirming its booking. */
  advanceOrder: (orderKey: number) => Promise<Progress>;
  confirmBooking: (orderKey: number) => Promise<Progress>;
}

export function orderActivities(db: Database): OrderActivities {
  const advanceShared = shareCalls<AdvanceRequest, Advanced | null>((requests) => advance(db, requests), {
    batchWeight: 100,
    running: 2,
    waiting: 100,
    deadlineMs: 25_000,
  });
  const advancing = (confirms: boolean) => async (orderKey: number) =>
    progressOf(db, orderKey, await advanceShared({ orderKey, workflowId: callingWorkflow(), confirms }));
  return { advanceOrder: advancing(false), confirmBooking: advancing(true) };
}
