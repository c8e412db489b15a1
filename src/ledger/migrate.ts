import { readdir } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Logger } from 'pino';
import { connectionOptions, sqlState, type Sql } from './database.js';

const DIRECTORY = fileURLToPath(new URL('../../migrations', import.meta.url));
/** Not the library's default, which the merchant's own migrations may be using in the same database. */
const MIGRATION_LOCK = 7_025_520_001;

/** Applies what is missing, and returns its names. Processes that start together wait their turn. */
export async function migrate(url: string, log: Logger): Promise<string[]> {
  const { runner } = await import('node-pg-migrate');
  const debug = (message: string): void => log.debug(message);
  const applied = await runner({
    databaseUrl: connectionOptions(url),
    dir: DIRECTORY,
    direction: 'up',
    migrationsSchema: 'pakka',
    createMigrationsSchema: true,
    migrationsTable: 'migrations',
    lockValue: MIGRATION_LOCK,
    advisoryLockMode: 'wait',
    singleTransaction: true,
    logger: { info: debug, warn: debug, error: debug },
  });
  return applied.map(({ name }) => name);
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
