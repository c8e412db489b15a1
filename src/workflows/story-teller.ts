/** Writes each answer, case and decision into the history as a line of its own. Temporal shows no retried attempt. */
import type { OrderStatus } from '../contracts/workflows.js';
import { showStatus } from './display.js';
import { writeLine } from './local.js';

export interface StoryTeller {
  status: () => OrderStatus | null;
  hear: (status: OrderStatus | null) => void;
  /** An attempt's signal can arrive after a later reading of the order, and is then ignored. */
  hearOfAttempt: (status: OrderStatus | null) => void;
  hasUntold: () => boolean;
  tell: () => Promise<void>;
}

export function storyTeller(): StoryTeller {
  let latest: OrderStatus | null = null;
  const untold: string[] = [];
  const lastAt = (status: OrderStatus): string => status.story.at(-1)?.at ?? '';

  function hear(status: OrderStatus | null): void {
    if (!status || (latest && lastAt(status) < lastAt(latest))) return;
    // What happened before this run is in `status`, and is not told again.
    const toldUntil = lastAt(latest ?? status);
    untold.push(...status.story.filter(({ at }) => at > toldUntil).map(({ text }) => text));
    showStatus((latest = status));
  }

  return {
    status: () => latest,
    hear,
    hearOfAttempt(status) {
      if (status && (!latest || lastAt(status) > lastAt(latest))) hear(status);
    },
    hasUntold: () => untold.length > 0,
    async tell() {
      for (let line = untold.shift(); line !== undefined; line = untold.shift()) await writeLine(line);
    },
  };
}
