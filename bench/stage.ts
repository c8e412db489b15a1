/** The servers that the systems run on: one Postgres for all, and a new database and Temporal for each run. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import pg from 'pg';
import { startPostgres } from '../src/dev/servers/postgres.js';
import { pakkaSettings } from '../test/support/credentials.js';
import { serve } from '../test/support/process.js';
import { fillLedger } from './fill-ledger.js';
import { randomId } from './payments.js';

export type Stage = Awaited<ReturnType<typeof openStage>>;

export async function openStage() {
  const folder = await mkdtemp(join(tmpdir(), 'pakka-bench-'));
  const postgres = await startPostgres({ dataDir: join(folder, 'postgres') });
  const admin = new pg.Pool({ connectionString: postgres.url, max: 1 });
  const ledgers = new Map<number, string>();
  return {
    /** The name of a database that holds this many past payments, to be copied. */
    async ledger(payments: number) {
      if (!ledgers.has(payments)) {
        const { name, url } = await this.database();
        // It migrates, and stores the settings that commands read.
        await (
          await serve({ ...pakkaSettings('http://127.0.0.1:9'), DATABASE_URL: url }, 'api')
        ).stop('SIGTERM');
        await fillLedger(url, payments);
        ledgers.set(payments, name);
      }
      return ledgers.get(payments)!;
    },
    /** @param template A database to copy, which nothing may be connected to. */
    async database(template = 'template1') {
      const name = randomId('bench');
      await admin.query(`create database ${name} template ${template} strategy file_copy`);
      const url = Object.assign(new URL(postgres.url), { pathname: name }).href;
      const pool = new pg.Pool({ connectionString: url, max: 1, idleTimeoutMillis: 1000 }).on(
        'error',
        () => undefined,
      );
      return {
        name,
        url,
        sql: async (text: string, values?: unknown[]) => (await pool.query(text, values)).rows,
        /** The one number that a statement gives. */
        count: async (text: string, values?: unknown[]) =>
          Number((await pool.query({ text, values, rowMode: 'array' })).rows[0]![0]),
        async drop() {
          await pool.end();
          await admin.query(`drop database ${name} with (force)`);
        },
      };
    },
    async close() {
      await admin.end();
      await postgres.stop();
      await rm(folder, { recursive: true });
    },
  };
}

const PATIENCE_MS = 40 * 60_000;

export async function waitUntil(condition: () => Promise<boolean> | boolean, everyMs = 20) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for: ${String(condition)}`);
    await delay(everyMs);
  }
}

export function check(what: string, actual: number, expected: number) {
  if (actual !== expected) throw new Error(`Wrong result: ${actual} ${what}, not ${expected}.`);
}
