import type { Logger } from 'pino';
import { messageOf } from '../contracts/text.js';
import { logThrottled } from '../store/db/throttled-log.js';

/** Calls to the app that no loop or activity waits for. Each is leased in Postgres, so one that fails is made again. */
export interface Background {
  add: (work: Promise<unknown>) => void;
  /** Resolves when all that was added so far has ended. */
  ended: () => Promise<unknown>;
}

export function createBackground(log: Logger): Background {
  const underWay = new Set<Promise<unknown>>();
  return {
    add(work) {
      const ending = work
        .catch((error: unknown) =>
          logThrottled(
            log,
            'error',
            { cause: messageOf(error) },
            'a call to the app was not seen to its end',
          ),
        )
        .finally(() => underWay.delete(ending));
      underWay.add(ending);
    },
    ended: () => Promise.all(underWay),
  };
}
