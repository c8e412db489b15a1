/** Tells the alert channel of cases, stalls and failing signatures. It needs Postgres alone, and reports losing that. */
import { leaseMs, type Policy } from '../../domain/rule-context.js';
import { Unavailable, type Database } from '../../store/db/database.js';
import type { Health } from '../health.js';
import type { Monitor } from '../monitor.js';
import { ChannelError, type Channel } from './channel.js';
import { casesMessage, healthMessage, signaturesMessage } from './messages.js';
import {
  addTold,
  casesToAnnounce,
  markAnnounced,
  MAX_ANNOUNCED,
  readTold,
  takeTurn,
  type Announcement,
} from './posted.js';

interface WatchdogOptions {
  db: Database;
  channel: Channel;
  policy: Policy;
  /** Null for a process that announces only cases. */
  monitor: Pick<Monitor, 'health' | 'streaks'> | null;
}

interface Watchdog {
  everyMs: number;
  pass: () => Promise<void>;
}

const HEALTH = 'health';
const AWAY = 'postgres_unreachable';
const HOUR_MS = 3_600_000;
const FAILURES_IN_A_ROW = 5;
const AGEING_CHECK_PASSES = 10;

/** Takes each reading of a state, and says whether it has been the same for long enough. */
function lasting(forMs: number): (state: boolean) => boolean {
  let last = { state: null as boolean | null, since: 0 };
  return (state) => {
    if (state !== last.state) last = { state, since: performance.now() };
    return performance.now() - last.since >= forMs;
  };
}

export function createWatchdog({ db, channel, policy, monitor }: WatchdogOptions): Watchdog {
  /** How long a state must last to be posted, and the least gap between two posts of new cases. */
  const patienceMs = leaseMs(policy);
  const everyMs = Math.min(2000, patienceMs / 4);
  let steadyOk = lasting(patienceMs);
  const steadyAway = lasting(patienceMs);
  const retry = { failures: 0, at: 0 };
  let toldAway = false;
  let passes = 0;

  /** Without Postgres there is no taking of turns, so each process posts once. */
  async function tellAlone(health: Health): Promise<void> {
    if (!toldAway) await channel(healthMessage(health));
    toldAway = true;
  }

  async function tellHealth(health: Health): Promise<void> {
    const causes: string[] = [...new Set(health.stalls.map(({ cause }) => cause))];
    const away = causes.includes(AWAY);
    if (toldAway && !away) {
      await addTold(db, HEALTH, AWAY);
      toldAway = false;
      // The workers need a moment to catch up after an outage.
      steadyOk = lasting(patienceMs);
    }
    // A cause that comes and goes while another lasts does not restart the wait, not even a Postgres that is slow.
    const [okHasLasted, awayHasLasted] = [steadyOk(health.ok), steadyAway(away)];
    if (away) return awayHasLasted ? tellAlone(health) : undefined;
    if (!okHasLasted) return;

    const isNews = (told: string[]): boolean =>
      health.ok ? told.length > 0 : causes.some((cause) => !told.includes(cause));
    if (!isNews(await readTold(db, HEALTH))) return;
    await takeTurn(db, HEALTH, patienceMs, async (told) => {
      if (!isNews(told)) return null;
      await channel(healthMessage(health));
      return health.ok ? [] : [...new Set([...told, ...causes])];
    }).catch(async (error: unknown) => {
      // A Postgres that still reads may be unable to commit.
      if (error instanceof Unavailable && !health.ok) await tellAlone(health);
      throw error;
    });
  }

  async function tellCases(kind: Announcement, gapMs: number): Promise<void> {
    if ((await casesToAnnounce(db, kind, 1)).length === 0) return;
    await takeTurn(db, `cases:${kind}`, gapMs, async () => {
      const cases = await casesToAnnounce(db, kind, MAX_ANNOUNCED);
      if (cases.length === 0) return null;
      // What did not fit in one post follows at once, or a great many cases would outlast STALL_AFTER.
      const more = cases.length === MAX_ANNOUNCED;
      await channel(casesMessage(kind, cases));
      await markAnnounced(
        db,
        cases.map(({ id }) => id),
      );
      return more ? null : [];
    });
  }

  /** Anyone can send a bad signature, so this is posted at most once an hour, and quotes nothing that was sent. */
  async function tellSignatures(streaks: Monitor['streaks']): Promise<void> {
    for (const [provider, { count, firstAt, lastAt, stale }] of streaks) {
      if (count < FAILURES_IN_A_ROW || lastAt - firstAt < patienceMs) continue;
      await takeTurn(db, `signatures:${provider}`, HOUR_MS, async () => {
        await channel(signaturesMessage(provider, count, stale));
        return [];
      });
      streaks.delete(provider);
    }
  }

  async function tell(): Promise<void> {
    if (monitor) {
      const health = await monitor.health();
      await tellHealth(health);
      if (health.stalls.some(({ cause }) => cause === AWAY)) return;
      await tellSignatures(monitor.streaks);
    }
    await tellCases('unannounced', patienceMs);
    if (passes++ % AGEING_CHECK_PASSES === 0) await tellCases('ageing', HOUR_MS);
  }

  async function pass(): Promise<void> {
    if (performance.now() < retry.at) return;
    try {
      await tell();
      retry.failures = 0;
    } catch (error) {
      if (!(error instanceof ChannelError)) throw error;
      const retryInMs = Math.min(patienceMs, everyMs * 2 ** retry.failures++);
      retry.at = performance.now() + retryInMs;
      db.log.warn({ cause: error.message, retryInMs }, 'ALERT_URL did not take an alert');
    }
  }

  return { everyMs, pass };
}
