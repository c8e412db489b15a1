import pTimeout from 'p-timeout';
import { Unavailable } from './database.js';

interface Sharing<Item> {
  /** A batch takes items until it weighs this much. An item weighs 1 unless `weigh` says otherwise. */
  batchWeight: number;
  weigh?: (item: Item) => number;
  /** How many batches run at once, and how many more may wait. */
  running: number;
  waiting: number;
  /** Callers are answered by then, even if their batch later commits. */
  deadlineMs: number;
  /** A batch that has not begun by then is refused. So is every new call, at once, until a running batch ends. */
  startWithinMs?: number;
}

interface Batch<Item, Result> {
  items: Item[];
  weight: number;
  start: () => void;
  results: Promise<(Result | Error)[]>;
}

const tooMuch = (): Unavailable => new Unavailable('More is waiting for Postgres than it can take in time.');

/**
 * Lets concurrent callers share a commit. A lone call is sent at once; calls that arrive meanwhile form the next
 * batch. `run` gives a result or an error for each item.
 */
export function shareCalls<Item, Result>(
  run: (items: Item[]) => Promise<(Result | Error)[]>,
  { batchWeight, weigh = () => 1, running, waiting, deadlineMs, startWithinMs }: Sharing<Item>,
): (item: Item) => Promise<Result> {
  const queue: Batch<Item, Result>[] = [];
  let free = running;
  let stalled = false;

  function advance(): void {
    while (free > 0 && queue.length > 0) {
      free -= 1;
      queue.shift()?.start();
    }
  }

  async function runBatch(items: Item[]): Promise<(Result | Error)[]> {
    try {
      return await run(items);
    } finally {
      free += 1;
      stalled = false;
      advance();
    }
  }

  function open(): Batch<Item, Result> {
    let start = (): void => undefined;
    const items: Item[] = [];
    function giveUp(afterMs: number): never {
      if (queue.includes(batch)) queue.splice(queue.indexOf(batch), 1);
      throw new Unavailable(`Postgres did not answer within ${afterMs} ms.`);
    }
    let started = new Promise<void>((resolve) => (start = resolve));
    if (startWithinMs !== undefined) {
      const fallback = (): never => {
        stalled = free === 0;
        return giveUp(startWithinMs);
      };
      started = pTimeout(started, { milliseconds: startWithinMs, fallback });
    }
    const done = started.then(() => runBatch(items));
    const results = pTimeout(done, { milliseconds: deadlineMs, fallback: () => giveUp(deadlineMs) });
    const batch = { items, weight: 0, start, results };
    queue.push(batch);
    // After the requests that this turn of the event loop has read.
    setImmediate(advance);
    return batch;
  }

  return async (item) => {
    if (stalled) throw tooMuch();
    let batch = queue.at(-1);
    if (!batch || batch.weight >= batchWeight) {
      if (queue.length >= waiting) throw tooMuch();
      batch = open();
    }
    batch.weight += weigh(item);
    const index = batch.items.push(item) - 1;
    const result = (await batch.results)[index];
    if (result instanceof Error) throw result;
    return result as Result;
  };
}

/** Runs a batch, halving it when its data makes it fail, so that one bad item fails alone. */
export async function isolating<Item, Result>(
  items: Item[],
  run: (items: Item[]) => Promise<Result[]>,
  alone: (item: Item, error: Error) => Result | Promise<Result>,
): Promise<Result[]> {
  try {
    return await run(items);
  } catch (error) {
    const [first] = items;
    if (error instanceof Unavailable || !(error instanceof Error) || first === undefined) throw error;
    if (items.length === 1) return [await alone(first, error)];
    const middle = items.length >> 1;
    const front = await isolating(items.slice(0, middle), run, alone);
    return front.concat(await isolating(items.slice(middle), run, alone));
  }
}
