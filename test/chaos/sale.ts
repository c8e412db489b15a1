/** What a scenario can do to one sale, as the app, the payer and the operator. It waits on what the app is told. */
import { createHash } from 'node:crypto';
import type { CardAnswer } from '../../src/sandbox/cards.js';
import type { SandboxControls } from '../../src/sandbox/controls.js';
import type { ProviderName } from '../../src/sandbox/records.js';
import { OPERATOR_KEYS } from '../support/credentials.js';
import type { Client } from './client.js';
import type { Dice } from './dice.js';
import type { Account, Merchant } from './merchant.js';
import { statusHeard, type AppAnswer, type Ending, type Notice, type SaleRecord } from './records.js';

export interface Stage {
  api: Client;
  bank: SandboxControls;
  merchant: Merchant;
  /** Null without an emulator. */
  publish: ((body: string) => Promise<unknown>) | null;
  complain: (what: string) => void;
  sales: SaleRecord[];
  capacities: Record<string, number>;
}

/** Resources with room for everyone, which most sales share. */
export const HALLS = ['hall_1', 'hall_2', 'hall_3'];
/** Longer than any run. */
const HOLD_SECONDS = 86_400;
/** Faults alone can lead to these. The operator retries, and the checker demands proof of the faults. */
const RETRIED = ['charge_failed', 'capture_failed', 'dead_letter'];

export async function putResource(stage: Stage, id: string, capacity: number, closesAt?: string) {
  stage.capacities[id] = capacity;
  await stage.api('PUT', `/v1/resources/${id}`, { capacity, closesAt });
}

export class Sale implements Account {
  readonly record: SaleRecord;
  readonly bank: SandboxControls;
  /** The order that `pay` pays. */
  orderId = '';
  /** The app's answer about the booking, and about an order that has none. */
  readonly appSays: Record<'booking' | 'offer', AppAnswer> = { booking: 'confirmed', offer: 'later' };
  private readonly watchers = new Set<() => void>();
  private readonly caseIds = new Map<string, string>();
  private rivals = 0;

  constructor(
    readonly stage: Stage,
    readonly dice: Dice,
    about: { id: string; scenario: string; provider: ProviderName },
  ) {
    this.bank = stage.bank;
    this.record = {
      ...about,
      ...{
        amount: dice.between(100, 5000) * 100,
        resourceId: dice.pick(null, ...HALLS),
        seats: dice.between(1, 3),
      },
      ...{
        registered: false,
        ownOrderId: null,
        startedAt: Date.now(),
        waitingFor: 'its start',
        ending: null,
      },
      ...{ calledFor: [], requests: [], kept: 0, answers: [], notices: [], decisions: [] },
    };
    stage.sales.push(this.record);
    stage.merchant.accounts.set(about.id, this);
  }

  get amount() {
    return this.record.amount;
  }

  asked({ bookingId, paymentId }: { bookingId: string | null; paymentId: string | null }) {
    const answer = this.appSays[bookingId === null ? 'offer' : 'booking'];
    this.record.answers.push({ paymentId, answer });
    for (const watcher of this.watchers) watcher();
    return answer;
  }

  told(notice: Notice) {
    const { notices, calledFor } = this.record;
    if (notices.some(({ id }) => id === notice.id)) return;
    notices.push(notice);
    if (notice.type === 'review.opened') {
      const { id, reason } = notice.review!;
      if (calledFor.some((call) => call.reason === reason) && !this.caseIds.has(reason))
        this.caseIds.set(reason, id);
      else if (RETRIED.includes(reason))
        this.send(id, reason, 'retry').catch((error: unknown) => this.stage.complain(String(error)));
    }
    for (const watcher of this.watchers) watcher();
  }

  until(what: string, holds: () => boolean) {
    this.record.waitingFor = what;
    return new Promise<void>((resolve) => {
      const watcher = () => holds() && this.watchers.delete(watcher) && resolve();
      this.watchers.add(watcher);
      watcher();
    });
  }

  count(type: string) {
    return this.record.notices.filter((notice) => notice.type === type).length;
  }

  hears(type: string) {
    return this.until(type, () => this.count(type) > 0);
  }

  /** Makes this a sale of the one seat of a resource of its own. */
  async forLastSeat() {
    Object.assign(this.record, { resourceId: `seat_${this.record.id}`, seats: 1 });
    await putResource(this.stage, this.record.resourceId!, 1);
  }

  /** Another sale, of the same seats. */
  rival() {
    const { id, scenario, resourceId, seats } = this.record;
    const provider = this.dice.pick('razorpay', 'stripe');
    const rival = new Sale(this.stage, this.dice, { id: `${id}_${++this.rivals}`, scenario, provider });
    Object.assign(rival.record, { resourceId, seats });
    return rival;
  }

