import type { Request } from 'express';
import type { Bank } from './bank.js';
import type { Books } from './books.js';
import type { Effect, Operation } from './faults.js';
import type { Change, Order, Payment, ProviderName } from './records.js';
import type { Refusal } from './refusal.js';
import type { WebhookEvent } from './webhooks.js';

export interface Reply {
  status: number;
  body: unknown;
}

/** What a route works with. */
export interface Visit {
  /** The `:id` of the path. */
  id: string;
  /** The body of a POST, or the query of a GET. */
  input: unknown;
  books: Books;
  bank: Bank;
  effect: Effect;
  /** Whether the account has linked accounts switched on. */
  hasRoute: boolean;
  /** Makes the payment that this call's saved card is due to make. */
  chargeCard: (order: Order, token: string) => Payment;
}

export type Route = [method: 'get' | 'post' | 'patch', path: string, operation: Operation, handle: Handler];
export type Handler = (visit: Visit) => Reply;

/** One provider's way of saying things. What is said is decided by the bank. */
export interface Dialect {
  name: ProviderName;
  routes: Route[];
  isAuthorized(authorization: string): boolean;
  /** What a request's input names, before it is validated. `ref` is an order's id or a payment's. */
  subject(input: Record<string, unknown>, books: Books): { ref?: unknown; notes?: unknown; token?: unknown };
  /** What a request counts as, where its input makes it another operation than its route's. */
  operationOf?(input: Record<string, unknown>): Operation | undefined;
  idempotencyKey(request: Request, operation: Operation): string | undefined;
  idempotencyKeyPattern: RegExp;
  /** Whether a reply is kept for its idempotency key. */
  remembers(reply: Reply): boolean;
  refuse(refusal: Refusal): Reply;
  /** The body for a status that a fault asked for. */
  failure(status: number, description?: string): unknown;
  events(change: Change, books: Books): WebhookEvent[];
  /** What checkout hands the payer's browser. */
  signReturn?(orderId: string, paymentId: string): string;
}

export function ok(body: unknown): Reply {
  return { status: 200, body };
}

export function unixSeconds(ms: number): number {
  return Math.floor(ms / 1000);
}
