/** The names by which Pakka's parts, and its users, address its workflows. */
export const NEWS_SIGNAL = 'news';
export const ATTEMPTED_SIGNAL = 'attempted';
export const DECIDE_SIGNAL = 'decide';
export const STATUS_QUERY = 'status';

/** Search attributes, all of type Keyword. */
export const ATTRIBUTES = {
  bookingId: { name: 'PakkaBookingId', type: 'KEYWORD' },
  orderId: { name: 'PakkaOrderId', type: 'KEYWORD' },
  state: { name: 'PakkaState', type: 'KEYWORD' },
} as const;

/** The bank has a queue of its own for its rate limit, and the app has one so that its outage holds up nothing else. */
export const bankQueue = (taskQueue: string): string => `${taskQueue}-bank`;
export const appQueue = (taskQueue: string): string => `${taskQueue}-app`;

export function reviewWorkflowId(caseId: string): string {
  return `review-${caseId}`;
}
