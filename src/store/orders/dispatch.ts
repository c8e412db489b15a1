/** Claims what needs a workflow. A claim writes only a lease, so a start that is lost heals when the lease runs out. */
import type { BookingStatus, CaseReason } from '../../contracts/states.js';
import type { PaymentInput } from '../../contracts/workflows.js';
import { fromBothEnds } from '../db/both-ends.js';
import { only, type Database, type Sql } from '../db/database.js';
import { beat, TRAIL } from '../db/heartbeats.js';

export interface DueOrder extends PaymentInput {
  bookingStatus: BookingStatus | null;
}

export interface DueCase {
  id: string;
  reason: CaseReason;
  bookingId: string | null;
  paymentId: string | null;
  isOpen: boolean;
  /** Null for a case that stands alone. */
  order: DueOrder | null;
}

export interface Claim {
  leaseMs: number;
  /** Claim at most this many due orders, and as many due cases. */
  limit: number;
  /** Only this many of the orders that are merely owed a workflow are under way at once, the oldest first. */
  owedWindow: number;
}

const FREE = '(lease_until is null or lease_until <= now())';
const LEASE = `lease_until = now() + $1 * interval '1 millisecond'`;

/** An order with no booking shows its own amount, or else that of a payment. */
const dueOrder = (key: string): string => `(
  select json_build_object(
    'orderKey', o.key, 'bookingId', b.id, 'provider', o.provider, 'orderId', o.ref,
    'amount', coalesce(b.amount, o.amount, paid.amount), 'currency', coalesce(b.currency, o.currency, paid.currency),
    'bookingStatus', b.status)
  from pakka.payment_orders o left join pakka.bookings b on b.order_key = o.key
  left join lateral (select amount, currency from pakka.payments where b.id is null and order_key = o.key limit 1) as paid on true
  where o.key = ${key})`;
const DUE_CASE_COLUMNS = `id, reason, booking_id as "bookingId", payment_id as "paymentId", closed_at is null as "isOpen",
  ${dueOrder('cases.order_key')} as order`;

const CLAIM = `
  with due as (${fromBothEnds('payment_orders', `due_at <= now() and ${FREE}`, 'due_at', '$2')}
  ), owed as (
    select key, lease_until from pakka.payment_orders
    where key = any(array(select key from pakka.payment_orders where owed_since is not null order by owed_since limit $3))
      and owed_since is not null and ${FREE}
    for no key update skip locked
  ), orders as (
    update pakka.payment_orders set ${LEASE}
    where key = any(array(table due union select key from owed))
    returning key
  ), cases as (
    update pakka.cases set ${LEASE}
    where id = any(array(
      select id from pakka.cases where due_at <= now() and ${FREE} order by due_at limit $2 for no key update skip locked))
    returning ${DUE_CASE_COLUMNS}
  )
  select coalesce((select json_agg(${dueOrder('orders.key')}) from orders), '[]') as orders,
         coalesce((select json_agg(cases) from cases), '[]') as cases,
         exists (select from owed where lease_until is null) as trailing`;

export function claimDue(db: Database, claim: Claim): Promise<{ orders: DueOrder[]; cases: DueCase[] }> {
  return db.transaction(async (tx) => {
    const claimed = only(
      await tx.query<{ orders: DueOrder[]; cases: DueCase[]; trailing: boolean }>(CLAIM, [
        claim.leaseMs,
        claim.limit,
        claim.owedWindow,
      ]),
    );
    if (claimed.trailing) await beat(tx, TRAIL);
    return claimed;
  });
}

/** Shortens the leases of claims whose start failed, so that they are tried again as soon as Temporal is back. */
export async function shortenLeases(
  sql: Sql,
  leaseMs: number,
  orderKeys: number[],
  caseIds: string[],
): Promise<void> {
  await sql.query(
    `with orders as (
       update pakka.payment_orders set ${LEASE} where key = any(array(
         select key from pakka.payment_orders where key = any($2) and lease_until is not null for no key update skip locked)))
     update pakka.cases set ${LEASE} where id = any(array(
       select id from pakka.cases where id = any($3) and lease_until is not null for no key update skip locked))`,
    [leaseMs, orderKeys, caseIds],
  );
}

/** Due orders that no workflow is on its way to, and that advancing has not seen since they fell due. */
export async function dueToAdvance(db: Database, limit: number): Promise<number[]> {
  const rows = await db.transaction((tx) =>
    tx.query<{ key: number }>(
      `select key from pakka.payment_orders
       where due_at <= now() and ${FREE} and (advanced_at is null or advanced_at < due_at) order by due_at limit $1`,
      [limit],
    ),
  );
  return rows.map(({ key }) => key);
}

/** How many orders wait for the processor to ask the app, counting no further than `limit`. */
export async function countAsksWaiting(db: Database, limit: number): Promise<number> {
  const counted = await db.transaction((tx) =>
    tx.query<{ count: number }>(
      'select count(*) from (select from pakka.payment_orders where ask_at <= now() order by ask_at limit $1) as few',
      [limit],
    ),
  );
  return only(counted).count;
}
