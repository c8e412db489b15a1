/** Gauges that are read from Postgres at each scrape, and so are the same from every process. */
import { Gauge, Registry } from 'prom-client';
import { CASE_REASONS } from '../contracts/states.js';
import { messageOf } from '../contracts/text.js';
import type { Database } from '../store/db/database.js';
import { QUANTILES, readGauges } from './gauges.js';
import { CAUSES, judge } from './health.js';
import { inTime, readUnended, readVitals } from './vitals.js';

const QUEUES = [
  ['events', 'event'],
  ['orders', 'order'],
  ['confirmations', 'ask'],
  ['owed_workflows', 'owed'],
  ['cases', 'case'],
  ['notifications', 'notification'],
] as const;

/** A new registry each time, so that with Postgres away a figure is absent rather than stale or zero. */
export async function ledgerMetrics(db: Database): Promise<Registry> {
  const registry = new Registry();
  const registers = [registry];
  const one = (name: string, help: string, value: number | boolean): void =>
    new Gauge({ name, help, registers }).set(Number(value));
  function each(name: string, help: string, label: string, values: [string, number | boolean][]): void {
    const gauge = new Gauge({ name, help, labelNames: [label], registers });
    for (const [key, value] of values) gauge.set({ [label]: key }, Number(value));
  }

  // A transaction keeps the planner on the indexes, however stale its statistics.
  const reading = db.transaction(
    async (tx) => [await readVitals(tx), await readUnended(tx), await readGauges(tx)] as const,
  );
  const read = await inTime(reading).catch((error: unknown) =>
    db.log.warn({ cause: messageOf(error) }, 'cannot read metrics'),
  );
  one('pakka_postgres_up', 'Whether this process could read the ledger.', read !== undefined);
  if (!read) return registry;

  const [vitals, unended, { backlog, cases, confirmSeconds }] = read;
  const { stalls, jobs, paused } = judge(vitals);
  const age = (at: number | null | undefined): number => Math.max(0, vitals.now - (at ?? vitals.now)) / 1000;
  const open = new Map(cases.map((row) => [row.reason, row]));

  one(
    'pakka_unended_oldest_age_seconds',
    'Age of the oldest captured payment with no ending.',
    age(unended.oldestAt),
  );
  one('pakka_unended_payments', 'Captured payments with no ending.', unended.count);
  each(
    'pakka_stalled',
    'Whether /statusz names this cause.',
    'cause',
    CAUSES.filter((cause) => cause !== 'postgres_unreachable').map((cause) => [
      cause,
      stalls.some((stall) => stall.cause === cause),
    ]),
  );
  each(
    'pakka_backlog',
    'Work that is due now.',
    'queue',
    QUEUES.map(([queue, kind]) => [queue, backlog[kind]]),
  );
  each(
    'pakka_backlog_oldest_age_seconds',
    'How long the oldest work has been due.',
    'queue',
    QUEUES.map(([queue, kind]) => [queue, age(vitals.oldest[kind])]),
  );
  each(
    'pakka_job_last_success_timestamp_seconds',
    'When the job last succeeded, or 0.',
    'name',
    jobs.map(({ name, lastAt }) => [name, (lastAt ?? 0) / 1000]),
  );
  each(
    'pakka_job_overdue',
    'Whether the job is overdue or has never run.',
    'name',
    jobs.map(({ name, overdue }) => [name, overdue]),
  );
  each(
    'pakka_open_cases',
    'Cases that wait for a person.',
    'reason',
    CASE_REASONS.map((reason) => [reason, open.get(reason)?.count ?? 0]),
  );
  each(
    'pakka_open_case_oldest_age_seconds',
    'Age of the oldest open case.',
    'reason',
    CASE_REASONS.map((reason) => [reason, age(open.get(reason)?.oldestAt)]),
  );
  each(
    'pakka_open_case_deadline_timestamp_seconds',
    'The earliest deadline of an open case.',
    'reason',
    cases.flatMap(({ reason, deadline }) => (deadline === null ? [] : [[reason, deadline / 1000]])),
  );
  each(
    'pakka_capture_to_confirm_seconds',
    'From a capture being applied to its booking being confirmed, lately.',
    'percentile',
    QUANTILES.flatMap((quantile, index) =>
      confirmSeconds ? [[String(quantile * 100), confirmSeconds[index] ?? NaN]] : [],
    ),
  );
  one('pakka_paused', 'Whether charges, captures and refunds are paused.', paused !== null);
  one('pakka_pause_age_seconds', 'How long the pause has lasted.', age(paused?.at));
  return registry;
}
