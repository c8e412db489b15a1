import { parseJson } from '../../contracts/json.js';
import { Refusal } from '../../contracts/refusal.js';
import { chargeBody, parse, withDefaults, type BookingRequest } from '../../contracts/requests.js';
import type { Snapshot } from './snapshot.js';

/** Who said it. The first five arrive from outside and wait in the queue; the rest are applied as they are recorded. */
export const EVENT_SOURCES = [
  'webhook',
  'recovery',
  'pubsub',
  'dead_letter',
  'api',
  'bank',
  'app',
  'operator',
  'pakka',
] as const;
export type EventSource = (typeof EVENT_SOURCES)[number];

/** What an arriving event means, worked out once, where it arrives. */
export type ParsedEvent =
  | { kind: 'snapshot'; snapshot: Snapshot }
  | { kind: 'charge'; request: BookingRequest; dead: boolean }
  | { kind: 'unreadable'; reason: string };

/** A row of the ledger. */
export interface LedgerEvent {
  source: EventSource;
  type: string;
  body: Buffer;
  provider?: string | null;
  /** The sender's id for it. */
  externalId?: string | null;
  orderRef?: string | null;
  bookingId?: string | null;
  /** What came with the body, such as a message's attributes. */
  context?: object | null;
  /** By default, when it is stored. Pakka's own are stored after their effects, and must not seem to follow them. */
  at?: number;
}

/** An event from outside. With no reading it is only stored. */
export interface Arrival extends LedgerEvent {
  parsed: ParsedEvent | null;
}

export function snapshotArrival(event: LedgerEvent, snapshot: Snapshot | null): Arrival {
  return { ...event, orderRef: snapshot?.orderRef, parsed: snapshot && { kind: 'snapshot', snapshot } };
}

export function unreadableArrival(event: Omit<LedgerEvent, 'type'>, reason: string): Arrival {
  return {
    ...event,
    type: 'unreadable',
    context: { ...event.context, reason },
    parsed: { kind: 'unreadable', reason },
  };
}

/** @param request What the event's body says. */
export function chargeArrival(event: Omit<LedgerEvent, 'type'>, request: BookingRequest): Arrival {
  const parsed: ParsedEvent = { kind: 'charge', request, dead: event.source === 'dead_letter' };
  return { ...event, type: 'charge.requested', provider: request.provider, bookingId: request.id, parsed };
}

/** A message has no sender to refuse, so one that cannot be read is kept for a person. */
export function messageArrival(event: Omit<LedgerEvent, 'type'>, providers: readonly string[]): Arrival {
  try {
    return chargeArrival(event, withDefaults(parse(chargeBody, parseJson(event.body)), providers));
  } catch (error) {
    if (error instanceof Refusal) return unreadableArrival(event, error.message);
    throw error;
  }
}
