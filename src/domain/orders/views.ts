/** How orders and cases are shown to the app, to operators and in Temporal. None of it identifies a payer. */
import type { BookingView, CaseView, PaymentView, ReviewLink } from '../../contracts/documents.js';
import type { Action } from '../../contracts/states.js';
import { reviewWorkflowId } from '../../contracts/temporal-names.js';
import type { OrderStatus } from '../../contracts/workflows.js';
import { CASE_KINDS } from '../reviews/case-kinds.js';
import { openCasesOf, type Case } from '../reviews/cases.js';
import type { Plan } from '../rules.js';
import { fieldsOfMoney, formatMoney, moneyOf } from './currency.js';
import { captured, paidCurrency, refunded, total } from './money.js';
import { workflowIdOf, type Booking, type Order } from './order.js';

export function iso(time: number): string;
export function iso(time: number | null): string | null;
export function iso(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

function paymentState(order: Order): PaymentView['status'] {
  const taken = captured(order).filter(({ amount }) => amount > 0);
  if (taken.length > 0)
    return taken.every((payment) => refunded(order, payment) >= payment.amount) ? 'refunded' : 'captured';
  if (order.payments.some(({ status }) => status === 'authorized')) return 'authorized';
  return order.operations.some(({ kind, answer }) => kind === 'charge' && answer === 'declined')
    ? 'declined'
    : 'unpaid';
}

function sumsIn(
  order: Order,
  currency: string | null,
): Pick<PaymentView, 'amountCaptured' | 'amountRefunded'> {
  const payments = captured(order).filter((payment) => payment.currency === currency);
  const amountRefunded = payments.reduce((sum, payment) => sum + refunded(order, payment), 0);
  return { amountCaptured: total(payments), amountRefunded };
}

export function paymentView(order: Order): PaymentView {
  const currency = paidCurrency(order) ?? order.booking?.currency ?? order.currency;
  const otherCurrencies = [...new Set(captured(order).map((payment) => payment.currency))]
    .filter((other) => other !== currency)
    .map((other) => ({ ...sumsIn(order, other), currency: other }));
  return {
    ...{ provider: order.provider, orderId: order.ref, status: paymentState(order) },
    ...{ ...sumsIn(order, currency), currency },
    ...(otherCurrencies.length > 0 && { otherCurrencies }),
  };
}

/** What was captured for a booking, as people write it, unless that is nothing or simply its price. */
export function unusualSum({ amount, currency, payment }: BookingView): string | null {
  const main = { amountCaptured: payment.amountCaptured, currency: payment.currency ?? currency };
  const isUsual = main.currency === currency && [0, amount].includes(main.amountCaptured);
  if (isUsual && !payment.otherCurrencies) return null;
  return [main, ...(payment.otherCurrencies ?? [])]
    .map((sum) => formatMoney(moneyOf(payment, { amount: sum.amountCaptured, currency: sum.currency })))
    .join(' and ');
}

function reviewLink(order: Order): ReviewLink | null {
  const [open] = openCasesOf(order);
  return open ? { id: open.id, reason: open.reason } : null;
}

export function bookingView(order: Order, booking: Booking): BookingView {
  const { id, status, reason, amount, currency, resourceId, seats } = booking;
  return {
    ...{ id, status, reason, amount, currency, resourceId, seats },
    createdAt: iso(booking.createdAt),
    expiresAt: status === 'pending' ? iso(booking.expiresAt) : null,
    workflowId: workflowIdOf(order),
    review: reviewLink(order),
    payment: paymentView(order),
  };
}

/** The decision's note is left out: a person may have written a payer's details there. */
export function caseView(known: Case): CaseView {
  const { id, reason, detail, bookingId, paymentId, money, provider, outcome, decidedBy } = known;
  const { happened, actions } = CASE_KINDS[reason];
  const open = known.closedAt === null;
  return {
    ...{ id, reason, status: open ? 'open' : 'closed', happened, detail },
    actions: open ? (Object.keys(actions) as Action[]) : [],
    ...{ bookingId, paymentId, ...fieldsOfMoney(money), provider, deadline: iso(known.deadline) },
    workflowId: reviewWorkflowId(id),
    ...{ openedAt: iso(known.openedAt), closedAt: iso(known.closedAt), outcome, decidedBy },
  };
}

function idleStep(order: Order): OrderStatus['step'] {
  if (order.operations.some(({ state }) => state === 'open')) return 'paused';
  if (openCasesOf(order).length > 0) return 'review';
  return order.dueAt === null ? 'done' : 'waiting';
}

/** @param plan As the order's own workflow was given it. Without one, the first open operation is shown as the step. */
export function orderStatus(order: Order, plan?: Plan): Omit<OrderStatus, 'story'> {
  const step = plan ? plan.step : order.operations.find(({ state }) => state === 'open');
  const shown = step ?? order.operations.findLast(({ attempts, kind }) => attempts > 0 && kind !== 'look_up');
  return {
    bookingId: order.booking?.id ?? null,
    booking: order.booking?.status ?? null,
    reason: order.booking?.reason ?? null,
    payment: paymentView(order),
    step: plan?.readyToConfirm ? 'confirm' : (step?.kind ?? idleStep(order)),
    attempt: shown?.attempts ?? 0,
    lastAnswer: shown?.answer ?? null,
    nextAttemptAt: step && !step.inFlight ? iso(step.nextAttemptAt) : null,
    review: reviewLink(order),
  };
}
