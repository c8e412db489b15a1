import type { IncomingHttpHeaders } from 'node:http';
import type { Notes, Origin, Snapshot } from '../domain/orders/snapshot.js';
import type { OrderPage } from './listed-orders.js';

/**
 * A payment provider. Every call that leaves the process gives up at its `signal`, never retries a call that moves
 * money, and fails only with a `ProviderError`.
 */
export interface Provider {
  readonly name: string;
  /** Tells one set of API keys from another. It is no secret. */
  readonly keyFingerprint: string;
  /** How long after accepting a saved-card charge the provider may take to debit it. */
  readonly debitWindowMs: number;
  /** For how long `createOrder` is sure to answer a repeated request with the order that it made before. */
  readonly repeatsOrderForMs: number;

  /** Checks the signature on the raw bytes, in constant time, against every secret. Never throws. */
  verifyWebhook(body: Buffer, headers: IncomingHttpHeaders): boolean;
  /** Like `verifyWebhook`, whatever the signature's age. Absent where a signature covers no time. */
  matchesSecret?(body: Buffer, headers: IncomingHttpHeaders): boolean;
  /** Reads a verified body. Throws an error that names the cause, and quotes no value, when it cannot. */
  readWebhook(body: Buffer, headers: IncomingHttpHeaders): Webhook;
  /** Checks what the payer's browser brought back from checkout. Absent where the provider signs nothing there. */
  verifyReturn?(orderRef: string, paymentId: string, signature: string): boolean;

  createOrder(request: OrderRequest, signal: AbortSignal): Promise<ProviderOrder>;
  /** The order that an earlier `createOrder` made for this request, if it made one. */
  findOrder(request: OrderRequest, signal: AbortSignal): Promise<ProviderOrder | null>;
  /** One page of the orders that were created in a window, in one request. Those without Pakka's note are left out. */
  listOrders(query: OrderQuery, signal: AbortSignal): Promise<OrderPage>;
  /** What the app's checkout page needs besides the order id. */
  checkout(orderRef: string, signal: AbortSignal): Promise<Checkout>;

  /** Resolves if these keys can see the order, in one request. If they cannot, it is `rejected` with `NO_SUCH_ORDER`. */
  checkOrder(orderRef: string, signal: AbortSignal): Promise<void>;
  /**
   * An order with all its payments, and all refunds of those. It fails rather than leave out what it could not read,
   * and with `NO_SUCH_ORDER` if these keys cannot see the order. `order` may be null only beside money.
   */
  lookUp(orderRef: string, signal: AbortSignal): Promise<Snapshot>;
  /** What the payments of a look-up came through, such as a hosted page, for an order that has no booking. */
  findOrigins(lookUp: Snapshot, signal: AbortSignal): Promise<Origin[]>;
  /**
   * Reads lists in place of `lookUp` and `findOrigins`, and yields what those would give as it goes. It leaves out any
   * order that is not plainly paid, that the lists do not show whole, or that has a refund or needs a request of its own.
   */
  lookUpMany(query: ManyQuery, budget: PageBudget): AsyncIterable<Snapshot[]>;
  /** One payment, which says what order it belongs to. */
  fetchPayment(paymentId: string, signal: AbortSignal): Promise<Snapshot>;
  /** One page of what was created in a window, in one request. */
  list(query: ListQuery, signal: AbortSignal): Promise<Page>;
  /** Absent where the provider lists only by creation time. */
  readonly changes?: {
    readonly keptForMs: number;
    /** One page of the payments, refunds and disputes that changed in a window, in one request. */
    list(query: Omit<ListQuery, 'kind'>, signal: AbortSignal): Promise<ChangesPage>;
  };

  /** Sends one charge. The snapshot holds the payment that it made, or counts it in `attempts` if there is none yet. */
  charge(request: ChargeRequest, signal: AbortSignal): Promise<Snapshot>;
  /** Captures an authorized payment. Finding it already captured, or voided, is a snapshot and not an error. */
  capture(request: CaptureRequest, signal: AbortSignal): Promise<Snapshot>;
  /** Refunds, at most once for one `operationId`, and reverses any share that went to a linked account. */
  refund(request: RefundRequest, signal: AbortSignal): Promise<Snapshot>;
}

