/** What the sandbox's books hold. Amounts are in the currency's smallest unit, and times are epoch milliseconds. */

export const PROVIDER_NAMES = ['razorpay', 'stripe'] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

export type Notes = Record<string, string>;

export interface Entry {
  id: string;
  provider: ProviderName;
  createdAt: number;
}

export interface Share {
  account: string;
  amount: number;
  onHold?: boolean;
  onHoldUntil?: number;
}

export interface Order extends Entry {
  amount: number;
  currency: string;
  receipt: string | null;
  /** From the note that Pakka leaves on its orders. */
  bookingId: string | null;
  customerId: string | null;
  notes: Notes;
  /** What each captured payment passes on to linked accounts. */
  shares: Share[];
  /** What captured payments have counted towards `amount`. Refunds do not lower it. */
  amountPaid: number;
}

export type PaymentStatus = 'pending' | 'failed' | 'authorized' | 'voided' | 'captured';

export interface Payment extends Entry {
  orderId: string | null;
  /** A refunded payment stays `captured`. */
  status: PaymentStatus;
  /** What the payer was debited. */
  amount: number;
  currency: string;
  /** The part of `amount` that is a fee borne by the payer. */
  customerFee: number;
  /** What an offer took off the price. It counts towards the order. */
  discount: number;
  /** The sum of its refunds that have not failed. */
  refunded: number;
  failure: string | null;
  /** The saved card that was charged. */
  token: string | null;
  bankReference: string;
  notes: Notes;
  /** A card, if absent. `cod` is cash on delivery. */
  method?: 'cod' | 'upi' | 'bank_transfer';
  originId?: string;
}

export const ORIGIN_TYPES = [
  'payment_link',
  'invoice',
  'subscription',
  'qr_code',
  'virtual_account',
] as const;

/** An object of Razorpay's that a payment came through. */
export interface Origin extends Entry {
  type: (typeof ORIGIN_TYPES)[number];
  reference: string | null;
  notes: Notes;
  orderId?: string;
  /** The subscription that raised this invoice. */
  subscriptionId?: string;
}

export type RefundStatus = 'pending' | 'processed' | 'failed';

export interface Refund extends Entry {
  paymentId: string;
  status: RefundStatus;
  amount: number;
  currency: string;
  /** `provider` is the release of an authorization that was never captured. */
  by: 'api' | 'dashboard' | 'provider';
  notes: Notes;
}

export interface Transfer extends Entry, Share {
  paymentId: string;
  /** How much of `amount` refunds have taken back. */
  reversed: number;
  /** Made on the payment after its capture, and not on the order. */
  onPayment?: boolean;
}

export type DisputeStatus = 'open' | 'under_review' | 'won' | 'lost' | 'closed';

export interface Dispute extends Entry {
  paymentId: string;
  status: DisputeStatus;
  /** How many times it was opened again after a decision. */
  round: number;
  amount: number;
  currency: string;
  reason: string;
  respondBy: number;
}

/** The reply that is remembered under an idempotency key. */
export interface Replay extends Entry {
  /** The provider and the key. */
  owner: string;
  request: string;
  status: number;
  body: unknown;
}

/** Something that the provider would tell the merchant of. `from` is the status before, or null if it is new. */
export type Change =
  | { kind: 'order'; entry: Order }
  | { kind: 'payment'; entry: Payment; from: PaymentStatus | null }
  | { kind: 'refund'; entry: Refund; from: RefundStatus | null }
  | { kind: 'dispute'; entry: Dispute; from: DisputeStatus | null };
