/** What a run shows in the Web UI besides its history. */
import { setCurrentDetails, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import { ATTRIBUTES, attributesOf } from '../contracts/temporal-names.js';
import type { OrderStatus } from '../contracts/workflows.js';

/** A run that was started without Pakka's search attributes is in a namespace that lacks them. */
export function isSearchable(): boolean {
  return workflowInfo().typedSearchAttributes.get(ATTRIBUTES.state) !== undefined;
}

export function setAttributes(values: Parameters<typeof attributesOf>[0]): void {
  const known = workflowInfo().typedSearchAttributes;
  const changed = attributesOf(values).filter(({ key, value }) => value !== known.get(key));
  if (isSearchable() && changed.length > 0) upsertSearchAttributes(changed);
}

export function showStatus({
  booking,
  reason,
  payment,
  step,
  nextAttemptAt,
  review,
  story,
}: OrderStatus): void {
  const lines = [
    `Booking: **${booking ?? 'none'}**${reason ? ` (${reason})` : ''}`,
    `Payment: **${payment.status}**`,
    `Step: ${step}`,
    nextAttemptAt && `Next attempt: ${nextAttemptAt}`,
    review && `Case: ${review.id} (${review.reason})`,
    story.at(-1)?.text,
  ];
  setCurrentDetails(lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n'));
}
