/** What an order needs next, and when. */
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
import { differs, draftOf, type Order } from './orders/order.js';
import { endOffers, followUnregistered, setAsideThePast } from './orders/unregistered.js';
import { leaseMs, UNLIMITED, type RuleContext } from './rule-context.js';

/** `resume` wakes what the pause held back. This catches an order that was being advanced at that very moment. */
const PAUSED_RECHECK_MS = 5 * 60_000;
/** The longer a step is overdue, the less often its workflow is nudged, up to this many leases. */
const LONGEST_LEASES = 10;

export interface Plan {
  /** The call to make next. */
  step: Operation | null;
  /** When time alone will change what the order needs. */
  deadline: number | null;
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
      reached(evaluation, isUnderWay(operation, now) ? operation.nextAttemptAt : now + PAUSED_RECHECK_MS);
    else if (!step || turn(operation) < turn(step)) step = operation;
  }
  return step;
}

/** Applies every rule to a draft. Applying them again at the same moment changes nothing. */
export function applyRules(order: Order, context: RuleContext): Plan {
  const evaluation = startEvaluation(order, context);
  if (order.checkAfter !== null) checkedSince(evaluation, order.checkAfter);
  if (!order.booking) setAsideThePast(evaluation);
  doubtRefunds(evaluation);
  noteFailedRefunds(evaluation);
  if (!order.booking && !waitsForLostBooking(evaluation)) {
    followUnregistered(evaluation);
    // Adopting an order takes back payments that were set aside, whose refunds have not been looked at.
    doubtRefunds(evaluation);
    noteFailedRefunds(evaluation);
  }
  endOffers(evaluation);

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
  followRefunds(evaluation);
  followDisputes(evaluation);
  followLookUp(evaluation);
  finishEvaluation(evaluation);
  const step = chooseStep(evaluation);
  return { step, deadline: evaluation.deadline, unsure: evaluation.unsure };
}

function earliest(...times: (number | null | undefined)[]): number | null {
  const time = Math.min(...times.map((candidate) => candidate ?? Infinity));
  return time === Infinity ? null : time;
}

function dueTime({ step, deadline }: Plan): number | null {
  return earliest(step?.nextAttemptAt, deadline);
}

/** Advances a draft for its own workflow, which will take the step. */
export function advanceForWorkflow(order: Order, context: RuleContext): Plan {
  const plan = applyRules(order, context);
  const { now } = context;
  const lease = leaseMs(context.policy);
  const stepAt = plan.step?.nextAttemptAt;
  order.dueAt = dueTime(plan);
  order.leaseUntil =
    stepAt === undefined
      ? null
      : earliest(
          plan.deadline,
          Math.max(now, stepAt) + Math.min(Math.max(lease, now - stepAt), LONGEST_LEASES * lease),
        );
  order.owedSince = null;
  order.advancedAt = now;
  return plan;
}

/** Advances a draft ahead of its workflow, which stays owed if there was anything to do. */
export function advanceAhead(order: Order, context: RuleContext): Plan {
  const before = draftOf(order);
  const plan = applyRules(order, context);
  const changed = differs(before, order);
  const dueAt = dueTime(plan);
  if (changed || dueAt !== order.dueAt) {
    // A hold that nobody tried to pay for needs no workflow to say so.
    const abandoned = order.payments.length === 0 && order.operations.every(({ kind }) => kind === 'look_up');
    if (!abandoned && (changed || (order.dueAt ?? Infinity) <= context.now)) order.owedSince ??= context.now;
    order.dueAt = dueAt;
    order.leaseUntil = null;
  }
  if (plan.step) order.advancedAt = context.now;
  return plan;
}

/**
 * Gives a changed draft the due time that it now needs, without advancing it: a trial of the rules says whether there
 * is anything to do. This only ever lowers the due time.
 */
export function markDue(order: Order, context: RuleContext, hasNotices: boolean): void {
  const trial = draftOf(order);
  const plan = applyRules(trial, { ...context, ...UNLIMITED });
  const urgent = hasNotices || differs(order, trial);
  const dueAt = earliest(order.dueAt, urgent ? context.now : dueTime(plan));
  if (urgent || dueAt !== order.dueAt) order.leaseUntil = null;
  order.dueAt = dueAt;
}
