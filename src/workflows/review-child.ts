import { ChildWorkflowCancellationType, ParentClosePolicy, startChild } from '@temporalio/workflow';
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import { attributesOf, reviewWorkflowId, RUN_FORMAT } from '../contracts/temporal-names.js';
import type { ReviewStart } from '../contracts/workflows.js';
import { isSearchable } from './display.js';

/**
 * Starts a case's review as a child that outlives this run. Gives null if it is running already, under an earlier run.
 * `closed` resolves when the case has closed: a review that someone terminates is started again.
 */
export async function startReview(start: ReviewStart): Promise<{ closed: Promise<unknown> } | null> {
  const { input, summary, details } = start;
  try {
    const child = await startChild('PaymentReview', {
      workflowId: reviewWorkflowId(input.caseId),
      args: [input],
      parentClosePolicy: ParentClosePolicy.ABANDON,
      cancellationType: ChildWorkflowCancellationType.ABANDON,
      typedSearchAttributes: isSearchable()
        ? attributesOf({ state: 'review', bookingId: input.bookingId })
        : [],
      memo: RUN_FORMAT,
      staticSummary: summary,
      staticDetails: details,
    });
    return { closed: child.result().catch(async () => (await startReview(start))?.closed) };
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return null;
    throw error;
  }
}
