import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { messageOf } from '../contracts/text.js';

export interface Loop {
  /** Has it make a pass now, or straight after the one that it is making. */
  wake: () => void;
  /** Resolves when the pass under way has ended. */
  stop: () => Promise<void>;
}

const AFTER_FAILURE_MS = 500;

/** Makes a pass whenever it is woken, when the last one says that there is more, and every `everyMs` regardless. */
export function startLoop(name: string, everyMs: number, log: Logger, pass: () => Promise<unknown>): Loop {
  const state = {
    stopped: false,
    woken: false,
    failure: null as string | null,
    resume: (): void => undefined,
  };

  async function attempt(): Promise<boolean> {
    state.woken = false;
    try {
      const more = (await pass()) === true;
      if (state.failure !== null) log.info({ loop: name }, 'working again');
      state.failure = null;
      return more || state.woken;
    } catch (error) {
      // One line for each cause, however long it lasts.
      const cause = messageOf(error);
      if (cause !== state.failure && !state.stopped)
        log.error({ loop: name, cause }, 'failing, and will keep trying');
      state.failure = cause;
      await delay(AFTER_FAILURE_MS);
      return true;
    }
  }

  const running = (async () => {
    while (!state.stopped) {
      if (await attempt()) continue;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, everyMs);
        state.resume = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  })();

  function stop(): Promise<void> {
    state.stopped = true;
    wake();
    return running;
  }

  function wake(): void {
    state.woken = true;
    state.resume();
  }

  return { wake, stop };
}
