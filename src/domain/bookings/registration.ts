/** How a booking comes to be, and comes to be on an order. */
import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import { Refusal } from '../../contracts/refusal.js';
import type { BookingRequest } from '../../contracts/requests.js';
import { addOperation, liveOperation } from '../operations/operation.js';
import type { Booking, BookingFields, Order, Provenance } from '../orders/order.js';
import type { RuleContext, SeatsAnswer } from '../rule-context.js';
import { awaitsMoney, cancel, claimOf, keptPayments } from './seats.js';

export function fingerprintOf(request: BookingRequest): string {
  return createHash('sha256').update(stringify(request)).digest('base64url').slice(0, 22);
}

/**
 * The receipt of a charge follows from its request, so that its order is found again if the ledger has lost it.
 * `receiptSeed` keeps apart two ledgers that share an account.
 */
function receiptOfCharge(fingerprint: string, { receiptSeed }: RuleContext): string {
  return `pakka_${createHash('sha256').update(`${receiptSeed} ${fingerprint}`).digest('hex').slice(0, 32)}`;
}

export function newBooking(
  fields: Provenance & Pick<Booking, 'id' | 'amount' | 'currency'> & Partial<BookingFields>,
  context: RuleContext,
): Booking {
  return {
    ...{ status: 'pending', reason: null, resourceId: null, seats: 1 },
    ...{ vouchedBy: null, cancelRefund: null, sequence: 0, confirmedAt: null },
    receipt: context.newId('pakka'),
    createdAt: context.now,
    expiresAt: context.now,
    ...fields,
  };
}

/** Puts a booking on an order, which makes the order's money ours, whatever was thought of it before. */
export function place(booking: Booking, order: Order): void {
  order.booking = booking;
  for (const payment of order.payments) {
    // A refund that a person called off stays called off.
    if (payment.allocation === null && payment.setAside !== 'settled_elsewhere') payment.setAside = null;
  }
}

function requireUnbooked(order: Order): void {
  if (!order.booking) return;
  throw new Refusal(
    'conflict',
    'order_taken',
    `Order ${order.ref ?? ''} already belongs to booking ${order.booking.id}.`,
  );
}

export function noSeats(answer: Exclude<SeatsAnswer, 'taken'>, resourceId: string): Refusal {
  switch (answer) {
    case 'no_such_resource':
      return new Refusal('invalid', answer, `resourceId: there is no resource ${resourceId}.`);
    case 'closed':
      return new Refusal('conflict', answer, `Resource ${resourceId} has closed.`);
    case 'sold_out':
      return new Refusal('conflict', answer, `Resource ${resourceId} has too few free seats.`);
    case 'seats_unknown':
      return new Refusal(
        'conflict',
        answer,
        `Since a restore it is not known which seats of ${resourceId} are sold. An open case says what is needed.`,
      );
  }
}

/** A charge that may have been sent before a restore, and so is looked up and waited for before it is sent. */
function intendLostCharge(order: Order, amount: number, context: RuleContext): void {
  addOperation(order, context, { kind: 'charge', amount }).sentAt = context.now;
}

/** A rebuilt booking has no card. If it is still unpaid when the app repeats its request, the charge goes on. */
export function resumeCharge(order: Order, { card }: BookingRequest, context: RuleContext): void {
  const { booking } = order;
  if (!card || !booking || !awaitsMoney(booking) || order.operations.some(({ kind }) => kind === 'charge'))
    return;
  intendLostCharge(order, booking.amount, context);
}

/** Creates the booking on a draft and holds its seats. A refusal leaves the draft as it was. */
export function register(order: Order, request: BookingRequest, context: RuleContext): void {
  requireUnbooked(order);
  const { id, amount, currency, seats, resourceId = null, card } = request;
  const answer =
    resourceId === null ? 'taken' : context.takeSeats(resourceId, seats, claimOf(order, context));
  const isFull = answer === 'sold_out' || answer === 'closed';
  // It may have been confirmed before a restore, so a person decides whether it is refunded.
  const wasSold = order.lost && keptPayments(order).length > 0;
  // Nobody waits for the answer to a charge request, so being sold out is told through its booking.
  if (answer !== 'taken' && !(isFull && (card || wasSold))) throw noSeats(answer, resourceId ?? '');

  const expiresAt = context.now + request.holdSeconds * 1000;
  const fingerprint = fingerprintOf(request);
  const booking = newBooking(
    { provenance: 'registered', id, amount, currency, seats, resourceId, expiresAt, fingerprint, request },
    context,
  );
  if (card) booking.receipt = receiptOfCharge(fingerprint, context);
  place(booking, order);
  if (isFull && wasSold) booking.status = 'expired';
  else if (isFull) cancel(booking, 'sold_out');
  else if (card && order.lost) intendLostCharge(order, amount, context);
  else if (card) addOperation(order, context, { kind: 'charge', amount });
}

/** Moves a booking, with its charge, to another order. Money that later comes to the first is money with no booking. */
export function moveBooking(from: Order, to: Order, context: RuleContext): void {
  requireUnbooked(to);
  if (from.booking) place(from.booking, to);
  from.booking = null;
  const charge = liveOperation(from, 'charge');
  if (!charge) return;
  charge.state = 'dropped';
  addOperation(to, context, { kind: 'charge', amount: charge.amount });
}
