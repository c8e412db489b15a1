/** One attempt at each kind of bank call. Nothing here retries: that is the work of Temporal's retry policy. */
import { Refusal } from '../contracts/refusal.js';
import type { BookingRequest } from '../contracts/requests.js';
import { mayResend } from '../domain/operations/attempts.js';
import { failedDebit } from '../domain/operations/failed-debit.js';
import {
  REFUSED,
  type CaptureOperation,
  type ChargeOperation,
  type LookUpOperation,
  type MoneyOperation,
  type RefundOperation,
} from '../domain/operations/operation.js';
import {
  lookedUp,
  notSentInTime,
  type BankOutcome,
  type Failed,
  type LookUpOutcome,
  type SendOutcome,
} from '../domain/operations/outcome.js';
import type { Booking, Order } from '../domain/orders/order.js';
import { NO_SUCH_ORDER, type Snapshot } from '../domain/orders/snapshot.js';
import { orderFor } from '../providers/order-for.js';
import { ProviderError, type CaptureRequest, type Provider } from '../providers/provider.js';
import { isRejection } from '../providers/repeats.js';
import type { Database } from '../store/db/database.js';
import { readOrderMark } from '../store/db/restore-state.js';
import { claimSend, type Begun } from '../store/orders/attempts.js';
import { linkAll } from '../store/orders/bookings.js';

/**
 * Makes the attempt that has begun. Gives null when the attempt was withdrawn, or its operation dropped, before it
 * could send.
 */
export async function callBank(
  db: Database,
  provider: Provider,
  begun: Begun<MoneyOperation | LookUpOperation>,
): Promise<BankOutcome | null> {
  const { operation } = begun;
  try {
    switch (operation.kind) {
      case 'charge':
        return await charge(db, provider, { ...begun, operation });
      case 'capture':
        return await capture(db, provider, { ...begun, operation });
      case 'refund':
        return await refund(db, provider, { ...begun, operation });
      case 'look_up':
        return await lookUp(provider, refOf(begun.order), begun);
    }
  } catch (error) {
    return failedToAsk(error);
  }
}

/** The outcome of a call that moves no money, so that however it failed, it says nothing of the card. */
function failedToAsk(error: unknown): Failed {
  if (!(error instanceof ProviderError)) throw error;
  const answer = error.kind === 'rejected' ? 'rejected' : 'unreachable';
  return { kind: 'failed', answer, code: error.code, retryAfterMs: error.extra.retryAfterMs };
}

const timeout = ({ policy }: Begun): AbortSignal => AbortSignal.timeout(policy.bankTimeoutMs);

/** Moves money, if this attempt wins the right to. */
async function send(
  db: Database,
  begun: Begun<MoneyOperation>,
  timeoutMs: number,
  call: (send: number, signal: AbortSignal) => Promise<Snapshot>,
): Promise<SendOutcome | null> {
  // The clock starts before the claim: a process that froze in between must not wake up and send.
  const sendBy = Date.now() + timeoutMs;
  const number = await claimSend(db, begun);
  if (number === null) return null;
  const leftMs = sendBy - Date.now();
  if (leftMs <= 0) return notSentInTime(number);
  try {
    return { kind: 'sent', send: number, snapshot: await call(number, AbortSignal.timeout(leftMs)) };
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    const { retryAfterMs, paymentId } = error.extra;
    return {
      kind: 'send_failed',
      send: number,
      answer: error.kind,
      code: error.code,
      retryAfterMs,
      paymentId,
    };
  }
}

function refOf({ key, ref }: Order): string {
  if (ref === null) throw new Error(`Order ${key} has no id at the provider.`);
  return ref;
}

function paymentRequest({ order, operation }: Begun<CaptureOperation | RefundOperation>): CaptureRequest {
  const { paymentId, amount } = operation;
  const payment = order.payments.find(({ id }) => id === paymentId);
  if (!payment) throw new Error(`Order ${order.key} has no payment ${paymentId}.`);
  return { orderRef: refOf(order), paymentId, amount, currency: payment.currency };
}

