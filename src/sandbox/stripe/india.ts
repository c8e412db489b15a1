/** Stripe's rules for accounts in India, and for cards issued there. */
import type { Books } from '../books.js';
import { ok, type Reply } from '../dialect.js';
import type { Order } from '../records.js';
import { Refusal } from '../refusal.js';
import { accountOf, changeDetails } from './details.js';
import { intentEntity } from './entities.js';

export function isIssuedInIndia(card: string): boolean {
  return /^pm_india(_|$)/.test(card);
}

/** For a payment in a currency other than INR, or with a card from abroad. */
export function checkExport(books: Books, description: string | null, customer: string | null): void {
  if (accountOf(books).country !== 'IN' || (description && customer)) return;
  const lacking = description ? 'a customer name and address' : 'a description';
  throw new Refusal('invalid', `As per Indian regulations, export transactions require ${lacking}.`);
}

/** The payer is told first and debited 26 hours later, so for now there is no charge. */
export function beginDebit(
  order: Order,
  books: Books,
  { payment_method, mandate, expand }: { payment_method: string; mandate?: string; expand: string[] },
): Reply {
  if (mandate === undefined) {
    const message =
      'You must provide a mandate for off-session card payments made with cards issued in India.';
    throw new Refusal('invalid', message);
  }
  if (mandate === 'mandate_canceled') {
    const code = 'india_recurring_payment_mandate_canceled';
    const message = 'The customer has canceled the mandate.';
    return { status: 400, body: { error: { type: 'invalid_request_error', code, message } } };
  }
  changeDetails(order, books, { debiting: payment_method, failure: null });
  return ok(intentEntity(order, books, expand));
}
