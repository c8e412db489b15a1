import { parsePeriod } from '../../contracts/period.js';
import type { CaseReason } from '../../contracts/states.js';
import { messageOf } from '../../contracts/text.js';
import { NO_SUCH_ORDER } from '../../domain/orders/snapshot.js';
import { iso } from '../../domain/orders/views.js';
import { CASE_KINDS } from '../../domain/reviews/case-kinds.js';
import { ProviderError } from '../../providers/provider.js';
import { finishRestore } from '../../recovery/restore/finish.js';
import { endOldWorkflows } from '../../recovery/restore/old-workflows.js';
import { rebuildLostTime, recordLostTime, type Listed } from '../../recovery/restore/restore.js';
import { readControls } from '../../store/db/controls.js';
import { openDatabase, type Database } from '../../store/db/database.js';
import { readInstallationId } from '../../store/db/installation.js';
import { migrate, pendingMigrations } from '../../store/db/migrate.js';
import { asRestorer, beginRestore, countOpenCases, providersInUse } from '../../store/db/restore-state.js';
import { readOwner, takenMessage } from '../../workers/temporal/namespace-claim.js';
import { readEnvironmentOrDev } from '../environment.js';
import { Failure } from '../failure.js';
import { print, type JsonOption } from '../output.js';
import { parseDatabaseUrl, parseSettings, type Environment, type Settings } from '../settings.js';
import { withStore } from '../store-access.js';
import { openTemporalClient } from '../temporal-client.js';
import { createLog, providersOf, temporalOf } from '../wiring.js';

type RestoreOptions = JsonOption & { from?: string; without?: string[] };

interface Outcome {
  from: string;
  providers: Pick<Listed, 'provider' | 'listed' | 'recorded' | 'found'>[];
  rebuilt: number;
  workflows: { ended: number } | { failure: string };
  cases: Partial<Record<CaseReason, number>>;
  pausedBy: string | null;
}

/** Razorpay lists nothing earlier. */
const EARLIEST = Date.UTC(2000, 0);

async function migrateBackup(url: string): Promise<void> {
  const log = createLog('silent');
  const db = openDatabase({ url, log });
  const pending = await pendingMigrations(db).finally(() => db.close());
  if (pending.some((name) => name.startsWith('0001')))
    throw new Failure('DATABASE_URL holds no ledger. Run pg_restore first.');
  if (pending.length === 0) return;
  await migrate(url, log).catch((error: unknown) => {
    throw new Failure(`Nothing was migrated: ${messageOf(error)}`);
  });
}

async function listProviders(
  db: Database,
  settings: Settings,
  from: number,
  without: string[],
): Promise<Listed[]> {
  const providers = await providersOf(settings);
  for (const name of await providersInUse(db, from)) {
    if (providers.has(name) || without.includes(name)) continue;
    throw new Failure(
      `The ledger uses ${name}, which has no keys here. Set them, or if its account is gone add --without ${name}.`,
    );
  }
  const listed: Listed[] = [];
  for (const [name, provider] of providers) {
    if (without.includes(name)) continue;
    try {
      listed.push(await recordLostTime(db, provider, from));
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const cause = error.code === NO_SUCH_ORDER ? 'its keys cannot see Pakka’s own orders' : error.message;
      throw new Failure(`${name} cannot be listed (${cause}).`);
    }
  }
  return listed;
}

async function endWorkflows(
  db: Database,
  settings: Settings,
  environment: Environment,
): Promise<Outcome['workflows']> {
  try {
    const temporal = await temporalOf(settings, environment);
    const client = openTemporalClient(temporal);
    try {
      const ownerId = await readOwner(client);
      if (ownerId !== null && ownerId !== (await readInstallationId(db)))
        return { failure: takenMessage(temporal.namespace, ownerId) };
      return { ended: await endOldWorkflows(client, temporal.taskQueue) };
    } finally {
      await client.connection.close();
    }
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

async function catchUp(
  db: Database,
  environment: Environment,
  from: number,
  without: string[],
): Promise<Outcome> {
  const settings = parseSettings(environment, []);
  const all = await listProviders(db, settings, from, without);
  const rebuilt = await rebuildLostTime(db, all);
  const workflows = await endWorkflows(db, settings, environment);
  const providers = all.map(({ provider, listed, recorded, found }) => ({
    provider,
    listed,
    recorded,
    found,
  }));
  const [cases, { pausedBy }] = [await countOpenCases(db), await readControls(db)];
  const outcome = { from: iso(from), providers, rebuilt, workflows, cases, pausedBy };
  await finishRestore(db, outcome);
  return outcome;
}

function describe({ from, providers, rebuilt, workflows, cases, pausedBy }: Outcome): string {
  const open = Object.entries(cases) as [CaseReason, number][];
  return [
    `Read the providers from ${from}.`,
    ...providers.map(
      ({ provider, listed, recorded, found }) =>
        `${provider}: ${listed} listed, ${recorded} recorded. Captured payments that the backup lacked: ${found}.`,
    ),
    `Bookings rebuilt: ${rebuilt}.`,
    'ended' in workflows
      ? `Old workflows ended: ${workflows.ended}.`
      : `Old workflows were not ended (${workflows.failure}). They do no harm, but may delay a payment’s next attempt.`,
    open.length === 0 ? 'No case is open.' : 'Open cases, which `pakka review list` shows:',
    ...open.map(([reason, count]) => `  ${reason}: ${count}. ${CASE_KINDS[reason].happened}`),
    'No provider knows of changes to resources, or of cancellations that refunded nothing: your app may repeat those.',
    pausedBy === null
      ? 'The restore is finished. Start Pakka.'
      : `The restore is finished. Start Pakka. It stays paused by ${pausedBy} until \`pakka resume\`.`,
  ].join('\n');
}

export async function restore(options: RestoreOptions): Promise<void> {
  const environment = readEnvironmentOrDev();
  const asked = options.from === undefined ? null : parsePeriod({ from: options.from }, Date.now()).from;
  const without = (options.without ?? []).map((name) => name.trim().toLowerCase());
  await migrateBackup(parseDatabaseUrl(environment));
  const outcome = await withStore(async (db) => {
    const from = Math.max(await beginRestore(db, asked), EARLIEST);
    try {
      return await catchUp(asRestorer(db), environment, from, without);
    } catch (error) {
      throw new Failure(
        `${messageOf(error)}\nThe restore is not finished, and Pakka will not act until it is. Run \`pakka restore\` again.`,
      );
    }
  });
  print(options, outcome, () => describe(outcome));
}
