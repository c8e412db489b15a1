/** Bounds the calls in flight to one of the app's URLs, and holds new ones back while it does not answer. */
import pLimit from 'p-limit';
import { NOT_SENT } from '../domain/operations/outcome.js';

/** What callers see of a lane, so that work waits in Postgres and not in memory. */
export interface LaneState {
  /** How many more calls it would get to soon, or within `aheadMs`, going by how fast the app has been answering. */
  room: (aheadMs?: number) => number;
  /** Calls `listener` once, when the next call has ended. It replaces any earlier listener. */
  afterNextCall: (listener: () => void) => void;
  /** How often the app has answered again after a silence. */
  comebacks: () => number;
}

export interface Lane extends LaneState {
  /**
   * Makes the call in its turn, or gives `NOT_SENT` if that did not come within `longestWaitMs`.
   * @param send Gives text only as the code of a failure.
   */
  call: <Reply>(send: () => Promise<Reply | string>, longestWaitMs: number) => Promise<Reply | string>;
}

/** The app itself said nothing. A gateway in front of it may have. */
export const NO_ANSWER: readonly unknown[] = ['timeout', 'no_connection', 'http_502', 'http_503', 'http_504'];
/** While the app is silent, a new call begins only this long after the last. */
const PROBE_EVERY_MS = 1000;
/** As many calls may wait for their turn as the app answered in the last such span, so that it never stands idle. */
const LATELY_MS = 250;

export function createLane(width: number): Lane {
  const limit = pLimit(width);
  const answered = { since: 0, now: 0, before: 0 };
  let unansweredInARow = 0;
  let comebacks = 0;
  let lastBeganAt = 0;
  let listener: (() => void) | null = null;

  const isSilent = (): boolean => unansweredInARow >= width;

  function answeredLately(): number {
    const age = performance.now() - answered.since;
    if (age > LATELY_MS)
      Object.assign(answered, {
        since: performance.now(),
        now: 0,
        before: age > 2 * LATELY_MS ? 0 : answered.now,
      });
    return Math.max(answered.now, answered.before);
  }

  function count(reply: unknown): void {
    if (NO_ANSWER.includes(reply)) return void (unansweredInARow += 1);
    if (isSilent()) comebacks += 1;
    unansweredInARow = 0;
    answeredLately();
    answered.now += 1;
  }

  return {
    room(aheadMs = LATELY_MS) {
      const free = width - limit.activeCount - limit.pendingCount;
      if (isSilent()) return Number(free > 0 && performance.now() >= lastBeganAt + PROBE_EVERY_MS);
      // None until half of those that wait have gone, so that calls are handed over in batches.
      const ahead = Math.floor((answeredLately() * aheadMs) / LATELY_MS);
      const room = limit.pendingCount > ahead / 2 ? 0 : Math.max(0, free + ahead);
      // Even, since waiting work is taken from both ends and an odd one is always the newest.
      return room + (room % 2);
    },
    afterNextCall: (next) => void (listener = next),
    comebacks: () => comebacks,
    async call(send, longestWaitMs) {
      const sendBy = performance.now() + longestWaitMs;
      const reply = await limit(async () => {
        if (performance.now() > sendBy) return NOT_SENT;
        lastBeganAt = performance.now();
        const given = await send();
        count(given);
        return given;
      });
      const waiting = listener;
      listener = null;
      waiting?.();
      return reply;
    },
  };
}
