/** Starts workflows, or tells running ones that there is news. */
import {
  WorkflowExecutionAlreadyStartedError,
  WorkflowNotFoundError,
  type Client,
  type WorkflowStartOptions,
} from '@temporalio/client';
import { attributesOf, NEWS_SIGNAL, reviewWorkflowId, RUN_FORMAT } from '../../contracts/temporal-names.js';
import { asPlainText } from '../../contracts/text.js';
import type { PaymentInput } from '../../contracts/workflows.js';
import { formatMoney, moneyOf } from '../../domain/orders/currency.js';
import { workflowIdOf } from '../../domain/orders/order.js';
import { reviewStart } from '../../domain/reviews/review-start.js';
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
  'workflowId' | 'args' | 'memo' | 'staticSummary' | 'staticDetails' | 'startDelay' | 'workflowIdReusePolicy'
> & {
  type: string;
  attributes: Parameters<typeof attributesOf>[0];
};

const CALL_TIMEOUT_MS = 5000;

/** Returns false if it is running already. */
async function start(
  { client, taskQueue, searchable }: Temporal,
  { type, attributes, ...options }: Start,
): Promise<boolean> {
  try {
    await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
      client.workflow.start(type, {
        ...options,
        taskQueue,
        typedSearchAttributes: searchable ? attributesOf(attributes) : [],
        requestEagerStart: !options.startDelay,
      }),
    );
    return true;
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return false;
    throw error;
  }
}

/** Returns false if it is not running. */
async function sendNews({ client }: Temporal, workflowId: string, ...args: unknown[]): Promise<boolean> {
  try {
    await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
      client.workflow.getHandle(workflowId).signal(NEWS_SIGNAL, ...args),
    );
    return true;
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return false;
    throw error;
  }
}

const paymentWorkflowId = ({ orderKey: key, orderId: ref, bookingId: id }: PaymentInput): string =>
  workflowIdOf({ key, ref, booking: id === null ? null : { id } });

/** Not by signal-with-start, which cannot hand its first task straight to a worker. */
export async function dispatchOrder(
  temporal: Temporal,
  { bookingStatus, ...input }: DueOrder,
): Promise<void> {
  const { bookingId, provider, orderId, amount, currency } = input;
  const about = [
    bookingId === null
      ? `Order ${asPlainText(orderId ?? '')}, with no booking`
      : `Booking ${asPlainText(bookingId)}`,
    amount !== null && currency !== null && formatMoney(moneyOf({ provider }, { amount, currency })),
  ];
  const workflow: Start = {
    type: 'PaymentToBooking',
    workflowId: paymentWorkflowId(input),
    args: [input],
    memo: RUN_FORMAT,
    attributes: { state: bookingStatus ?? 'unregistered', bookingId, orderId },
    staticSummary: about.filter(Boolean).join(', '),
    staticDetails: 'The `status` query says where the payment stands, and what has happened to it.',
  };
  if ((await start(temporal, workflow)) || (await sendNews(temporal, workflow.workflowId, input))) return;
  // It closed in between. If this start is refused too, that run began after the news, and will read it.
  await start(temporal, workflow);
}

/** Returns false if the case's review has run to its end already, so that there is nobody left to tell. */
export async function dispatchCase(temporal: Temporal, due: DueCase): Promise<boolean> {
  const { id, bookingId, isOpen, order } = due;
  // The order may have got its booking since, and with it another workflow id. The run under the old one can now end.
  if (!isOpen && bookingId === null && order?.bookingId)
    await sendNews(temporal, paymentWorkflowId({ ...order, bookingId: null }));
  if (await sendNews(temporal, reviewWorkflowId(id))) return true;
  // An order's own workflow starts the reviews of its open cases, as its children.
  if (isOpen && order) return dispatchOrder(temporal, order).then(() => true);

  const { input, summary, details } = reviewStart(due);
  const started = await start(temporal, {
    type: 'PaymentReview',
    workflowId: reviewWorkflowId(id),
    workflowIdReusePolicy: isOpen ? 'ALLOW_DUPLICATE' : 'ALLOW_DUPLICATE_FAILED_ONLY',
    args: [input],
    memo: RUN_FORMAT,
    attributes: { state: 'review', bookingId },
    staticSummary: summary,
    staticDetails: details,
  });
  return started || isOpen;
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
    attributes: { bookingId },
    staticSummary: `Tell the app of \`${type}\``,
    startDelay: '500ms',
  });
}
