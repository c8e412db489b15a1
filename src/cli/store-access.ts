import { userInfo } from 'node:os';
import { openDatabase, type Database } from '../store/db/database.js';
import { pendingMigrations } from '../store/db/migrate.js';
import { readEnvironmentOrDev } from './environment.js';
import { Failure } from './failure.js';
import { parseDatabaseUrl } from './settings.js';
import { createLog } from './wiring.js';

const STDERR = 2;

/** Runs a command that needs `DATABASE_URL` alone. The rules' settings are in the database. */
export async function withStore<Result>(use: (db: Database) => Promise<Result>): Promise<Result> {
  const db = openDatabase({
    url: parseDatabaseUrl(readEnvironmentOrDev()),
    log: createLog('error', STDERR),
    timeoutMs: 600_000,
  });
  try {
    if ((await pendingMigrations(db)).length > 0)
      throw new Failure('The database needs migrating: run `pakka migrate`.');
    return await use(db);
  } finally {
    await db.close();
  }
}

/** The name that the ledger records for a command. */
export function operatorName(by: string | undefined): string {
  return by ?? userInfo().username;
}
