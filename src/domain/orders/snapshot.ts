/**
 * What a provider says about one of its orders, in words that belong to no provider.
 *
 * Amounts are safe integers in the currency's smallest unit, currencies are upper-case ISO codes, times are epoch
 * milliseconds, and all text is storable (see `text.ts`). Nothing here identifies a payer, apart from `notes`.
 */
export interface Snapshot {
  /** The provider's order id, or the payment's id when the payment has no order. */
  orderRef: string;
  order: OrderFact | null;
  payments: PaymentFact[];
  refunds: RefundFact[];
  disputes: DisputeFact[];
  /**
   * In the answer to a look-up or a charge: how many payments the order itself says were begun. Any beyond those that
   * are known may be under way.
   */
  attempts?: number;
  /** In the answer to a look-up: the provider's code for why the last debit failed, if that left no payment. */
  failure?: string;
  origins?: Origin[];
}

/** The code of a look-up that is refused because the keys in use cannot see the order. */
export const NO_SUCH_ORDER = 'no_such_order';

/** Something that a payment came through, with the merchant's own references on it. */
export interface Origin {
  /** The provider's name for it: `checkout_session`, `payment_link`, `invoice`, `qr_code`, `order` and so on. */
  type: string;
  id: string;
  /** Its `client_reference_id`, `reference_id` or `receipt`. */
  reference: string | null;
  notes: Notes | null;
}

/** The merchant's own key-value pairs on an order or a payment. They go to the merchant's app and nowhere else. */
export type Notes = Record<string, string>;

export interface OrderFact {
  amount: number;
  currency: string;
  /** The provider considers the order paid in full. It stays so after a refund. */
  paid: boolean;
  notes: Notes | null;
}

/**
 * In rising order of precedence: a snapshot of a later status outranks any snapshot of an earlier one.
 * `voided` is an authorization that was released uncaptured. A refunded payment stays `captured`.
 */
export const PAYMENT_STATUSES = ['pending', 'failed', 'authorized', 'voided', 'captured'] as const;
export type PaymentStatus = (typeof PAYMENT_STATUSES)[number];

export interface PaymentFact {
  id: string;
  status: PaymentStatus;
  amount: number;
  currency: string;
  /** The refunded total that the provider showed on the payment. Only a hint that there are refunds to fetch. */
  refundedHint: number;
  /** The provider's fee, tax included, and that tax, both in `feeCurrency`. */
  fee: number | null;
  tax: number | null;
  feeCurrency: string | null;
  /** What the payer's bank statement shows: an RRN, a UPI transaction id or the like. */
  bankReference: string | null;
  /** The provider's code for why it failed, such as `insufficient_funds`, or one of the two below. Never free text. */
  failure: string | null;
  notes: Notes | null;
  createdAt: number;
}

/** The `failure` of a payment that a gateway or a bank could not process. It says nothing against the card. */
export const TECHNICAL_FAILURE = 'technical_failure';
/** The `failure` of a payment that the bank did not answer in time, and may yet authorize. */
export const UNANSWERED_FAILURE = 'unanswered';

export const REFUND_STATUSES = ['pending', 'processed', 'failed'] as const;
export type RefundStatus = (typeof REFUND_STATUSES)[number];

export interface RefundFact {
  id: string;
  paymentId: string;
  status: RefundStatus;
  amount: number;
  currency: string;
  /** The id of the operation under which Pakka asked for this refund; null for one made elsewhere. */
  operationId: string | null;
  bankReference: string | null;
  createdAt: number;
}

export const DISPUTE_STATUSES = ['open', 'won', 'closed', 'lost'] as const;
export type DisputeStatus = (typeof DISPUTE_STATUSES)[number];

export interface DisputeFact {
  id: string;
  paymentId: string;
  status: DisputeStatus;
  /** Rises each time the dispute goes a stage further, or a verdict is challenged or overturned. */
  round: number;
  amount: number;
  currency: string;
  /** The provider's reason code. */
  reason: string | null;
  respondBy: number | null;
  createdAt: number;
}
