/** One run of recover-payments for one provider. It shares its requests among the sweeps that are under way. */
import { setTimeout as delay } from 'node:timers/promises';
import { ProviderError, type Provider } from '../providers/provider.js';
import { readControls } from '../store/db/controls.js';
import { readCursor, saveCursor } from '../store/db/cursors.js';
import type { Database } from '../store/db/database.js';
import { expireAbandoned, readHolds } from './abandoned-holds.js';
import { noTally, scanPage, type Recovery, type Tally } from './page.js';
import { planAfter, planChanges, planLists, type Sweep } from './plan.js';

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

interface Limits {
  budget: number;
  runMs: number;
  signal: AbortSignal;
}

const WEBHOOK_GRACE_MS = 1000;
/** A longer `Retry-After` is waited out between runs. */
const LONGEST_WAIT_MS = 3000;

/** How long the provider wants to be left alone, or null if the error is not of that sort. */
export function quietFor(error: unknown): number | null {
  if (!(error instanceof ProviderError)) return null;
  return error.extra.retryAfterMs ?? (error.code === 'http_429' ? 2 * LONGEST_WAIT_MS : null);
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
  const { changes, keyFingerprint } = provider;
  if (!changes) planLists(place.sweeps, controls);
  else
    planChanges(place.sweeps, controls, { ...changes, keyFingerprint }, await readHolds(db, provider.name));

  const sees = (orderRef: string): Promise<boolean> =>
    provider.checkOrder(orderRef, AbortSignal.timeout(controls.policy.bankTimeoutMs)).then(
      () => true,
      () => false,
    );
  const failed = new Set<Sweep['kind']>();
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
      const reachesNow = sweep.depth === 'fresh' || sweep.kind === 'changes';
      try {
        const graceMs = reachesNow && sweep.cursor === null ? WEBHOOK_GRACE_MS : 0;
        sweep.done = (await scanPage(recovery, sweep, graceMs)) === 'done';
        if (sweep.done) planAfter(place.sweeps, sweep);
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        const quietMs = quietFor(error);
        if (quietMs !== null && quietMs <= LONGEST_WAIT_MS && mayAsk()) await delay(Math.max(quietMs, 250));
        else {
          // A rate limit that only slows the sweeps of older entries leaves the run behind, and is no failure.
          if (quietMs === null || reachesNow) run.failure = `listing ${sweep.kind}: ${error.message}`;
          failed.add(sweep.kind);
          if (quietMs !== null) place.quietUntil = now() + quietMs;
          // It may be the cursor that is refused.
          if (error.kind === 'rejected') sweep.cursor = null;
        }
      }
      await saveCursor(db, name, place);
      if (sweep.done && sweep.kind === 'payments' && sweep.wholeWith)
        await expireAbandoned(db, provider.name, { ...sweep, keyFingerprint: sweep.wholeWith }, sees);
    }
  }

  // The fresh sweeps get at most half of the requests and of the time, so that the others always move on.
  await work(({ depth }) => depth === 'fresh', 0.5);
  await work(({ depth }) => depth !== 'fresh', 1);
  return { ...run, behind: place.sweeps.some(({ done }) => !done) };
}
