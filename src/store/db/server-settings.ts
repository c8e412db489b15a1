import { only, type Sql } from './database.js';

interface ServerSettings {
  version: string;
  readOnly: boolean;
  /** Those settings that are off, and without which a crash can lose a commit. */
  unsafe: string[];
}

export async function readServerSettings(sql: Sql): Promise<ServerSettings> {
  return only(
    await sql.query<ServerSettings>(
      `select current_setting('server_version') as version,
         current_setting('transaction_read_only')::boolean as "readOnly",
         array(select name from pg_settings
               where name in ('fsync', 'synchronous_commit', 'full_page_writes') and setting = 'off') as unsafe`,
    ),
  );
}
