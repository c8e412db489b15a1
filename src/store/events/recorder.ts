import type { Arrival } from '../../domain/orders/events.js';
import type { Database } from '../db/database.js';
import { isolating, shareCalls } from '../db/shared-calls.js';
import { appendEvents } from './events.js';

/** Resolves once the event is committed, or was already. */
export type Recorder = (arrival: Arrival) => Promise<unknown>;

/** Razorpay counts an answer after five seconds as none. */
export const RECORD_DEADLINE_MS = 4000;
const MIB = 1024 * 1024;

/** @param db With connections of its own, so that no other work can keep an event from being recorded. */
export function createRecorder(db: Database): Recorder {
  const append = async (arrivals: Arrival[]): Promise<(null | Error)[]> => {
    await appendEvents({ query: db.prepared }, arrivals);
    return arrivals.map(() => null);
  };
  return shareCalls<Arrival, null>((arrivals) => isolating(arrivals, append, (_arrival, error) => error), {
    batchWeight: MIB,
    weigh: ({ body }) => body.length + 1024,
    running: 1,
    waiting: 16,
    deadlineMs: RECORD_DEADLINE_MS,
  });
}

/** Throws unless events could be recorded: Postgres answers, has the schema, and is not read-only. */
export async function checkWritable(db: Database): Promise<void> {
  await db.query('delete from pakka.event_queue where false');
}
