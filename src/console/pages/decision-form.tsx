/** What deciding one case and deciding many have in common: the fields that ask why, and the check of their answers. */
import type { ReactNode } from 'react';
import { Refusal } from '../../contracts/refusal.js';
import { DISMISS_REASONS, parse, signedDecision, type Decision } from '../../contracts/requests.js';
import type { Action, CaseReason } from '../../contracts/states.js';
import { CASE_KINDS, fieldNeeded } from '../../domain/reviews/case-kinds.js';
import { pick } from '../forms.js';
import type { Visit } from '../page.js';
import { label, Notice } from '../parts.js';

export interface Stakes {
  action: Action;
  /** Money may move, or be given up, so the operator must confirm. */
  money: boolean;
  /** Captured money is set aside, so the operator must say as what. */
  setsAside: boolean;
}

export function stakesOf(action: Action, reasons: readonly CaseReason[]): Stakes {
  const setsAside = reasons.some((reason) => fieldNeeded(reason, action) === 'reason');
  const harmless = (reason: CaseReason): boolean =>
    action === 'dismiss'
      ? !CASE_KINDS[reason].money && reason !== 'charge_failed'
      : reason === 'notification_failed';
  return { action, setsAside, money: !reasons.every(harmless) };
}

export function decisionOf({ fields, operator }: Visit, { action, money, setsAside }: Stakes): Decision {
  const missing = [
    !fields.has('note') && 'Write a note that says why.',
    action === 'attach' && !fields.has('bookingId') && 'Name the booking.',
    setsAside && !fields.has('reason') && 'Say what became of the money.',
    money && !fields.has('confirmed') && 'Tick the box to confirm.',
  ].filter(Boolean);
  if (missing.length > 0) throw new Refusal('invalid', 'invalid_request', missing.join(' '));
  // Browsers count a line end as one character, and send it as two.
  const note = fields.get('note')?.replaceAll('\r\n', '\n');
  return parse(signedDecision, { ...pick(fields, 'bookingId', 'reason'), note, action, by: operator });
}

interface Props {
  visit: Visit;
  stakes: Stakes;
  /** What the button does it to. */
  object: string;
  back: string;
  refusal?: Refusal;
}

export function DecisionFields({
  visit: { fields, operator },
  stakes,
  object,
  back,
  refusal,
}: Props): ReactNode {
  const { action, money, setsAside } = stakes;
  return (
    <>
      {refusal && (
        <Notice tone="bad">
          <strong>Nothing was done.</strong>{' '}
          {refusal.message.replace(/^\w+: (.)/, (_, first: string) => first.toUpperCase())}
        </Notice>
      )}
      {action === 'attach' && (
        <label className="field">
          <span>Booking</span>
          <input
            name="bookingId"
            required
            autoComplete="off"
            autoCapitalize="off"
            defaultValue={fields.get('bookingId') ?? ''}
          />
          <small>The id of the unpaid booking that this payment is for.</small>
        </label>
      )}
      {setsAside && (
        <fieldset>
          <legend>Reason: the money is</legend>
          {DISMISS_REASONS.map((reason) => (
            <label key={reason} className="choice">
              <input
                type="radio"
                name="reason"
                value={reason}
                required
                defaultChecked={fields.get('reason') === reason}
              />
              {label(reason)}
            </label>
          ))}
        </fieldset>
      )}
      <label className="field">
        <span>Note</span>
        <textarea name="note" rows={3} required maxLength={2000} defaultValue={fields.get('note') ?? ''} />
        <small>Say why. It is kept in the ledger for good, under the name {operator}.</small>
      </label>
      {money && (
        <label className="choice">
          <input type="checkbox" name="confirmed" value="yes" required />
          <span>I understand that this decides what happens to real money, and cannot be undone.</span>
        </label>
      )}
      <div className="row">
        <button className={action === 'refund' ? 'danger' : 'primary'}>
          {label(action)} {object}
        </button>
        <a className="button" href={back}>
          Cancel
        </a>
      </div>
    </>
  );
}