  /** Makes an order as the app's own checkout would. */
  async ownOrder() {
    const { provider, amount } = this.record;
    this.orderId = this.record.ownOrderId = (await this.bank.createOrder({ provider, amount })).id;
    this.stage.merchant.accounts.set(this.orderId, this);
  }

  private request(more: object) {
    const { id, provider, amount, resourceId, seats } = this.record;
    return { id, provider, amount, currency: 'INR', resourceId, seats, holdSeconds: HOLD_SECONDS, ...more };
  }

  async book(more: object = {}) {
    this.record.waitingFor = 'its booking to be accepted';
    const booked = await this.stage.api(
      'POST',
      '/v1/bookings',
      this.request({ orderId: this.record.ownOrderId, ...more }),
    );
    this.record.registered = true;
    this.orderId = booked.payment.orderId;
  }

  /** On the app's own order, since Pakka makes none for a hold that has run out before the bank answers. */
  async bookBriefly() {
    await this.ownOrder();
    await this.book({ holdSeconds: 1 });
  }

  pay(more: Parameters<SandboxControls['pay']>[0] = {}) {
    return this.bank.pay({ orderId: this.orderId, ...more });
  }

  async cancel(refundAmount?: number) {
    this.record.waitingFor = 'its cancellation to be accepted';
    this.record.kept = this.amount - (refundAmount ?? this.amount);
    await this.stage.api('POST', `/v1/bookings/${this.record.id}/cancel`, { refundAmount });
  }

  card(...answers: CardAnswer[]) {
    return this.bank.scriptCard({ token: `token_${this.record.id}`, answers });
  }

  /** Asks for the saved card to be charged, by Pub/Sub or over HTTP. */
  async charge(more: object = {}) {
    const { api, publish } = this.stage;
    const card = {
      customerId: 'cust_1',
      token: `token_${this.record.id}`,
      email: 'payer@example.com',
      contact: '+919000090000',
    };
    const request = this.request({ card, ...more });
    const body = JSON.stringify(request);
    const byPubSub = this.dice.chance(0.6) && publish;
    this.record.waitingFor = 'its charge request to be accepted';
    await (byPubSub ? publish(body) : api('POST', '/v1/charges', request));
    this.record.registered = true;
    this.record.requests.push({
      via: byPubSub ? 'pubsub' : 'api',
      sha256: createHash('sha256').update(body).digest('hex'),
    });
  }

  private async send(caseId: string, reason: string, action: string, more: object = {}) {
    this.record.decisions.push({ caseId, reason, action });
    const decision = { action, note: 'as the scenario says', ...more };
    const operators = this.dice.chance(0.3) ? Object.values(OPERATOR_KEYS) : [OPERATOR_KEYS.asha];
    // The other operator may have won, or this one's first reply been lost. The checker compares the outcome.
    const options = { tolerated: 'already_closed' };
    await Promise.all(
      operators.map((key) =>
        this.stage.api('POST', `/v1/reviews/${caseId}/decision`, decision, { key, ...options }),
      ),
    );
  }

  /** Says that `cause` calls for a person, and waits until the app hears of the case. */
  async review(reason: string, cause: () => Promise<unknown>) {
    const call: SaleRecord['calledFor'][number] = { reason, outcome: null };
    this.record.calledFor.push(call);
    await cause();
    await this.until(`a case for ${reason}`, () => this.caseIds.has(reason));
    const caseId = this.caseIds.get(reason)!;
    const closes = (outcome: string) => {
      call.outcome = outcome;
      return this.until(`case ${caseId} to close`, () =>
        this.record.notices.some(({ type, review }) => type === 'review.closed' && review?.id === caseId),
      );
    };
    return {
      resolves: () => closes('resolved'),
      decide: (action: string, more?: object) =>
        Promise.all([closes(action), this.send(caseId, reason, action, more)]),
    };
  }

  /** States the ending, and waits until the app has heard of it. */
  async ends(booking: Ending['booking'], { captured = 1, refunds = [] }: Partial<Ending> = {}) {
    this.record.ending = { booking, captured, refunds };
    await this.until(
      `the app to hear of ${booking} and ${refunds.length} refunds`,
      () => statusHeard(this.record) === booking && this.count('refund.completed') >= refunds.length,
    );
    this.record.waitingFor = null;
  }

  endsRefunded(reason: string) {
    return this.ends(`cancelled:${reason}`, { refunds: [this.amount] });
  }
}
