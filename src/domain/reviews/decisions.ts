/** What each of a person's decisions does to an order. After a `Refusal` the draft may be partly changed: discard it. */
import { Refusal } from '../../contracts/refusal.js';
import type { Decision } from '../../contracts/requests.js';
import { cancelAndRefund, confirm } from '../bookings/confirmation.js';
import { moveBooking } from '../bookings/registration.js';
import { awaitsMoney, cancel, keepSeats } from '../bookings/seats.js';
import { isLive, startRound, type Operation } from '../operations/operation.js';
import { oweRefund, paying, refunded, unallocated } from '../orders/money.js';
import type { Booking, Order, Payment } from '../orders/order.js';
import type { RuleContext } from '../rule-context.js';
import { applyRules } from '../rules.js';
import { CASE_KINDS } from './case-kinds.js';
import { closeCase, openCasesOf, type Case } from './cases.js';

interface Matter {
  order: Order;
  open: Case;
  decision: Decision;
  context: RuleContext;
  /** The operation that got stuck, and the captured payments that wait on the case. */
  operation: Operation | undefined;
  payments: Payment[];
}

function impossible(message: string): Refusal {
  return new Refusal('conflict', 'not_possible', message);
}

/** @param order The case's own, whose other open cases on the same payment say what has changed. */
export function alreadyClosed(closed: Case, order?: Order): Refusal {
  const { id, decidedBy, outcome, paymentId } = closed;
  const how = decidedBy === null ? 'resolved itself' : `been decided by ${decidedBy}: ${outcome ?? ''}`;
  const next = (order && paymentId !== null ? openCasesOf(order) : [])
    .filter((open) => open.paymentId === paymentId && CASE_KINDS[open.reason].money)
    .map((open) => ` Its payment now waits on case ${open.id} (${open.reason}). ${open.detail}`);
  return new Refusal('conflict', 'already_closed', `Case ${id} has already ${how}.${next.join('')}`);
}

/** Runs the rules on the draft, since there may be news since the person looked, and says whether the case survives. */
export function isStillOpen(order: Order, known: Case, context: RuleContext): boolean {
  if (!CASE_KINDS[known.reason].external) applyRules(order, context);
  return known.closedAt === null;
}

/** Closes a case by a person's decision, if it is still open and offers that action. */
export function closeByDecision(open: Case, decision: Decision, now: number): void {
  if (open.closedAt !== null) throw alreadyClosed(open);
  const offered = Object.keys(CASE_KINDS[open.reason].actions);
  if (!offered.includes(decision.action)) {
    throw new Refusal('invalid', 'action_not_offered', `action: this case offers only ${offered.join(', ')}`);
  }
  closeCase(open, now, decision);
}

function requireSeats(booking: Booking, context: RuleContext, paidOn: Order): void {
  if (!keepSeats(booking, context, paidOn))
    throw impossible(`Booking ${booking.id} has lost its seats, and cannot get them back.`);
}

function retry({ order, operation, payments, open, context }: Matter): void {
  if (open.reason === 'refund_failed') for (const payment of payments) payment.refundBy = 'operator';
  if (!operation) return;
  if (operation.kind === 'charge' && (operation.answer === 'declined' || operation.sentAt === null)) {
    // A failed payment that the bank named may not have been reported yet.
    const failed = order.payments.filter(({ status }) => status !== 'pending').map(({ id }) => id);
    const named = operation.paymentId === null ? [] : [operation.paymentId];
    operation.earlierPayments = [...new Set([...operation.earlierPayments, ...failed, ...named])];
    operation.sentAt = null;
  }
  // A provider replays its refusal for the same key, so a refused refund gets a new operation.
  if (operation.kind === 'refund' && operation.answer === 'rejected') operation.state = 'dropped';
  else startRound(operation, context.now);
}

function confirmBooking({ order, open, payments, decision, context }: Matter): void {
  const { booking } = order;
  if (!booking) throw impossible('This order no longer has a booking.');
  const [paid] = paying(order);
  if (
    open.reason === 'amount_mismatch' &&
    paid &&
    payments.some(({ currency }) => currency !== paid.currency)
  )
    throw impossible(`Booking ${booking.id} is paid in ${paid.currency}, and cannot take a second currency.`);
  requireSeats(booking, context, order);
  if (open.reason === 'charge_failed') booking.vouchedBy = decision.by;
  else if (open.reason !== 'amount_mismatch') confirm(booking, context.now);
  for (const payment of payments) payment.allocation ??= 'booking';
}

