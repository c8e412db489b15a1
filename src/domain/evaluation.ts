import type { CaseReason } from '../contracts/states.js';
import { moneyOf } from './orders/currency.js';
import { netAmount } from './orders/money.js';
import type { Order, Payment } from './orders/order.js';
import { CASE_KINDS } from './reviews/case-kinds.js';
import { closeCase, isAbout, newCase, openCasesOf, updateCase, type CaseDraft } from './reviews/cases.js';
import type { Subject } from './reviews/subject.js';
import type { RuleContext } from './rule-context.js';

const LONGEST_POLL_MS = 6 * 3_600_000;

/** A time at which an order will need something although nothing has happened. */
export interface Deadline {
  at: number;
  /** Completes "Wait …", for the timer in the workflow's history. */
  why: string;
}

/**
 * One run of the rules over a draft. Each rule says afresh what is wrong and what it waits for. From that come the
 * cases that open and close, a look-up (`operations/look-up.ts`) and a deadline.
 */
export interface Evaluation {
  order: Order;
  context: RuleContext;
  /** Whether a booking that is ready is confirmed now. If not, `readyToConfirm` is set. */
  confirms: boolean;
  readyToConfirm: boolean;
  caseDrafts: CaseDraft[];
  /** Payments that cannot be judged until the provider has been asked. Their cases stay as they are. */
  unsure: Set<string>;
  wantsLookUp: boolean;
  deadline: Deadline | null;
  /** When the order's workflow should start, if that is before the deadline. */
  startWorkflowAt: number | null;
}

export function startEvaluation(order: Order, context: RuleContext, confirms: boolean): Evaluation {
  return {
    ...{ order, context, confirms, readyToConfirm: false },
    ...{ caseDrafts: [], unsure: new Set(), wantsLookUp: false, deadline: null, startWorkflowAt: null },
  };
}

/** Whether a time has come. If not, the rules will run again when it does. */
export function reached(evaluation: Evaluation, at: number, why: Deadline['why']): boolean {
  if (evaluation.context.now >= at) return true;
  if (at < (evaluation.deadline?.at ?? Infinity)) evaluation.deadline = { at, why };
  return false;
}

/** Whether the provider has answered a look-up begun since a time. If not, it will be asked. */
export function answeredSince(evaluation: Evaluation, time: number | null): boolean {
  if (evaluation.order.ref === null || (evaluation.order.checkedAt ?? -1) >= (time ?? 0)) return true;
  evaluation.wantsLookUp = true;
  return false;
}

/** Whether a person has said, since a time, to go on without the provider's word. */
export function waivedSince({ cases }: Order, time: number | null): boolean {
  return cases.some(
    ({ reason, outcome, closedAt }) =>
      reason === 'look_up_failed' && outcome === 'dismiss' && (closedAt ?? 0) >= (time ?? 0),
  );
}

/** Like `answeredSince`, where a person's word will do instead. It never does for taking or sending money. */
export function checkedSince(evaluation: Evaluation, time: number | null): boolean {
  return waivedSince(evaluation.order, time) || answeredSince(evaluation, time);
}

/** Keeps asking the provider about something that has been pending since a time, ever less often. */
export function poll(evaluation: Evaluation, since: number, why: Deadline['why']): void {
  if (waivedSince(evaluation.order, since)) return;
  const last = Math.max(evaluation.order.checkedAt ?? since, since);
  const next = last + Math.max(evaluation.context.policy.bankHoldMs, Math.min(last - since, LONGEST_POLL_MS));
  if (reached(evaluation, next, why)) checkedSince(evaluation, next);
}

export function hasOpenCase({ order }: Evaluation, reason: CaseReason): boolean {
  return openCasesOf(order).some((open) => open.reason === reason);
}

/** Says that a payment needs a person. A rule says so each time it runs: once none does, the case closes itself. */
export function openCase(
  evaluation: Evaluation,
  payment: Payment,
  { amount, ...caseDraft }: Omit<CaseDraft, 'subject' | 'money'> & { subject?: Subject; amount?: number },
): void {
  const { id, currency } = payment;
  const money = moneyOf(evaluation.order, {
    amount: amount ?? netAmount(evaluation.order, payment),
    currency,
  });
  evaluation.caseDrafts.push({
    subject: { kind: 'payment', paymentId: id },
    paymentId: id,
    money,
    ...caseDraft,
  });
}

export function wasDecided(
  evaluation: Evaluation,
  caseDraft: Pick<CaseDraft, 'reason' | 'subject'>,
): boolean {
  return evaluation.order.cases.some((known) => isAbout(known, caseDraft) && known.decidedBy !== null);
}

/** Opens the case at once, or updates the matching open one. */
export function openOrUpdateCase(order: Order, caseDraft: CaseDraft, context: RuleContext): void {
  const open = openCasesOf(order).find((candidate) => isAbout(candidate, caseDraft));
  if (!open)
    order.cases.push(
      newCase({ bookingId: order.booking?.id ?? null, provider: order.provider, ...caseDraft }, context),
    );
  else updateCase(open, caseDraft);
}

export function finishEvaluation(evaluation: Evaluation): void {
  const { order, context } = evaluation;
  for (const open of openCasesOf(order)) {
    const { external, money } = CASE_KINDS[open.reason];
    const unjudged =
      money !== 'booking' && open.reason !== 'look_up_failed' && evaluation.unsure.has(open.paymentId ?? '');
    const stands =
      external ?? (unjudged || evaluation.caseDrafts.some((caseDraft) => isAbout(open, caseDraft)));
    if (!stands) closeCase(open, context.now);
  }
  for (const caseDraft of evaluation.caseDrafts) openOrUpdateCase(order, caseDraft, context);
}
