import { activityInfo } from '@temporalio/activity';
import type { CaseView } from '../contracts/documents.js';
import { Refusal } from '../contracts/refusal.js';
import { parse, signedDecision } from '../contracts/requests.js';
import type { OrderStatus } from '../contracts/workflows.js';
import { caseView, orderStatus } from '../domain/orders/views.js';
import type { Database } from '../store/db/database.js';
import { shareCalls } from '../store/db/shared-calls.js';
import { advance, type Advanced, type AdvanceRequest } from '../store/orders/advance.js';
import { readOrders } from '../store/orders/orders.js';
import { watchCase } from '../store/reviews/cases.js';
import { decideCase } from '../store/reviews/decisions.js';

export type ReviewStatus = Partial<Omit<OrderStatus, 'review'>> & { review: CaseView };

export interface StoreActivities {
  advance(orderKey: number): Promise<Advanced>;
  watchCase(caseId: string): Promise<ReviewStatus | null>;
  /** Gives the reason if the decision is rejected. */
  decide(caseId: string, decision: unknown): Promise<string | null>;
}

export function callingWorkflow(): string {
  return activityInfo().workflowExecution?.workflowId ?? '';
}

export function storeActivities(db: Database): StoreActivities {
  const advanceShared = shareCalls<AdvanceRequest, Advanced>((requests) => advance(db, requests), {
    batchWeight: 100,
    running: 2,
    waiting: 100,
    deadlineMs: 25_000,
  });
  return {
    advance: (orderKey) => advanceShared({ orderKey, workflowId: callingWorkflow() }),

    async watchCase(caseId) {
      const found = await watchCase(db, caseId);
      if (!found) return null;
      const [order] = found.orderKey === null ? [] : await readOrders(db, [found.orderKey]);
      return { ...(order && orderStatus(order)), review: caseView(found) };
    },

    async decide(caseId, decision) {
      try {
        await decideCase(db, caseId, parse(signedDecision, decision));
        return null;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        db.log.warn({ caseId, cause: error.message }, 'decision rejected');
        return error.message;
      }
    },
  };
}
