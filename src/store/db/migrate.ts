import { readdir, readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { MigrationBuilder } from 'node-pg-migrate';
import type pg from 'pg';
import type { Logger } from 'pino';
import { connect } from './connection.js';
import { sqlState, type Sql } from './database.js';

const DIRECTORY = fileURLToPath(new URL('../../../migrations', import.meta.url));
/** Not the library's default, which the merchant's own migrations may be using in the same database. */
const MIGRATION_LOCK = 7_025_520_001;
const SCHEMAS = ['pakka', 'pakka_finance'];
const INSUFFICIENT_PRIVILEGE = '42501';

interface Migration {
  id: string;
  filePaths: string[];
  actions: { up: (builder: MigrationBuilder) => void };
}

/** Asks first, because even `create schema if not exists` needs CREATE on the database. */
async function createMissingSchemas(client: pg.Client): Promise<void> {
  const { rows: missing } = await client.query<{ statement: string }>(
    `select format('create schema %I authorization %I;', name, current_user) as statement
     from unnest($1::text[]) as name where to_regnamespace(name) is null`,
    [SCHEMAS],
  );
  if (missing.length === 0) return;
  const statements = missing.map(({ statement }) => statement).join(' ');
  await client.query(statements).catch((error: unknown) => {
    if (error instanceof Error && sqlState(error) === INSUFFICIENT_PRIVILEGE)
      error.message += `. Have an administrator run: ${statements}`;
    throw error;
  });
}

/** The schemas exist before any migration runs, so a released one that creates its own is read without that line. */
async function loadMigration(path: string): Promise<Migration> {
  const sql = (await readFile(path, 'utf8')).replace(/^create schema pakka_finance;$/m, '');
  return { id: path, filePaths: [path], actions: { up: (builder) => builder.sql(sql) } };
}

/** Applies what is missing, and returns its names. Processes that start together wait their turn. */
export async function migrate(url: string, log: Logger): Promise<string[]> {
  const { runner } = await import('node-pg-migrate');
  const debug = (message: string): void => log.debug(message);
  const client = await connect(url);
  try {
    await client.query('select pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await createMissingSchemas(client);
    const applied = await runner({
      dbClient: client,
      dir: DIRECTORY,
      direction: 'up',
      migrationsSchema: 'pakka',
      migrationsTable: 'migrations',
      migrationLoaderStrategies: [
        { extensions: ['.sql'], loader: (paths) => Promise.all(paths.map(loadMigration)) },
      ],
      noLock: true,
      singleTransaction: true,
      logger: { info: debug, warn: debug, error: debug },
    });
    return applied.map(({ name }) => name);
  } finally {
    // Closing is not enough behind a pooler, whose own connection would keep the lock.
    await client.query('select pg_advisory_unlock($1)', [MIGRATION_LOCK]).catch(() => undefined);
    await client.end();
  }
}

export async function pendingMigrations(sql: Sql): Promise<string[]> {
  const applied = await sql
    .query<{ name: string }>('select name from pakka.migrations')
    .catch((error: unknown) => {
      if (sqlState(error) === '42P01') return [];
      throw error;
    });
  const names = (await readdir(DIRECTORY)).map((file) => file.replace(/\.sql$/, ''));
  return names.filter((name) => !applied.some((row) => row.name === name));
}
