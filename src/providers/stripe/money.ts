import { randomUUID } from 'node:crypto';
import type Stripe from 'stripe';
import type { Report } from '../../domain/report.js';
import { INTENT_NOTE, member } from '../fields.js';
import type { CaptureRequest, ChargeRequest, RefundRequest } from '../provider.js';
import { earlierRefund, isRejection, pastCapture } from '../repeats.js';
import { fromReply } from '../reports.js';
import { rethrow } from './client.js';
import { readCharge, readIntent, readRefund } from './entities.js';
import { fetchPayment, fetchRefunds, lookUp } from './look-up.js';

const expand = ['latest_charge.balance_transaction'];

function readIntentWithCharge(intent: unknown): Report {
  return { ...readIntent(intent), payments: readCharge(member(intent, 'latest_charge')).payments };
}

export async function charge(stripe: Stripe, { orderRef, card, key }: ChargeRequest): Promise<Report> {
  // With nobody there to authenticate, a demand for it has to be a decline and not an endless wait.
  const params = { payment_method: card.token, off_session: true, error_on_requires_action: true, expand };
  try {
    const intent = await stripe.paymentIntents
      .confirm(orderRef, params, { idempotencyKey: key })
      .catch(rethrow);
    return fromReply(readIntentWithCharge, intent);
  } catch (error) {
    // Stripe confirms an intent only once, so an earlier send got there first.
    const confirmed = isRejection(error) && error.code === 'payment_intent_unexpected_state';
    const report = confirmed ? await lookUp(stripe, orderRef) : null;
    if (report?.payments.some(({ status }) => status !== 'failed')) return report;
    throw error;
  }
}

export async function capture(
  stripe: Stripe,
  { orderRef, paymentId, amount }: CaptureRequest,
): Promise<Report> {
  // A capture cannot happen twice, and a fixed key would replay one failure for a day.
  const options = { idempotencyKey: randomUUID() };
  try {
    const intent = await stripe.paymentIntents
      .capture(orderRef, { amount_to_capture: amount, expand }, options)
      .catch(rethrow);
    return fromReply(readIntentWithCharge, intent);
  } catch (error) {
    return pastCapture(error, () => fetchPayment(stripe, paymentId));
  }
}

export async function refund(stripe: Stripe, request: RefundRequest): Promise<Report> {
  const { paymentId, amount, intentId } = request;
  // A merchant's own checkout may have sent a share to a connected account.
  const { transfer, transfer_data } = await stripe.charges.retrieve(paymentId);
  const params = {
    charge: paymentId,
    amount,
    metadata: { [INTENT_NOTE]: intentId },
    ...((transfer ?? transfer_data) && { reverse_transfer: true }),
  };
  try {
    return fromReply(
      readRefund,
      await stripe.refunds.create(params, { idempotencyKey: intentId }).catch(rethrow),
    );
  } catch (error) {
    return earlierRefund(error, request, () => fetchRefunds(stripe, paymentId));
  }
}
