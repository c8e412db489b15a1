/**
 * The money rules, in the order in which they run. To add one, write a function over an `Evaluation` in the folder of
 * what it is about, and call it from `applyRules`. A rule runs at every change, so it must be safe to repeat.
 *
 * `followX` moves X on as far as the facts allow. `doubtX` asks for a look-up, and has later rules wait for its answer.
 * `waitsForX` is a gate: while it holds, the rule behind it does not run.
 */
import { followBooking } from './bookings/confirmation.js';
import { followHold } from './bookings/expiry.js';
import { waitsForLostBooking, waitsForSeats } from './bookings/late-seats.js';
import { checkedSince, finishEvaluation, reached, startEvaluation, type Evaluation } from './evaluation.js';
import { followCapture } from './operations/capture.js';
import { followCharge } from './operations/charge.js';
import { noteFailedRefunds } from './operations/failed-refunds.js';
import { doubtUnseenMoney, followLookUp } from './operations/look-up.js';
import { allocateByLostRefunds, redoLostCancellation } from './operations/lost-refunds.js';
import { isUnderWay, MOVES_MONEY, type Operation } from './operations/operation.js';
import { doubtRefunds, followRefunds } from './operations/refunds.js';
import { allocate, openMismatchCases } from './orders/allocation.js';
import { followDisputes } from './orders/disputes.js';
import type { Order } from './orders/order.js';
import { endOffers, followUnregistered, setAsideEarlierPayments } from './orders/unregistered.js';
import type { RuleContext } from './rule-context.js';

/** `resume` wakes what the pause held back. This catches an order that was being advanced at that very moment. */
const PAUSED_RECHECK_MS = 5 * 60_000;

/** What an order still needs once the rules have run. `next-action.ts` puts it to the workflow. */
export interface Plan extends Pick<Evaluation, 'readyToConfirm' | 'deadline' | 'startWorkflowAt'> {
  /** The call to make next. */
  step: Operation | null;
  /** Payments that cannot be judged until the provider has been asked. */
  unsure: ReadonlySet<string>;
}

function chooseStep(evaluation: Evaluation): Operation | null {
  const { now, paused } = evaluation.context;
  const turn = (operation: Operation): number => (isUnderWay(operation, now) ? 0 : operation.nextAttemptAt);
  let step: Operation | null = null;
  for (const operation of evaluation.order.operations) {
    if (operation.state !== 'open') continue;
    // An attempt that was under way when the pause began may yet run out of time.
    if (paused && MOVES_MONEY.includes(operation.kind))
      reached(
        evaluation,
        isUnderWay(operation, now) ? operation.nextAttemptAt : now + PAUSED_RECHECK_MS,
        'for `pakka resume`',
      );
    else if (!step || turn(operation) < turn(step)) step = operation;
  }
  return step;
}

/**
 * Applies every rule to a draft. Applying them again at the same moment changes nothing.
 * @param confirms Whether to confirm a booking that is ready, or only to say that it is.
 */
export function applyRules(order: Order, context: RuleContext, confirms: boolean = true): Plan {
  const evaluation = startEvaluation(order, context, confirms);
  // First, what is known and what must be looked up.
  if (order.checkAfter !== null) checkedSince(evaluation, order.checkAfter);
  if (!order.booking) setAsideEarlierPayments(evaluation);
  doubtRefunds(evaluation);
  noteFailedRefunds(evaluation);

  // Money with no booking is offered to the app, which may adopt the order, or goes to a person.
  if (!order.booking && !waitsForLostBooking(evaluation)) {
    followUnregistered(evaluation);
    // Adopting an order takes back payments that were set aside, whose refunds have not been looked at.
    doubtRefunds(evaluation);
    noteFailedRefunds(evaluation);
  }
  endOffers(evaluation);

  // Get the money, decide what each payment is for, and then confirm, cancel or expire the booking.
  const { booking } = order;
  if (booking) {
    doubtUnseenMoney(evaluation);
    followCharge(evaluation, booking);
    allocateByLostRefunds(order, booking);
    allocate(evaluation, booking);
    redoLostCancellation(order, booking);
    if (!waitsForSeats(evaluation, booking)) followBooking(evaluation, booking);
    openMismatchCases(evaluation, booking);
    if (!followCapture(evaluation, booking)) followHold(evaluation, booking);
  }

  // Send back what the rules above have said is owed, then open and close cases to match what they found.
  followRefunds(evaluation);
  followDisputes(evaluation);
  followLookUp(evaluation);
  finishEvaluation(evaluation);

  const step = chooseStep(evaluation);
  const { readyToConfirm, deadline, startWorkflowAt, unsure } = evaluation;
  return { step, readyToConfirm, deadline, startWorkflowAt, unsure };
}
