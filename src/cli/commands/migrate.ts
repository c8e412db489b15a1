import { messageOf } from '../../contracts/text.js';
import { migrate as applyMigrations } from '../../store/db/migrate.js';
import { readEnvironmentOrDev } from '../environment.js';
import { Failure } from '../failure.js';
import { print, type JsonOption } from '../output.js';
import { parseDatabaseUrl } from '../settings.js';
import { createLog } from '../wiring.js';

export async function migrate(options: JsonOption): Promise<void> {
  const url = parseDatabaseUrl(readEnvironmentOrDev());
  const applied = await applyMigrations(url, createLog('silent')).catch((error: unknown) => {
    throw new Failure(`Nothing was migrated: ${messageOf(error)}`);
  });
  print(options, { applied }, () =>
    applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The schema is up to date.',
  );
}
