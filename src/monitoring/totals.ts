/** The running totals of `migrations/0002_reports.sql`: merging them, and reading them. */
import { only, type Sql } from '../store/db/database.js';
import { fromMs, toMs } from '../store/db/tables.js';
import { CHART_RANGES, chartOf, type Chart, type ChartRange, type Tally } from './chart.js';

export const MERGE_EVERY_MS = 10_000;
const MERGE_LOCK = 7_025_520_021;

const LAST_WEBHOOK_ID = `coalesce(
  (select id from pakka.payment_events where id > (select searched_to from pakka.last_webhook) and source = 'webhook'
   order by id desc limit 1),
  (select event_id from pakka.last_webhook))`;

/** One transaction, so a reader sees each change exactly once. The lock has the mergers of several workers take turns. */
const MERGE = `
  set transaction isolation level read committed;
  set local jit = off;
  select pg_advisory_xact_lock(${MERGE_LOCK});

  with changes as (
    delete from pakka.money_totals
    where (select count(*) > count(distinct (provider, currency, standing)) from pakka.money_totals) returning *)
  insert into pakka.money_totals
  select provider, currency, standing, sum(payments), sum(amount), sum(refunded), sum(charged_back) from changes
  group by 1, 2, 3 having sum(payments) <> 0;

  with changes as (delete from pakka.activity_changes returning *)
  insert into pakka.activity as merged
  select minutes, kind, to_timestamp(floor(date_part('epoch', at) / 60 / minutes) * 60 * minutes), bin, sum(count)
  from changes, (values (1), (30)) as span (minutes) group by 1, 2, 3, 4
  on conflict (minutes, kind, at, bin) do update set count = merged.count + excluded.count;

  delete from pakka.activity
  where minutes = 1 and at < now() - interval '2 hours'
     or minutes = 30 and kind in ('captured', 'confirmed') and at < now() - interval '8 days';

  update pakka.last_webhook set event_id = ${LAST_WEBHOOK_ID}, searched_to = seen_to,
    seen_to = (select coalesce(max(id), 0) from pakka.payment_events)`;

/** Keeps the totals quick to read. They are right whether or not this runs. */
export async function mergeTotals(sql: Sql): Promise<void> {
  await sql.query(MERGE);
}

const activitySince = (minutes: string, since: string): string => `(
  select at, kind, bin, count from pakka.activity where minutes = ${minutes} and at >= ${since}
  union all select at, kind, bin, count from pakka.activity_changes where at >= ${since}) as activity`;

export async function readChart(sql: Sql, range: ChartRange, now: number): Promise<Chart> {
  const { bars, barMs } = CHART_RANGES[range];
  const from = (Math.floor(now / barMs) + 1 - bars) * barMs;
  const tallies = await sql.query<Tally>(
    `select floor((${toMs('at')} - $2::float8) / $3) as bar, kind, bin, sum(count)::bigint as count
     from ${activitySince('$1', fromMs('$2'))} group by 1, 2, 3 order by bin`,
    [barMs === 60_000 ? 1 : 30, from, barMs],
  );
  return chartOf(range, from, tallies);
}

/** How many captured payments recovery has had to find, since no webhook had told of them. */
export async function readFound(sql: Sql): Promise<{ lastDay: number; ever: number }> {
  return only(
    await sql.query(
      `select coalesce(sum(count) filter (where at > now() - interval '24 hours'), 0)::bigint as "lastDay",
              coalesce(sum(count), 0)::bigint as ever
       from ${activitySince('30', `'-infinity'`)} where kind = 'found'`,
    ),
  );
}

export interface LastWebhook {
  id: number;
  at: number;
  provider: string;
  type: string;
}

export async function readLastWebhook(sql: Sql): Promise<LastWebhook | undefined> {
  const [last] = await sql.query<LastWebhook>(
    `select id, ${toMs('received_at')} as at, provider, type from pakka.payment_events where id = ${LAST_WEBHOOK_ID}`,
  );
  return last;
}
