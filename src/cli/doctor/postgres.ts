import { iso } from '../../domain/views.js';
import type { Policy } from '../../domain/world.js';
import { readControls, type Controls } from '../../ledger/controls.js';
import { openDatabase, type Database } from '../../ledger/database.js';
import { readHealth } from '../../ledger/health.js';
import { pendingMigrations } from '../../ledger/migrate.js';
import { readServerSettings } from '../../ledger/server-settings.js';
import type { Settings } from '../settings.js';
import { createLog, policyOf } from '../wiring.js';
import { CALL_TIMEOUT_MS, failed, passed, warned, type Finding } from './finding.js';

/** The others are named as their settings are: `bankHoldMs` is BANK_HOLD. */
const SETTING_OF: Partial<Record<keyof Policy, string>> = {
  subscriber: 'PUBSUB_PROJECT_ID',
  alerts: 'ALERT_URL',
  confirmForMs: 'CONFIRM_URL or CONFIRM_FOR',
  notifyForMs: 'NOTIFY_URL or NOTIFY_FOR',
};

function comparePolicy({ policy, adoptFrom }: Controls, settings: Settings): Finding {
  const here = policyOf(settings);
  const show = (key: string, value: Policy[keyof Policy]): string => {
    if (typeof value !== 'number') return value ? 'set' : 'not set';
    return key.endsWith('Ms') ? `${value / 1000}s` : String(value);
  };
  const differences = (Object.keys(here) as (keyof Policy)[])
    .filter((key) => key !== 'keys' && here[key] !== policy[key])
    .map((key) => {
      const name = SETTING_OF[key] ?? key.replace(/Ms$/, '').replace(/[A-Z]/g, '_$&').toUpperCase();
      return `${name} is ${show(key, here[key])} here and ${show(key, policy[key])} in force`;
    });
  if (settings.ADOPT_FROM !== undefined && settings.ADOPT_FROM !== adoptFrom)
    differences.push(`ADOPT_FROM is ${iso(settings.ADOPT_FROM)} here and ${iso(adoptFrom)} in force`);
  return differences.length === 0
    ? passed('Policy', 'The settings in force are those of this environment.')
    : warned(
        'Policy',
        `${differences.join('; ')}.`,
        'The worker that started last sets them. Give every process the same settings, and restart a worker.',
      );
}

async function* checkLedger(db: Database, settings: Settings | null): AsyncGenerator<Finding> {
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
    return;
  }
  yield passed('Schema', 'Up to date.');

  const controls = await readControls(db);
  if (settings) yield comparePolicy(controls, settings);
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

export async function* checkPostgres(url: string, settings: Settings | null): AsyncGenerator<Finding> {
  const db = openDatabase({ url, log: createLog('silent'), connections: 1, timeoutMs: CALL_TIMEOUT_MS });
  try {
    yield* checkLedger(db, settings);
  } finally {
    await db.close();
  }
}
