import type { Notice } from '../records.js';
import type { File } from './files.js';

/** The app has heard of every outcome, under one id each, and of nothing that did not happen. */
export function* appHeard({ sale: { notices }, status, booking, refunds, cases }: File) {
  if (status !== (booking?.status ?? null))
    yield `The app takes the booking to be ${status}, and Pakka has it as ${booking?.status}.`;

  const numbers = notices.flatMap(({ sequence }) => sequence ?? []).sort((a, b) => a - b);
  const last = booking?.sequence ?? 0;
  if (numbers.length !== last || numbers.some((number, index) => number !== index + 1))
    yield `The app has notifications [${numbers.join()}] of 1 to ${last}.`;

  const ofType = (wanted: string) => notices.filter(({ type }) => type === wanted);
  for (const type of ['booking.confirmed', 'booking.cancelled']) {
    if (ofType(type).length > 1) yield `The app was sent ${type} under ${ofType(type).length} ids.`;
  }

  const caseId = ({ review }: Notice) => review?.id;
  const lists: [string, { id: string }[], (notice: Notice) => string | undefined][] = [
    [
      'refund.completed',
      refunds.filter((refund) => refund.status === 'processed'),
      ({ refundId }) => refundId,
    ],
    ['review.opened', cases, caseId],
    ['review.closed', cases.filter(({ outcome }) => outcome !== null), caseId],
  ];
  for (const [type, happened, subject] of lists) {
    const due = happened
      .map(({ id }) => id)
      .sort()
      .join();
    const heard = ofType(type).map(subject).sort().join();
    if (heard !== due) yield `The app should have ${type} for [${due}], and has it for [${heard}].`;
  }
}
