/** Starts workflows, or tells running ones that there is news. */
import {
  WorkflowExecutionAlreadyStartedError,
  WorkflowNotFoundError,
  type Client,
  type WorkflowStartOptions,
} from '@temporalio/client';
import { ATTRIBUTES, NEWS_SIGNAL, reviewWorkflowId } from '../../contracts/temporal-names.js';
import { formatMoney } from '../../domain/orders/currency.js';
import { workflowIdOf } from '../../domain/orders/order.js';
import { CASE_KINDS, fieldNeeded } from '../../domain/reviews/case-kinds.js';
import type { DueCase, DueOrder } from '../../store/orders/dispatch.js';
import type { Undelivered } from '../../store/outbox/notifications.js';

export interface Temporal {
  /** On the workers' own connection, which is what lets a start hand its first task straight to them. */
  client: Client;
  taskQueue: string;
  /** Whether the namespace has Pakka's search attributes. A start that names a missing one is refused. */
  searchable: boolean;
}

type Start = Pick<
  WorkflowStartOptions,
  'workflowId' | 'args' | 'staticSummary' | 'staticDetails' | 'startDelay'
> & {
  type: string;
  attributes: Record<keyof typeof ATTRIBUTES, string | null>;
};

const CALL_TIMEOUT_MS = 5000;

/** Ids hold no backtick, so in a code span they stay text. */
const code = (id: string | null): string => (id === null ? 'none' : `\`${id}\``);

/** Returns false if it is running already. */
async function start(
  { client, taskQueue, searchable }: Temporal,
  { type, attributes, ...options }: Start,
): Promise<boolean> {
  const typedSearchAttributes = (['state', 'bookingId', 'orderId'] as const).flatMap((name) => {
    const value = attributes[name];
    return searchable && value !== null ? [{ key: ATTRIBUTES[name], value }] : [];
  });
  try {
    await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
      client.workflow.start(type, {
        ...options,
        taskQueue,
        typedSearchAttributes,
        requestEagerStart: !options.startDelay,
      }),
    );
    return true;
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return false;
    throw error;
  }
}

/** Not signal-with-start, which cannot be eager. */
async function startOrSignal(temporal: Temporal, workflow: Start): Promise<void> {
  if (await start(temporal, workflow)) return;
  const { client } = temporal;
  try {
    await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
      client.workflow.getHandle(workflow.workflowId).signal(NEWS_SIGNAL),
    );
  } catch (error) {
    if (!(error instanceof WorkflowNotFoundError)) throw error;
    // It closed in between. If this start is refused too, that run began after the news, and will read it.
    await start(temporal, workflow);
  }
}

export function dispatchOrder(temporal: Temporal, order: DueOrder): Promise<void> {
  const { key, provider, ref, booking } = order;
  const about = booking
    ? `Booking ${code(booking.id)}, ${formatMoney(booking.amount, booking.currency, provider)}`
    : `Unregistered order ${code(ref)}`;
  return startOrSignal(temporal, {
    type: 'PaymentToBooking',
    workflowId: workflowIdOf(order),
    args: [{ orderKey: key }],
    attributes: { state: booking?.status ?? 'unregistered', bookingId: booking?.id ?? null, orderId: ref },
    staticSummary: about,
    staticDetails: `Provider: ${provider}. Order: ${code(ref)}. The \`status\` query says where it stands.`,
  });
}

const FIELD_EXAMPLES = {
  bookingId: ', with `"bookingId": "…"`',
  reason: ', with `"reason": "not_ours"` or `"reason": "settled_elsewhere"`',
};

export function dispatchCase(
  temporal: Temporal,
  { id, reason, bookingId, paymentId }: DueCase,
): Promise<void> {
  const { happened, actions } = CASE_KINDS[reason];
  return startOrSignal(temporal, {
    type: 'PaymentReview',
    workflowId: reviewWorkflowId(id),
    args: [{ caseId: id }],
    attributes: { state: 'review', bookingId, orderId: null },
    staticSummary: happened,
    staticDetails: [
      `Booking: ${code(bookingId)}. Payment: ${code(paymentId)}.\n`,
      'Send the signal `decide` with `{"action": "…", "note": "why", "by": "your name"}`:\n',
      ...Object.entries(actions).map(([action, effect]) => {
        const field = fieldNeeded(reason, action);
        return `- \`${action}\`${field ? FIELD_EXAMPLES[field] : ''}: ${effect}`;
      }),
    ].join('\n'),
  });
}

export async function dispatchNotification(
  temporal: Temporal,
  undelivered: Undelivered,
  timeoutMs: number,
): Promise<void> {
  const { id, type, bookingId } = undelivered.notification;
  await start(temporal, {
    type: 'DeliverNotification',
    workflowId: `notify-${id}`,
    args: [{ key: undelivered.key, timeoutMs }],
    attributes: { state: null, bookingId, orderId: null },
    staticSummary: `Tell the app of \`${type}\``,
    startDelay: '500ms',
  });
}
