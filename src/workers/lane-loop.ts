import type { Logger } from 'pino';
import type { LaneState } from '../merchant/lane.js';
import { startLoop, type Loop } from './loop.js';

/** Also how soon the next probe of a silent app is seen to be due. */
const POLL_MS = 250;

/**
 * Keeps one of the app's URLs supplied with calls. It waits for none of them, so a slow one holds up only itself.
 * @param begin Begins up to so many calls, and says how many.
 */
export function startLaneLoop(
  name: string,
  lane: LaneState,
  log: Logger,
  begin: (limit: number) => Promise<number>,
): Loop {
  const loop = startLoop(name, POLL_MS, log, async () => {
    const room = lane.room();
    if (room > 0) return (await begin(room)) > 0;
    lane.afterNextCall(loop.wake);
    return false;
  });
  return loop;
}
