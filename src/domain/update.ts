/** What follows from any change to an order: the rules run, and its due time and notifications are worked out. */
import { spendAttempt } from './operations/attempts.js';
import { isFirstAsk, isUnderWay, liveOperation, type Operation } from './operations/operation.js';
import { waitsForLists } from './operations/shared-look-up.js';
import { restate } from './orders/money.js';
import { changesOf, noticesOf, type Notice } from './orders/notices.js';
import { differs, draftOf, type Order } from './orders/order.js';
import { setAsideEarlierPayments } from './orders/unregistered.js';
import { leaseMs, UNLIMITED, type RuleContext } from './rule-context.js';
import { applyRules, type Plan } from './rules.js';

/** The longer a call is overdue, the less often its workflow is reminded of it, up to this many leases apart. */
const LONGEST_LEASES = 10;
/** How long a payment's workflow is given to start the review of a new case, before the dispatcher sees to it. */
const START_REVIEW_WITHIN_MS = 3000;
/** How long a workflow is given to finish its step before it is signalled, which costs an action and a task. */
const FINISH_STEP_WITHIN_MS = 1000;
/** How long a question to the app that is due is left to the order's workflow, before the processor asks it. */
const WORKFLOW_ASKS_WITHIN_MS = 2000;
/** How long an order whose first question is left to the processor may wait for its turn with no workflow. */
const PROCESSOR_ASKS_WITHIN_MS = 10 * 60_000;
/** The same for a look-up that is left to the provider's lists. */
const PROCESSOR_LOOKS_UP_WITHIN_MS = 60_000;

/**
 * Who is changing the order, which decides how far it is advanced.
 * - `workflow`: its own, which will take the next step. That includes confirming the booking.
 * - `confirming`: its own workflow, in that step.
 * - `catch-up`: a caller that applies the rules, confirmation included, without waiting for the workflow.
 * - `asking`: the same, and if the app has yet to be asked, it begins that attempt.
 * - `other`: anyone else. The order is only made due, if the rules have anything to do.
 */
export type Updater = 'workflow' | 'confirming' | 'catch-up' | 'asking' | 'other';

export interface Update {
  /** Null for `other`. */
  plan: Plan | null;
  /** The question to the app that `asking` has begun. */
  begun: Operation | null;
  /** Whether the draft differs from the stored order, and so must be written. */
  changed: boolean;
  notices: Notice[];
}

function earliest(...times: (number | null | undefined)[]): number | null {
  const time = Math.min(...times.map((candidate) => candidate ?? Infinity));
  return time === Infinity ? null : time;
}

/** How long the next step is left to the processor, which takes many such steps together. */
function leftToProcessorMs(order: Order, { step }: Plan, { policy }: RuleContext): number {
  if (isFirstAsk(step)) return PROCESSOR_ASKS_WITHIN_MS;
  return waitsForLists(order, step, policy) ? PROCESSOR_LOOKS_UP_WITHIN_MS : 0;
}

/** When an order with no workflow running next needs one. */
function startTime(order: Order, plan: Plan, context: RuleContext): number | null {
  const stepAt = plan.step && plan.step.nextAttemptAt + leftToProcessorMs(order, plan, context);
  return earliest(stepAt, plan.deadline?.at, plan.startWorkflowAt);
}

function askTime({ step, readyToConfirm }: Plan, by: Updater): number | null {
  if (step?.kind !== 'ask_app' || readyToConfirm) return null;
  return step.nextAttemptAt + (by === 'catch-up' && isFirstAsk(step) ? 0 : WORKFLOW_ASKS_WITHIN_MS);
}

/** The lease keeps the dispatcher away for as long as the workflow can be trusted to go on by itself. */
function advanceForWorkflow(order: Order, context: RuleContext, confirms: boolean): Plan {
  const plan = applyRules(order, context, confirms);
  // `confirming` means that the app is asked. Otherwise the booking stays pending until the step that confirms it.
  if (plan.readyToConfirm && order.booking && !liveOperation(order, 'ask_app'))
    order.booking.status = 'pending';
  const { now } = context;
  const lease = leaseMs(context.policy);
  const actAt = plan.readyToConfirm ? now : plan.step?.nextAttemptAt;
  order.dueAt = earliest(actAt, plan.deadline?.at);
  if (actAt === undefined) order.leaseUntil = plan.deadline && plan.deadline.at + lease;
  else {
    // A workflow that is making a call has no timer, so the dispatcher tells it of the deadline.
    const patienceMs = Math.min(Math.max(lease, now - actAt), LONGEST_LEASES * lease);
    order.leaseUntil = earliest(plan.deadline?.at, Math.max(now, actAt) + patienceMs);
  }
  order.owedSince = null;
  order.advancedAt = now;
  return plan;
}

