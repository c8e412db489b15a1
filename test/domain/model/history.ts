/** One seeded history of one order: payers, the bank, the app, an operator and time, in any order, and then calm. */
import { Refusal } from '../../../src/contracts/refusal.js';
import type { Action } from '../../../src/contracts/states.js';
import { cancelOnRequest } from '../../../src/domain/bookings/cancellation.js';
import { register } from '../../../src/domain/bookings/registration.js';
import type { PaymentFact } from '../../../src/domain/orders/snapshot.js';
import { CASE_KINDS } from '../../../src/domain/reviews/case-kinds.js';
import type { Case } from '../../../src/domain/reviews/cases.js';
import { decide } from '../../../src/domain/reviews/decisions.js';
import { blankOrder } from '../orders.js';
import { attempt } from './attempt.js';
import { Bank, PRICE } from './bank.js';
import { demand, Judge } from './judge.js';
import { bookingRequest, DAY, HOUR, Ledger, MINUTE, SECOND } from './ledger.js';

const WAITS = [SECOND, 11 * SECOND, 31 * SECOND, 3 * MINUTE, 11 * MINUTE, 11 * MINUTE, 7 * HOUR, 15 * DAY];
/** Amount and worth: in full, in part, with an offer, and with a fee on top. */
const ODD_PAYMENTS = [
  [200, 200],
  [300, 300],
  [450, PRICE],
  [510, PRICE],
] as const;
const MOVES = {
  pending: ['captured', 'authorized', 'failed'],
  failed: ['authorized', 'captured'],
  authorized: ['captured', 'voided'],
};
const MOST_WAKES = 60;

interface Running {
  stages: ReturnType<typeof attempt>;
  sentAt: number | null;
}

export class History {
  ledger: Ledger;
  bank: Bank;
  judge: Judge;
  /** Once calm, every call works and every answer is yes. */
  calm = false;
  /** `wrong` ones are mended in the end. A `foreign` order is another account's, whose webhooks are signed all the same. */
  keys: 'ours' | 'wrong' | 'foreign' = 'ours';
  private running: Running[] = [];
  private byCard: boolean;
  private troubleRate: number;

  constructor(
    private state: number,
    public reached: (what: string) => void,
    public say: (...words: unknown[]) => void = () => undefined,
  ) {
    const policy = { confirmForMs: this.pick([null, 6 * HOUR]), bankMaxAttempts: this.pick([1, 2, 3, 5]) };
    this.ledger = new Ledger(policy);
    this.bank = new Bank(this.context);
    this.judge = new Judge(this.ledger, this.bank, reached);
    this.troubleRate = this.pick([0, 0.2, 0.5]);
    this.ledger.diesBeforeConfirming = () => !this.calm && this.chance(0.2);
    this.ledger.capHasRoom = this.chance(0.85);
    const start = this.pick(['card', 'checkout', 'checkout', 'unregistered']);
    this.byCard = start === 'card';
    say(start, policy, { capHasRoom: this.ledger.capHasRoom });
    this.bank.hidesPending = this.chance(0.5);
    if (!this.byCard && this.chance(0.04)) this.useKeys('foreign');
    const isSeen = this.byCard || (this.keys === 'ours' && this.chance(0.8));
    if (start !== 'unregistered') this.ledger.register(this.byCard, isSeen ? 'ours' : null);
    this.ledger.seatsFree = this.chance(0.7);
  }

  get context() {
    return this.ledger.context;
  }
  get facts() {
    return this.judge.facts;
  }

  /** A Weyl sequence through a 32-bit mixer, so that neighbouring seeds share nothing. */
  private random() {
    let x = (this.state = (this.state + 0x9e3779b9) | 0);
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
  }
  chance(probability: number) {
    return this.random() < probability;
  }
  pick<Item>(items: readonly Item[]) {
    return items[Math.floor(this.random() * items.length)] as Item;
  }
  troubled() {
    return !this.calm && this.chance(this.troubleRate) && Boolean(this.facts.add('bank trouble'));
  }
  noted(payment: PaymentFact) {
    this.facts.add(`payment ${payment.status}`).add(`${payment.status} ${payment.id}`);
    this.say('bank:', payment.id, payment.status, payment.amount);
    return payment;
  }

  private useKeys(keys: History['keys']) {
    this.keys = keys;
    this.say('keys', keys);
    if (keys !== 'ours') this.facts.add(`${keys} keys`).add('bank trouble').add('bank refused');
  }

  /** A worker starts with CONFIRM_URL the other way, or with a new key for the same account. */
  private otherWorker() {
    const { confirmForMs } = this.context.policy;
    const change = this.chance(0.7)
      ? { confirmForMs: confirmForMs ? null : 6 * HOUR }
      : { keys: { bank: 'rolled' } };
    if (change.confirmForMs === null) this.facts.add('app turned off');
    this.say('settings', change);
    this.ledger.setPolicy(change);
  }