/** A rejected look-up is given as unreachable, so that the charge or refund after it is not taken as rejected. */
async function lookUp(provider: Provider, orderRef: string, begun: Begun): Promise<LookUpOutcome> {
  try {
    const snapshot = await provider.lookUp(orderRef, timeout(begun));
    // Only an offer to the app needs them.
    if (!begun.order.booking && begun.policy.confirmForMs !== null)
      snapshot.origins = [
        ...(snapshot.origins ?? []),
        ...(await provider.findOrigins(snapshot, timeout(begun))),
      ];
    return lookedUp(snapshot);
  } catch (error) {
    if (!isRejection(error)) throw error;
    const code = error.code === NO_SUCH_ORDER ? error.code : REFUSED + error.code;
    return { kind: 'failed', answer: 'unreachable', code };
  }
}

/** The order's id is stored before any charge on it, so that a charge can always be looked up. */
async function placeOrder(
  db: Database,
  provider: Provider,
  begun: Begun,
  booking: Booking,
  request: BookingRequest,
): Promise<{ ref: string | null; isNew: boolean }> {
  const askedBefore = begun.number > 1 || begun.operation.roundAt > begun.operation.createdAt;
  const mark = await readOrderMark(db);
  const { orderRef, found } = await orderFor(provider, booking, request, mark, askedBefore, timeout(begun));
  const link = {
    bookingId: booking.id,
    provider: provider.name,
    ref: orderRef,
    seenWith: provider.keyFingerprint,
  };
  const [linked] = await db
    .transaction((tx) => linkAll(tx, [link]))
    .catch((error: unknown) => {
      // The order that was found has another booking, which is for a person to sort out.
      throw error instanceof Refusal ? new ProviderError('rejected', error.code) : error;
    });
  // If linking moved the booking to an order that Pakka already had, its charge moved too, and is not sent here.
  const stayed = linked !== undefined && !(linked instanceof Error) && linked.order.key === begun.orderKey;
  return { ref: stayed ? linked.order.ref : null, isNew: !found };
}

async function charge(
  db: Database,
  provider: Provider,
  begun: Begun<ChargeOperation>,
): Promise<BankOutcome | null> {
  const { order, operation, policy, request } = begun;
  const { booking } = order;
  if (!booking || !request?.card) throw new Error(`Order ${order.key} has no booking with a card.`);
  const { card } = request;
  const { debitWindowMs } = provider;

  const { ref: orderRef, isNew } =
    order.ref === null
      ? await placeOrder(db, provider, begun, booking, request)
      : { ref: order.ref, isNew: false };
  if (orderRef === null) return null;

  // Even with no send on record: a restore may have lost one.
  if (!isNew) {
    const found = await lookUp(provider, orderRef, begun);
    if (found.kind !== 'looked_up') return found;
    const declined = failedDebit(order, operation, found);
    if (declined) return declined;
    if (!mayResend(begun, found)) return { ...found, debitWindowMs };
  }
  // A send must be over before the quiet time is, or a look-up could miss it.
  const outcome = await send(
    db,
    begun,
    Math.min(policy.bankTimeoutMs, policy.chargeQuietMs),
    (number, signal) =>
      provider.charge(
        {
          key: `${operation.id}_${number}`,
          orderRef,
          amount: booking.amount,
          currency: booking.currency,
          card,
        },
        signal,
      ),
  );
  return outcome?.kind === 'sent' ? { ...outcome, debitWindowMs } : outcome;
}

function capture(
  db: Database,
  provider: Provider,
  begun: Begun<CaptureOperation>,
): Promise<SendOutcome | null> {
  const request = paymentRequest(begun);
  return send(db, begun, begun.policy.bankTimeoutMs, (_number, signal) => provider.capture(request, signal));
}

async function refund(
  db: Database,
  provider: Provider,
  begun: Begun<RefundOperation>,
): Promise<BankOutcome | null> {
  const { operation } = begun;
  const request = { ...paymentRequest(begun), operationId: operation.id };
  // An idempotency key may have lapsed, so it is not the only guard.
  if (operation.sentAt !== null) {
    const found = await lookUp(provider, request.orderRef, begun);
    if (!mayResend(begun, found)) return found;
  }
  return send(db, begun, begun.policy.bankTimeoutMs, (_number, signal) => provider.refund(request, signal));
}
