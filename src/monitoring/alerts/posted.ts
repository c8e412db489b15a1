/** What has been posted to the alert channel, and whose turn it is to post. */
import type { Case } from '../../domain/reviews/cases.js';
import type { Sql } from '../../store/db/database.js';
import { SELECT_CASES } from '../../store/reviews/cases.js';

/** Longer than a post may take. If its process dies, another takes over after this. */
const LEASE = `interval '20 seconds'`;
/** The most that one post speaks of. */
export const MAX_ANNOUNCED = 5000;

/**
 * Runs `post` unless another process is posting on this topic, or one did in the last `gapMs`.
 * @param post Takes what the channel was last told. Gives what it has now been told, or null if it posted nothing.
 */
export async function takeTurn(
  sql: Sql,
  topic: string,
  gapMs: number,
  post: (told: string[]) => Promise<string[] | null>,
): Promise<void> {
  const [turn] = await sql.query<{ told: string[] }>(
    `insert into pakka.alerts as last (topic, lease_until) values ($1, now() + ${LEASE})
     on conflict (topic) do update set lease_until = excluded.lease_until
       where coalesce(last.lease_until <= now(), true)
         and coalesce(last.posted_at <= now() - $2 * interval '1 millisecond', true)
     returning told`,
    [topic, gapMs],
  );
  if (!turn) return;
  let told: string[] | null = null;
  try {
    told = await post(turn.told);
  } finally {
    await sql.query(
      `update pakka.alerts set lease_until = null, told = coalesce($2, told),
         posted_at = case when $2::text[] is null then posted_at else now() end
       where topic = $1`,
      [topic, told],
    );
  }
}

export async function readTold(sql: Sql, topic: string): Promise<string[]> {
  const [row] = await sql.query<{ told: string[] }>('select told from pakka.alerts where topic = $1', [
    topic,
  ]);
  return row?.told ?? [];
}

/** Notes something that was posted while Postgres could not be asked. */
export async function addTold(sql: Sql, topic: string, word: string): Promise<void> {
  await sql.query(
    `insert into pakka.alerts as last (topic, told) values ($1, array[$2])
     on conflict (topic) do update set told = array_remove(last.told, $2) || excluded.told`,
    [topic, word],
  );
}

const OPEN = {
  unannounced: 'closed_at is null and announced_at is null',
  // Each reminder comes when the case is twice as old as at the last, within these bounds.
  ageing: `closed_at is null
    and announced_at + least(greatest(announced_at - opened_at, interval '1 hour'), interval '1 day') <= now()`,
};
export type Announcement = keyof typeof OPEN;

/** Oldest first. */
export function casesToAnnounce(sql: Sql, kind: Announcement, limit: number): Promise<Case[]> {
  return sql.query<Case>(`${SELECT_CASES} where ${OPEN[kind]} order by opened_at limit $1`, [limit]);
}

export async function markAnnounced(sql: Sql, ids: string[]): Promise<void> {
  const marked = await sql.query<{ id: string }>(
    `update pakka.cases set announced_at = now()
     where id = any(array(select id from pakka.cases where id = any($1) for no key update skip locked)) returning id`,
    [ids],
  );
  // Waiting for one lock while holding no other cannot deadlock with a advance.
  const done = new Set(marked.map(({ id }) => id));
  for (const id of ids) {
    if (!done.has(id)) await sql.query('update pakka.cases set announced_at = now() where id = $1', [id]);
  }
}
