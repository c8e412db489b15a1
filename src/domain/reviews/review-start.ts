/** What a case's workflow is started with, and what it shows in Temporal's Web UI. */
import type { Action } from '../../contracts/states.js';
import { asPlainText } from '../../contracts/text.js';
import type { ReviewStart } from '../../contracts/workflows.js';
import { CASE_KINDS, fieldNeeded } from './case-kinds.js';
import type { Case } from './cases.js';

const FIELD_EXAMPLES = {
  bookingId: ', with `"bookingId": "…"`',
  reason: ', with `"reason": "not_ours"` or `"reason": "settled_elsewhere"`',
};

export function reviewStart({
  id,
  reason,
  bookingId,
  paymentId,
}: Pick<Case, 'id' | 'reason' | 'bookingId' | 'paymentId'>): ReviewStart {
  const { happened, actions } = CASE_KINDS[reason];
  const about = [
    bookingId && `Booking ${asPlainText(bookingId)}.`,
    paymentId && `Payment ${asPlainText(paymentId)}.`,
  ];
  return {
    input: { caseId: id, reason, bookingId, paymentId, actions: Object.keys(actions) as Action[] },
    summary: `Ask a person: ${happened}`,
    details: [
      `${about.filter(Boolean).join(' ')} Send the update \`decide\`, or the signal of that name, with`,
      '`{"action": "…", "note": "why", "by": "your name"}`:\n',
      ...Object.entries(actions).map(([action, effect]) => {
        const field = fieldNeeded(reason, action);
        return `- \`${action}\`${field ? FIELD_EXAMPLES[field] : ''}: ${effect}`;
      }),
    ].join('\n'),
  };
}
