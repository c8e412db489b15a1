/** Reads and changes what the books hold for Stripe alone. */
import { Books } from '../books.js';
import type { Order } from '../records.js';
import type { Account, IntentDetails } from './records.js';

export function detailsOf({ id, provider, createdAt }: Order, books: Books): IntentDetails {
  const none = { description: null, debiting: null, failure: null };
  return books.intentDetails.find(id) ?? { id, provider, createdAt, ...none };
}

export function changeDetails(order: Order, books: Books, change: Partial<IntentDetails>): void {
  books.intentDetails.save({ ...detailsOf(order, books), ...change });
}

export function accountOf(books: Books): Account {
  const usual: Account = { id: 'acct', provider: 'stripe', createdAt: 0, country: 'US', limitsRate: false };
  return books.stripeAccounts.find(usual.id) ?? usual;
}
