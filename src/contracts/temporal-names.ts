/** The names by which Pakka's parts, and its users, address its workflows. */
export const NEWS_SIGNAL = 'news';
export const ATTEMPTED_SIGNAL = 'attempted';
/** Both an update, which answers, and a signal, for `tctl`. */
export const DECIDE = 'decide';
export const STATUS_QUERY = 'status';

/** The type of a call's failure when the order itself is at fault, and has become a case. */
export const UNPROCESSABLE = 'unprocessable';

/** Search attributes, all of type Keyword. */
export const ATTRIBUTES = {
  bookingId: { name: 'PakkaBookingId', type: 'KEYWORD' },
  orderId: { name: 'PakkaOrderId', type: 'KEYWORD' },
  state: { name: 'PakkaState', type: 'KEYWORD' },
} as const;

/** In the memo of each payment's and review's run. A run without it was started by version 0.1.0. */
export const RUN_FORMAT = { format: 2 };

/** The visibility query for payments and reviews, without the scheduled jobs. */
export const PAYMENTS_AND_REVIEWS = `WorkflowType IN ("PaymentToBooking", "PaymentReview")`;

/**
 * The Web UI's timeline shows a local activity's name, and not its summary. So a line of a payment's story is written as
 * a local activity that has the line for its name, and does nothing. No other activity has a space in its name.
 */
export const isStoryLine = (activityType: string): boolean => activityType.includes(' ');

/** The bank has a queue of its own for its rate limit, and the app has one so that its outage holds up nothing else. */
export const bankQueue = (taskQueue: string): string => `${taskQueue}-bank`;
export const appQueue = (taskQueue: string): string => `${taskQueue}-app`;

export function reviewWorkflowId(caseId: string): string {
  return `review-${caseId}`;
}

/** The search attributes among these that have a value, as Temporal takes them. */
export function attributesOf(
  values: Partial<Record<keyof typeof ATTRIBUTES, string | null>>,
): { key: (typeof ATTRIBUTES)[keyof typeof ATTRIBUTES]; value: string }[] {
  return (['state', 'bookingId', 'orderId'] as const).flatMap((name) => {
    const value = values[name];
    return value ? [{ key: ATTRIBUTES[name], value }] : [];
  });
}

/** The Web UI's list of payments and reviews, given its page for the namespace. */
export function paymentsPage(namespacePage: string): string {
  return `${namespacePage}/workflows?${new URLSearchParams({ query: PAYMENTS_AND_REVIEWS }).toString()}`;
}
