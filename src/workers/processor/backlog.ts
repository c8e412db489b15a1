/** Detects when orders arrive faster than Temporal can start their workflows, and paces the processor meanwhile. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Database } from '../../store/db/database.js';
import { latestQueuedAges } from '../../store/events/queue.js';

export interface Backlog {
  isOn: () => boolean;
  seen: () => void;
  /** Keeps it on until the work has ended. */
  during: (work: Promise<unknown>) => Promise<unknown>;
  /** @param more Whether the batch left events in the queue. */
  applied: (events: number, more: boolean) => void;
  /** Waits until the next batch may start. While events keep pouring in, gives the age that they must have to be in it. */
  gather: () => Promise<{ olderThanMs?: number }>;
  /** How many owed workflows may be under way now. */
  owedAllowance: () => number;
}

/** 400 events a second, which is about what the workflows of a small Temporal keep up with. */
const RUSH = { events: 100, withinMs: 250 };
/** A backlog is taken to last this much longer than it was last seen. */
const LINGERS_MS = 500;
const APPLY_EVERY_MS = 100;
/** The webhooks of one payment come close together, and when applied together they cost one write and not three. */
const WAIT_FOR_SIBLINGS_MS = 500;
/** With no new event for this long, no more are waited for. */
const LULL_MS = 50;
/** Enough to show that owed workflows still move, and to leave the processor to the catch-up. */
const OWED_AT_ONCE = 2;
const OWED_EVERY_MS = 500;

export function watchBacklog(db: Database): Backlog {
  const now = (): number => performance.now();
  const recent = { since: 0, events: 0 };
  let until = 0;
  let applyAt = 0;
  let owedAt = 0;
  let underWay = 0;
  const isOn = (): boolean => underWay > 0 || now() < until;
  const seen = (): void => void (until = now() + LINGERS_MS);

  return {
    isOn,
    seen,
    during(work) {
      underWay += 1;
      return work.finally(() => {
        underWay -= 1;
        seen();
      });
    },
    applied(events, more) {
      if (now() > recent.since + RUSH.withinMs) Object.assign(recent, { since: now(), events: 0 });
      recent.events += events;
      if (recent.events >= RUSH.events) seen();
      if (more) applyAt = 0;
    },
    async gather() {
      if (isOn() && now() < applyAt) await delay(applyAt - now());
      applyAt = now() + APPLY_EVERY_MS;
      if (!isOn()) return {};
      const ages = await latestQueuedAges(db, RUSH.events);
      const [newest = Infinity, last = Infinity] = [ages[0], ages[RUSH.events - 1]];
      if (newest > LULL_MS || last > RUSH.withinMs) return {};
      seen();
      return { olderThanMs: WAIT_FOR_SIBLINGS_MS };
    },
    owedAllowance() {
      if (now() < owedAt) return 0;
      owedAt = now() + OWED_EVERY_MS;
      return OWED_AT_ONCE;
    },
  };
}
