import { setCurrentDetails, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import { ATTRIBUTES } from '../contracts/temporal-names.js';
import type { OrderStatus } from '../contracts/workflows.js';

/** Brings search attributes up to date. A workflow that was started without them is in a namespace that lacks them. */
export function setAttributes(values: Partial<Record<keyof typeof ATTRIBUTES, string | null>>): void {
  const known = workflowInfo().typedSearchAttributes;
  if (known.get(ATTRIBUTES.state) === undefined) return;
  const changed = (['state', 'bookingId', 'orderId'] as const).flatMap((name) => {
    const [key, value] = [ATTRIBUTES[name], values[name]];
    return value && value !== known.get(key) ? [{ key, value }] : [];
  });
  if (changed.length > 0) upsertSearchAttributes(changed);
}

/** The Web UI's "current details". Ids hold no backtick, so they stay text. */
export function describe({
  booking,
  reason,
  payment,
  step,
  attempt,
  lastAnswer,
  nextAttemptAt,
  review,
}: OrderStatus): void {
  const lines = [
    `Booking: **${booking ?? 'none'}**${reason ? ` (\`${reason}\`)` : ''}`,
    `Payment: **${payment.status}**`,
    `Step: \`${step}\``,
    lastAnswer && `Attempt ${attempt}: \`${lastAnswer}\``,
    nextAttemptAt && `Next attempt: ${nextAttemptAt}`,
    review && `Case: \`${review.id}\` (\`${review.reason}\`)`,
  ];
  setCurrentDetails(lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n'));
}

export function display(status: OrderStatus): void {
  describe(status);
  const state = status.review ? 'review' : (status.booking ?? 'unregistered');
  setAttributes({ state, bookingId: status.bookingId, orderId: status.payment.orderId });
}
