/** One run: set the stage, play the scenarios through the outages, wait for everything to end, gather the evidence. */
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import pTimeout from 'p-timeout';
import { startSandbox } from '../../src/sandbox/index.js';
import { openPubSub } from '../../src/workers/pubsub/client.js';
import { CREDENTIALS, pakkaSettings } from '../support/credentials.js';
import { createClient } from './client.js';
import { startCluster, type Cluster, type Defer } from './cluster.js';
import { diceOf } from './dice.js';
import { createHavoc, planOutages, startNoise } from './havoc.js';
import { readLedger, workInHand } from './ledger.js';
import { startMerchant } from './merchant.js';
import type { Evidence } from './records.js';
import { HALLS, putResource, Sale, type Stage } from './sale.js';
import { deal } from './scenarios/index.js';
import { chaosSettings, SETTLE_WITHIN_MS } from './settings.js';
import type { Tally } from './tally.js';

export interface Options {
  payments: number;
  kills: number;
  seed: number;
  logFolder: string;
  say: (line: string) => void;
  /** Ends the run early, with no result. */
  signal?: AbortSignal;
}

export interface Run {
  evidence: Evidence;
  appMishaps: Tally;
  webhooksDropped: number;
  playedMs: number;
}

/** The load follows what the machine can do: a scenario starts when one of this many has ended. */
const AT_ONCE = 300;
const MOST_A_SECOND = 100;
/** Outages are at least this far apart, with new work all the way through. */
const SHORTEST_ROUND_MS = 2000;
/** The run gives up if no scenario can start for this long. */
const STUCK_AFTER_MS = 120_000;
const PROGRESS_EVERY_MS = 10_000;
const STREAMS = { deck: -1, outages: -2, noise: -3, app: -4 };

const unended = ({ sales }: Stage) => sales.filter(({ waitingFor }) => waitingFor !== null).length;

/** Resolves when every scenario has started and every outage is over. */
async function play(
  options: Options,
  stage: Stage,
  havoc: ReturnType<typeof createHavoc>,
  ended: AbortSignal,
) {
  const { payments, kills, seed } = options;
  const deck = deal(payments, diceOf(seed, STREAMS.deck));
  const dice = diceOf(seed, STREAMS.outages);
  const plan = planOutages(kills, dice);
  const limit = pLimit(AT_ONCE);

  const start = (index: number) =>
    new Promise<true>((started) => {
      const { name, only, ...scenario } = deck[index]!;
      const own = diceOf(seed, index);
      void limit(async () => {
        started(true);
        const provider = only ?? own.pick('razorpay', 'stripe');
        const sale = new Sale(stage, own, { id: `bk_${index}`, scenario: name, provider });
        await scenario.play(sale).catch((error: unknown) => {
          stage.complain(`${sale.record.id} (${name}) could not go on: ${String(error)}`);
          sale.record.waitingFor = null;
        });
      });
    });

  const perRound = deck.length / Math.max(1, plan.length);
  const gapMs = Math.max(1000 / MOST_A_SECOND, SHORTEST_ROUND_MS / perRound);
  const inflicted: Promise<void>[] = [];
  const failed = (error: unknown) => stage.complain(`An outage could not be ended: ${String(error)}`);
  for (let index = 0; index < deck.length; index++) {
    const gap = sleep(gapMs);
    if (
      !(await pTimeout(start(index), { milliseconds: STUCK_AFTER_MS, fallback: () => false, signal: ended }))
    ) {
      limit.clearQueue();
      stage.complain(`${AT_ONCE} scenarios are stuck, so the last ${deck.length - index} were not played.`);
      break;
    }
    await gap;
    while (inflicted.length < plan.length && index + 1 >= (inflicted.length + 0.5) * perRound) {
      // At most two at once.
      await inflicted.at(-2);
      ended.throwIfAborted();
      inflicted.push(havoc.inflict(plan[inflicted.length]!, dice).catch(failed));
    }
  }
  await Promise.all(inflicted);
}

