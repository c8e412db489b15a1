/** The ledger's events as entries of a timeline. None quotes a payload, which may identify the payer. */
import { z } from 'zod';
import type { AnswerKind, OperationKind } from '../contracts/states.js';
import { asPlainText } from '../contracts/text.js';
import { formatMoney } from '../domain/orders/currency.js';
import type { EventSource } from '../domain/orders/events.js';
import { joined, spaced, type Entry, type Tone, type Words } from './timeline-entries.js';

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
  /** It has yet to be applied. */
  queued: boolean;
}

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
} satisfies Record<OperationKind, string>;

const ANSWERS: Partial<Record<string, [string, Tone]>> = {
  charged: ['charged', 'good'],
  held: ['the bank is still checking', 'waiting'],
  unreachable: ['the bank was unreachable', 'waiting'],
  unknown: ['no answer, so the outcome is unknown', 'waiting'],
  declined: ['declined', 'bad'],
  rejected: ['the provider rejected the request', 'bad'],
  accepted: ['accepted by the provider', 'plain'],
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

/** An attempt's answer in one line, such as "Charge, attempt 2: the bank was unreachable (http_503)". */
export function answerLine(type: string, body: Buffer): string {
  const { attempt = 1, answer = '', code } = ownBody.safeParse(JSON.parse(body.toString())).data ?? {};
  const step = STEPS[type.replace('.answered', '')] ?? type;
  return `${step}, attempt ${attempt}: ${ANSWERS[answer]?.[0] ?? answer}${code ? ` (${asPlainText(code)})` : ''}`;
}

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
        provider &&
        `With a refund of ${formatMoney({ amount: refundAmount, currency, unit: provider })}`;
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