  private payer() {
    const { bank } = this;
    const moving = bank.payments.find(({ status }) => status in MOVES);
    if (moving && this.chance(0.6))
      return void this.noted(bank.move(moving, this.pick(MOVES[moving.status])));
    if (this.byCard || bank.payments.length >= 3) return;
    const status = this.pick([
      'captured',
      'captured',
      'captured',
      'authorized',
      'pending',
      'failed',
    ] as const);
    const [amount, worth] = this.chance(0.25) ? this.pick(ODD_PAYMENTS) : [PRICE, PRICE];
    this.noted(bank.pay(status, amount, worth, this.chance(0.04) ? 0 : this.context.now));
  }

  private dashboard() {
    const { bank } = this;
    const payment = this.pick(bank.payments) as PaymentFact | undefined;
    if (payment?.status !== 'captured') {
      this.payer();
      return;
    }
    const refund = bank.refunds.findLast(({ status }) => status !== 'failed');
    const [dispute] = bank.disputes;
    if (refund && this.chance(0.4)) {
      this.say('bank:', bank.moveRefund(refund, this.pick(['processed', 'failed'] as const)));
    } else if (dispute && this.chance(0.8)) {
      this.say(
        'bank:',
        bank.moveDispute(dispute, dispute.status === 'open' ? this.pick(['won', 'lost'] as const) : 'open'),
      );
    } else if (!dispute && this.chance(0.4)) this.say('bank:', bank.dispute(payment));
    else if (bank.left(payment) > 0) {
      const amount = Math.min(bank.left(payment), this.pick([100, 1000]));
      this.facts.add('dashboard refund');
      this.say('bank:', bank.refund(payment.id, amount, this.pick(['processed', 'pending'] as const)));
    }
  }

  /** Delivers, repeats or drops some of the waiting webhooks, in any order. */
  private webhooks() {
    const { outbox } = this.bank;
    while (outbox.length > 0 && this.chance(0.8)) {
      const index = Math.floor(this.random() * outbox.length);
      const snapshot = this.chance(0.1) ? outbox[index]! : outbox.splice(index, 1)[0]!;
      if (this.chance(0.2)) continue;
      this.context.now += 1;
      this.say('webhook', snapshot);
      this.ledger.hear(snapshot, this.chance(0.2) ? 'catch-up' : 'other');
    }
  }

