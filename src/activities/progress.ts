/** What a payment's workflow is told of its order, after an activity has advanced it. */
import { activityInfo } from '@temporalio/activity';
import { asPlainText } from '../contracts/text.js';
import type { NextAction, Progress, ReviewStart } from '../contracts/workflows.js';
import { nextAction } from '../domain/next-action.js';
import { isUnderWay } from '../domain/operations/operation.js';
import { workflowIdOf } from '../domain/orders/order.js';
import { orderStatus } from '../domain/orders/views.js';
import { openCasesOf, type Case } from '../domain/reviews/cases.js';
import { reviewStart } from '../domain/reviews/review-start.js';
import type { Sql } from '../store/db/database.js';
import type { Advanced } from '../store/orders/advance.js';
import { readOpenCasesOf } from '../store/reviews/cases.js';
import { readStory } from '../support/story.js';

export function callingWorkflow(): string {
  return activityInfo().workflowExecution?.workflowId ?? '';
}

const toStart = (cases: Case[]): ReviewStart[] =>
  cases.filter(({ dueAt }) => dueAt !== null).map(reviewStart);

/** An order on which the rules fail waits for its case. */
async function progressWithoutRules(sql: Sql, orderKey: number): Promise<Progress> {
  const open = await readOpenCasesOf(sql, orderKey);
  const next: NextAction =
    open.length > 0
      ? { kind: 'review', deadline: null }
      : { kind: 'done', summary: 'Done: the order no longer exists' };
  return { status: null, next, underWay: [], reviews: toStart(open) };
}

export async function progressOf(sql: Sql, orderKey: number, advanced: Advanced | null): Promise<Progress> {
  if (!advanced) return progressWithoutRules(sql, orderKey);
  const { order, plan, context } = advanced;
  const status = { ...orderStatus(order, plan), story: await readStory(sql, order) };
  const underWay = order.operations.filter((each) => isUnderWay(each, context.now)).map(({ id }) => id);
  const workflowId = workflowIdOf(order);
  if (workflowId === callingWorkflow())
    return { status, next: nextAction(order, plan, context), underWay, reviews: toStart(openCasesOf(order)) };
  const summary = `Done here: the order goes on in the workflow ${asPlainText(workflowId)}`;
  return { status, next: { kind: 'done', summary }, underWay, reviews: [] };
}