/** The providers that are configured, by name. The first is the default. */
export type Providers = ReadonlyMap<string, Provider>;

export interface Webhook {
  /** The provider's name for the event. */
  type: string;
  /** The provider's id for the event. For people to search by: it may be unsigned, so nothing relies on it. */
  eventId: string | null;
  /** Null for an event that says nothing of a payment, a refund or a dispute. */
  snapshot: Snapshot | null;
}

/** A share of the payment for a linked account. */
interface Transfer {
  account: string;
  amount: number;
  currency: string;
  notes?: Notes;
  onHold?: boolean;
  /** Unix seconds. */
  onHoldUntil?: number;
}

export interface OrderRequest {
  /** Unique to this order and stored before the first call: up to 40 letters, digits and `_`. */
  receipt: string;
  /** When the receipt was stored. No order for it can be much older. */
  createdAt: number;
  bookingId: string;
  amount: number;
  currency: string;
  /** At most 13 pairs, which leaves room for the adapter's own. */
  notes?: Notes;
  transfers?: Transfer[];
  description?: string;
  /** The provider's id for the payer, when there is no card to name it. */
  customerId?: string;
  /** Present when the order is for a saved-card charge. */
  card?: Card;
}

export type Checkout = { keyId: string } | { clientSecret: string };

export interface ProviderOrder {
  orderRef: string;
  checkout: Checkout;
}

interface Card {
  customerId: string;
  token: string;
  /** The payer's consent to be debited, where the provider keeps it apart from the token. */
  mandate?: string;
  email?: string;
  contact?: string;
}

export interface ChargeRequest {
  /** Unique to this send. */
  key: string;
  orderRef: string;
  amount: number;
  currency: string;
  card: Card;
}

export interface CaptureRequest {
  orderRef: string;
  paymentId: string;
  amount: number;
  currency: string;
}

export interface RefundRequest extends CaptureRequest {
  /** The idempotency key, which comes back in `RefundFact.operationId`: 10 to 40 letters, digits and `_`. */
  operationId: string;
}

export const LIST_KINDS = ['payments', 'refunds', 'disputes'] as const;

export interface ListQuery {
  kind: (typeof LIST_KINDS)[number];
  /** Creation times, both ends included, rounded outwards to the provider's precision. */
  from: number;
  to: number;
  /** The `next` of the page before, or null for the first. */
  cursor: string | null;
}

export type OrderQuery = Omit<ListQuery, 'kind'>;

export interface ManyQuery {
  orderRefs: readonly string[];
  /** When the orders and their payments are thought to have been created. One that was not may be left out. */
  from: number;
  to: number;
}

/** Waits until a page of a list may be read, and gives that request's signal, or null if it may not. Pages count from 0. */
export type PageBudget = (page: number) => Promise<AbortSignal | null>;

export interface Page {
  /** One for each thing listed. A provider may list a refund or a dispute without saying whose order it is. */
  items: (Omit<Snapshot, 'orderRef'> & { orderRef: string | null })[];
  /** What was listed but could not be read, so that one odd entry does not stop the rest. */
  unreadable: { id: string; reason: string; createdAt?: number }[];
  next: string | null;
}

export interface ChangesPage extends Page {
  /** Payments whose fee or release neither this page nor a list of the window's payments will show. */
  toFetch: { orderRef: string; paymentId: string }[];
}

/**
 * - `unreachable`: certainly nothing happened, and asking again may work (no connection, 429, 503, our own bad keys).
 *   So too for a charge that ended in a technical failure, which leaves a failed payment and moves no money.
 * - `unknown`: it may have happened (a timeout, a reset, 409, any other 5xx, a reply that cannot be read).
 * - `declined`: the payer's bank refused the card.
 * - `rejected`: the provider refused the request itself, and would again.
 */
export type FailureKind = 'unreachable' | 'unknown' | 'declined' | 'rejected';

export class ProviderError extends Error {
  override readonly name = 'ProviderError';

  /** @param code Such as `http_503` or `bad_credentials`. It reaches Temporal and the logs, so never free text. */
  constructor(
    readonly kind: FailureKind,
    readonly code: string,
    readonly extra: { retryAfterMs?: number; paymentId?: string; field?: string } = {},
  ) {
    super(`${kind}: ${code}`);
  }
}
