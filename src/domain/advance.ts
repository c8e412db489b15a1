/** What an order needs next, and when. */
import { followBooking } from './bookings/confirmation.js';
import { followHold } from './bookings/expiry.js';
import { waitsForLostBooking, waitsForSeats } from './bookings/late-seats.js';
import { checkedSince, finishPass, reached, startPass, type Pass } from './evaluation.js';
import { followCapture } from './operations/capture.js';
import { followCharge } from './operations/charge.js';
import { noteFailedRefunds } from './operations/failed-refunds.js';
import { doubtUnseenMoney, followLookUp } from './operations/look-up.js';
import { allocateByLostRefunds, redoLostCancellation } from './operations/lost-refunds.js';
import { isUnderWay, MOVES_MONEY, type Intent } from './operations/operation.js';
import { doubtRefunds, followRefunds } from './operations/refunds.js';
import { allocate, reportUnclear } from './orders/allocation.js';
import { followDisputes } from './orders/disputes.js';
import { differs, draftOf, type Order } from './orders/order.js';
import { endOffers, followUnregistered, setAsideThePast } from './orders/unregistered.js';
import { leaseMs, PLENTY, type World } from './rule-context.js';

/** `resume` wakes what the pause held back. This catches an order that was being settled at that very moment. */
const PAUSED_RECHECK_MS = 5 * 60_000;
/** The longer a step is overdue, the less often its workflow is nudged, up to this many leases. */
const LONGEST_LEASES = 10;

export interface Plan {
  /** The call to make next. */
  step: Intent | null;
  /** When time alone will change what the order needs. */
  deadline: number | null;
  /** Payments that cannot be judged until the provider has been asked. */
  unsure: ReadonlySet<string>;
}

function chooseStep(pass: Pass): Intent | null {
  const { now, paused } = pass.world;
  const turn = (intent: Intent): number => (isUnderWay(intent, now) ? 0 : intent.nextAttemptAt);
  let step: Intent | null = null;
  for (const intent of pass.order.intents) {
    if (intent.state !== 'open') continue;
    // An attempt that was under way when the pause began may yet run out of time.
    if (paused && MOVES_MONEY.includes(intent.kind))
      reached(pass, isUnderWay(intent, now) ? intent.nextAttemptAt : now + PAUSED_RECHECK_MS);
    else if (!step || turn(intent) < turn(step)) step = intent;
  }
  return step;
}

/** Applies every rule to a draft. Applying them again at the same moment changes nothing. */
export function applyRules(order: Order, world: World): Plan {
  const pass = startPass(order, world);
  if (order.checkAfter !== null) checkedSince(pass, order.checkAfter);
  if (!order.booking) setAsideThePast(pass);
  doubtRefunds(pass);
  noteFailedRefunds(pass);
  if (!order.booking && !waitsForLostBooking(pass)) {
    followUnregistered(pass);
    // Adopting an order takes back payments that were set aside, whose refunds have not been looked at.
    doubtRefunds(pass);
    noteFailedRefunds(pass);
  }
  endOffers(pass);

  const { booking } = order;
  if (booking) {
    doubtUnseenMoney(pass);
    followCharge(pass, booking);
    allocateByLostRefunds(order, booking);
    allocate(pass, booking);
    redoLostCancellation(order, booking);
    if (!waitsForSeats(pass, booking)) followBooking(pass, booking);
    reportUnclear(pass, booking);
    if (!followCapture(pass, booking)) followHold(pass, booking);
  }
  followRefunds(pass);
  followDisputes(pass);
  followLookUp(pass);
  finishPass(pass);
  const step = chooseStep(pass);
  return { step, deadline: pass.deadline, unsure: pass.unsure };
}

function earliest(...times: (number | null | undefined)[]): number | null {
  const time = Math.min(...times.map((candidate) => candidate ?? Infinity));
  return time === Infinity ? null : time;
}

function dueTime({ step, deadline }: Plan): number | null {
  return earliest(step?.nextAttemptAt, deadline);
}

/** Settles a draft for its own workflow, which will take the step. */
export function settleForWorkflow(order: Order, world: World): Plan {
  const plan = applyRules(order, world);
  const { now } = world;
  const lease = leaseMs(world.policy);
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
  order.settledAt = now;
  return plan;
}

/** Settles a draft ahead of its workflow, which stays owed if there was anything to do. */
export function settleAhead(order: Order, world: World): Plan {
  const unsettled = draftOf(order);
  const plan = applyRules(order, world);
  const changed = differs(unsettled, order);
  const dueAt = dueTime(plan);
  if (changed || dueAt !== order.dueAt) {
    // A hold that nobody tried to pay for needs no workflow to say so.
    const abandoned = order.payments.length === 0 && order.intents.every(({ kind }) => kind === 'look_up');
    if (!abandoned && (changed || (order.dueAt ?? Infinity) <= world.now)) order.owedSince ??= world.now;
    order.dueAt = dueAt;
    order.leaseUntil = null;
  }
  if (plan.step) order.settledAt = world.now;
  return plan;
}

/**
 * Gives a changed draft the due time that it now needs, without settling it: a trial of the rules says whether there
 * is anything to do. This only ever lowers the due time.
 */
export function markDue(order: Order, world: World, hasNotices: boolean): void {
  const trial = draftOf(order);
  const plan = applyRules(trial, { ...world, ...PLENTY });
  const urgent = hasNotices || differs(order, trial);
  const dueAt = earliest(order.dueAt, urgent ? world.now : dueTime(plan));
  if (urgent || dueAt !== order.dueAt) order.leaseUntil = null;
  order.dueAt = dueAt;
}
