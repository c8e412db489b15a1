import type { Snapshot } from '../../domain/orders/snapshot.js';
import { id, member, OPERATION_NOTE, read } from '../fields.js';
import { ProviderError, type CaptureRequest, type ChargeRequest, type RefundRequest } from '../provider.js';
import { earlierRefund, notSentYet, pastCapture } from '../repeats.js';
import { barePayment, fromReply, snapshotOf } from '../snapshots.js';
import { itemsOf, type Client } from './client.js';
import { readPayment, readRefund } from './entities.js';
import { fetchPayment, fetchRefunds } from './look-up.js';
import { CHARGE_PATH, isOrderless, orderPath, paymentPath } from './paths.js';
import { nullIfRefused } from './refusals.js';

export async function charge(client: Client, request: ChargeRequest): Promise<Snapshot> {
  const { orderRef, amount, currency, card } = request;
  const sentAt = Date.now();
  const reply = await client.post(CHARGE_PATH, {
    amount,
    currency,
    order_id: orderRef,
    customer_id: card.customerId,
    token: card.token,
    recurring: true,
    email: card.email,
    contact: card.contact,
  });
  const paymentId = fromReply((value) => read('payment id', id, value), member(reply, 'razorpay_payment_id'));
  try {
    return await fetchPayment(client, paymentId);
  } catch {
    // The charge was accepted. An error from here could read as "nothing happened" and invite a second one.
    const pending = barePayment({ id: paymentId, status: 'pending', amount, currency, createdAt: sentAt });
    return snapshotOf(orderRef, { payments: [pending] });
  }
}

export async function capture(
  client: Client,
  { paymentId, amount, currency }: CaptureRequest,
): Promise<Snapshot> {
  try {
    return fromReply(
      readPayment,
      await client.post(`${paymentPath(paymentId)}/capture`, { amount, currency }),
    );
  } catch (error) {
    return pastCapture(error, () => fetchPayment(client, paymentId));
  }
}

export async function refund(client: Client, request: RefundRequest): Promise<Snapshot> {
  const { orderRef, paymentId, amount, operationId } = request;
  const body = {
    amount,
    notes: { [OPERATION_NOTE]: operationId },
    ...((await hasSharesToReverse(client, request)) && { reverse_all: true }),
  };
  try {
    const reply = await client.post(`${paymentPath(paymentId)}/refund`, body, {
      'x-refund-idempotency': operationId,
    });
    return snapshotOf(orderRef, { refunds: [fromReply(readRefund, reply)] });
  } catch (error) {
    return earlierRefund(error, request, () => fetchRefunds(client, paymentId));
  }
}

/** Shares made on the payment are listed under it, and those made on the order under the order. */
async function fetchShares(client: Client, { orderRef, paymentId }: RefundRequest): Promise<unknown[]> {
  const ofPayment = await client
    .page(`${paymentPath(paymentId)}/transfers`)
    .catch(nullIfRefused('not_enabled'));
  // An account without Route has none of either kind.
  if (ofPayment === null || isOrderless(orderRef)) return ofPayment ?? [];
  const ofOrder =
    member(await client.get(orderPath(orderRef), { 'expand[]': 'transfers' }), 'transfers') ?? [];
  return ofPayment.concat(Array.isArray(ofOrder) ? ofOrder : itemsOf(ofOrder));
}

/** Reversed transfers stay in the list, so a retry comes to the same answer and sends the same body. */
async function hasSharesToReverse(client: Client, request: RefundRequest): Promise<boolean> {
  const { paymentId, amount } = request;
  const transfers = await fetchShares(client, request).catch(notSentYet);
  const accounts = new Set(transfers.map((transfer) => member(transfer, 'recipient')));
  if (accounts.size > 1) {
    const { payments } = await fetchPayment(client, paymentId).catch(notSentYet);
    // Razorpay cannot tell whose share a part refund should come from, and neither can Pakka.
    if (payments.some((payment) => amount < payment.amount)) {
      throw new ProviderError('rejected', 'part_refund_of_split_payment', { field: 'amount' });
    }
  }
  return accounts.size > 0;
}
