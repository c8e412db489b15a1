/**
 * One run of recover-payments for one provider. Each kind of entry has three sweeps. The `deep` one alone misses
 * nothing, since each of its windows reaches back from the end of the last; `fresh` and `recent` are there to be prompt.
 */
import { setTimeout as delay } from 'node:timers/promises';
import { expireAbandoned } from '../ledger/abandoned-holds.js';
import { readControls, type Controls } from '../ledger/controls.js';
import { readCursor, saveCursor } from '../ledger/cursors.js';
import type { Database } from '../ledger/database.js';
import { LIST_KINDS, ProviderError, type ListQuery, type Provider } from '../providers/provider.js';
import { noTally, scanPage, type Recovery, type Scan, type Tally } from './recovery-page.js';

type Kind = ListQuery['kind'];

interface Sweep extends Scan {
  depth: 'fresh' | 'recent' | 'deep';
  done: boolean;
}

interface Place {
  /** The one that has waited longest for a request comes first. */
  sweeps: Sweep[];
  /** The provider has asked to be left alone until then. */
  quietUntil: number;
}

export interface RecoveryRun extends Tally {
  /** A sweep is unfinished, and goes on in the next run. */
  behind: boolean;
  failure: string | null;
}

export interface Limits {
  budget: number;
  runMs: number;
  signal: AbortSignal;
}

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
/** How long after its creation an entry can still change: a late authorization, a refund that fails, a verdict. */
const CHANGES_FOR_MS: Record<Kind, number> = { payments: 7 * DAY, refunds: 30 * DAY, disputes: 180 * DAY };
const EVERY_RUNS = { recent: 5, deep: 30 };
const LONGEST_GAP_MS = DAY / 4;
const WEBHOOK_GRACE_MS = 1000;
/** A longer `Retry-After` is waited out between runs. */
const LONGEST_WAIT_MS = 3000;

/** How long the provider wants to be left alone, or null if the error is not of that sort. */
export function quietFor(error: unknown): number | null {
  if (!(error instanceof ProviderError)) return null;
  return error.extra.retryAfterMs ?? (error.code === 'http_429' ? 2 * LONGEST_WAIT_MS : null);
}

function startOf(depth: Sweep['depth'], kind: Kind, last: Sweep | undefined, controls: Controls): number {
  const { now, adoptFrom, policy } = controls;
  if (depth === 'fresh') return now - 15 * MINUTE - policy.recoverEveryMs;
  if (depth === 'recent') return now - LONGEST_GAP_MS - policy.recoverEveryMs;
  return Math.max(0, Math.min(last?.to ?? adoptFrom, now) - CHANGES_FOR_MS[kind]);
}

/** Starts the sweeps that are due. An unfinished `fresh` one is dropped, and `recent` takes over from it. */
function startSweeps({ sweeps }: Place, controls: Controls): void {
  const { now, policy } = controls;
  for (const depth of ['deep', 'recent', 'fresh'] as const) {
    for (const kind of LIST_KINDS) {
      const find = (wanted: string): Sweep | undefined =>
        sweeps.find((sweep) => sweep.kind === kind && sweep.depth === wanted);
      const last = find(depth);
      if (last && depth !== 'fresh') {
        const gapMs = Math.min(EVERY_RUNS[depth] * policy.recoverEveryMs, LONGEST_GAP_MS);
        const takesOver = depth === 'recent' && find('fresh')?.done === false;
        if (!last.done || (Math.abs(now - last.to) < gapMs && !takesOver)) continue;
      }
      const from = startOf(depth, kind, last, controls);
      const next: Sweep = { kind, depth, from, to: now, cursor: null, fetched: [], done: false };
      if (last) Object.assign(last, next);
      else sweeps.push(next);
    }
  }
}

export async function recoverProvider(
  db: Database,
  provider: Provider,
  limits: Limits,
): Promise<RecoveryRun> {
  const controls = await readControls(db);
  const name = `recovery:${provider.name}`;
  const place = (await readCursor<Place>(db, name)) ?? { sweeps: [], quietUntil: 0 };
  const run: RecoveryRun = { ...noTally(), behind: true, failure: null };
  const began = performance.now();
  const now = (): number => controls.now + performance.now() - began;
  const isQuiet = (): boolean => now() < place.quietUntil;
  if (isQuiet()) return { ...run, failure: 'it has asked for a wait, which is not over' };
  startSweeps(place, controls);

  const failed = new Set<Kind>();
  /** Gives the chosen sweeps a page each in turn, until they are done or the run has used this share of its limits. */
  async function work(chosen: (sweep: Sweep) => boolean, share: number): Promise<void> {
    const mayAsk = (): boolean =>
      run.requests < limits.budget * share &&
      performance.now() - began < limits.runMs * share &&
      !limits.signal.aborted &&
      !isQuiet();
    const recovery: Recovery = {
      ...{ db, provider, adoptFrom: controls.adoptFrom, backfill: false, tally: run },
      async ask(call) {
        if (!mayAsk()) return null;
        run.requests++;
        return call(AbortSignal.timeout(controls.policy.bankTimeoutMs));
      },
    };
    while (mayAsk()) {
      const sweep = place.sweeps.find((each) => !each.done && chosen(each) && !failed.has(each.kind));
      if (!sweep) return;
      place.sweeps = [...place.sweeps.filter((each) => each !== sweep), sweep];
      try {
        const graceMs = sweep.depth === 'fresh' && sweep.cursor === null ? WEBHOOK_GRACE_MS : 0;
        sweep.done = (await scanPage(recovery, sweep, graceMs)) === 'done';
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        const quietMs = quietFor(error);
        if (quietMs !== null && quietMs <= LONGEST_WAIT_MS && mayAsk()) await delay(Math.max(quietMs, 250));
        else {
          // A rate limit that only slows the sweeps of older entries leaves the run behind, and is no failure.
          if (quietMs === null || sweep.depth === 'fresh')
            run.failure = `listing ${sweep.kind}: ${error.message}`;
          failed.add(sweep.kind);
          if (quietMs !== null) place.quietUntil = now() + quietMs;
          // It may be the cursor that is refused.
          if (error.kind === 'rejected') sweep.cursor = null;
        }
      }
      await saveCursor(db, name, place);
      if (sweep.done && sweep.kind === 'payments' && sweep.wholeWith)
        await expireAbandoned(db, provider.name, { ...sweep, keyFingerprint: sweep.wholeWith });
    }
  }

  // The fresh sweeps get at most half of the requests and of the time, so that the others always move on.
  await work(({ depth }) => depth === 'fresh', 0.5);
  await work(({ depth }) => depth !== 'fresh', 1);
  return { ...run, behind: place.sweeps.some(({ done }) => !done) };
}
