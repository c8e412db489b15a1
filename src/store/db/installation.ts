import { readIfMigrated } from './controls.js';
import type { Sql } from './database.js';

/**
 * What tells this installation from another: the time of its first migration, to the microsecond. A dump holds it, so a
 * restored database is the same installation. Null before that migration.
 */
export async function readInstallationId(sql: Sql): Promise<string | null> {
  const row = await readIfMigrated<{ id: string }>(
    sql,
    `select to_char(run_on, 'YYYY-MM-DD"T"HH24:MI:SS.US') as id from pakka.migrations order by migrations.id limit 1`,
  );
  return row?.id ?? null;
}
