/** The ledger's figures for Prometheus. None reads more than the work that is open. */
import type { CaseReason } from '../contracts/states.js';
import { only, type Sql } from '../store/db/database.js';
import { toMs } from '../store/db/tables.js';

export interface Gauges {
  backlog: Record<'event' | 'order' | 'ask' | 'owed' | 'case' | 'notification', number>;
  cases: { reason: CaseReason; count: number; oldestAt: number; deadline: number | null }[];
  /** At `QUANTILES`. Null when nothing was confirmed lately. */
  confirmSeconds: number[] | null;
}

export const QUANTILES = [0.5, 0.9, 0.99];
/** Counting stops here, so that the worst backlog does not also slow the scrape that would show it. */
const MOST_COUNTED = 100_000;
const RECENT_NOTIFICATIONS = 200;

/** The order keeps the planner on the index. */
const count = (table: string, column: string, test: string): string =>
  `(select count(*) from (select from pakka.${table} where ${column} ${test} order by ${column} limit ${MOST_COUNTED}) as few)`;

const GAUGES = `
  select json_build_object(
      'event', ${count('event_queue', 'event_id', 'is not null')},
      'order', ${count('payment_orders', 'due_at', '<= now()')},
      'ask', ${count('payment_orders', 'ask_at', '<= now()')},
      'owed', ${count('payment_orders', 'owed_since', 'is not null')},
      'case', ${count('cases', 'due_at', '<= now()')},
      'notification', ${count('notifications', 'deliver_at', '<= now()')}
    ) as backlog,
    (select coalesce(json_agg(open), '[]') from (
       select reason, count(*), ${toMs('min(opened_at)')} as "oldestAt", ${toMs('min(deadline)')} as deadline
       from pakka.cases where closed_at is null group by reason) as open
    ) as cases,
    (select percentile_disc(array[${QUANTILES.join()}]) within group (order by (
       select date_part('epoch', confirmed_at - max(seen_at))
       from pakka.bookings join pakka.payments using (order_key)
       where bookings.id = recent.booking_id and allocation = 'booking' and seen_at <= confirmed_at group by confirmed_at))
     from (select type, booking_id, created_at from pakka.notifications order by key desc limit ${RECENT_NOTIFICATIONS}) as recent
     where type = 'booking.confirmed' and created_at > now() - interval '15 minutes'
    ) as "confirmSeconds"`;

export async function readGauges(sql: Sql): Promise<Gauges> {
  return only(await sql.query<Gauges>(GAUGES));
}
