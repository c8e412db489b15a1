/** The words of each alert. */
import { hostname } from 'node:os';
import ms from 'ms';
import { storable } from '../../contracts/text.js';
import { formatMoney } from '../../domain/orders/currency.js';
import { iso } from '../../domain/orders/views.js';
import { CASE_KINDS } from '../../domain/reviews/case-kinds.js';
import type { Case } from '../../domain/reviews/cases.js';
import type { Health } from '../health.js';
import type { Announcement } from './posted.js';

/** More than this many are counted by reason. */
const LISTED = 3;
const MAX_TEXT = 200;

/** Others' text gets one short line, so that it cannot pass for another alert. */
const line = (text: string): string =>
  storable(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').slice(0, MAX_TEXT));
const ageOf = ({ openedAt }: Case): string => ms(Math.max(1000, Date.now() - openedAt), { long: true });

function describe(open: Case): string {
  const { id, reason, bookingId, paymentId, money, deadline, detail } = open;
  const facts = [
    money && /^[a-z]{3}$/i.test(money.currency) && formatMoney(money),
    bookingId && `booking ${line(bookingId)}`,
    paymentId && `payment ${line(paymentId)}`,
    deadline !== null && `deadline ${iso(deadline)}`,
    `open for ${ageOf(open)}`,
  ];
  return `• ${id}, ${reason} (${facts.filter(Boolean).join(', ')}): ${line(detail)}`;
}

function countByReason(cases: Case[]): string[] {
  return Object.entries(CASE_KINDS).flatMap(([reason, { happened }]) => {
    const alike = cases.filter((open) => open.reason === reason);
    const [oldest] = alike;
    if (!oldest) return [];
    const deadline = Math.min(...alike.map((open) => open.deadline ?? Infinity));
    const due = deadline === Infinity ? '' : `, first deadline ${iso(deadline)}`;
    return `• ${alike.length} × ${reason} (oldest open for ${ageOf(oldest)}${due}): ${happened}`;
  });
}

/** @param cases Oldest first. */
export function casesMessage(kind: Announcement, cases: Case[]): string {
  const still = kind === 'ageing' ? 'still ' : '';
  const subject = cases.length === 1 ? `1 case ${still}needs` : `${cases.length} cases ${still}need`;
  return [
    `Pakka: ${subject} a person.`,
    ...(cases.length > LISTED ? countByReason(cases) : cases.map(describe)),
    'Decide in the console, or with `pakka review`.',
  ].join('\n');
}

export function healthMessage({ ok, stalls, paused }: Health): string {
  return [
    ok ? 'Pakka is healthy again.' : `Pakka has stalled, as seen from ${hostname()}.`,
    ...stalls.map(
      ({ cause, detail, since }) => `• ${cause}${since === null ? '' : ` since ${iso(since)}`}: ${detail}`,
    ),
    ...(paused
      ? [`Charges, captures and refunds were paused by ${line(paused.by)} at ${iso(paused.at)}.`]
      : []),
  ].join('\n');
}

export function signaturesMessage(provider: string, count: number, stale: boolean): string {
  const cause = stale
    ? 'The secret is right, but they are too old by Pakka’s clock. Check the clock, and any proxy that holds requests back.'
    : `If ${provider} sent them, ${provider.toUpperCase()}_WEBHOOK_SECRETS lacks the secret in its dashboard.`;
  return `Pakka refused the last ${count} ${provider} webhooks for their signatures. ${cause}`;
}
