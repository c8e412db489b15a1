import type { CaseReason } from '../contracts/states.js';
import { netAmount } from './orders/money.js';
import type { Order, Payment } from './orders/order.js';
import { CASE_KINDS } from './reviews/case-kinds.js';
import { closeCase, isAbout, newCase, openCases, type Problem } from './reviews/cases.js';
import type { World } from './rule-context.js';

const LONGEST_POLL_MS = 6 * 3_600_000;

/**
 * One run of the rules over a draft. A rule states what is wrong and what it waits for, every time; the pass turns
 * that into cases that open and close, a look-up (`look-up.ts`), and a deadline.
 */
export interface Pass {
  order: Order;
  world: World;
  problems: Problem[];
  /** Payments that cannot be judged until the provider has been asked. Their cases stay as they are. */
  unsure: Set<string>;
  wantsLookUp: boolean;
  deadline: number | null;
}

export function startPass(order: Order, world: World): Pass {
  return { order, world, problems: [], unsure: new Set(), wantsLookUp: false, deadline: null };
}

/** Whether a time has come. If not, the order will be settled again when it does. */
export function reached(pass: Pass, time: number): boolean {
  if (pass.world.now >= time) return true;
  pass.deadline = Math.min(pass.deadline ?? time, time);
  return false;
}

/** Whether the provider has answered a look-up begun since a time. If not, it will be asked. */
export function answeredSince(pass: Pass, time: number | null): boolean {
  if (pass.order.ref === null || (pass.order.checkedAt ?? -1) >= (time ?? 0)) return true;
  pass.wantsLookUp = true;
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
export function checkedSince(pass: Pass, time: number | null): boolean {
  return waivedSince(pass.order, time) || answeredSince(pass, time);
}

/** Keeps asking the provider about something that has been pending since a time, ever less often. */
export function poll(pass: Pass, since: number): void {
  if (waivedSince(pass.order, since)) return;
  const last = Math.max(pass.order.checkedAt ?? since, since);
  const next = last + Math.max(pass.world.policy.bankHoldMs, Math.min(last - since, LONGEST_POLL_MS));
  if (reached(pass, next)) checkedSince(pass, next);
}

export function hasOpenCase({ order }: Pass, reason: CaseReason): boolean {
  return openCases(order).some((open) => open.reason === reason);
}

export function report(
  pass: Pass,
  payment: Payment,
  problem: Omit<Problem, 'subject'> & { subject?: string },
): void {
  const { id, currency } = payment;
  const amount = netAmount(pass.order, payment);
  pass.problems.push({ subject: id, paymentId: id, amount, currency, ...problem });
}

export function wasDecided(pass: Pass, problem: Pick<Problem, 'reason' | 'subject'>): boolean {
  return pass.order.cases.some((known) => isAbout(known, problem) && known.decidedBy !== null);
}

/** Opens a case on a draft, unless that one is open already. */
export function raise(order: Order, problem: Problem, world: World): void {
  const open = openCases(order).find((candidate) => isAbout(candidate, problem));
  if (!open)
    order.cases.push(
      newCase({ bookingId: order.booking?.id ?? null, provider: order.provider, ...problem }, world),
    );
  else Object.assign(open, problem);
}

export function finishPass(pass: Pass): void {
  const { order, world } = pass;
  for (const open of openCases(order)) {
    const { external, money } = CASE_KINDS[open.reason];
    const unjudged =
      money !== 'booking' && open.reason !== 'look_up_failed' && pass.unsure.has(open.paymentId ?? '');
    const stands = external ?? (unjudged || pass.problems.some((problem) => isAbout(open, problem)));
    if (!stands) closeCase(open, world.now);
  }
  for (const problem of pass.problems) raise(order, problem, world);
}
