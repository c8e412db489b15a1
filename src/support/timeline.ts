/** A payment's story: where it stands, and all that happened to it. The console, the CLI and the API show the same. */
import type { BookingView, CaseView } from '../contracts/documents.js';
import { formatMoney, moneyOf } from '../domain/orders/currency.js';
import { captured, paidCurrency } from '../domain/orders/money.js';
import {
  workflowIdOf,
  type Order,
  type Payment,
  type Refund,
  type Standing,
} from '../domain/orders/order.js';
import { bookingView, caseView, iso } from '../domain/orders/views.js';
import { CASE_KINDS } from '../domain/reviews/case-kinds.js';
import type { Case } from '../domain/reviews/cases.js';
import {
  caseEntries,
  noticeEntries,
  orderEntries,
  spaced,
  type Entry,
  type SentNotice,
  type Tone,
} from './timeline-entries.js';
import { eventEntries, type StoredEvent } from './timeline-events.js';

export interface Records {
  order: Order | null;
  cases: Case[];
  notices: SentNotice[];
  events: StoredEvent[];
  /** Events left out of the middle of a very long story. */
  omitted: number;
}

type SharedField = 'id' | 'status' | 'amount' | 'currency' | 'bankReference';

export interface Timeline {
  id: string;
  /** What to tell the customer. */
  summary: { tone: Tone; text: string };
  provider: string | null;
  orderId: string | null;
  workflowId: string | null;
  booking: BookingView | null;
  payments: Pick<Payment, SharedField | 'standing' | 'refunded' | 'chargedBack'>[];
  refunds: Pick<Refund, SharedField | 'paymentId'>[];
  cases: CaseView[];
  entries: (Omit<Entry, 'at'> & { at: string })[];
  omittedEvents: number;
}

function paidSummary(order: Order, payments: Payment[]): Timeline['summary'] {
  const { booking } = order;
  const any = (standing: Standing): boolean => payments.some((payment) => payment.standing === standing);
  const back = payments.flatMap(({ refunded, chargedBack, currency }) => [
    ...(refunded > 0
      ? [` ${formatMoney(moneyOf(order, { amount: refunded, currency }))} was refunded.`]
      : []),
    ...(chargedBack > 0
      ? [` ${formatMoney(moneyOf(order, { amount: chargedBack, currency }))} was charged back.`]
      : []),
  ]);
  const state = booking ? `the booking is ${booking.status}` : 'there is no booking';
  const paid = `Paid, and ${state}.${back.join('')}`;
  if (any('refunding')) return { tone: 'waiting', text: `${paid} A refund is on its way.` };
  if (any('in_flight')) return { tone: 'waiting', text: `${paid} Pakka is still working on it.` };
  const aside = payments.find(({ standing }) => standing === 'set_aside')?.setAside;
  if (aside) return { tone: 'plain', text: `${paid} The money is set aside: ${spaced(aside)}.` };
  return { tone: 'good', text: paid };
}

function summaryOf({ order, cases, events }: Records): Timeline['summary'] {
  const open = cases.find(({ closedAt }) => closedAt === null);
  if (open) return { tone: 'bad', text: `Waiting for a person. ${CASE_KINDS[open.reason].happened}` };
  if (events.some(({ queued }) => queued))
    return { tone: 'waiting', text: 'News has arrived, and waits to be processed.' };
  if (order && captured(order).length > 0) return paidSummary(order, captured(order));
  const booking = order?.booking;
  if (!booking) return { tone: 'plain', text: 'No money was captured, and there is no booking.' };
  if (booking.status === 'pending' || booking.status === 'confirming')
    return { tone: 'waiting', text: 'No money has been captured yet. The booking is held.' };
  if (booking.vouchedBy)
    return {
      tone: 'plain',
      text: `No money was captured. ${booking.vouchedBy} confirmed the booking without it.`,
    };
  return { tone: 'plain', text: `No money was captured, and the booking is ${booking.status}.` };
}

export function timelineOf(id: string, records: Records): Timeline {
  const { order, cases, notices, events } = records;
  const currency = (order && paidCurrency(order)) ?? order?.booking?.currency;
  // Entries of the same millisecond keep this order, which is that of cause and effect.
  const entries = [
    ...events.flatMap((event) => eventEntries(event, currency)),
    ...(order ? orderEntries(order) : []),
    ...cases.flatMap(caseEntries),
    ...notices.flatMap(noticeEntries),
  ].sort((a, b) => a.at - b.at);
  const money = <Row extends Payment | Refund>({
    id,
    status,
    amount,
    currency,
    bankReference,
  }: Row): Pick<Row, SharedField> => ({ id, status, amount, currency, bankReference });
  return {
    id,
    summary: summaryOf(records),
    provider: order?.provider ?? events[0]?.provider ?? null,
    orderId: order?.ref ?? null,
    workflowId: order && workflowIdOf(order),
    booking: order?.booking ? bookingView(order, order.booking) : null,
    payments: (order?.payments ?? []).map((payment) => {
      const { standing, refunded, chargedBack } = payment;
      return { ...money(payment), standing, refunded, chargedBack };
    }),
    refunds: (order?.refunds ?? []).map((refund) => ({ ...money(refund), paymentId: refund.paymentId })),
    cases: cases.map(caseView),
    entries: entries.map((entry) => ({ ...entry, at: iso(entry.at) })),
    omittedEvents: records.omitted,
  };
}