/** Refuses a booking that has money of its own, or may be about to get some. */
function requireUnpaid(target: Order, booking: Booking): void {
  const undecided = openCasesOf(target).find(({ reason }) => reason === 'amount_mismatch');
  if (undecided)
    throw impossible(`Booking ${booking.id} has another payment. Decide case ${undecided.id} first.`);
  const busy = target.operations.some((operation) => isLive(operation) && operation.kind !== 'look_up');
  if (!awaitsMoney(booking) || unallocated(target).length > 0 || busy) {
    throw impossible(
      `Booking ${booking.id} is ${booking.status}, and only one that is unpaid, with no charge or refund under way, will do.`,
    );
  }
}

/** Only moves the booking. Whether the money pays for it is for the rules to say, as on any order. */
function attach({ order, payments, context }: Matter, target: Order | undefined): void {
  const booking = target?.booking;
  if (!target || !booking)
    throw new Refusal('invalid', 'invalid_request', 'bookingId: must name the booking to attach to');
  applyRules(target, context);
  requireUnpaid(target, booking);
  if (payments.some(({ currency }) => currency !== booking.currency)) {
    throw impossible(`Booking ${booking.id} is in ${booking.currency}, and the payment is not.`);
  }
  requireSeats(booking, context, order);
  // The person spoke of one payment, so the others that were set aside stay so.
  const setAside = order.payments.map((payment) => [payment, payment.setAside] as const);
  moveBooking(target, order, context);
  for (const [payment, why] of setAside) payment.setAside = why;
  target.formerBookingId = booking.id;
}

function refund({ order, open, payments }: Matter): void {
  const { money, aboutRefund } = CASE_KINDS[open.reason];
  if (order.booking && money === 'booking')
    return cancelAndRefund(order, order.booking, 'refused', 'operator');
  for (const payment of payments) {
    // Approving the refund of a part leaves the rest of the payment undecided.
    if (aboutRefund) payment.refundBy = 'operator';
    else oweRefund(payment, 'operator');
  }
}

/** Calls off the refund that a payment owes. Only a payment that has no other use is set aside with it. */
function dismissRefund(order: Order, payment: Payment, reason: NonNullable<Decision['reason']>): void {
  const booking = payment.allocation === 'booking' && order.booking?.status !== 'cancelled' && order.booking;
  if (booking && reason === 'not_ours') {
    throw impossible(
      `The payment pays for booking ${booking.id}, so its refund can only be settled_elsewhere.`,
    );
  }
  if (reason === 'settled_elsewhere' && (booking || payment.refundOwed < payment.amount))
    payment.refundOwed = Math.min(payment.refundOwed, refunded(order, payment));
  else payment.setAside = reason;
}

function dismiss({ order, open, operation, payments, decision: { reason } }: Matter): void {
  const { booking } = order;
  const { money, aboutRefund } = CASE_KINDS[open.reason];
  for (const payment of payments) {
    if (!reason) {
      const detail = 'reason: dismissing captured money needs the reason "not_ours" or "settled_elsewhere"';
      throw new Refusal('invalid', 'reason_needed', detail);
    }
    if (aboutRefund || (money === 'payment' && payment.allocation !== null))
      dismissRefund(order, payment, reason);
    else payment.setAside = reason;
  }
  if (operation) operation.state = 'dropped';
  if (booking && open.reason === 'charge_failed') cancel(booking, 'declined');
  if (booking && money === 'booking') cancel(booking, 'refused');
}

/** @param target For `attach`, the order of the booking that the decision names. */
export function decide(
  order: Order,
  open: Case,
  decision: Decision,
  context: RuleContext,
  target?: Order,
): void {
  const { external, money } = CASE_KINDS[open.reason];
  if (!isStillOpen(order, open, context)) throw alreadyClosed(open, order);
  closeByDecision(open, decision, context.now);
  if (external) return;

  const one = money === 'payment' ? order.payments.filter(({ id }) => id === open.paymentId) : [];
  const payments = money === 'booking' ? paying(order) : one;
  const { subject } = open;
  const operation =
    subject.kind === 'operation' ? order.operations.find(({ id }) => id === subject.operationId) : undefined;
  const matter: Matter = { order, open, decision, context, operation, payments };
  switch (decision.action) {
    case 'retry':
      return retry(matter);
    case 'confirm':
      return confirmBooking(matter);
    case 'attach':
      return attach(matter, target);
    case 'refund':
      return refund(matter);
    case 'dismiss':
      return dismiss(matter);
  }
}
