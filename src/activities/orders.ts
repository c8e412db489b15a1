/** The local activities of `PaymentToBooking`. Each is at most one transaction, and can be repeated. */
import type { Progress } from '../contracts/workflows.js';
import type { Database } from '../store/db/database.js';
import { shareCalls } from '../store/db/shared-calls.js';
import { advance, type Advanced, type AdvanceRequest } from '../store/orders/advance.js';
import { callingWorkflow, progressOf } from './progress.js';

export interface OrderActivities {
  /** Applies the rules to the order, short of confirming its booking. */
  advance: (orderKey: number) => Promise<Progress>;
  confirm: (orderKey: number) => Promise<Progress>;
  /** Does nothing. Its summary is a line in the history, for something that Postgres already has. */
  note: () => Promise<void>;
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
  return { advance: advancing(false), confirm: advancing(true), note: () => Promise.resolve() };
}
