import { isDeepStrictEqual } from 'node:util';
import type { Action, CaseReason } from '../../contracts/states.js';
import type { Money } from '../orders/currency.js';
import type { RuleContext } from '../rule-context.js';
import type { Subject } from './subject.js';

/** Something that needs a person. `reason` and `subject` together say which: there is one open case for each. */
export interface CaseDraft {
  reason: CaseReason;
  subject: Subject;
  /** A sentence on this particular case. It is logged and alerted, so it holds no payer's details. */
  detail: string;
  bookingId?: string | null;
  paymentId?: string | null;
  /** The money at stake. */
  money?: Money | null;
  deadline?: number | null;
  /** The ledger event that it is about. */
  eventId?: number | null;
}

export interface Case extends Required<CaseDraft> {
  id: string;
  /** The provider of its money or, if it has none, of its order. Only the public document shows it. */
  provider: string | null;
  openedAt: number;
  closedAt: number | null;
  /** `resolved` when it closed itself. */
  outcome: Action | 'resolved' | null;
  decidedBy: string | null;
  note: string | null;
  /** Set while its review needs news: the case has opened or closed, or its order has changed. */
  dueAt: number | null;
}

export function newCase(
  caseDraft: CaseDraft & { provider?: string },
  context: Pick<RuleContext, 'now' | 'newId'>,
): Case {
  const blank = {
    bookingId: null,
    paymentId: null,
    money: null,
    deadline: null,
    eventId: null,
  };
  const undecided = { closedAt: null, outcome: null, decidedBy: null, note: null };
  return {
    ...blank,
    ...caseDraft,
    ...undecided,
    provider: caseDraft.money?.unit ?? caseDraft.provider ?? null,
    id: context.newId('case'),
    openedAt: context.now,
    dueAt: context.now,
  };
}

/** Brings an open case up to date. A change is noticed by identity, so a value that is equal is left as it is. */
export function updateCase(open: Case, { subject, money = open.money, ...rest }: CaseDraft): void {
  Object.assign(open, rest);
  if (isDeepStrictEqual(open.money, money)) return;
  open.money = money;
  open.provider = money?.unit ?? open.provider;
}

export function closeCase(
  open: Case,
  now: number,
  decision?: { action: Action; by: string; note: string },
): void {
  open.closedAt = open.dueAt = now;
  open.outcome = decision?.action ?? 'resolved';
  open.decidedBy = decision?.by ?? null;
  open.note = decision?.note ?? null;
}

export function openCasesOf(order: { cases: Case[] }): Case[] {
  return order.cases.filter((candidate) => candidate.closedAt === null);
}

export function isAbout(known: CaseDraft, caseDraft: Pick<CaseDraft, 'reason' | 'subject'>): boolean {
  return known.reason === caseDraft.reason && isDeepStrictEqual(known.subject, caseDraft.subject);
}
