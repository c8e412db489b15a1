/** An on-sale: many more buyers than seats, each on a new connection, while the winners' webhooks come in. */
import { setTimeout as delay } from 'node:timers/promises';
import { APP_KEY } from '../test/support/credentials.js';
import { median, quantile, sendAlone, type Answer } from './load.js';
import { AMOUNT, webhooksOf } from './payments.js';
import { check, waitUntil, type Stage } from './stage.js';
import { asApp, startPakka, using, type Pakka } from './systems.js';

const SALE_MS = 5000;
/** The winners pay over this long, so that their webhooks arrive throughout the rush. */
const PAYING_MS = 4000;
const RETRY_MS = 1000;
const MOST_TRIES = 30;
const RESOURCE = 'show';

/** Times are in ms, and null where there was no such answer. */
export interface OnSale {
  /** Until the 200, with any repeats. */
  webhookP99: number;
  webhookMax: number;
  webhooksRepeated: number;
  wonMedian: number;
  wonP99: number;
  soldOut: number;
  soldOutMedian: number | null;
  soldOutP99: number | null;
  /** Buyers who got 503. */
  refused: number;
  refusedMedian: number | null;
  refusedP99: number | null;
  /** Buyers whose connection ended with no answer. */
  unanswered: number;
}

const ifAny = (times: number[], share: number): number | null =>
  times.length > 0 ? quantile(times, share) : null;

/** Starts each at its time, whatever has become of those before, and tells it when that time was. */
async function spreadOver<Result>(
  ms: number,
  count: number,
  start: (index: number, dueAt: number) => Promise<Result>,
): Promise<Result[]> {
  const began = performance.now();
  const started: Promise<Result>[] = [];
  while (started.length < count) {
    const dueAt = began + (started.length * ms) / count;
    if (dueAt > performance.now()) await delay(1);
    else started.push(start(started.length, dueAt));
  }
  return Promise.all(started);
}

interface Delivery {
  ms: number;
  tries: number;
}

/** Sends a webhook until it is acknowledged, as a provider does. */
async function deliver(port: number, webhook: Buffer): Promise<Delivery> {
  const began = performance.now();
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    const { status, ms } = await sendAlone(port, webhook, began);
    if (status === 200) return { ms, tries };
    await delay(RETRY_MS);
  }
  throw new Error(`A webhook was not acknowledged in ${MOST_TRIES} tries.`);
}

async function putResource({ serving }: Pakka, capacity: number): Promise<void> {
  const { status } = await fetch(`${serving.url}/v1/resources/${RESOURCE}`, {
    method: 'PUT',
    headers: { authorization: `Bearer ${APP_KEY}` },
    body: JSON.stringify({ capacity }),
  });
  check('as the status', status, 200);
}

async function verify({ db }: Pakka, seats: number): Promise<void> {
  const confirmed = `select count(*) from pakka.bookings b join pakka.payments p using (order_key)
    where b.status = 'confirmed' and p.standing = 'booked'`;
  const webhooks = `select count(*) from pakka.payment_events where source = 'webhook'`;
  check('bookings', await db.count('select count(*) from pakka.bookings'), seats);
  check('confirmed bookings', await db.count(confirmed), seats);
  check('seats taken', await db.count('select taken from pakka.resources'), seats);
  check('stored webhooks', await db.count(webhooks), 3 * seats);
}

async function sell(pakka: Pakka, buyers: number, seats: number): Promise<OnSale> {
  await putResource(pakka, seats);
  const requests = Array.from({ length: buyers }, (_, index) =>
    asApp('/v1/bookings', { id: `bk_${index}`, resourceId: RESOURCE, amount: AMOUNT, currency: 'INR' }),
  );
  const payments: Promise<Delivery[]>[] = [];
  async function pay(orderId: string): Promise<Delivery[]> {
    await delay((payments.length * PAYING_MS) / seats);
    return Promise.all(Object.values(webhooksOf(orderId)).map((webhook) => deliver(pakka.port, webhook)));
  }
  const answers = await spreadOver(SALE_MS, buyers, async (index, dueAt): Promise<Answer> => {
    const answer = await sendAlone(pakka.port, requests[index]!, dueAt);
    if (answer.status === 201) payments.push(pay(JSON.parse(answer.body).payment.orderId));
    return answer;
  });
  const webhooks = (await Promise.all(payments)).flat();

  const timesOf = (status: number | null, text = ''): number[] =>
    answers.filter((answer) => answer.status === status && answer.body.includes(text)).map(({ ms }) => ms);
  const [won, soldOut, refused, unanswered] = [
    timesOf(201),
    timesOf(409, '"sold_out"'),
    timesOf(503),
    timesOf(null),
  ];
  check('winners', won.length, seats);
  check('other answers', buyers - won.length - soldOut.length - refused.length - unanswered.length, 0);
  await waitUntil(async () => (await pakka.pending()) === 0, 100);
  await verify(pakka, seats);

  const webhookTimes = webhooks.map(({ ms }) => ms);
  return {
    webhookP99: quantile(webhookTimes, 0.99),
    webhookMax: Math.max(...webhookTimes),
    webhooksRepeated: webhooks.filter(({ tries }) => tries > 1).length,
    wonMedian: median(won),
    wonP99: quantile(won, 0.99),
    soldOut: soldOut.length,
    soldOutMedian: ifAny(soldOut, 0.5),
    soldOutP99: ifAny(soldOut, 0.99),
    refused: refused.length,
    refusedMedian: ifAny(refused, 0.5),
    refusedP99: ifAny(refused, 0.99),
    unanswered: unanswered.length,
  };
}

/** `buyers` ask for one of `seats` within five seconds, of a process that has just started with every role. */
export function onSale(stage: Stage, buyers: number, seats: number): Promise<OnSale> {
  return using(startPakka(stage, { appMs: 0 }), (pakka) => sell(pakka, buyers, seats));
}
