/** Turns a 4xx into a `ProviderError`. Razorpay answers nearly everything with 400, and often only the wording says why. */
import { TECHNICAL_FAILURE } from '../../domain/orders/snapshot.js';
import { codeOrNull, member, readJson } from '../fields.js';
import { ProviderError, type FailureKind } from '../provider.js';
import { isRejection } from '../repeats.js';
import type { Reply } from '../transport.js';
import { isDecline, isPayerSide, technicalFailure } from './failures.js';

/** Razorpay asks for a wait of a few seconds. */
const BUSY_RETRY_MS = 3000;
const MAX_DESCRIPTION_LENGTH = 500;
const MAX_CODE_LENGTH = 100;

/** The first that matches counts. */
const WORDINGS = [
  [/\bapi (key|secret)\b|^authentication failed\.?$/i, 'unreachable', 'bad_credentials'],
  // The account takes calls from listed addresses only.
  [/^access denied/i, 'unreachable', 'access_denied'],
  [/too many requests|throttl/i, 'unreachable', 'rate_limit'],
  [/pending authori[sz]ation from approver/i, 'unreachable', 'awaiting_approval'],
  // This request did nothing, but the other may be an earlier send of it, or a refund from the dashboard.
  [/\banother\b.*\bin progress/i, 'unknown', 'operation_in_progress'],
  [/facing (some )?trouble/i, 'unknown', 'server_error'],
  [/id provided does not exist|is not a valid id/i, 'rejected', 'not_found'],
  // What a product that is not enabled for the account answers.
  [/requested url was not found/i, 'rejected', 'not_enabled'],
  [/older than 180 days/i, 'rejected', 'order_too_old'],
  [/should not be sent/i, 'rejected', 'unknown_field'],
  [/receipt should be unique|duplicate receipt/i, 'rejected', 'duplicate_receipt'],
  [/amount must be at least/i, 'rejected', 'amount_too_small'],
  [/capture amount must be equal|greater than the amount due/i, 'rejected', 'wrong_amount'],
  [/currency must be same/i, 'rejected', 'wrong_currency'],
  [/order is already paid|already done for this order/i, 'rejected', 'order_already_paid'],
  [/already been (either )?captured/i, 'rejected', 'already_captured'],
  [/not in authorized state|authorized and not yet captured/i, 'rejected', 'not_authorized'],
  [/status should be captured/i, 'rejected', 'not_captured'],
  [/fully refunded already|refund has already been processed/i, 'rejected', 'already_refunded'],
  [/refund.* is greater than/i, 'rejected', 'refund_too_large'],
  [/enough balance|insufficient balance/i, 'rejected', 'balance_too_low'],
  [/more than 6 months old/i, 'rejected', 'payment_too_old'],
  [/ongoing dispute/i, 'rejected', 'payment_disputed'],
  [/partial refund.* not supported/i, 'rejected', 'part_refund_not_supported'],
  [/refund is currently not supported/i, 'rejected', 'refund_not_supported'],
  [/refunds cannot be created/i, 'rejected', 'refunds_disabled'],
] as const satisfies readonly [RegExp, FailureKind, string][];

/** The only words of an unknown description that reach a code. None can be a payer's name, number or token. */
const COMMON_WORDS = new Set(
  `account activated active allowed already amount authorized balance bank blank blocked cancelled cannot capture
  captured card closed confirmed contact currency customer declined deleted disabled dispute duplicate email empty
  enabled equal exceeded exceeds exist expired failed feature format found frequency gateway greater inactive
  insufficient international invalid less limit linked live mandate mandatory match maximum merchant method minimum
  mismatch missing mode no not notes notification only order paid partial paused payment payments pending permitted
  receipt recurring refund refunded refunds rejected required reversal reverse route same settled status supported
  suspended test token transfer transfers unauthorized unique upi valid`.split(/\s+/),
);

/** Whether Razorpay refused with one of these codes. */
export function isRefused(error: unknown, ...codes: (typeof WORDINGS)[number][2][]): boolean {
  return isRejection(error) && codes.some((code) => code === error.code);
}

/** For a `catch`: gives null for these refusals, which are answers, and throws any other error on. */
export function nullIfRefused(...codes: (typeof WORDINGS)[number][2][]): (error: unknown) => null {
  return (error) => {
    if (isRefused(error, ...codes)) return null;
    throw error;
  };
}

export function refusal({ status, body }: Reply, isCharge: boolean): ProviderError {
  const error = errorIn(body);
  // Something in between, such as a firewall, has answered: Razorpay has not been asked.
  if (!error && status !== 400 && status !== 404) return new ProviderError('unreachable', `http_${status}`);

  const reason = codeOrNull(member(error, 'reason'));
  const source = member(error, 'source');
  const paymentId = codeOrNull(member(member(error, 'metadata'), 'payment_id'));
  const field = codeOrNull(member(error, 'field'));
  const extra = { ...(paymentId && { paymentId }), ...(field && { field }) };
  const plainCode = reason ?? `http_${status}`;

  if (isCharge && isDecline(reason, source)) return new ProviderError('declined', plainCode, extra);
  const technical = technicalFailure(reason, source);
  if (technical !== null) {
    // Only a charge that names its failed payment has certainly ended with no money moved.
    const ended = isCharge && paymentId !== null && technical === TECHNICAL_FAILURE;
    return new ProviderError(ended ? 'unreachable' : 'unknown', plainCode, extra);
  }

  const description = descriptionOf(error);
  // A payer's failed authentication is worded like our own.
  const ofPayment = paymentId !== null || isPayerSide(source);
  const known = WORDINGS.find(
    ([wording, , code]) => wording.test(description) && !(ofPayment && code === 'bad_credentials'),
  );
  if (known) {
    const [, kind, code] = known;
    return new ProviderError(kind, code, {
      ...extra,
      ...(code === 'operation_in_progress' && { retryAfterMs: BUSY_RETRY_MS }),
    });
  }
  const vague = reason === null || reason === 'input_validation_failed';
  return new ProviderError('rejected', vague ? withCommonWords(plainCode, description) : plainCode, extra);
}

/** Such as `http_400.token_not_confirmed`. */
function withCommonWords(code: string, description: string): string {
  const words = description
    .toLowerCase()
    .split(/[.,:;]?(?:\s+|$)/)
    .filter((word) => COMMON_WORDS.has(word));
  return words.length === 0 ? code : `${code}.${words.join('_')}`.slice(0, MAX_CODE_LENGTH);
}

function descriptionOf(error: unknown): string {
  const description = member(error, 'description');
  return typeof description === 'string' ? description.slice(0, MAX_DESCRIPTION_LENGTH) : '';
}

function errorIn(body: Buffer): unknown {
  try {
    return member(readJson(body), 'error');
  } catch {
    return undefined;
  }
}
