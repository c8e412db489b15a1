/** What must hold of a history, judged from the bank's books and from what the app and the operator really said. */
import type { MoneyOperation } from '../../../src/domain/operations/operation.js';
import type { Change } from '../../../src/domain/orders/notices.js';
import { differs, draftOf, type Booking, type Order } from '../../../src/domain/orders/order.js';
import { isAbout, type Case } from '../../../src/domain/reviews/cases.js';
import { applyRules } from '../../../src/domain/rules.js';
import { PRICE, type Bank } from './bank.js';
import { DAY, type Ledger } from './ledger.js';

export function demand(condition: unknown, what: string): asserts condition {
  if (!condition) throw new Error(what);
}

const NEXT = {
  pending: ['confirming', 'confirmed', 'expired', 'cancelled'],
  expired: ['pending', 'confirming', 'confirmed', 'cancelled'],
  confirming: ['confirmed', 'cancelled'],
  confirmed: ['cancelled'],
  cancelled: [] as string[],
};

export class Judge {
  /** What has happened outside Pakka, such as `app confirmed` or `person refund pay_1`. */
  facts = new Set<string>();
  /** When the latest look-up that Pakka has had an answer to was made, and the payments that were pending then. */
  lookUp = { at: 0, underWay: [] as string[] };
  private told = new Set<string>();
  /** Each case's detail as it opened, which is the least that its decider can have read. */
  private firstRead = new Map<string, string>();

  constructor(
    private ledger: Ledger,
    private bank: Bank,
    private reached: (what: string) => void,
  ) {
    ledger.onCommit = (before, changes, advanced) => this.committed(before, changes, advanced);
  }

  private any = (...facts: string[]) => facts.some((fact) => this.facts.has(fact));

  /** Seats and room under the cap come free without anyone being woken, so neither is on offer here. */
  nothingToDo(what: string) {
    const { order, context } = this.ledger;
    const again = draftOf(order);
    applyRules(again, { ...context, takeSeats: () => 'sold_out', takeAutomaticRefund: () => false });
    demand(!differs(order, again), what);
  }

  private committed(before: Order, changes: Change[], advanced: boolean) {
    const { order } = this.ledger;
    if (advanced) this.nothingToDo('applying the rules again changed something');
    before.payments.forEach(({ allocation }, index) =>
      demand(
        !allocation || order.payments[index]!.allocation === allocation,
        'a payment was allocated twice',
      ),
    );
    this.attached(before);
    if (order.booking && order.booking.status !== before.booking?.status)
      this.moved(before.booking, order.booking);
    for (let index = before.cases.length; index < order.cases.length; index++)
      this.opened(order.cases[index]!, before);
    for (const { type, data } of changes) {
      const notice = `${type} ${data.refund?.id ?? data.review?.id ?? ''}`;
      // Seats that are taken back for a late payment can run out once more.
      demand(type === 'booking.expired' || !this.told.has(notice), `the app was told twice of ${notice}`);
      this.told.add(notice);
    }
  }

  /** Attached money that is the first to pay for a booking is whole, or is the price once its refunds are taken off. */
  private attached(before: Order) {
    const { payments, refunds, disputes, cases } = this.ledger.order;
    const paying = payments.filter(({ allocation }) => allocation === 'booking');
    if (paying.length !== 1 || before.payments.some(({ allocation }) => allocation === 'booking')) return;
    if (!cases.some(({ outcome }) => outcome === 'attach') || this.any('person confirm', 'app cancelled'))
      return;
    const { id, amount } = paying[0]!;
    const back = [...refunds, ...disputes]
      .filter(
        ({ paymentId, status }) => paymentId === id && ['pending', 'processed', 'lost'].includes(status),
      )
      .reduce((sum, row) => sum + row.amount, 0);
    const vouched = back === 0 && this.bank.lookUp().order!.paid;
    demand(amount - back === PRICE || vouched, 'attached money paid for a booking of another price');
  }

