/** Pakka and its peers on the same work, with no app. */
import { readFileSync } from 'node:fs';
import { burst, confirmingWorkflows, emptyWorkflows, latency, trail } from './measures.js';
import { inRounds, type Figures } from './rounds.js';
import type { Stage } from './stage.js';
import { startPakka, startPeer, using } from './systems.js';

/** Workflows are far slower than a burst's bookings, so fewer are timed. The two slowest peers get less work too. */
const WORKFLOWS = 1000;
/** Each system first takes a tenth of its load, unmeasured. */
const warmUp = (size: number) => size / 10;

/** @param toTheEnd Whether to wait for the workflows that trail the burst, which takes longer than all the rest. */
function pakkaRound(stage: Stage, payments: number, toTheEnd: boolean, template?: string) {
  return using(startPakka(stage, { template }), async (pakka) => {
    await confirmingWorkflows(pakka, warmUp(WORKFLOWS));
    const workflows = await confirmingWorkflows(pakka, WORKFLOWS);
    const idle = await latency(pakka);
    await burst(pakka, warmUp(payments));
    await pakka.caughtUp();
    const before = await pakka.temporal.completed('PaymentToBooking');
    const { confirmedAt, ...rates } = await burst(pakka, payments);
    return {
      ...rates,
      idle,
      workflows,
      ...(toTheEnd && (await trail(pakka, before + payments, confirmedAt))),
    };
  });
}

function peerRound(stage: Stage, name: 'graphile' | 'dbos' | 'temporal', payments: number, env = {}) {
  return using(startPeer(stage, name, { settings: env }), async (peer): Promise<Figures> => {
    const ceiling: Figures = {};
    if (name === 'temporal') {
      await emptyWorkflows(peer, warmUp(WORKFLOWS));
      ceiling.empty = await emptyWorkflows(peer, WORKFLOWS);
    }
    const idle = await latency(peer, 20);
    await burst(peer, warmUp(payments));
    const { confirmedAt, ...rates } = await burst(peer, payments);
    return { ...rates, idle, ...ceiling };
  });
}

/** The median of each figure, by system. */
export async function compare(
  stage: Stage,
  { payments, rounds, past }: Record<'payments' | 'rounds' | 'past', number>,
) {
  const systems: Record<string, (round: number) => Promise<Figures>> = {
    pakka: (round) => pakkaRound(stage, payments, round === 1),
    graphile: () => peerRound(stage, 'graphile', payments),
    shared: () => peerRound(stage, 'graphile', payments, { SHARE: '1' }),
    dbos: () => peerRound(stage, 'dbos', payments / 5),
    temporal: () => peerRound(stage, 'temporal', WORKFLOWS / 2),
  };
  if (past > 0) {
    const template = await stage.ledger(past);
    systems.full = () => pakkaRound(stage, payments, false, template);
  }
  return inRounds(rounds, systems);
}

/** The resident memory of `serve` in MB after each tenth of the payments, and its peak. It reads Linux's /proc. */
export function memory(stage: Stage, payments: number) {
  return using(startPakka(stage), async (pakka) => {
    const megabytes = (field: string) =>
      Math.round(
        Number(
          new RegExp(`${field}:\\s*(\\d+)`).exec(
            readFileSync(`/proc/${pakka.serving.child.pid}/status`, 'utf8'),
          )![1],
        ) / 1024,
      );
    const resident: number[] = [];
    for (let tenth = 0; tenth < 10; tenth++) {
      await burst(pakka, payments / 10);
      resident.push(megabytes('VmRSS'));
    }
    return { resident, peak: megabytes('VmHWM') };
  });
}
