/** Writes each answer, case and decision into the history as a line of its own. Temporal shows no retried attempt. */
import type { OrderStatus } from '../contracts/workflows.js';
import { showStatus } from './display.js';
import { writeLine } from './local.js';

export interface StoryTeller {
  status: () => OrderStatus | null;
  hear: (status: OrderStatus | null) => void;
  hasUntold: () => boolean;
  tell: () => Promise<void>;
}

export function storyTeller(): StoryTeller {
  let latest: OrderStatus | null = null;
  const untold: string[] = [];
  const lastAt = (status: OrderStatus): string => status.story.at(-1)?.at ?? '';
  return {
    status: () => latest,
    hear(status) {
      // An attempt's signal can arrive after a later reading of the order.
      if (!status || (latest && lastAt(status) < lastAt(latest))) return;
      // What happened before this run is in `status`, and is not told again.
      const toldUntil = lastAt(latest ?? status);
      untold.push(...status.story.filter(({ at }) => at > toldUntil).map(({ text }) => text));
      showStatus((latest = status));
    },
    hasUntold: () => untold.length > 0,
    async tell() {
      for (let line = untold.shift(); line !== undefined; line = untold.shift()) await writeLine(line);
    },
  };
}
