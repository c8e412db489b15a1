/** The settings that the rules obey. They are kept in Postgres, so that every process applies the same ones. */
export interface Policy {
  bankHoldMs: number;
  bankMaxAttempts: number;
  bankTimeoutMs: number;
  chargeQuietMs: number;
  captureAfterMs: number;
  unmatchedAfterMs: number;
  autoRefundsPerHour: number;
  /** How long a refund may go unfinished before a person is asked. */
  refundForMs: number;
  /** How long the app may go without a clear answer; null when there is no app to ask. */
  confirmForMs: number | null;
  appTimeoutMs: number;
  /** How long a notification is tried; null when there is nowhere to send it. */
  notifyForMs: number | null;
  stallAfterMs: number;
  recoverEveryMs: number;
  auditEveryMs: number;
  processEveryMs: number;
  /** Whether a Pub/Sub subscriber and an alert channel are meant to exist. */
  subscriber: boolean;
  alerts: boolean;
  /** The fingerprint of each configured provider's keys, by its name. Absent until a worker has stored it. */
  keys?: Record<string, string>;
}

export type SeatsAnswer = 'taken' | 'sold_out' | 'closed' | 'no_such_resource' | 'seats_unknown';

/** Why seats are wanted. */
export interface SeatsClaim {
  /** The time that is compared with the resource's closing: when the payer paid, if they have. */
  at: number;
  /** They were sold before a restore, so they may be taken while no new ones are. */
  lost: boolean;
}

/** What orders compete for. Each call that succeeds uses something up. */
export interface Quotas {
  takeSeats(resourceId: string, seats: number, claim: SeatsClaim): SeatsAnswer;
  takeAutomaticRefund(): boolean;
}

/** All that the rules know besides the order itself. */
export interface RuleContext extends Quotas {
  now: number;
  policy: Policy;
  paused: boolean;
  adoptFrom: number;
  /** The first `adoptFrom`, which never changes. */
  receiptSeed: number;
  newId(prefix: string): string;
}

export const UNLIMITED: Quotas = { takeSeats: () => 'taken', takeAutomaticRefund: () => true };

/** How long a dispatched workflow is trusted to appear. Short enough for a lost start to heal before health turns red. */
export function leaseMs(policy: Policy): number {
  return Math.min(30_000, Math.ceil(policy.stallAfterMs / 3));
}
