import { pino } from 'pino';
import { openDatabase } from '../../src/store/db/database.js';
import type { Pakka } from './pakka.js';
import { until } from './until.js';

export const DAY = 86_400_000;

export const storeOf = (pakka: Pakka) =>
  openDatabase({ url: pakka.env.DATABASE_URL!, log: pino({ level: 'silent' }), connections: 4 });

export const count = async (pakka: Pakka, from: string, values?: unknown[]): Promise<number> =>
  (await pakka.sql(`select count(*)::int from pakka.${from}`, values))[0].count;

/** The jobs that have succeeded since a time. */
export async function succeeded(pakka: Pakka, since = new Date(0)) {
  const rows = await pakka.sql('select name from pakka.heartbeats where at > $1', [since]);
  return Object.fromEntries(rows.map(({ name }) => [name, true]));
}

export const ALL_JOBS = { 'process-events': true, 'recover-payments': true, 'audit-consistency': true };

/** Waits until the worker has loaded and each job has had its first run, which could otherwise cut across a test. */
export const warm = (pakka: Pakka) => until(() => succeeded(pakka), ALL_JOBS);
