/** Which sweeps of a provider's books a run of recovery starts, and how far back each reaches. */
import { LIST_KINDS, type ListQuery } from '../providers/provider.js';
import type { Controls } from '../store/db/controls.js';
import type { Holds } from './abandoned-holds.js';
import type { Scan } from './page.js';

export interface Sweep extends Scan {
  depth: 'fresh' | 'recent' | 'deep';
  done: boolean;
  /** Of a sweep of changes: the keys that began it. */
  keyFingerprint?: string;
}

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
/** How long after its creation an entry can still change: a late authorization, a refund that fails, a verdict. */
const CHANGES_FOR_MS: Record<ListQuery['kind'], number> = {
  payments: 7 * DAY,
  refunds: 30 * DAY,
  disputes: 180 * DAY,
};
const EVERY_RUNS = { recent: 5, deep: 30, idleChanges: 10 };
const LONGEST_GAP_MS = DAY / 4;
const LONGEST_IDLE_GAP_MS = 10 * MINUTE;
/** Allows for a list that lags, and for clocks that differ. */
const OVERLAP_MS = 15 * MINUTE;
/** Up to this many holds that have run out, their own look-ups cost no more than a listing may. */
const FEW_HOLDS = 10;

function find(sweeps: Sweep[], kind: Sweep['kind'], depth: Sweep['depth']): Sweep | undefined {
  return sweeps.find((sweep) => sweep.kind === kind && sweep.depth === depth);
}

/** Starts a sweep, in place of the last one of its kind and depth. */
function start(sweeps: Sweep[], given: Omit<Sweep, 'cursor' | 'fetched' | 'done'>): void {
  const next: Sweep = { ...given, cursor: null, fetched: [], foundAny: false, done: false };
  const last = find(sweeps, given.kind, given.depth);
  if (last) Object.assign(last, next);
  else sweeps.push(next);
}

function isDue(last: Sweep | undefined, now: number, gapMs: number): boolean {
  return !last || (last.done && Math.abs(now - last.to) >= gapMs);
}

/** These alone miss nothing that is new, since each window reaches back from the end of the last. */
function startDeep(sweeps: Sweep[], { now, adoptFrom }: Controls, gapMs: number): void {
  for (const kind of LIST_KINDS) {
    const last = find(sweeps, kind, 'deep');
    const from = Math.max(0, Math.min(last?.to ?? adoptFrom, now) - CHANGES_FOR_MS[kind]);
    if (isDue(last, now, gapMs)) start(sweeps, { kind, depth: 'deep', from, to: now });
  }
}

/**
 * For a provider that lists only by creation time. `fresh` and `recent` are there to be prompt. An unfinished `fresh`
 * sweep is dropped, and `recent` takes over from it.
 */
export function planLists(sweeps: Sweep[], controls: Controls): void {
  const { now } = controls;
  const everyMs = controls.policy.recoverEveryMs;
  const gapMs = (runs: number): number => Math.min(runs * everyMs, LONGEST_GAP_MS);
  startDeep(sweeps, controls, gapMs(EVERY_RUNS.deep));
  for (const kind of LIST_KINDS) {
    const takesOver = find(sweeps, kind, 'fresh')?.done === false;
    if (isDue(find(sweeps, kind, 'recent'), now, takesOver ? 0 : gapMs(EVERY_RUNS.recent)))
      start(sweeps, { kind, depth: 'recent', from: now - LONGEST_GAP_MS - everyMs, to: now });
    start(sweeps, { kind, depth: 'fresh', from: now - OVERLAP_MS - everyMs, to: now });
  }
}

/**
 * For a provider that also lists what has changed, and rations reads. The `recent` sweep of changes goes on from where
 * the last one ended. The lists are read once a day, which covers what is older than the changes that it keeps.
 */
export function planChanges(
  sweeps: Sweep[],
  controls: Controls,
  { keptForMs, keyFingerprint }: { keptForMs: number; keyFingerprint: string },
  holds: Holds,
): void {
  const { now, adoptFrom } = controls;
  const everyMs = controls.policy.recoverEveryMs;
  startDeep(sweeps, controls, DAY);

  const last = find(sweeps, 'changes', 'recent');
  // Other keys may have been another account's.
  const coveredTo = last?.keyFingerprint === keyFingerprint ? last.to : null;
  const isIdle = coveredTo !== null && !last?.foundAny && !holds.anyIsNew;
  const idleGapMs = Math.min(EVERY_RUNS.idleChanges * everyMs, LONGEST_IDLE_GAP_MS);
  if (last && (!last.done || find(sweeps, 'payments', 'recent')?.done === false)) {
    // New payments must not wait for a backlog.
    start(sweeps, { kind: 'changes', depth: 'fresh', from: now - OVERLAP_MS - everyMs, to: now });
  } else if (isDue(last, now, isIdle ? idleGapMs : 0)) {
    const from = Math.max(now - keptForMs, Math.min(coveredTo ?? adoptFrom, now) - OVERLAP_MS);
    start(sweeps, { kind: 'changes', depth: 'recent', from, to: now, keyFingerprint });
  }

  // Only a list of the payments themselves shows that a hold has none.
  if (holds.runOut > FEW_HOLDS && isDue(find(sweeps, 'payments', 'fresh'), now, 0)) {
    const from = Math.max(holds.oldestRunOutAt - OVERLAP_MS, now - CHANGES_FOR_MS.payments);
    start(sweeps, { kind: 'payments', depth: 'fresh', from, to: now });
  }
}

/** Changes carry no fees, so a window that had any has its payments listed too. */
export function planAfter(sweeps: Sweep[], { kind, depth, from, to, foundAny }: Sweep): void {
  if (kind === 'changes' && depth === 'recent' && foundAny)
    start(sweeps, { kind: 'payments', depth, from, to });
}
