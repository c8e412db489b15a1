/** All that a run writes down for the checker. It is plain JSON, and times are epoch milliseconds. */
import type { Call } from '../../src/sandbox/faults.js';
import type { ProviderName } from '../../src/sandbox/records.js';
import type { Statement } from '../../src/sandbox/statement.js';
import type { Outage } from './havoc.js';

export type AppAnswer = 'confirmed' | 'refused' | 'not_mine' | 'later';

export interface Notice {
  id: string;
  type: string;
  bookingId: string | null;
  sequence: number | null;
  at: number;
  /** The booking's, with its reason: `cancelled:refused`. */
  status: string | null;
  refundId?: string;
  review?: { id: string; reason: string };
}

/** How a scenario says that its sale must end. */
export interface Ending {
  /** As in a notice. Null when there must be no booking. */
  booking: string | null;
  /** How many payments the bank has captured. */
  captured: number;
  /** The amount of each refund that Pakka must have made. */
  refunds: number[];
}

/** The app's books on one thing that it tried to sell, and what the scenario expects of it. */
export interface SaleRecord {
  id: string;
  scenario: string;
  provider: ProviderName;
  amount: number;
  resourceId: string | null;
  seats: number;
  /** Pakka has accepted a request for this booking. */
  registered: boolean;
  /** An order that the app made itself. */
  ownOrderId: string | null;
  startedAt: number;
  /** What the scenario has yet to see. Null once it is over. */
  waitingFor: string | null;
  /** Null if the scenario never got as far. */
  ending: Ending | null;
  /** The cases that the scenario calls for. `outcome` is null for one that must stay open. */
  calledFor: { reason: string; outcome: string | null }[];
  /** Charge requests that were accepted. */
  requests: { via: 'api' | 'pubsub'; sha256: string }[];
  /** What the app said it would keep when it cancelled. */
  kept: number;
  answers: { paymentId: string | null; answer: AppAnswer }[];
  /** One for each id, in order of arrival. */
  notices: Notice[];
  decisions: { caseId: string; reason: string; action: string }[];
}

export interface LedgerCase {
  id: string;
  reason: string;
  detail: string;
  bookingId: string | null;
  paymentId: string | null;
  openedAt: number;
  outcome: string | null;
}

/** Pakka's own account, which is only ever compared with the others. */
export interface Ledger {
  eventHashes: string[];
  bookings: { id: string; status: string; sequence: number }[];
  payments: { id: string; amount: number; refunded: number; standing: string }[];
  cases: LedgerCase[];
  resources: { id: string; taken: number }[];
}

export interface Evidence {
  books: Statement;
  calls: Call[];
  /** The SHA-256 of each webhook that got a 2xx. */
  acknowledged: string[];
  sales: SaleRecord[];
  capacities: Record<string, number>;
  outages: Outage[];
  ledger: Ledger;
  /** What went wrong in plain sight: a process that ended by itself, a 500, a request refused, a repair. */
  incidents: string[];
  settling: { tookMs: number; limitMs: number; unfinished: string[] };
}

/** The booking's status as the app knows it: by the notice with the highest sequence number. */
export function statusHeard({ notices, registered }: SaleRecord) {
  const latest = notices
    .filter(({ type }) => type.startsWith('booking.'))
    .sort((a, b) => a.sequence! - b.sequence!)
    .at(-1);
  return latest?.status ?? (registered ? 'pending' : null);
}
