/** The activities of `PaymentReview`. Each can be repeated. */
import type { CaseView } from '../contracts/documents.js';
import { Refusal } from '../contracts/refusal.js';
import type { ReviewStatus } from '../contracts/workflows.js';
import { caseView, orderStatus } from '../domain/orders/views.js';
import type { Database } from '../store/db/database.js';
import { readOrders } from '../store/orders/orders.js';
import { watchCase } from '../store/reviews/cases.js';
import { decideThroughTemporal } from '../store/reviews/decide-through-temporal.js';
import { closingLine, readStory } from '../support/story.js';

export interface ReviewActivities {
  /** Null if there is no such case. `line` says for the history what it waits for, or how it ended. */
  readCase: (caseId: string) => Promise<{ status: ReviewStatus; line: string } | null>;
  decide: (caseId: string, decision: unknown) => Promise<{ decided: CaseView } | { refused: string }>;
}

export function reviewActivities(db: Database): ReviewActivities {
  return {
    async readCase(caseId) {
      const found = await watchCase(db, caseId);
      if (!found) return null;
      const [order] = found.orderKey === null ? [] : await readOrders(db, [found.orderKey]);
      const ofOrder = order && { ...orderStatus(order), story: await readStory(db, order) };
      const review = caseView(found);
      return {
        status: { ...ofOrder, review },
        line: found.closedAt === null ? `Waiting for a decision: ${review.happened}` : closingLine(found),
      };
    },

    async decide(caseId, decision) {
      const result = await decideThroughTemporal(db, caseId, decision);
      return result instanceof Refusal ? { refused: result.message } : { decided: caseView(result) };
    },
  };
}