  private moved(from: Booking | null, { status, reason, expiresAt }: Booking) {
    const { order, context, seatsFree } = this.ledger;
    const { bank } = this;
    demand(!from || NEXT[from.status].includes(status), `the booking went from ${from?.status} to ${status}`);
    if (from?.status === 'expired' && status !== 'cancelled') {
      demand(seatsFree, 'oversold');
      this.reached('seats taken back');
    }
    if (status === 'confirmed') {
      const paid = order.payments.some(
        ({ allocation, amount }) => allocation === 'booking' && amount >= PRICE,
      );
      const waived = this.any('person confirm') || (!from && this.any('app confirmed'));
      demand(paid || bank.lookUp().order!.paid || waived, 'confirmed without the money');
      demand(!this.any('foreign keys'), 'confirmed on money that the keys cannot see');
      const wasAsked = order.operations.some(
        ({ kind, paymentId }) => kind === 'ask_app' && paymentId === null,
      );
      const agreed =
        (context.policy.confirmForMs === null && !wasAsked) || this.any('app confirmed', 'person confirm');
      demand(agreed, 'confirmed without the app’s word');
    }
    if (status === 'expired') {
      demand(context.now >= expiresAt, 'expired early');
      const waived = this.any('look_up_failed: dismiss', 'payment_pending: dismiss');
      demand(waived || this.lookUp.at >= expiresAt, 'expired without the provider’s answer');
      const pending = bank.payments.some(
        (one) => one.status === 'pending' && this.lookUp.underWay.includes(one.id),
      );
      demand(waived || !pending, 'expired with a payment under way');
    }
    if (!reason) return;
    const certain = {
      declined: this.any('payment failed', 'payment voided', 'person dismiss'),
      sold_out: !seatsFree,
      refused: this.any('app refused', 'person refund', 'person dismiss'),
      refunded: this.any('dashboard refund'),
      requested: this.any('app cancelled'),
    };
    demand(certain[reason], `cancelled as ${reason} for no reason`);
  }

  private opened({ id, reason, subject, paymentId, detail }: Case, before: Order) {
    this.firstRead.set(id, detail);
    const { order, context, capHasRoom } = this.ledger;
    const { payments, refunds, disputes } = this.bank;
    const registered = order.booking?.provenance === 'registered' && !this.any('person attach');
    const setAside = this.any(`set aside ${paymentId}`);
    const slow = context.now >= 114 * DAY;
    const called = {
      unmatched_payment: !before.booking,
      offer_failed: this.any('app refused', 'app later', 'crash'),
      amount_mismatch:
        payments.some(({ amount }) => amount !== PRICE) ||
        (refunds.length + disputes.length > 0 && this.any('person attach', 'app registered')),
      charge_failed: this.any('bank trouble', 'crash', 'payment failed', 'payment pending'),
      capture_failed: this.any('bank trouble', 'crash'),
      look_up_failed: this.any('bank trouble', 'crash'),
      payment_pending: slow && this.any('payment pending'),
      app_unanswered: this.any('app later', 'crash', 'app turned off'),
      app_disowned: this.any('app not_mine'),
      refund_approval: !capHasRoom || disputes.length > 0 || !registered || setAside,
      refund_failed:
        slow ||
        this.any('bank refused') ||
        disputes.length > 0 ||
        refunds.some(({ status }) => status === 'failed'),
      dispute: disputes.length > 0,
    };
    demand(called[reason], `a needless case: ${reason}`);
    const flaps = order.cases.some((old) => isAbout(old, { reason, subject }) && old.outcome === 'resolved');
    // What a failed refund or a reopened dispute takes away can be owed again.
    const reversed =
      refunds.some(({ status }) => status === 'failed') || disputes.some(({ round }) => round > 0);
    const askedAgain =
      (reason.startsWith('app_') && this.any('person retry')) ||
      (['unmatched_payment', 'offer_failed'].includes(reason) && this.any('app turned off'));
    demand(
      !flaps || reversed || askedAgain || (reason === 'dispute' && (setAside || this.any('app not_mine'))),
      `a case resolved itself and came back: ${reason}`,
    );
    this.reached(`case ${reason}`);
  }

