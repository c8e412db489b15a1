import { iso } from '../../domain/orders/views.js';
import { readHealth } from '../../monitoring/vitals.js';
import { readControls } from '../../store/db/controls.js';
import { openDatabase, type Database } from '../../store/db/database.js';
import { pendingMigrations } from '../../store/db/migrate.js';
import { readInForce, type InForce } from '../../store/db/policy.js';
import { readServerSettings } from '../../store/db/server-settings.js';
import type { Environment, Settings } from '../settings.js';
import { changesBetween, omissions } from '../shared-settings.js';
import { createLog, policyOf } from '../wiring.js';
import { CALL_TIMEOUT_MS, failed, passed, warned, type Finding } from './finding.js';

function checkPolicy(inForce: InForce, settings: Settings, environment: Environment): Finding {
  const problems = omissions(inForce, settings, environment);
  if (problems.length > 0)
    return failed(
      'Policy',
      'A worker with these settings would refuse to start.',
      `${problems.join('.\n')}.`,
    );

  const here = { policy: policyOf(settings), adoptFrom: settings.ADOPT_FROM ?? inForce.adoptFrom };
  const differences = changesBetween(inForce, here).map(
    ({ setting, from, to }) => `${setting} is ${to} here and ${from} in force`,
  );
  return differences.length === 0
    ? passed('Policy', 'The settings in force are those of this environment.')
    : warned(
        'Policy',
        `${differences.join('; ')}.`,
        'The worker that started last sets them. Give every process the same settings, and restart a worker.',
      );
}

async function* checkLedger(
  db: Database,
  settings: Settings | null,
  environment: Environment,
): AsyncGenerator<Finding> {
  const { version, readOnly, unsafe } = await readServerSettings(db);
  yield readOnly
    ? failed(
        'Postgres',
        'It is read-only, so no event can be recorded.',
        'Point DATABASE_URL at the primary, and turn default_transaction_read_only off.',
      )
    : passed('Postgres', `Version ${version}, writable.`);
  yield unsafe.length > 0
    ? failed(
        'Durability',
        `A crash can lose acknowledged events: ${unsafe.map((name) => `${name} is off`).join(', ')}.`,
        'Turn it on wherever it is set: the server, the database, the role or DATABASE_URL.',
      )
    : passed('Durability', 'fsync, synchronous_commit and full_page_writes are on.');

  const pending = await pendingMigrations(db);
  if (pending.length > 0) {
    yield failed(
      'Schema',
      `Not applied: ${pending.join(', ')}.`,
      'Run `pakka migrate`, or start `pakka serve`.',
    );
    // Before an upgrade is when it helps most to know.
    const inForce = await readInForce(db);
    if (settings && inForce) yield checkPolicy(inForce, settings, environment);
    return;
  }
  yield passed('Schema', 'Up to date.');

  const controls = await readControls(db);
  if (settings) yield checkPolicy(controls, settings, environment);
  const { ok, stalls, paused } = await readHealth(db);
  if (paused) {
    yield warned(
      'Pause',
      `${paused.by} paused charges, captures and refunds at ${iso(paused.at)}.`,
      'Run `pakka resume` once its reason has passed.',
    );
  }
  if (ok) yield passed('Health', 'Nothing has stalled.');
  for (const { cause, detail, since } of stalls)
    yield failed('Health', `${cause}${since === null ? '' : ` since ${iso(since)}`}.`, detail);
}

export function openForDoctor(url: string): Database {
  return openDatabase({ url, log: createLog('silent'), connections: 1, timeoutMs: CALL_TIMEOUT_MS });
}

export async function* checkPostgres(
  url: string,
  settings: Settings | null,
  environment: Environment,
): AsyncGenerator<Finding> {
  const db = openForDoctor(url);
  try {
    yield* checkLedger(db, settings, environment);
  } finally {
    await db.close();
  }
}