/** If there was anything to do, `owedSince` marks the order as one whose workflow has yet to hear of it. */
function advanceAhead(order: Order, context: RuleContext): Plan {
  const before = draftOf(order);
  const plan = applyRules(order, context);
  const changed = differs(before, order);
  const dueAt = startTime(order, plan, context);
  if (changed || dueAt !== order.dueAt) {
    // A hold that nobody tried to pay for needs no workflow to say so.
    const abandoned = order.payments.length === 0 && order.operations.every(({ kind }) => kind === 'look_up');
    // The rules may also have ended its work earlier in this update, as an attempt was about to begin.
    const hasNews = changed || (order.dueAt !== null && (order.dueAt <= context.now || dueAt === null));
    // With a step that is left to the processor, the workflow hears once that has been answered.
    if (hasNews && !abandoned && leftToProcessorMs(order, plan, context) === 0)
      order.owedSince ??= context.now;
    order.dueAt = dueAt;
    order.leaseUntil = null;
  }
  if (plan.step) order.advancedAt = context.now;
  return plan;
}

/** Whether a workflow is taking a step, or is on its way to. It reads the order afresh when that ends. */
function isMidStep({ dueAt, leaseUntil, operations }: Order, now: number): boolean {
  if (leaseUntil === null || leaseUntil <= now) return false;
  return (dueAt ?? Infinity) <= now || operations.some((operation) => isUnderWay(operation, now));
}

/** Tries the rules on a copy, to see whether and when they have anything to do. It only ever lowers the due time. */
function markDue(order: Order, context: RuleContext, hasNotices: boolean): void {
  const trial = draftOf(order);
  const plan = applyRules(trial, { ...context, ...UNLIMITED });
  const urgent = hasNotices || differs(order, trial);
  const dueAt = earliest(order.dueAt, urgent ? context.now : startTime(trial, plan, context));
  if (urgent || dueAt !== order.dueAt)
    order.leaseUntil = isMidStep(order, context.now)
      ? earliest(order.leaseUntil, context.now + FINISH_STEP_WITHIN_MS)
      : null;
  order.dueAt = dueAt;
}

/** A review shows its order's state, so it must hear of a change. A new one is first left to its parent to start. */
function markCasesDue(before: Order, draft: Order, now: number): void {
  draft.cases.forEach((known, index) => {
    if (known.closedAt === null)
      known.dueAt = index < before.cases.length ? now : now + START_REVIEW_WITHIN_MS;
  });
}

/**
 * Finishes a draft that the caller has changed, or not.
 * @param sequenceFloor Above every number that the app may have been given before a restore.
 */
export function finishUpdate(
  before: Order,
  draft: Order,
  by: Updater,
  context: RuleContext,
  sequenceFloor: number,
): Update {
  // Ahead of the rules, so that an account's past is only recorded, and does not get a workflow for each payment.
  if (!draft.booking) setAsideEarlierPayments({ order: draft, context });
  let plan: Plan | null = null;
  if (by === 'catch-up' || by === 'asking') plan = advanceAhead(draft, context);
  else if (by !== 'other') plan = advanceForWorkflow(draft, context, by === 'confirming');
  const begun = by === 'asking' && plan && isFirstAsk(plan.step) ? plan.step : null;
  if (plan && begun) {
    spendAttempt(begun, context);
    draft.dueAt = startTime(draft, plan, context);
  }
  if (plan) draft.askAt = askTime(plan, by);
  if (!differs(before, draft)) return { plan, begun, changed: false, notices: [] };

  const changes = changesOf(before, draft);
  if (by === 'other') markDue(draft, context, changes.length > 0);
  if (changes.length > 0) markCasesDue(before, draft, context.now);
  restate(draft, context.now);
  return { plan, begun, changed: true, notices: noticesOf(draft, changes, sequenceFloor) };
}