  /** Pakka has claimed the right to move money. */
  sending({ kind, paymentId, amount }: MoneyOperation) {
    const { order, context } = this.ledger;
    const { booking } = order;
    demand(!context.paused, 'money moved during a pause');
    if (kind !== 'refund') {
      demand(booking?.status === 'pending', `a ${kind} for a booking that has no use for it`);
      return;
    }

    const payment = order.payments.find(({ id }) => id === paymentId)!;
    const known = order.refunds.filter(
      (refund) => refund.paymentId === paymentId && refund.status !== 'failed',
    );
    const back = known.reduce((sum, refund) => sum + refund.amount, 0);
    demand(back + amount <= payment.refundOwed, 'a refund of more than is owed');
    const last = order.cases
      .filter((one) => one.decidedBy && (one.paymentId === paymentId || one.reason.startsWith('app_')))
      .filter(({ reason, outcome }) => outcome === 'refund' || reason.startsWith('refund_'))
      .sort((a, b) => a.closedAt! - b.closedAt!)
      .at(-1);
    demand(last?.outcome !== 'dismiss', 'a refund that a person had called off');
    for (const { id } of order.disputes.filter((dispute) => dispute.paymentId === paymentId))
      demand(
        this.firstRead.get(last?.id ?? '')?.includes(id),
        'a refund on a case that did not name a dispute',
      );
    if (this.any(`person refund ${paymentId}`, `person retry ${paymentId}`)) return;
    const ours = booking?.provenance === 'registered' && !this.any('person attach', `set aside ${paymentId}`);
    demand(ours || this.any('app cancelled'), 'money that may not be ours was refunded');
    const others = order.payments.filter((other) => other !== payment && other.allocation === 'booking');
    const extra =
      payment.allocation === 'refund' && others.reduce((sum, other) => sum + other.amount, 0) >= PRICE;
    demand(
      extra || booking?.status === 'cancelled',
      'a payment was refunded beside the booking that it paid for',
    );
  }

  /** Each captured payment in the bank's books has one ending, and the app has heard all. */
  ended() {
    const { booking, payments, cases, refunds } = this.ledger.order;
    const { bank, told } = this;
    const open = cases.filter(({ closedAt }) => closedAt === null);
    for (const { id, amount, status } of bank.payments) {
      if (status !== 'captured') continue;
      const ours = payments.find((payment) => payment.id === id)!;
      const back = bank.refunded(id, 'processed') + bank.chargedBack(id);
      demand(ours.chargedBack === bank.chargedBack(id), `${id} has a chargeback that is not counted`);
      const toldOf = (text: string) =>
        cases.some((one) => one.paymentId === id && (one.reason + one.detail).includes(text));
      demand(back <= amount || ours.setAside || toldOf('twice'), `${id} was paid back twice, untold`);
      const bounced =
        back === 0 && refunds.some((refund) => refund.paymentId === id && refund.status === 'failed');
      demand(!bounced || ours.setAside || toldOf('refund_failed'), `a refund of ${id} failed, untold`);
      const pays = ours.allocation === 'booking';
      const withPerson = open.some((one) => one.paymentId === id || (pays && one.reason.startsWith('app_')));
      const kept =
        booking?.reason === 'requested' && booking.cancelRefund !== null && back >= ours.refundOwed;
      const booked = pays && (booking?.status === 'confirmed' || kept);
      const endings = { returned: back >= amount, set_aside: ours.setAside, in_review: withPerson, booked };
      const ending = Object.keys(endings).find((name) => endings[name]);
      demand(ending, `${id} has no ending`);
      demand(ours.standing === ending, `${id} is ${ending}, and stands as ${ours.standing}`);
      this.reached(ending === 'set_aside' ? `set aside ${ours.setAside}` : ending);
      if (ending === 'returned' && !pays && booking?.status === 'confirmed') this.reached('extra refunded');
      if (ending === 'booked' && kept) this.reached('kept by the app');
    }
    if (booking) {
      const { status, reason, provenance } = booking;
      const waits = status === 'pending' || status === 'confirming';
      demand(
        waits ? open.length > 0 : told.has(`booking.${status} `),
        `the booking is left ${status}, untold`,
      );
      this.reached(provenance === 'adopted' ? 'adopted' : `booking ${reason ?? status}`);
    }
    for (const { id, paymentId, status } of refunds) {
      const aside = payments.find((payment) => payment.id === paymentId)?.setAside;
      demand(status !== 'processed' || aside || told.has(`refund.completed ${id}`), `${id} was never told`);
    }
    for (const { id, closedAt } of cases) {
      demand(
        told.has(`review.opened ${id}`) && told.has(`review.closed ${id}`) === (closedAt !== null),
        `${id} untold`,
      );
    }
  }
}
