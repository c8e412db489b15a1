import type { Reply } from '../dialect.js';
import type { Payment } from '../records.js';
import type { Reason, Refusal } from '../refusal.js';

const STATUSES: Partial<Record<Reason, number>> = { bad_credentials: 401, key_in_use: 409, key_reused: 409 };

function errorBody(code: string, description: string, details: object = {}): object {
  return { error: { code, description, source: 'NA', step: 'NA', reason: 'NA', metadata: {}, ...details } };
}

export function refuse({ reason, message, field }: Refusal): Reply {
  const invalid = {
    source: 'business',
    step: 'payment_initiation',
    reason: 'input_validation_failed',
    field,
  };
  const isInput = reason === 'invalid' || reason === 'unknown_field' || reason === 'not_found';
  const description = reason === 'not_found' ? 'The id provided does not exist' : message;
  return {
    status: STATUSES[reason] ?? 400,
    body: errorBody('BAD_REQUEST_ERROR', description, isInput ? invalid : {}),
  };
}

export function failure(status: number, description = 'The sandbox was told to fail'): object {
  return errorBody(status >= 500 ? 'SERVER_ERROR' : 'BAD_REQUEST_ERROR', description);
}

/** Who Razorpay blames for a failed payment. */
export function blameFor({ failure }: Payment): { code: string; source: string } {
  return /technical|gateway|not_available|timed_out/.test(failure ?? '')
    ? { code: 'GATEWAY_ERROR', source: 'gateway' }
    : { code: 'BAD_REQUEST_ERROR', source: 'customer' };
}

export function decline(payment: Payment): Reply {
  const { code, source } = blameFor(payment);
  const body = errorBody(code, 'Your payment could not be completed.', {
    source,
    step: 'payment_authorization',
    reason: payment.failure,
    metadata: { payment_id: payment.id, order_id: payment.orderId },
  });
  return { status: 400, body };
}
