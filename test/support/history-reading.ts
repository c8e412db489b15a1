/** Reads a workflow's history as Temporal's Web UI shows it, and as Temporal Cloud bills it. */
import { defaultPayloadConverter } from '@temporalio/client';
import type { History } from '@temporalio/worker';

/** Each activity, timer and child workflow, by its summary. One that has none is undefined. */
export function entriesOf({ events }: History): (string | undefined)[] {
  return events!.flatMap((event) => {
    const isEntry =
      event.markerRecordedEventAttributes ??
      event.activityTaskScheduledEventAttributes ??
      event.timerStartedEventAttributes ??
      event.startChildWorkflowExecutionInitiatedEventAttributes;
    const summary = event.userMetadata?.summary;
    return isEntry ? [summary ? defaultPayloadConverter.fromPayload<string>(summary) : undefined] : [];
  });
}

/**
 * Temporal Cloud's billable actions. A start, an attempt at an activity, a timer, a signal, an update and an upsert are
 * one each, and so are all the local activities of one workflow task together. A child is one here, and one in its own.
 */
export function actionsIn({ events }: History): number {
  const tasks = events!.flatMap(({ markerRecordedEventAttributes: marker }) =>
    marker ? String(marker.workflowTaskCompletedEventId) : [],
  );
  let actions = new Set(tasks).size;
  for (const event of events!) {
    actions += event.activityTaskStartedEventAttributes?.attempt ?? 0;
    const billed =
      event.workflowExecutionStartedEventAttributes ??
      event.startChildWorkflowExecutionInitiatedEventAttributes ??
      event.workflowExecutionUpdateAcceptedEventAttributes ??
      event.timerStartedEventAttributes ??
      event.workflowExecutionSignaledEventAttributes ??
      event.upsertWorkflowSearchAttributesEventAttributes;
    if (billed) actions += 1;
  }
  return actions;
}
