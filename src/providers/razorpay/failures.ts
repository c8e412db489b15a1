/** Sorts Razorpay's reasons for a failed payment. A reply, a webhook and a look-up all give the same reasons. */
import { TECHNICAL_FAILURE, UNANSWERED_FAILURE } from '../../domain/orders/snapshot.js';

/** About the card, the mandate or their holder. */
const DECLINES = new Set([
  'authentication_failed',
  'authorisation_declined_by_psp',
  'bank_account_invalid',
  'bank_account_validation_failed',
  'card_declined',
  'card_disabled_for_online_payments',
  'card_expired',
  'card_not_enrolled',
  'card_number_invalid',
  'credit_limit_exceeded',
  'credit_limit_expired',
  'credit_limit_inactive',
  'debit_declined',
  'debit_instrument_blocked',
  'debit_instrument_inactive',
  'funds_blocked_by_mandate',
  'incorrect_card_details',
  'incorrect_card_expiry_date',
  'incorrect_cvv',
  'incorrect_ifsc',
  'insufficient_funds',
  'mandate_creation_declined',
  'mandate_creation_expired',
  'mandate_creation_failed',
  'mandate_creation_timeout',
  'mandate_not_active',
  'payment_cancelled',
  'payment_declined',
  'payment_mandate_not_active',
  'payment_risk_check_failed',
  'transaction_daily_count_exceeded',
  'transaction_daily_limit_exceeded',
  'transaction_frequency_limit_exceeded',
  'transaction_limit_exceeded',
  'transaction_on_vpa_restricted',
]);

/** A gateway or a bank could not process the payment. */
const TECHNICAL = new Set([
  'bank_cutoff_in_progress',
  'bank_not_available',
  'bank_technical_error',
  'gateway_technical_error',
  'issuer_technical_error',
  'payment_declined_due_to_high_traffic',
  'psp_app_not_available',
  'psp_not_available',
  'reqauth_mandate_not_acknowledged',
  'server_error',
  'upi_app_technical_error',
  'vpa_resolution_failed',
]);

/** Razorpay does not know what the bank did. It goes on asking, and may yet report an authorization. */
const UNANSWERED = new Set([
  'deemed_transaction',
  'invalid_response_from_gateway',
  'payment_pending',
  'payment_timed_out',
  'request_timed_out',
  'verification_failed',
]);

export function isPayerSide(source: unknown): boolean {
  return source === 'customer' || source === 'bank' || source === 'issuer' || source === 'issuer_bank';
}

export function isDecline(reason: string | null, source: unknown): boolean {
  return DECLINES.has(reason ?? '') || (reason === 'payment_failed' && isPayerSide(source));
}

/** Pakka's own word for a failure that is not the card's fault, or null for any other. */
export function technicalFailure(
  reason: string | null,
  source: unknown,
): typeof TECHNICAL_FAILURE | typeof UNANSWERED_FAILURE | null {
  if (UNANSWERED.has(reason ?? '')) return UNANSWERED_FAILURE;
  const unexplained = reason === null || reason === 'payment_failed';
  const technical = unexplained ? source === 'gateway' || source === 'internal' : TECHNICAL.has(reason);
  return technical ? TECHNICAL_FAILURE : null;
}
