/** One attempt at each kind of bank call. Nothing here retries: that is the work of Temporal's retry policy. */
import { Refusal } from '../contracts/refusal.js';
import { lookedUp, mayResend, notSentInTime, type Outcome } from '../domain/operations/attempts.js';
import { failedDebit } from '../domain/operations/failed-debit.js';
import { REFUSED } from '../domain/operations/operation.js';
import type { Booking, Payment } from '../domain/orders/order.js';
import { NO_SUCH_ORDER, type Snapshot } from '../domain/orders/snapshot.js';
import { orderFor } from '../providers/order-for.js';
import { ProviderError, type CaptureRequest, type Provider } from '../providers/provider.js';
import { isRejection } from '../providers/repeats.js';
import type { Database } from '../store/db/database.js';
import { readOrderMark } from '../store/db/restore-state.js';
import { claimSend, type Begun } from '../store/orders/attempts.js';
import { linkAll } from '../store/orders/bookings.js';

/** Null when the attempt was withdrawn, or its operation dropped, before it could send. */
export type BankCall = (db: Database, provider: Provider, begun: Begun) => Promise<Outcome | null>;

function failed(error: unknown): Outcome {
  if (!(error instanceof ProviderError)) throw error;
  return {
    answer: error.kind,
    code: error.code,
    retryAfterMs: error.extra.retryAfterMs,
    paymentId: error.extra.paymentId,
  };
}

/** The outcome of a call that moves no money, so that however it failed, it says nothing of the card. */
export function failedToAsk(error: unknown): Outcome {
  const { answer, code, retryAfterMs } = failed(error);
  return { answer: answer === 'rejected' ? 'rejected' : 'unreachable', code, retryAfterMs };
}

const timeout = ({ policy }: Begun): AbortSignal => AbortSignal.timeout(policy.bankTimeoutMs);

/** Moves money, if this attempt wins the right to. */
async function send(
  db: Database,
  begun: Begun,
  timeoutMs: number,
  call: (send: number, signal: AbortSignal) => Promise<Snapshot>,
): Promise<Outcome | null> {
  // The clock starts before the claim: a process that froze in between must not wake up and send.
  const sendBy = Date.now() + timeoutMs;
  const number = await claimSend(db, begun);
  if (number === null) return null;
  const leftMs = sendBy - Date.now();
  if (leftMs <= 0) return notSentInTime(number);
  const outcome = await call(number, AbortSignal.timeout(leftMs)).then((snapshot) => ({ snapshot }), failed);
  return { ...outcome, send: number };
}

function required<Value>(value: Value | null | undefined, what: string, { orderKey }: Begun): Value {
  if (value === null || value === undefined) throw new Error(`Order ${orderKey} has no ${what}.`);
  return value;
}

function paymentRequest(begun: Begun): CaptureRequest {
  const { order, operation } = begun;
  const payment: Payment = required(
    order.payments.find(({ id }) => id === operation.paymentId),
    'such payment',
    begun,
  );
  const orderRef = required(order.ref, 'id at the provider', begun);
  return {
    orderRef,
    paymentId: payment.id,
    amount: operation.amount ?? payment.amount,
    currency: payment.currency,
  };
}

/** A look-up that is refused is no refusal of the charge or refund that it comes before, and may be tried again. */
async function ask(provider: Provider, orderRef: string, begun: Begun): Promise<Outcome> {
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
    return { answer: 'unreachable', code: error.code === NO_SUCH_ORDER ? error.code : REFUSED + error.code };
  }
}

export const lookUp: BankCall = (_db, provider, begun) =>
  ask(provider, required(begun.order.ref, 'id at the provider', begun), begun);

/** The order's id is stored before any charge on it, so that a charge can always be looked up. */
async function placeOrder(
  db: Database,
  provider: Provider,
  begun: Begun,
  booking: Booking,
): Promise<{ ref: string | null; isNew: boolean }> {
  const askedBefore = begun.number > 1 || begun.operation.roundAt > begun.operation.createdAt;
  const request = required(begun.request, 'request', begun);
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
  // A booking that has gone to an order which the ledger knew already has taken its charge with it.
  const stayed = linked !== undefined && !(linked instanceof Error) && linked.order.key === begun.orderKey;
  return { ref: stayed ? linked.order.ref : null, isNew: !found };
}

export const charge: BankCall = async (db, provider, begun) => {
  const { order, operation, policy } = begun;
  const booking = required(order.booking, 'booking', begun);
  const card = required(begun.request?.card, 'card', begun);
  const { debitWindowMs } = provider;

  const { ref: orderRef, isNew } =
    order.ref === null ? await placeOrder(db, provider, begun, booking) : { ref: order.ref, isNew: false };
  if (orderRef === null) return null;

  // Even with no send on record: a restore may have lost one.
  if (!isNew) {
    const found = await ask(provider, orderRef, begun);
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
  return outcome && { ...outcome, debitWindowMs };
};

export const capture: BankCall = (db, provider, begun) =>
  send(db, begun, begun.policy.bankTimeoutMs, (_number, signal) =>
    provider.capture(paymentRequest(begun), signal),
  );

export const refund: BankCall = async (db, provider, begun) => {
  const { operation } = begun;
  const request = { ...paymentRequest(begun), operationId: operation.id };
  // An idempotency key may have lapsed, so it is not the only guard.
  if (operation.sentAt !== null) {
    const found = await ask(provider, request.orderRef, begun);
    if (!mayResend(begun, found)) return found;
  }
  return send(db, begun, begun.policy.bankTimeoutMs, (_number, signal) => provider.refund(request, signal));
};
