/** Where a job has got to. Unlike a heartbeat, it is also kept when a run fails. */
import type { Sql } from './database.js';

export async function readCursor<State>(sql: Sql, name: string): Promise<State | undefined> {
  const rows = await sql.query<{ state: State }>('select state from pakka.cursors where name = $1', [name]);
  return rows[0]?.state;
}

export async function saveCursor(sql: Sql, name: string, state: object): Promise<void> {
  await sql.query(
    `insert into pakka.cursors (name, state) values ($1, $2) on conflict (name) do update set state = excluded.state`,
    [name, JSON.stringify(state)],
  );
}
