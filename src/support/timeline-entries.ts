/** What an order's rows, cases and notifications say has happened, in plain words. */
import { formatMoney } from '../domain/orders/currency.js';
import type { Notice } from '../domain/orders/notices.js';
import type { Order } from '../domain/orders/order.js';
import { CASE_KINDS } from '../domain/reviews/case-kinds.js';
import type { Case } from '../domain/reviews/cases.js';

export type Tone = 'good' | 'waiting' | 'bad' | 'plain';

export interface Entry {
  at: number;
  kind:
    | 'webhook'
    | 'recovery'
    | 'request'
    | 'bank'
    | 'app'
    | 'payment'
    | 'booking'
    | 'refund'
    | 'case'
    | 'decision'
    | 'notification';
  tone: Tone;
  title: string;
  detail?: string;
  /** What the person who decided wrote. */
  note?: string;
  eventId?: number;
  caseId?: string;
}

export interface SentNotice {
  type: Notice['type'];
  at: number;
  deliveredAt: number | null;
  pending: boolean;
  attempts: number;
  lastAnswer: string | null;
  /** Why the booking was cancelled. */
  reason: string | null;
}

export type Words = Omit<Entry, 'at'>;

/** `sold_out` becomes `sold out`. */
export const spaced = (word: string): string => word.replaceAll('_', ' ');

export const joined = (...parts: (string | false | null | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(' · ') || undefined;

export function caseEntries({
  id: caseId,
  reason,
  detail,
  openedAt,
  closedAt,
  outcome,
  decidedBy,
  note,
}: Case): Entry[] {
  const title = `Case opened: ${spaced(reason)}`;
  const opened: Entry = {
    at: openedAt,
    kind: 'case',
    tone: 'bad',
    title,
    detail: `${CASE_KINDS[reason].happened} ${detail}`,
    caseId,
  };
  if (closedAt === null) return [opened];
  const closed: Words =
    outcome === null || outcome === 'resolved'
      ? { kind: 'case', tone: 'good', title: 'The case resolved itself' }
      : {
          kind: 'decision',
          tone: 'plain',
          title: `${decidedBy ?? 'Someone'} decided: ${outcome}`,
          detail: CASE_KINDS[reason].actions[outcome],
          note: note ?? undefined,
        };
  return [opened, { at: closedAt, ...closed, caseId }];
}

const PAYMENT_TONES = {
  pending: 'waiting',
  failed: 'bad',
  authorized: 'waiting',
  voided: 'plain',
  captured: 'good',
} as const;

export function orderEntries({ provider, booking, payments, refunds, disputes }: Order): Entry[] {
  const written = (amount: number, currency: string): string =>
    formatMoney({ amount, currency, unit: provider });
  const entries: Entry[] = [];
  if (booking) {
    const { createdAt: at, amount, currency, resourceId, seats } = booking;
    const held = resourceId && `${seats} ${seats === 1 ? 'seat' : 'seats'} of ${resourceId}`;
    entries.push({
      at,
      kind: 'booking',
      tone: 'plain',
      title: 'Booking created',
      detail: joined(written(amount, currency), held),
    });
  }
  for (const { id, seenAt: at, status, amount, currency, failure } of payments) {
    const title = `Payment of ${written(amount, currency)} ${status}`;
    entries.push({
      at,
      kind: 'payment',
      tone: PAYMENT_TONES[status],
      title,
      detail: joined(id, status === 'failed' && failure),
    });
  }
  for (const { id, status, amount, currency, createdAt, completedAt, fetchedAt, operationId } of refunds) {
    const [word, tone] = (
      {
        processed: ['completed', 'good'],
        pending: ['pending', 'waiting'],
        failed: ['failed', 'bad'],
      } as const
    )[status];
    const title = `Refund of ${written(amount, currency)} ${word}`;
    const detail = joined(id, operationId === null && 'made outside Pakka');
    entries.push({ at: completedAt ?? fetchedAt ?? createdAt, kind: 'refund', tone, title, detail });
  }
  for (const { id, createdAt: at, status, amount, currency, reason } of disputes) {
    const title = `${written(amount, currency)} disputed`;
    entries.push({ at, kind: 'payment', tone: 'bad', title, detail: joined(id, reason, `now ${status}`) });
  }
  return entries;
}

const ENDINGS: Partial<Record<Notice['type'], [string, Tone]>> = {
  'booking.confirmed': ['Booking confirmed', 'good'],
  'booking.cancelled': ['Booking cancelled', 'plain'],
  'booking.expired': ['The hold ran out', 'plain'],
};

function deliveryWords({
  type,
  deliveredAt,
  pending,
  attempts,
  lastAnswer,
}: SentNotice): Omit<Words, 'kind'> {
  const tries = `${attempts} ${attempts === 1 ? 'attempt' : 'attempts'}`;
  if (deliveredAt !== null)
    return {
      tone: 'plain',
      title: `The app was told: ${type}`,
      detail: joined(attempts > 1 && `After ${tries}`),
    };
  if (!pending && attempts === 0) return { tone: 'plain', title: `Added to the app’s feed: ${type}` };
  return {
    tone: pending ? 'waiting' : 'bad',
    title: `The app has not yet accepted: ${type}`,
    detail: joined(tries, lastAnswer),
  };
}

/** Every change of a booking's status has a notice, which is also the record of when it happened. */
export function noticeEntries(notice: SentNotice): Entry[] {
  const told: Entry = { at: notice.deliveredAt ?? notice.at, kind: 'notification', ...deliveryWords(notice) };
  const ending = ENDINGS[notice.type];
  if (!ending) return [told];
  const detail = joined(notice.reason && `Reason: ${spaced(notice.reason)}`);
  return [{ at: notice.at, kind: 'booking', tone: ending[1], title: ending[0], detail }, told];
}
