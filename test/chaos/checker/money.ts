/** What must hold of the bank's books, whatever the scenario was. */
import type { Payment } from '../../../src/sandbox/records.js';
import { sum, type File } from './files.js';

export type PaymentEnding = 'booked' | 'refunded' | 'refunded in part' | 'with a person' | 'not ours';

/** The ledger's word for each. */
export const STANDINGS: Record<PaymentEnding, string> = {
  booked: 'booked',
  refunded: 'returned',
  'refunded in part': 'booked',
  'with a person': 'in_review',
  'not ours': 'set_aside',
};

export const refundedOf = ({ refunds }: File, { id }: Payment) =>
  sum(refunds.filter(({ paymentId, status }) => paymentId === id && status === 'processed'));

const price = ({ amount, customerFee, discount }: Payment) => ({ amount: amount - customerFee + discount });

/** The payments that a confirmed booking rests on: the one that the app was shown, and more until they cover it. */
function paying(file: File) {
  if (file.status !== 'confirmed') return [];
  const shown = file.sale.answers.at(-1)?.paymentId;
  const needed = file.captured.filter(({ id }) => id === shown);
  for (const payment of file.captured) {
    if (payment.id !== shown && sum(needed.map(price)) < file.sale.amount) needed.push(payment);
  }
  return needed;
}

/** Every ending that a captured payment has. */
export function endingsOf(file: File, payment: Payment): PaymentEnding[] {
  const { sale, status, cases } = file;
  const left = payment.amount - refundedOf(file, payment);
  const booked = paying(file).includes(payment);
  // A dispute stands beside the payment's ending, and is not one.
  const open = cases.filter(({ outcome, reason }) => outcome === null && reason !== 'dispute');
  const disowned =
    sale.answers.some(({ paymentId, answer }) => paymentId === payment.id && answer === 'not_mine') ||
    sale.decisions.some(({ reason, action }) => reason === 'offer_failed' && action === 'dismiss');
  const has: Record<PaymentEnding, boolean> = {
    booked,
    refunded: left === 0,
    'refunded in part': left > 0 && left === sale.kept && status === 'cancelled:requested',
    'with a person': open.some(({ paymentId }) => paymentId === payment.id),
    'not ours': status === null && disowned,
  };
  return (Object.keys(has) as PaymentEnding[]).filter((ending) => has[ending]);
}

export function* oneEnding(file: File) {
  for (const payment of file.captured) {
    const endings = endingsOf(file, payment);
    if (endings.length !== 1)
      yield `${payment.id} was captured, and its endings are: ${endings.join(' and ') || 'none'}.`;
  }
}

export function* chargedOnce({ payments, sale }: File) {
  const charges = payments.filter(({ token }) => token !== null);
  const taken = charges.filter(({ status }) => status !== 'failed');
  if (taken.length > 1) yield `The card was charged ${taken.length} times.`;
  const rounds =
    1 +
    sale.decisions.filter(({ reason, action }) => reason === 'charge_failed' && action === 'retry').length;
  if (taken.length < charges.length && charges.length > rounds)
    yield 'The card was tried again after a decline.';
  for (const { id, amount } of charges)
    if (amount !== sale.amount) yield `${id} charged ${amount}, not ${sale.amount}.`;
}

export function* refundedOnce({ captured, refunds }: File) {
  for (const { id } of captured) {
    const made = refunds.filter(({ paymentId, by }) => paymentId === id && by === 'api');
    if (made.length > 1) yield `Pakka refunded ${id} ${made.length} times.`;
  }
}

export function* bookingIsPaid(file: File) {
  const { sale, status, refunds } = file;
  if (status !== 'confirmed') return;
  const payments = paying(file);
  for (const { id, paymentId, by } of refunds) {
    if (by === 'api' && payments.some((payment) => payment.id === paymentId))
      yield `Pakka's refund ${id} stands beside the booking that ${paymentId} paid for.`;
  }
  const vouched = (...reasons: string[]) =>
    sale.decisions.some(({ reason, action }) => action === 'confirm' && reasons.includes(reason));
  const paid = sum(payments.map(price));
  if (paid < sale.amount && !vouched('amount_mismatch'))
    yield `It is confirmed with ${paid} of ${sale.amount} paid.`;
  if (!sale.answers.some(({ answer }) => answer === 'confirmed') && !vouched('app_disowned'))
    yield 'It is confirmed, though neither the app nor a person said so.';
}

export function* expectedEnding({ sale, status, captured, refunds }: File) {
  if (sale.waitingFor !== null) yield `It is still waiting for ${sale.waitingFor}.`;
  if (!sale.ending) return;
  const made = refunds.filter(({ by }) => by === 'api').map(({ amount }) => amount);
  const expected = JSON.stringify(sale.ending);
  const actual = JSON.stringify({ booking: status, captured: captured.length, refunds: made });
  if (actual !== expected) yield `It should end as ${expected}, and ended as ${actual}.`;
}
