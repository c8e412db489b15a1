/** What each reason for a case means, and what a person can do about it. */
import type { Action, CaseReason } from '../../contracts/states.js';

interface CaseKind {
  /** What happened, in plain words. */
  happened: string;
  /** The actions on offer, and what each will do. */
  actions: Partial<Record<Action, string>>;
  /** Whose captured money waits on the case: its one payment's, or all that pays for the booking. */
  money?: 'payment' | 'booking';
  /** What waits is only the refund that the payment owes, which may be a part of it. */
  aboutRefund?: true;
  /** Opened outside the rules, so the rules never close it. */
  external?: true;
}

const ATTACH =
  'Moves an unpaid booking of the same currency onto this payment. If what is left of the payment is not its price, that is a new case.';
const IF_DISPUTED = 'If the payment is disputed, a new case asks for approval first.';
const REFUND = `Refunds all that is left of the payment. ${IF_DISPUTED}`;
const UNDER_REASON = 'recorded under the reason given: not_ours or settled_elsewhere';
const SET_ASIDE = `Leaves the money where it is, ${UNDER_REASON}.`;
const CLOSE = 'Closes the case and changes nothing else.';
const ASK_AGAIN = 'Asks the app again.';
const RUN_AGAIN = 'Processes the original message again. A charge request will charge the card.';
const APP_ACTIONS = {
  retry: ASK_AGAIN,
  confirm: 'Confirms the booking without the app’s word.',
  refund: `Cancels the booking and refunds what was paid. ${IF_DISPUTED}`,
  dismiss: `Cancels the booking with no refund. The money is ${UNDER_REASON}.`,
};

export const CASE_KINDS: Record<CaseReason, CaseKind> = {
  unmatched_payment: {
    happened: 'Money was captured on an order that has no booking.',
    actions: { attach: ATTACH, refund: REFUND, dismiss: SET_ASIDE },
    money: 'payment',
  },
  offer_failed: {
    happened: 'Money was captured on an order that has no booking, and the app refused it or never answered.',
    actions: { retry: ASK_AGAIN, attach: ATTACH, refund: REFUND, dismiss: SET_ASIDE },
    money: 'payment',
  },
  amount_mismatch: {
    happened: 'The amount or currency paid is not what the booking costs.',
    actions: { confirm: 'Accepts this payment for the booking.', refund: REFUND, dismiss: SET_ASIDE },
    money: 'payment',
  },
  charge_failed: {
    happened: 'The saved card was not charged in the attempts allowed.',
    actions: {
      retry: 'Starts a new round of attempts. A charge whose outcome is unknown is looked up first.',
      confirm: 'Confirms the booking without the money.',
      dismiss: 'Cancels the booking. Money that still arrives is refunded.',
    },
  },
  capture_failed: {
    happened: 'The payment is authorized, but could not be captured.',
    actions: {
      retry: 'Starts a new round of attempts to capture it.',
      dismiss: 'Leaves it uncaptured. The hold runs out and the provider releases the money.',
    },
  },
  look_up_failed: {
    happened:
      'Pakka needs the provider’s word on an order and cannot get it. It goes on asking, and acts on nothing meanwhile.',
    actions: {
      retry: 'Asks the provider again now.',
      dismiss: `Stops asking. An unpaid hold runs out, and money that waited for the answer is ${UNDER_REASON}.`,
    },
    money: 'payment',
  },
  payment_pending: {
    happened: 'A payment is still pending 14 days after its hold ran out, and keeps the seats.',
    actions: {
      dismiss:
        'Lets the hold run out. Money that still arrives takes the seats if they are free, and is otherwise refunded.',
    },
  },
  app_unanswered: {
    happened: 'The booking is paid, but the app has given no clear answer.',
    actions: APP_ACTIONS,
    money: 'booking',
  },
  app_disowned: {
    happened: 'The booking is paid, but the app says that it is not its own.',
    actions: APP_ACTIONS,
    money: 'booking',
  },
  refund_approval: {
    happened: 'A refund is due, but Pakka may not make it on its own.',
    actions: { refund: 'Makes the refund.', dismiss: SET_ASIDE },
    money: 'payment',
    aboutRefund: true,
  },
  refund_failed: {
    happened: 'A refund is due, and it failed or has not finished.',
    actions: {
      retry: `Tries the refund again, or goes on waiting for one that is under way. ${IF_DISPUTED}`,
      dismiss: SET_ASIDE,
    },
    money: 'payment',
    aboutRefund: true,
  },
  seats_unknown: {
    happened:
      'A restore found money with no booking, which may have bought seats. No new seats are held until it is placed.',
    actions: {
      retry: 'Says that it bought no seats here. It is then treated like any other money with no booking.',
      attach: ATTACH,
      refund: REFUND,
      dismiss: SET_ASIDE,
    },
    money: 'payment',
  },
  seats_missing: {
    happened:
      'A booking was paid after the backup, and a restore cannot give it its seats. Its resource holds no new ones meanwhile.',
    actions: { retry: 'Tries for the seats again now.', refund: APP_ACTIONS.refund },
    money: 'booking',
  },
  resource_lost: {
    happened:
      'A resource was made after the backup, so a restore knows its bookings but not its capacity. It holds no new seats meanwhile.',
    actions: { dismiss: 'Closes the case. The capacity stays at the seats that the restore found taken.' },
    external: true,
  },
  dispute: {
    happened: 'The payer has disputed the payment.',
    actions: { dismiss: CLOSE },
  },
  conflicting_request: {
    happened: 'A charge request used the id of an earlier, different request. Nothing was charged for it.',
    actions: { dismiss: CLOSE },
    external: true,
  },
  unreadable_event: {
    happened: 'A webhook or message was stored, but could not be read.',
    actions: { dismiss: CLOSE },
    external: true,
  },
  dead_letter: {
    happened: 'Pub/Sub gave up delivering a charge request. Nothing was charged for it.',
    actions: { retry: RUN_AGAIN, dismiss: CLOSE },
    external: true,
  },
  unprocessable_event: {
    happened: 'A webhook or message was read, but could not be applied.',
    actions: { retry: RUN_AGAIN, dismiss: CLOSE },
    external: true,
  },
  unprocessable_order: {
    happened: 'Pakka cannot get this order any further by itself.',
    actions: { retry: 'Processes the order again.' },
    external: true,
  },
  notification_failed: {
    happened: 'The app has not accepted a notification.',
    actions: { retry: 'Starts sending it again.', dismiss: CLOSE },
    external: true,
  },
  audit_finding: {
    happened: 'The audit found records that disagree, and cannot mend them safely.',
    actions: { dismiss: 'Closes the case. The audit will not report this finding again.' },
    external: true,
  },
};

/** The field that a decision needs besides its action and note, if any. */
export function fieldNeeded(reason: CaseReason, action: string): 'bookingId' | 'reason' | null {
  if (action === 'attach') return 'bookingId';
  return action === 'dismiss' && CASE_KINDS[reason].money ? 'reason' : null;
}
