/** What each of a person's decisions does to an order. A refusal spoils the draft. */
import { CASE_KINDS, closeCase, type Case } from './cases.js';
import { isLive, startRound, type Intent } from './intents.js';
import { captured, oweRefund, paying, refunded } from './money.js';
import type { Booking, Order, Payment } from './order.js';
import { Refusal } from './refusal.js';
import { moveBooking } from './registration.js';
import { DISMISS_REASONS, type Decision } from './requests.js';
import { cancelAndRefund, confirm } from './rules/confirmation.js';
import { awaitsMoney, cancel, keepSeats } from './rules/seats.js';
import { applyRules } from './settle.js';
import type { World } from './world.js';

interface Matter {
  order: Order;
  open: Case;
  decision: Decision;
  world: World;
  /** The intent that got stuck, and the captured payments that wait on the case. */
  intent: Intent | undefined;
  payments: Payment[];
}

function impossible(message: string): Refusal {
  return new Refusal('conflict', 'not_possible', message);
}

/** Closes a case by a person's decision, if it is still open and offers that action. */
export function closeByDecision(open: Case, decision: Decision, now: number): void {
  if (open.closedAt !== null) {
    const how =
      open.decidedBy === null
        ? 'resolved itself'
        : `been decided by ${open.decidedBy}: ${open.outcome ?? ''}`;
    throw new Refusal('conflict', 'already_closed', `Case ${open.id} has already ${how}.`);
  }
  const offered = Object.keys(CASE_KINDS[open.reason].actions);
  if (!offered.includes(decision.action)) {
    throw new Refusal('invalid', 'action_not_offered', `action: this case offers only ${offered.join(', ')}`);
  }
  closeCase(open, now, decision);
}

function requireSeats(booking: Booking, world: World, paidOn: Order): void {
  if (!keepSeats(booking, world, paidOn))
    throw impossible(`Booking ${booking.id} has lost its seats, and cannot get them back.`);
}

function retry({ order, intent, payments, open, world }: Matter): void {
  if (open.reason === 'refund_failed') for (const payment of payments) payment.refundBy = 'operator';
  if (!intent) return;
  if (intent.kind === 'charge' && (intent.answer === 'declined' || intent.sentAt === null)) {
    // A failed payment that the bank named may not have been reported yet.
    const failed = order.payments.filter(({ status }) => status !== 'pending').map(({ id }) => id);
    const named = intent.paymentId === null ? [] : [intent.paymentId];
    intent.earlierPayments = [...new Set([...intent.earlierPayments, ...failed, ...named])];
    intent.sentAt = null;
  }
  // A provider replays its refusal for the same key, so a refused refund gets a new intent.
  if (intent.kind === 'refund' && intent.answer === 'rejected') intent.state = 'dropped';
  else startRound(intent, world.now);
}

function confirmBooking({ order, open, payments, decision, world }: Matter): void {
  const { booking } = order;
  if (!booking) throw impossible('This order no longer has a booking.');
  requireSeats(booking, world, order);
  if (open.reason === 'charge_failed') booking.vouchedBy = decision.by;
  else if (open.reason !== 'amount_mismatch') confirm(booking, world.now);
  for (const payment of payments) payment.allocation ??= 'booking';
}

function attach({ order, payments, world }: Matter, target: Order | undefined): void {
  const booking = target?.booking;
  if (!target || !booking)
    throw new Refusal('invalid', 'invalid_request', 'bookingId: must name the booking to attach to');
  applyRules(target, world);
  const busy = target.intents.some((intent) => isLive(intent) && intent.kind !== 'look_up');
  if (!awaitsMoney(booking) || captured(target).length > 0 || busy) {
    throw impossible(
      `Booking ${booking.id} is ${booking.status}, and only one that is unpaid and not being charged will do.`,
    );
  }
  if (payments.some(({ currency }) => currency !== booking.currency)) {
    throw impossible(`Booking ${booking.id} is in ${booking.currency}, and the payment is not.`);
  }
  requireSeats(booking, world, order);
  moveBooking(target, order, world);
}

function refund({ order, open, payments }: Matter): void {
  if (order.booking && CASE_KINDS[open.reason].money === 'booking') {
    return cancelAndRefund(order, order.booking, 'refused', 'operator');
  }
  for (const payment of payments) oweRefund(payment, 'operator', payment.refundOwed || payment.amount);
}

function dismiss({ order, open, intent, payments, decision }: Matter): void {
  const { booking } = order;
  const note = decision.note.toLowerCase().replace(/[\s-]+/g, '_');
  const named = DISMISS_REASONS.filter((candidate) => note.includes(candidate));
  const reason = decision.reason ?? (named.length === 1 ? named[0] : undefined);
  for (const payment of payments) {
    if (!reason) {
      const detail =
        'reason: dismissing captured money needs "not_ours" or "settled_elsewhere", here or in the note';
      throw new Refusal('invalid', 'reason_needed', detail);
    }
    // Of a part refund only that part is settled. The rest is the app's, as it was.
    const isPart = payment.refundOwed > 0 && payment.refundOwed < payment.amount;
    if (isPart && reason === 'settled_elsewhere')
      payment.refundOwed = Math.min(payment.refundOwed, refunded(order, payment));
    else payment.setAside = reason;
  }
  if (intent) intent.state = 'dropped';
  if (booking && open.reason === 'charge_failed') cancel(booking, 'declined');
  if (booking && CASE_KINDS[open.reason].money === 'booking') cancel(booking, 'refused');
}

/** @param target For `attach`, the order of the booking that the decision names. */
export function decide(order: Order, open: Case, decision: Decision, world: World, target?: Order): void {
  const { external, money } = CASE_KINDS[open.reason];
  // News that has come since the person looked may have resolved the case.
  if (!external) applyRules(order, world);
  closeByDecision(open, decision, world.now);
  if (external) return;

  const one = money === 'payment' ? order.payments.filter(({ id }) => id === open.paymentId) : [];
  const payments = money === 'booking' ? paying(order) : one;
  const intent = order.intents.find(({ id }) => id === open.subject);
  const matter: Matter = { order, open, decision, world, intent, payments };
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
