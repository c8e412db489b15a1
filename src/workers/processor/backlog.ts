/** Detects when orders arrive faster than Temporal can start their workflows, and paces the processor meanwhile. */
import { setTimeout as delay } from 'node:timers/promises';

export interface Backlog {
  isOn: () => boolean;
  seen: () => void;
  /** @param more Whether the batch left events in the queue. */
  applied: (events: number, more: boolean) => void;
  /** Waits until the next batch may start. */
  gather: () => Promise<void>;
  /** How many owed workflows may be under way now. */
  owedAllowance: () => number;
}

/** 400 events a second, which is about what the workflows of a small Temporal keep up with. */
const RUSH = { events: 100, withinMs: 250 };
/** A backlog is taken to last this much longer than it was last seen. */
const LINGERS_MS = 500;
/** The webhooks of one payment come close together, and when applied together they cost one write and not three. */
const APPLY_EVERY_MS = 200;
/** Enough to show that owed workflows still move, and to leave the processor to the catch-up. */
const OWED_AT_ONCE = 2;
const OWED_EVERY_MS = 500;

export function watchBacklog(): Backlog {
  const now = (): number => performance.now();
  const recent = { since: 0, events: 0 };
  let until = 0;
  let applyAt = 0;
  let owedAt = 0;
  const isOn = (): boolean => now() < until;
  const seen = (): void => void (until = now() + LINGERS_MS);

  return {
    isOn,
    seen,
    applied(events, more) {
      if (now() > recent.since + RUSH.withinMs) Object.assign(recent, { since: now(), events: 0 });
      recent.events += events;
      if (recent.events >= RUSH.events) seen();
      if (more) applyAt = 0;
    },
    async gather() {
      if (isOn() && now() < applyAt) await delay(applyAt - now());
      applyAt = now() + APPLY_EVERY_MS;
    },
    owedAllowance() {
      if (now() < owedAt) return 0;
      owedAt = now() + OWED_EVERY_MS;
      return OWED_AT_ONCE;
    },
  };
}
