/**
 * What a case is about. Reason and subject identify a case, so a rule can ask whether it was already decided.
 * It is stored as it stands, as jsonb, and compared whole: a new or renamed field needs a migration.
 */
export type Subject =
  | { kind: 'payment'; paymentId: string }
  | { kind: 'booking'; bookingId: string }
  | { kind: 'resource'; resourceId: string }
  | { kind: 'operation'; operationId: string }
  | { kind: 'failed_refund'; refundId: string }
  | { kind: 'slow_refund'; refundId: string }
  /** A payment's refund, with the disputes that the person is shown before approving it. */
  | { kind: 'approval'; paymentId: string; disputes: DisputeRound[] }
  /** `paid_twice` is a loss that comes on top of a refund. */
  | ({ kind: 'dispute'; stage: 'open' | 'lost' | 'paid_twice' } & DisputeRound)
  /** A request for a booking or a charge, known by its body. */
  | { kind: 'request'; fingerprint: string }
  /** All the conflicting requests for one booking that get no case of their own. */
  | { kind: 'more_requests' }
  | { kind: 'event'; eventId: number }
  | { kind: 'order'; orderKey: number }
  | { kind: 'notification'; notificationKey: number }
  /** The order is named so that the next audit can look at it again. */
  | { kind: 'finding'; check: string; id: string; orderKey: number | null };

interface DisputeRound {
  disputeId: string;
  round: number;
}

export type SubjectOf<Kind extends Subject['kind']> = Extract<Subject, { kind: Kind }>;
