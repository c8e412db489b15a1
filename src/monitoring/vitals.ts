/** Whether the promise is being kept. It reads Postgres alone, so it works with Temporal and every worker dead. */
import pTimeout from 'p-timeout';
import { messageOf } from '../contracts/text.js';
import { isoMoney, type Money } from '../domain/orders/currency.js';
import { requireControls, SELECT_CONTROLS, type Controls } from '../store/db/controls.js';
import { Unavailable, type Database, type Sql } from '../store/db/database.js';
import { DELIVERED, JOBS, NAMESPACE_TAKEN, SUBSCRIBER, TRAIL } from '../store/db/heartbeats.js';
import { inIsoUnits, toMs } from '../store/db/tables.js';
import { judge, unreachable, type Health, type Vitals } from './health.js';

export interface Unended {
  count: number;
  oldestAt: number | null;
  sums: Money[];
}

export const HEALTH_DEADLINE_MS = 3000;

const first = (column: string, table: string, where: string = `${column} is not null`): string =>
  `(select ${toMs(column)} from pakka.${table} where ${where} order by ${column} limit 1)`;

/** Failed since the app last took one. One that it refuses while taking others is no stall, and becomes a case. */
const REFUSED = `deliver_at is not null and attempts > 0
  and round_at > coalesce((select at from pakka.heartbeats where name = '${DELIVERED}'), '-infinity')`;

/** Refused more than once or twice, since a provider's reads may lag its writes. */
const UNSEEN = `kind = 'look_up' and state in ('open', 'stuck') and answer_code in ('no_such_order', 'bad_credentials')
  and attempts > 3 and (select seen_with is not null from pakka.payment_orders where key = order_key)`;

/** Each figure is the first entry of an index, so the ledger's size does not matter. */
const VITALS = `
  select controls.*, current_setting('transaction_read_only')::boolean as "readOnly",
    (select json_object_agg(name, ${toMs('at')}) from pakka.heartbeats) as beats,
    ${first('created_at', 'operations', UNSEEN)} as "unseenSince",
    json_build_object(
      'event', (select ${toMs('queued_at')} from pakka.event_queue order by event_id limit 1),
      'order', ${first('due_at', 'payment_orders', 'due_at is not null and ask_at is null')},
      'ask', ${first('ask_at', 'payment_orders')},
      'owed', ${first('owed_since', 'payment_orders')},
      'case', ${first('due_at', 'cases')},
      'notification', ${first('deliver_at', 'notifications')},
      'refused', ${first('round_at', 'notifications', REFUSED)},
      'untold', ${first('opened_at', 'cases', 'closed_at is null and announced_at is null and seen_at is null')}
    ) as oldest
  from (${SELECT_CONTROLS}) as controls`;

/** Throws `Unavailable` when Postgres is away, is read-only or has never been served from. */
export async function readVitals(sql: Sql): Promise<Vitals> {
  type Row = Controls &
    Pick<Vitals, 'oldest' | 'unseenSince'> & { beats: Record<string, number> | null; readOnly: boolean };
  const [row] = await sql.query<Row>(VITALS);
  const { now, policy, pausedAt, pausedBy } = requireControls(row);
  const { oldest, unseenSince, beats, readOnly } = row as Row;
  if (readOnly) throw new Unavailable('Postgres is read-only, so nothing can be recorded.');
  const lastAt = (name: string): number | null => beats?.[name] ?? null;
  return {
    now,
    policy,
    oldest,
    unseenSince,
    paused: pausedAt === null ? null : { at: pausedAt, by: pausedBy ?? '' },
    jobs: JOBS.map(({ name, every }) => ({ name, everyMs: policy[every], lastAt: lastAt(name) })),
    trailAt: lastAt(TRAIL),
    subscriberAt: lastAt(SUBSCRIBER),
    namespaceTakenAt: lastAt(NAMESPACE_TAKEN),
  };
}

export function inTime<Value>(reading: Promise<Value>): Promise<Value> {
  const message = new Unavailable(`Postgres gave no answer in ${HEALTH_DEADLINE_MS} ms.`);
  return pTimeout(reading, { milliseconds: HEALTH_DEADLINE_MS, message });
}

/** Never throws: a Postgres that is away or slow is one more stall. */
export function readHealth(db: Database): Promise<Health> {
  return inTime(db.transaction(readVitals)).then(judge, (error: unknown) => {
    db.log.warn({ cause: messageOf(error) }, 'cannot read health');
    return unreachable();
  });
}

/** Captured payments that are not booked, not with the provider for a refund, and not with a person. */
export async function readUnended(sql: Sql): Promise<Unended> {
  const rows = await sql.query<{ currency: string; amount: number; count: number; oldestAt: number }>(
    `select currency, sum(${inIsoUnits('amount')})::bigint as amount, sum(count)::bigint as count, ${toMs('min(since)')} as "oldestAt"
     from (select provider, currency, sum(amount) as amount, count(*), min(coalesce(standing_at, seen_at)) as since
           from pakka.payments where standing = 'in_flight' group by 1, 2) as unended
     group by currency order by currency`,
  );
  return {
    count: rows.reduce((sum, { count }) => sum + count, 0),
    oldestAt: rows.length === 0 ? null : Math.min(...rows.map(({ oldestAt }) => oldestAt)),
    sums: rows.map(isoMoney),
  };
}
