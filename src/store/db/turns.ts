/** Spaces out the requests that all processes make of a provider. Each lane is a cursor: the time of its next free turn. */
import type { Sql } from './database.js';

const NOW_MS = 'extract(epoch from statement_timestamp()) * 1000';
/** No turn is given out this far ahead, so a later one was written under a clock that has since been set back. */
const FURTHEST_MS = 60_000;
const NEXT_FREE = `case when lane.state::numeric between ${NOW_MS} and ${NOW_MS} + ${FURTHEST_MS}
  then lane.state::numeric else ${NOW_MS} end`;

/** Takes the lane's next turn and gives the wait for it. Null, with no turn taken, if that is over `longestWaitMs`. */
export async function takeTurn(
  sql: Sql,
  lane: string,
  gapMs: number,
  longestWaitMs: number,
): Promise<number | null> {
  const [turn] = await sql.query<{ waitMs: number }>(
    `insert into pakka.cursors as lane (name, state) values ($1, to_jsonb(${NOW_MS} + $2))
     on conflict (name) do update set state = to_jsonb(${NEXT_FREE} + $2) where ${NEXT_FREE} <= ${NOW_MS} + $3
     returning greatest(0, state::numeric - $2 - extract(epoch from clock_timestamp()) * 1000)::float8 as "waitMs"`,
    [`turns:${lane}`, gapMs, longestWaitMs],
  );
  return turn?.waitMs ?? null;
}
