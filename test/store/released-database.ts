import { runner } from 'node-pg-migrate';
import { freshDatabase } from '../support/servers.js';

/** An empty database with only the four migrations of 0.1.0. */
export async function releasedDatabase() {
  const databaseUrl = await freshDatabase();
  await runner({
    ...{ databaseUrl, dir: 'migrations', direction: 'up', count: 4, log: () => undefined },
    ...{ migrationsSchema: 'pakka', createMigrationsSchema: true, migrationsTable: 'migrations' },
  });
  return databaseUrl;
}
