/** The faults that belong to no one scenario. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { SandboxControls } from '../../src/sandbox/controls.js';
import type { Cluster, Member } from './cluster.js';
import type { Dice } from './dice.js';
import type { Merchant } from './merchant.js';

export interface Outage {
  kind: Kind;
  target: string;
  from: number;
  to: number;
  /** What a worker that must be refused said, or `started`. */
  refusal?: string;
}

type Kind =
  | `${'api' | 'worker'} ${'kill' | 'pause'}`
  | `${'Postgres' | 'Temporal'} restart`
  | 'Temporal wipe'
  | `${'bank' | 'app'} outage`
  | 'wrong keys'
  | `${'forgetful' | 'foreign'} worker`;

export const WEBHOOK_FAULTS = { drop: 0.03, repeat: 0.1, delay: 0.1, maxDelayMs: 3000, reorder: 0.2 };
/** Past an attempt's timeout, so that a worker wakes to find its work taken over, and within CHARGE_QUIET. */
const LONGEST_PAUSE_MS = 7000;
/** Stripe's `findOrder` names no booking, so the checker could not tell whose attempt a fault there had spent. */
const OPERATIONS = ['createOrder', 'lookUp', 'list', 'charge', 'capture', 'refund', 'transfers'] as const;

/** Starts the faults that strike by chance. A charge whose reply is lost is left to the card's script. */
export async function startNoise(bank: SandboxControls, merchant: Merchant, dice: Dice) {
  const seed = () => dice.between(1, 2 ** 30);
  await bank.configure({ webhookFaults: { ...WEBHOOK_FAULTS, seed: seed() } });
  const faults: { id: number }[] = [];
  const add = async (fault: Parameters<SandboxControls['addFault']>[0]) =>
    faults.push(await bank.addFault({ ...fault, seed: seed() }));
  const refusals = [
    { answer: 429, retryAfter: 1 },
    { answer: 500 },
    { answer: 503 },
    { answer: 'hang' },
  ] as const;
  for (const effect of refusals) {
    await add({ operation: [...OPERATIONS], ...effect, probability: 0.005 });
  }
  await add({ operation: 'lookUp', answer: 400, probability: 0.01 });
  for (const answer of ['reset', 'hang', 502] as const) {
    const lost = { answer, acts: true };
    await add({ operation: 'createOrder', ...lost, probability: 0.003 });
    await add({ operation: ['capture', 'refund'], ...lost, probability: 0.05 });
  }
  merchant.mood.flaky = true;

  return async function stop() {
    merchant.mood.flaky = false;
    await bank.configure({ webhookFaults: {} });
    for (const fault of faults) await bank.clearFaults(fault);
  };
}

/** The outages of a run, in order. With no kills there are none. */
export function planOutages(kills: number, dice: Dice): Kind[] {
  const times = (count: number, ...kinds: Kind[]) =>
    Array.from({ length: Math.ceil(count) }, (_, index) => kinds[index % kinds.length]!);
  return dice.shuffled([
    ...times(kills, 'worker kill', 'api kill'),
    ...times(kills / 5, 'worker pause', 'api pause'),
    ...times(kills / 16, 'Postgres restart'),
    ...times(kills / 25, 'Temporal restart'),
    ...times(kills / 50, 'bank outage'),
    ...times(kills / 50, 'app outage'),
    ...times(Math.min(kills, 1), 'Temporal wipe'),
    ...times(kills / 25, 'wrong keys'),
    ...times(kills / 25, 'forgetful worker'),
    ...times(kills / 25, 'foreign worker'),
  ]);
}

export function createHavoc(cluster: Cluster, bank: SandboxControls, merchant: Merchant) {
  const outages: Outage[] = [];
  const lastOn = new Map<string, Promise<void>>();

  /** Outages overlap, but those of one target take turns. */
  function strike(kind: Kind, target: string, act: (outage: Outage) => Promise<unknown>) {
    const turn = (lastOn.get(target) ?? Promise.resolve()).then(async () => {
      const outage = { kind, target, from: Date.now(), to: Infinity };
      outages.push(outage);
      await act(outage);
      outage.to = Date.now();
    });
    lastOn.set(target, turn);
    return turn;
  }

  /** Resolves when the target is back. */
  function inflict(kind: Kind, dice: Dice): Promise<void> {
    const { postgres, temporal } = cluster;
    const victim: Member = dice.pick(...(kind.startsWith('api') ? cluster.apis : cluster.workers));
    const pauseMs = dice.between(1000, LONGEST_PAUSE_MS);
    const downMs = dice.between(200, 1500);
    switch (kind) {
      case 'api kill':
      case 'worker kill':
        return strike(kind, victim.name, () => victim.kill().then(victim.start));
      case 'api pause':
      case 'worker pause':
        return strike(kind, victim.name, async () => {
          victim.signal('SIGSTOP');
          await sleep(pauseMs);
          victim.signal('SIGCONT');
        });
      case 'Postgres restart':
        return strike(kind, 'postgres', async () => {
          await postgres.crash();
          await sleep(downMs);
          await postgres.start();
        });
      case 'Temporal restart':
      case 'Temporal wipe':
        return strike(kind, 'temporal', async () => {
          await temporal.crash();
          await (kind === 'Temporal wipe' ? cluster.eraseTemporal() : sleep(downMs));
          await temporal.start();
        });
      case 'bank outage':
      case 'wrong keys':
        return strike(kind, 'bank', async () => {
          const fault = await bank.addFault(
            kind === 'wrong keys'
              ? { operation: ['lookUp', 'list'], otherAccount: true }
              : { operation: [...OPERATIONS], answer: 503 },
          );
          await sleep(1000 + downMs);
          await bank.clearFaults(fault);
        });
      case 'app outage':
        return strike(kind, 'app', async () => {
          merchant.mood.down = true;
          await sleep(1000 + downMs);
          merchant.mood.down = false;
        });
      case 'forgetful worker':
        return strike(kind, 'settings', async (outage) => {
          outage.refusal = await cluster.tryWorker({ CONFIRM_URL: undefined, NOTIFY_URL: undefined });
        });
      case 'foreign worker':
        // A namespace that has just been wiped is anyone's, so this takes turns with Temporal's outages.
        return strike(kind, 'temporal', async (outage) => {
          await cluster.namespaceClaimed();
          outage.refusal = await cluster.tryWorker({ DATABASE_URL: cluster.otherDatabaseUrl });
        });
    }
  }

  return { outages, inflict };
}
