/** Each thing that happened to a payment, in plain words. No entry quotes a payload, which may identify the payer. */
import { z } from 'zod';
import { CASE_KINDS, type Case } from './cases.js';
import { formatMoney } from './currency.js';
import type { EventSource } from './events.js';
import type { AnswerKind, IntentKind } from './intents.js';
import type { Notice } from './notices.js';
import type { Order } from './order.js';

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

export interface StoredEvent {
  id: number;
  at: number;
  source: EventSource;
  type: string;
  provider: string | null;
  externalId: string | null;
  orderRef: string | null;
  bookingId: string | null;
  context: object | null;
  /** For a timeline, loaded only where Pakka wrote it. */
  body: Buffer | null;
  /** It has yet to be folded. */
  queued: boolean;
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

type Words = Omit<Entry, 'at'>;

/** `sold_out` becomes `sold out`. */
export const spaced = (word: string): string => word.replaceAll('_', ' ');

const joined = (...parts: (string | false | null | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(' · ') || undefined;

const ownBody = z
  .object({
    attempt: z.number(),
    answer: z.string(),
    code: z.string().nullable(),
    to: z.string().nullable(),
    refundAmount: z.number().nullable(),
  })
  .partial();

const STEPS: Partial<Record<string, string>> = {
  charge: 'Charge',
  capture: 'Capture',
  refund: 'Refund',
  look_up: 'Look-up',
  ask_app: 'Asking the app',
} satisfies Record<IntentKind, string>;

const ANSWERS: Partial<Record<string, [string, Tone]>> = {
  charged: ['charged', 'good'],
  held: ['the bank is still checking', 'waiting'],
  unreachable: ['the bank was unreachable', 'waiting'],
  unknown: ['no answer, so the outcome is unknown', 'waiting'],
  declined: ['declined', 'bad'],
  rejected: ['the provider rejected the request', 'bad'],
  accepted: ['the provider answered', 'plain'],
  not_found: ['a look-up found no charge', 'waiting'],
  confirmed: ['it confirmed', 'good'],
  refused: ['it refused', 'bad'],
  not_mine: ['it said that this is not its own', 'bad'],
  later: ['no clear answer', 'waiting'],
} satisfies Record<AnswerKind, [string, Tone]>;

const ROUTES: Partial<Record<EventSource, string>> = {
  api: 'the API',
  pubsub: 'Pub/Sub',
  dead_letter: 'the dead-letter topic',
};

function ownWords(
  { type, source, body, bookingId, provider }: StoredEvent,
  currency: string | undefined,
): Words {
  const {
    attempt,
    answer = '',
    code,
    to,
    refundAmount,
  } = (body && ownBody.safeParse(JSON.parse(body.toString())).data) ?? {};
  const [name = '', stage] = type.split('.');
  const step = STEPS[name];
  const kind = source === 'app' ? 'app' : 'bank';
  const detail = joined(attempt !== undefined && `Attempt ${attempt}`, code);
  if (step && stage === 'sent') return { kind, tone: 'plain', title: `${step} sent to the provider`, detail };
  if (step && stage === 'answered') {
    const [said, tone] = ANSWERS[answer] ?? [answer, 'plain'];
    return { kind, tone, title: `${step}: ${said}`, detail };
  }
  switch (type) {
    case 'cancel.requested': {
      const asked =
        typeof refundAmount === 'number' &&
        currency &&
        `With a refund of ${formatMoney(refundAmount, currency, provider)}`;
      return {
        kind: 'request',
        tone: 'plain',
        title: 'The app cancelled the booking',
        detail: joined(asked),
      };
    }
    case 'checkout.returned':
      return { kind: 'request', tone: 'plain', title: 'The payer came back from checkout' };
    case 'order.rejected':
      return { kind: 'bank', tone: 'bad', title: 'The provider refused to create the order', detail };
    case 'booking.moved':
      return {
        kind: 'booking',
        tone: 'plain',
        title: `Booking ${bookingId ?? ''} moved to ${to ?? 'another order'}`,
      };
    default:
      return { kind: 'request', tone: 'plain', title: type, detail: `From ${spaced(source)}` };
  }
}

function eventWords(event: StoredEvent, currency: string | undefined): Words {
  const { source, type, provider, externalId, queued } = event;
  const detail = joined(provider, externalId, queued && 'waiting to be processed');
  const tone = queued ? 'waiting' : 'plain';
  if (type === 'unreadable')
    return { kind: 'request', tone: 'bad', title: 'Something unreadable arrived', detail };
  if (source === 'webhook') return { kind: 'webhook', tone, title: `Webhook ${type}`, detail };
  if (source === 'recovery') {
    const title =
      type === 'payment.found'
        ? 'Recovery found a captured payment that no webhook had reported'
        : `Recovery recorded ${type}`;
    return { kind: 'recovery', tone, title, detail };
  }
  if (type !== 'charge.requested') return ownWords(event, currency);
  return { kind: 'request', tone, title: `Charge requested through ${ROUTES[source] ?? source}`, detail };
}

/** A decision is told by its case, which has it even when the case has no order. */
export function eventEntries(event: StoredEvent, currency: string | undefined): Entry[] {
  return event.type === 'review.decided'
    ? []
    : [{ at: event.at, ...eventWords(event, currency), eventId: event.id }];
}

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
  const entries: Entry[] = [];
  if (booking) {
    const { createdAt: at, amount, currency, resourceId, seats } = booking;
    const held = resourceId && `${seats} ${seats === 1 ? 'seat' : 'seats'} of ${resourceId}`;
    entries.push({
      at,
      kind: 'booking',
      tone: 'plain',
      title: 'Booking created',
      detail: joined(formatMoney(amount, currency, provider), held),
    });
  }
  for (const { id, seenAt: at, status, amount, currency, failure } of payments) {
    const title = `Payment of ${formatMoney(amount, currency, provider)} ${status}`;
    entries.push({
      at,
      kind: 'payment',
      tone: PAYMENT_TONES[status],
      title,
      detail: joined(id, status === 'failed' && failure),
    });
  }
  for (const { id, status, amount, currency, createdAt, completedAt, fetchedAt, intentId } of refunds) {
    const [word, tone] = (
      {
        processed: ['completed', 'good'],
        pending: ['pending', 'waiting'],
        failed: ['failed', 'bad'],
      } as const
    )[status];
    const title = `Refund of ${formatMoney(amount, currency, provider)} ${word}`;
    const detail = joined(id, intentId === null && 'made outside Pakka');
    entries.push({ at: completedAt ?? fetchedAt ?? createdAt, kind: 'refund', tone, title, detail });
  }
  for (const { id, createdAt: at, status, amount, currency, reason } of disputes) {
    const title = `${formatMoney(amount, currency, provider)} disputed`;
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
