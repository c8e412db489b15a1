/** What a process does before its roles start: it migrates, and stores its settings. A worker may be refused. */
import { messageOf } from '../contracts/text.js';
import { sqlState, type Database } from '../store/db/database.js';
import { readInstallationId } from '../store/db/installation.js';
import { migrate, pendingMigrations } from '../store/db/migrate.js';
import { readInForce, replacePolicy, storeFirstPolicy, type InForce } from '../store/db/policy.js';
import { isRestoring } from '../store/db/restore-state.js';
import { tryKeys } from '../store/orders/keys.js';
import type { Claimant } from '../workers/temporal/namespace-claim.js';
import type { TemporalOptions } from '../workers/temporal/workers.js';
import { Failure } from './failure.js';
import { settingsFailure, type Environment, type Settings } from './settings.js';
import { afterStart, changesBetween, omissions } from './shared-settings.js';
import { policyOf } from './wiring.js';

export interface Start {
  db: Database;
  settings: Settings;
  environment: Environment;
  /** Null without the worker role. */
  temporal: TemporalOptions | null;
  /** This is the only worker that there will be, as in `pakka dev`. Its settings are all meant, and Temporal is its own. */
  alone: boolean;
}

export interface Prepared {
  /** What a worker claims its namespace as. Null without the worker role. */
  claimant: Claimant | null;
}

/** SQLSTATE classes that pass by themselves: connection, resources, a server that is starting or stopping, a pooler's own errors. */
const PASSING = /^(08|53|57|XX000)/;

async function migrateIfBehind({ db, settings }: Start): Promise<void> {
  if ((await pendingMigrations(db)).length === 0) return;
  db.log.info({ migrations: await migrate(settings.DATABASE_URL, db.log) }, 'migrated');
}

function refuseOmissions({ settings, environment, alone }: Start, inForce: InForce | null): void {
  const problems = inForce && !alone ? omissions(inForce, settings, environment) : [];
  if (problems.length > 0) throw settingsFailure(problems);
}

/** With Temporal away it cannot tell. The worker then starts, and makes its claim before it polls. */
async function refuseTakenNamespace(
  { db }: Start,
  temporal: TemporalOptions,
  claimant: Claimant,
): Promise<void> {
  const { claimNamespace, NAMESPACE_FIX, takenMessage } =
    await import('../workers/temporal/namespace-claim.js');
  const { openTemporalClient } = await import('./temporal-client.js');
  const client = openTemporalClient(temporal);
  const ownerId = await claimNamespace(client, claimant).catch((error: unknown) => {
    db.log.debug({ cause: messageOf(error) }, 'namespace not claimed yet');
    return null;
  });
  await client.connection.close();
  if (ownerId !== null && ownerId !== claimant.installationId)
    throw new Failure(`${takenMessage(temporal.namespace, ownerId)} ${NAMESPACE_FIX}`);
}

/** The checks come before migrating, so that a worker that is refused has changed nothing under those that run. */
async function admitWorker(start: Start, temporal: TemporalOptions): Promise<Claimant> {
  const { db, alone } = start;
  refuseOmissions(start, await readInForce(db));
  let installationId = await readInstallationId(db);
  // An empty database gets its id by being migrated.
  if (installationId === null) await migrateIfBehind(start);
  installationId ??= await readInstallationId(db);
  if (installationId === null) throw new Failure('DATABASE_URL cannot be used. It has no migrations.');
  const claimant = { installationId, takesOver: alone };
  await refuseTakenNamespace(start, temporal, claimant);
  return claimant;
}

/** Gives the settings that were in force before. */
function storeOwnSettings(start: Start): Promise<InForce> {
  return replacePolicy(start.db, (before) => {
    // Again, and under the lock: another worker may have started since the first check.
    refuseOmissions(start, before);
    const after = afterStart(before, start.settings);
    return { ...after, changes: changesBetween(before, after) };
  });
}

/** Gives null if Postgres is away. */
export async function prepare(start: Start): Promise<Prepared | null> {
  const { db, settings, temporal } = start;
  try {
    const claimant = temporal && (await admitWorker(start, temporal));
    await migrateIfBehind(start);
    if (await isRestoring(db))
      throw new Failure('A restore has begun and not finished. Run `pakka restore` again.');
    await storeFirstPolicy(db, policyOf(settings), settings.ADOPT_FROM ?? null);
    if (temporal) {
      await storeOwnSettings(start);
      await tryKeys(db);
    }
    return { claimant };
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (!PASSING.test(sqlState(error) ?? '08'))
      throw new Failure(`DATABASE_URL cannot be used. ${messageOf(error)}`);
    db.log.error({ cause: messageOf(error) }, 'waiting for Postgres');
    return null;
  }
}