async function unfinished(stage: Stage, cluster: Cluster) {
  const { undelivered } = await stage.bank.deliveries({ hashes: false });
  const left = [
    ...(unended(stage) > 0 ? [`${unended(stage)} sales waiting`] : []),
    ...(undelivered > 0 ? [`${undelivered} webhooks unacknowledged`] : []),
    ...(await workInHand(cluster.env.DATABASE_URL!)),
  ];
  if (left.length > 0) return left;
  const health = await fetch(`${cluster.urls[0]!}/statusz`, { signal: AbortSignal.timeout(10_000) });
  const said = await health.text();
  return health.ok ? [] : [`/statusz gives ${health.status}: ${said}`];
}

async function settle(stage: Stage, cluster: Cluster, ended: AbortSignal): Promise<Evidence['settling']> {
  const began = Date.now();
  for (;;) {
    const left = await unfinished(stage, cluster).catch((error: unknown) => [String(error)]);
    const tookMs = Date.now() - began;
    if (left.length === 0 || tookMs > SETTLE_WITHIN_MS)
      return { tookMs, limitMs: SETTLE_WITHIN_MS, unfinished: left };
    await sleep(500, null, { signal: ended });
  }
}

async function perform(options: Options, defer: Defer, ended: AbortSignal): Promise<Run> {
  const { seed, say, logFolder } = options;
  const incidents: string[] = [];
  const complain = (what: string) => {
    if (!ended.aborted) incidents.push(what);
  };

  const sandbox = await startSandbox(CREDENTIALS);
  defer(() => sandbox.close());
  const bank = sandbox.controls;
  const merchant = await startMerchant(diceOf(seed, STREAMS.app), complain);
  defer(merchant.close);
  const settings = {
    ...pakkaSettings(sandbox.url),
    ...merchant.settings,
    ...chaosSettings(options.payments),
  };
  const cluster = await startCluster({ settings, logFolder, defer, say, complain });
  if (incidents.length > 0) throw new Error(incidents.join('\n'));
  await bank.configure({ webhookUrl: cluster.urls });

  const pubSub = cluster.pubSub && openPubSub(cluster.pubSub);
  defer(() => pubSub?.close());
  const topic = pubSub?.topic('payments');
  const stage: Stage = {
    ...{ bank, merchant, complain, sales: [], capacities: {} },
    api: createClient(cluster.urls, ended, complain),
    publish: topic ? (body) => topic.publishMessage({ data: Buffer.from(body) }) : null,
  };
  for (const hall of HALLS) await putResource(stage, hall, 1_000_000);

  const havoc = createHavoc(cluster, bank, merchant);
  const began = Date.now();
  const progress = setInterval(() => {
    const seconds = Math.round((Date.now() - began) / 1000);
    say(
      `${seconds} s: ${stage.sales.length} sales begun, ${unended(stage)} under way, ${havoc.outages.length} outages`,
    );
  }, PROGRESS_EVERY_MS);
  defer(() => clearInterval(progress));

  const stopNoise = await startNoise(bank, merchant, diceOf(seed, STREAMS.noise));
  await play(options, stage, havoc, ended);
  await stopNoise();
  const playedMs = Date.now() - began;
  say('The faults have stopped.');
  const settling = await settle(stage, cluster, ended);

  const { acknowledged, dropped } = await bank.deliveries();
  const evidence: Evidence = {
    ...{ acknowledged, settling, incidents, outages: havoc.outages, capacities: stage.capacities },
    ledger: await readLedger(cluster.env.DATABASE_URL!),
    books: await bank.books(),
    calls: await bank.calls(),
    sales: structuredClone(stage.sales),
  };
  return { evidence, playedMs, appMishaps: merchant.mishaps, webhooksDropped: dropped };
}

export async function runChaos(options: Options): Promise<Run> {
  const undos: (() => unknown)[] = [];
  const over = new AbortController();
  try {
    const ended = AbortSignal.any([over.signal, options.signal ?? over.signal]);
    return await perform(options, (undo) => undos.push(undo), ended);
  } finally {
    over.abort();
    for (const undo of undos.reverse()) await Promise.allSettled([Promise.resolve().then(undo)]);
  }
}
