/** All that the console's first page shows. Nothing here grows with the payments that have ended. */
import type { CaseReason } from '../contracts/states.js';
import type { Money } from '../domain/orders/currency.js';
import { only, type Sql } from '../store/db/database.js';
import { MONEY_AS_JSON } from '../store/db/money.js';
import { toMs } from '../store/db/tables.js';
import type { Chart, ChartRange } from './chart.js';
import { judge, type Health } from './health.js';
import { readChart, readFound, readLastWebhook, type LastWebhook } from './totals.js';
import { inTime, readUnended, readVitals, type Unended } from './vitals.js';

export interface CaseCount {
  reason: CaseReason;
  count: number;
  oldestAt: number;
}

export interface Overview {
  health: Health;
  unended: Unended;
  /** The oldest of them has waited longer than `STALL_AFTER`. */
  late: boolean;
  oldest: { id: string; money: Money; seenAt: number }[];
  /** How many captured payments are with a person. */
  inReview: number;
  cases: CaseCount[];
  chart: Chart;
  lastWebhook: LastWebhook | undefined;
  found: { lastDay: number; ever: number };
}

/** The reason that has waited longest is first. */
export function countOpenCases(sql: Sql): Promise<CaseCount[]> {
  return sql.query(
    `select reason, count(*), ${toMs('min(opened_at)')} as "oldestAt" from pakka.cases
     where closed_at is null group by reason order by 3`,
  );
}

export async function readOverview(sql: Sql, range: ChartRange): Promise<Overview> {
  const vitals = await inTime(readVitals(sql));
  const [unended, oldest, review, cases] = await Promise.all([
    readUnended(sql),
    sql.query<Overview['oldest'][number]>(
      `select id, ${MONEY_AS_JSON} as money, ${toMs('seen_at')} as "seenAt" from pakka.payments
       where standing = 'in_flight' order by seen_at limit 5`,
    ),
    sql.query<{ count: number }>(
      `select coalesce(sum(payments), 0)::bigint as count from pakka.money_totals where standing = 'in_review'`,
    ),
    countOpenCases(sql),
  ]);
  // In two rounds, to leave the rest of the pool to the app's requests.
  const [chart, lastWebhook, found] = await Promise.all([
    readChart(sql, range, vitals.now),
    readLastWebhook(sql),
    readFound(sql),
  ]);
  const late = unended.oldestAt !== null && vitals.now - unended.oldestAt > vitals.policy.stallAfterMs;
  return {
    health: judge(vitals),
    unended,
    late,
    oldest,
    inReview: only(review).count,
    cases,
    chart,
    lastWebhook,
    found,
  };
}
