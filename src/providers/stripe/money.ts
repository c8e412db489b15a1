import { randomUUID } from 'node:crypto';
import type Stripe from 'stripe';
import type { Snapshot } from '../../domain/orders/snapshot.js';
import { BOOKING_NOTE, codeOrNull, member, OPERATION_NOTE } from '../fields.js';
import { ProviderError, type CaptureRequest, type ChargeRequest, type RefundRequest } from '../provider.js';
import { earlierRefund, isRejection, notSentYet, pastCapture } from '../repeats.js';
import { fromReply } from '../snapshots.js';
import { DESCRIPTION_REQUIRED, KEY_REUSED, rethrow } from './client.js';
import { readCharge, readIntent, readRefund } from './entities.js';
import { fetchOrder, fetchPayment, fetchRefunds, lookUp, reportOfIntent } from './look-up.js';
import { defaultDescription } from './orders.js';

const expand = ['latest_charge.balance_transaction'];

function readIntentWithCharge(intent: unknown): Snapshot {
  return { ...readIntent(intent), payments: readCharge(member(intent, 'latest_charge')).payments };
}

/**
 * Off session, a demand for authentication fails the payment. `error_on_requires_action` would say the same, but Stripe
 * refuses it on an intent with automatic payment methods.
 */
async function confirm(stripe: Stripe, { orderRef, card, key }: ChargeRequest): Promise<Snapshot> {
  const params = { payment_method: card.token, mandate: card.mandate, off_session: true, expand };
  const intent = await stripe.paymentIntents
    .confirm(orderRef, params, { idempotencyKey: key })
    .catch(rethrow);
  if (intent.status === 'requires_action') throw new ProviderError('declined', 'authentication_required');
  if (!intent.latest_charge) return reportOfIntent(intent, []);
  const snapshot = fromReply(readIntentWithCharge, intent);
  if (snapshot.payments.some(({ status }) => status !== 'failed')) return { ...snapshot, attempts: 1 };
  // That charge is an earlier attempt's, and only the full list says how many there were.
  return fetchOrder(stripe, orderRef).catch(() => {
    throw new ProviderError('unknown', 'incomplete_reply');
  });
}

/** For an intent that an earlier version made with no description. It moves no money, however it fails. */
async function addDescription(stripe: Stripe, intentId: string): Promise<void> {
  try {
    const { metadata } = await stripe.paymentIntents.retrieve(intentId).catch(rethrow).catch(notSentYet);
    const description = defaultDescription(codeOrNull(member(metadata, BOOKING_NOTE)) ?? intentId);
    await stripe.paymentIntents.update(intentId, { description }).catch(rethrow);
  } catch (error) {
    const isUnknown = error instanceof ProviderError && error.kind === 'unknown';
    throw isUnknown ? new ProviderError('unreachable', error.code) : error;
  }
}

export async function charge(stripe: Stripe, request: ChargeRequest): Promise<Snapshot> {
  try {
    return await confirm(stripe, request);
  } catch (error) {
    if (!isRejection(error)) throw error;
    if (error.code === DESCRIPTION_REQUIRED) {
      await addDescription(stripe, request.orderRef);
      // The first key may replay its refusal.
      return confirm(stripe, { ...request, key: `${request.key}_described` });
    }
    // A restored ledger can repeat a key that an earlier version sent with other parameters. The next send has a new one.
    if (error.code === KEY_REUSED) throw new ProviderError('unreachable', KEY_REUSED);
    if (error.code !== 'payment_intent_unexpected_state') throw error;
    // Stripe confirms an intent only once, so an earlier send may have got there first.
    const snapshot = await lookUp(stripe, request.orderRef);
    const failed = snapshot.payments.filter(({ status }) => status === 'failed');
    if ((snapshot.attempts ?? 0) > failed.length) return snapshot;
    throw error;
  }
}

export async function capture(
  stripe: Stripe,
  { orderRef, paymentId, amount }: CaptureRequest,
): Promise<Snapshot> {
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

export async function refund(stripe: Stripe, request: RefundRequest): Promise<Snapshot> {
  const { paymentId, amount, operationId } = request;
  // A merchant's own checkout may have sent a share to a connected account.
  const { transfer, transfer_data } = await stripe.charges
    .retrieve(paymentId)
    .catch(rethrow)
    .catch(notSentYet);
  const params = {
    charge: paymentId,
    amount,
    metadata: { [OPERATION_NOTE]: operationId },
    ...((transfer ?? transfer_data) && { reverse_transfer: true }),
  };
  try {
    return fromReply(
      readRefund,
      await stripe.refunds.create(params, { idempotencyKey: operationId }).catch(rethrow),
    );
  } catch (error) {
    return earlierRefund(error, request, () => fetchRefunds(stripe, paymentId));
  }
}