  /** Whether it was accepted. A refusal leaves no trace. */
  private ask(fact: string, change: Parameters<Ledger['updateOrders']>[1] & {}) {
    try {
      this.ledger.updateOrders('other', (draft, context) => {
        change(draft, context);
        this.facts.add(fact);
        this.say(fact);
      });
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  private app() {
    const refundAmount = this.pick([null, null, null, 0, 100]);
    if (!this.ledger.order.booking) {
      return this.ask('app registered', (draft, context) => register(draft, bookingRequest('bk_1'), context));
    }
    this.say(`app asks to cancel with refundAmount ${refundAmount}`);
    this.ask('app cancelled', (draft, context) =>
      cancelOnRequest(draft, draft.booking!, refundAmount, context),
    );
  }

  private decide({ id, reason, paymentId }: Case, action: Action) {
    const dismissAs = this.pick(['not_ours', 'settled_elsewhere'] as const);
    return this.ask(`person ${action}`, (draft, context) => {
      const target = blankOrder('order_2');
      if (action === 'attach') register(target, bookingRequest('bk_2'), context);
      const open = draft.cases.find((candidate) => candidate.id === id)!;
      decide(draft, open, { action, note: 'why', by: 'asha', reason: dismissAs }, context, target);
      this.reached(`${reason}: ${action}`);
      this.say('decided', id, reason, dismissAs);
      const about = reason.startsWith('app_') ? draft.payments.map((payment) => payment.id) : [paymentId];
      if (action === 'refund' || reason === 'refund_failed')
        for (const one of about) this.facts.add(`person ${action} ${one}`);
      this.facts.add(`${reason}: ${action}`);
      if (action === 'dismiss' && CASE_KINDS[reason].money) this.facts.add(`set aside ${paymentId}`);
      if (reason.startsWith('refund_'))
        this.facts[action === 'dismiss' ? 'add' : 'delete'](`called off ${paymentId}`);
    });
  }

  private openCases = () => this.ledger.order.cases.filter(({ closedAt }) => closedAt === null);
  private actionsOf = ({ reason }: Case) => Object.keys(CASE_KINDS[reason].actions) as Action[];

  private operator() {
    const open = this.pick(this.openCases()) as Case | undefined;
    if (open) this.decide(open, this.pick(this.actionsOf(open)));
    else this.wait(this.pick(WAITS));
  }

  /** Runs an attempt on, to its end or until it freezes. */
  private advance(one: Running, freezes: number) {
    this.running = this.running.filter((other) => other !== one);
    for (let stage = one.stages.next(); !stage.done; stage = one.stages.next()) {
      one.sentAt = stage.value === 'sent' ? this.context.now : null;
      if (!this.chance(freezes)) continue;
      this.facts.add('crash');
      if (this.chance(0.7)) this.running.push(one);
      return;
    }
  }

  /** A request reaches the bank within the quiet time or never, which is what CHARGE_QUIET stands for. */
  private wait(ms: number) {
    const { context, ledger } = this;
    for (const one of this.running) {
      if (one.sentAt !== null && context.now + ms >= one.sentAt + context.policy.chargeQuietMs)
        this.advance(one, 0);
    }
    context.now += ms;
    this.say('waited', ms);
    if (ledger.order.owedSince === null && context.now < (ledger.order.dueAt ?? Infinity)) {
      this.judge.nothingToDo('the order has something to do and is not due');
    }
  }

  /** Only what the order's due time or owed flag wakes, and the steps that follow from that. */
  private work() {
    const { ledger, context } = this;
    if (ledger.wakesAt() <= context.now) {
      const ahead = !this.calm && this.chance(0.1);
      this.say(ahead ? 'catch-up' : 'advance');
      ledger.updateOrders(ahead ? 'catch-up' : 'workflow');
      demand(ahead || ledger.wakesAt() > context.now, 'the order is dispatched again at once');
    }
    for (let steps = 0; ledger.step && ledger.step.nextAttemptAt <= context.now; steps++) {
      demand(steps < 12, 'the workflow spins');
      this.advance(
        { stages: attempt(this, ledger.step.id), sentAt: null },
        this.calm ? 0 : this.troubleRate / 3,
      );
      if (!this.calm && this.chance(0.3)) return;
    }
  }

  private act() {
    const { ledger, context } = this;
    const roll = this.random();
    if (roll < 0.15) this.payer();
    else if (roll < 0.33) this.dashboard();
    else if (roll < 0.41) this.app();
    else if (roll < 0.57) this.operator();
    else if (roll < 0.59) this.otherWorker();
    else if (roll < 0.62 && this.keys !== 'foreign') this.useKeys(this.keys === 'ours' ? 'wrong' : 'ours');
    else if (roll < 0.65 || (context.paused && roll < 0.8)) {
      ledger.setPaused(!context.paused);
      this.say('paused', context.paused);
    } else if (roll < 0.8 && this.running.length > 0) this.advance(this.pick(this.running), 0.3);
    else {
      const next = Math.min(ledger.wakesAt(), ledger.step?.nextAttemptAt ?? Infinity, context.now + DAY);
      this.wait(Math.max(1, next - context.now));
    }
    this.webhooks();
    if (this.chance(0.75)) this.work();
  }

  /** Follows due times alone until there is none. */
  private drain() {
    const { ledger, context, bank } = this;
    for (let wakes = 0; ; wakes++) {
      demand(wakes < MOST_WAKES, 'the order never comes to rest');
      for (const one of bank.refunds) if (one.status === 'pending') bank.moveRefund(one, 'processed');
      for (const one of bank.payments) if (one.status === 'pending') this.noted(bank.move(one, 'failed'));
      // Recovery finds what no webhook told.
      if (wakes === 0 || bank.outbox.splice(0).length > 0) ledger.hear(bank.lookUp());
      ledger.step = null;
      const onlyAsksAgain =
        ledger.wakesAt() > context.now && this.openCases().some(({ reason }) => reason === 'look_up_failed');
      if (ledger.wakesAt() === Infinity || (this.keys === 'foreign' && onlyAsksAgain)) break;
      if (ledger.wakesAt() > context.now) this.wait(ledger.wakesAt() - context.now);
      this.work();
    }
    if (ledger.wakesAt() === Infinity) this.judge.ended();
  }

  run() {
    if (!this.byCard && this.chance(0.7)) this.payer();
    for (let acts = this.pick([1, 2, 3, 6, 14]); acts > 0; acts--) this.act();
    this.say('calm');
    this.calm = true;
    if (this.keys === 'wrong') this.useKeys('ours');
    for (const one of this.running) this.advance(one, 0);
    this.ledger.setPaused(false);
    this.drain();
    for (let rounds = 0; this.openCases().length > 0; rounds++) {
      demand(rounds < 20, 'deciding cases never ends them');
      const open = this.openCases()[0]!;
      const actions = this.actionsOf(open);
      const closed = [this.pick(actions), ...actions].some((action) => this.decide(open, action));
      demand(closed, `no action closes ${open.reason}`);
      this.drain();
    }
  }
}
