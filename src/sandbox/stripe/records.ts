/** What the books hold for Stripe alone. A state file may have none of it. */
import type { Entry, Notes } from '../records.js';

export interface StripeEvent extends Entry {
  type: string;
  /** The object as it was at the time. */
  object: object;
}

/** What an intent was made for. The merchant's references are on these, and not on the intent. */
interface Origins {
  session?: { clientReferenceId?: string; metadata?: Notes };
  paymentLink?: { metadata?: Notes };
  invoice?: { number?: string; metadata?: Notes };
}

/** The part of a PaymentIntent that other providers' orders lack. It has the order's id. */
export interface IntentDetails extends Entry, Origins {
  description: string | null;
  /** The card of a debit that is under way and has no charge yet. */
  debiting: string | null;
  /** Why the last attempt failed, if it left no charge. */
  failure: string | null;
}

export interface Account extends Entry {
  country: string;
  limitsRate: boolean;
}
