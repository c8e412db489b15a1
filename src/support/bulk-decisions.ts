/** One decision for many cases. Each is still decided by itself, so a refusal stops no other. */
import pLimit from 'p-limit';
import { Refusal } from '../contracts/refusal.js';
import type { Decision } from '../contracts/requests.js';
import { CASE_REASONS, type Action, type CaseReason } from '../contracts/states.js';
import { messageOf } from '../contracts/text.js';
import type { Money } from '../domain/orders/currency.js';
import { CASE_KINDS } from '../domain/reviews/case-kinds.js';
import { only, Unavailable, type Database, type Sql } from '../store/db/database.js';
import { inIsoUnits } from '../store/db/tables.js';
import { decideCase } from '../store/reviews/decisions.js';

export const BULK_ACTIONS = ['retry', 'refund', 'dismiss'] as const;
export const MAX_BULK = 10_000;
/** Leaves most of the pool to the app's requests. */
const AT_ONCE = 3;
const REPORT_EVERY = 50;

/** The open cases, of those chosen, that offer an action. */
export interface Batch {
  ids: string[];
  groups: { reason: CaseReason; count: number; sums: Money[] }[];
  /** Chosen, but closed or without that action. */
  unfit: number;
  /** Approvals of a disputed payment's refund. Each must be read, so they are left out of a bulk refund. */
  disputed: number;
  /** Fit, but past `MAX_BULK`. */
  beyond: number;
}

const BATCH = `
  with chosen as (
    select id, reason, amount, currency, provider, opened_at, reason = any($3) as fit,
           $4 = 'refund' and reason = 'refund_approval' and subject -> 'disputes' <> '[]' as disputed
    from pakka.cases
    where closed_at is null and ($1::text[] is null or id in (select unnest($1))) and ($2::text is null or reason = $2)
  ), taken as (select * from chosen where fit and not disputed order by opened_at, id limit ${MAX_BULK}),
  sums as (select reason, currency, count(*), sum(${inIsoUnits('amount')})::bigint as amount from taken group by 1, 2),
  groups as (
    select reason, sum(count) as count,
           coalesce(json_agg(json_build_object('amount', amount, 'currency', currency, 'unit', 'iso') order by currency)
                    filter (where amount is not null), '[]') as sums
    from sums group by 1)
  select array(select id from taken order by opened_at, id) as ids,
         array(select row_to_json(groups) from groups order by count desc) as groups,
         coalesce(cardinality($1), count(*)) - count(*) filter (where fit) as unfit,
         count(*) filter (where disputed) as disputed,
         greatest(0, count(*) filter (where fit and not disputed) - ${MAX_BULK}) as beyond
  from chosen`;

export async function readBatch(
  sql: Sql,
  action: Action,
  chosen: { ids?: string[]; reason?: CaseReason },
): Promise<Batch> {
  const offering = CASE_REASONS.filter((reason) => action in CASE_KINDS[reason].actions);
  return only(await sql.query<Batch>(BATCH, [chosen.ids, chosen.reason, offering, action]));
}

export interface Undecided {
  id: string;
  why: string;
}

/** Yields as it goes: how many it has tried, and which of the latest were not decided. */
export async function* decideMany(
  db: Database,
  ids: readonly string[],
  decision: Decision,
): AsyncIterable<{ tried: number; undecided: Undecided[] }> {
  const limit = pLimit(AT_ONCE);
  let away = false;

  async function attempt(id: string): Promise<Undecided[]> {
    if (away) return [{ id, why: 'Not tried, since Postgres had stopped answering.' }];
    try {
      await decideCase(db, id, decision);
      return [];
    } catch (error) {
      if (error instanceof Refusal) return [{ id, why: error.message }];
      db.log.error({ caseId: id, cause: messageOf(error) }, 'decision failed');
      away ||= error instanceof Unavailable;
      return [{ id, why: 'It failed, and the cause is in the log. Look at the case before you try again.' }];
    }
  }

  for (let from = 0; from < ids.length; from += REPORT_EVERY) {
    const some = ids.slice(from, from + REPORT_EVERY);
    yield { tried: from + some.length, undecided: (await limit.map(some, attempt)).flat() };
  }
}
