/**
 * The audit's queries. Each is one statement, and so one snapshot, and an order changes only in whole transactions:
 * traffic cannot make a check fail. They go by the underlying rows, not by the stored `standing`.
 */
import { CASE_REASONS } from '../../contracts/states.js';
import { reviewWorkflowId } from '../../contracts/temporal-names.js';
import { MOVES_MONEY } from '../../domain/operations/operation.js';
import { workflowIdOf } from '../../domain/orders/order.js';
import { CASE_KINDS } from '../../domain/reviews/case-kinds.js';
import { only, type Sql } from '../../store/db/database.js';
import { MONEY_AS_JSON } from '../../store/db/money.js';
import type { Finding } from './findings.js';

/** Orders by key: a range with both ends included, or a list. */
export type Scope = { from: number; to: number } | number[];

const BOOKING_REASONS = CASE_REASONS.filter((reason) => CASE_KINDS[reason].money === 'booking');

/** `within` limits a column of order keys to the scope. Every table gets it, so that each is read once. */
const orderChecks = (within: (column: string) => string): string => `
  with open_cases as (
    select order_key, reason, payment_id from pakka.cases where closed_at is null and ${within('order_key')}
  ), attended as (
    select key from pakka.payment_orders where ${within('key')} and due_at is not null
      and ($2::float8 is null or due_at > now() - $2 * interval '1 millisecond' or lease_until > now())
    union select key from pakka.payment_orders where ${within('key')} and owed_since is not null
    union select order_key from open_cases where reason = 'unprocessable_order'
  ), back as (
    select provider, payment_id, sum(refunded) as refunded, sum(lost) as lost from (
      select provider, payment_id, amount as refunded, 0 as lost from pakka.refunds
      where status = 'processed' and ${within('order_key')}
      union all
      select d.provider, d.payment_id, 0, case when d.currency = p.currency then d.amount else p.amount end
      from pakka.disputes d join pakka.payments p on p.id = d.payment_id and p.provider = d.provider
      where d.status = 'lost' and ${within('d.order_key')}
    ) as each group by provider, payment_id
  ), money as (
    select p.id, p.provider, p.order_key, p.status, p.amount, p.currency, p.allocation, p.standing, b.id as booking_id, sums.refunded,
      (p.refunded, p.charged_back) <> (sums.refunded, sums.lost) as misstated,
      sums.refunded + sums.lost >= p.amount or p.set_aside is not null or coalesce(
        p.allocation = 'booking' and sums.refunded + sums.lost >= p.refund_owed
          and (b.status = 'confirmed' or b.status = 'cancelled' and b.cancel_refund is not null), false) as ended
    from pakka.payments p
    left join back on back.payment_id = p.id and back.provider = p.provider
    left join pakka.bookings b on b.order_key = p.order_key and ${within('b.order_key')}
    cross join lateral (select coalesce(back.refunded, 0) as refunded, coalesce(back.lost, 0) as lost) as sums
    where p.status in ('captured', 'voided') and ${within('p.order_key')}
  ), of_payments as (
    select *, case
      when refunded > amount then 'over_refunded'
      when status = 'voided' then null
      when misstated then 'wrong_standing'
      when ended and standing in ('booked', 'returned', 'set_aside') then null
      when order_key in (table attended) then null
      when (order_key, id) in (select order_key, payment_id from open_cases where payment_id is not null) then null
      when allocation = 'booking' and order_key in (select order_key from open_cases where reason = any($3)) then null
      when ended then 'wrong_standing'
      else 'unended_payment' end as failed
    from money
  ), paid as (
    select order_key, sum(amount) as amount, min(currency) as currency, bool_and(refunded >= amount) as refunded
    from money where status = 'captured' and allocation = 'booking' group by order_key
  ), of_bookings as (
    select b.id, b.order_key, b.amount, b.currency, case
      when b.status <> 'pending' and b.vouched_by is null and (paid.order_key is null or (
        (paid.amount < b.amount or paid.currency <> b.currency) and b.provenance <> 'adopted'
        and not exists (select from pakka.payment_orders o
                        where o.key = b.order_key and o.paid and o.amount = b.amount and o.currency = b.currency)
        and not exists (select from pakka.cases c where c.order_key = b.order_key and c.outcome = 'confirm')))
        then 'confirmed_without_money'
      when b.status = 'confirmed' and paid.refunded is not true then null
      when b.order_key in (table attended) or b.order_key in (select order_key from open_cases) then null
      when b.status = 'confirmed' then 'confirmed_but_refunded'
      when b.status = 'confirming' then 'stuck_confirming'
      else 'stuck_hold' end as failed
    from pakka.bookings b left join paid on paid.order_key = b.order_key
    where b.status in ('pending', 'confirming', 'confirmed') and ${within('b.order_key')}
  )
  select failed as check, id, order_key as "orderKey", booking_id as "bookingId", id as "paymentId",
         ${MONEY_AS_JSON} as money
  from of_payments where failed is not null
  union all
  select failed, id, order_key, id, null, ${MONEY_AS_JSON}
  from of_bookings, lateral (select (select provider from pakka.payment_orders where key = order_key) as provider) as its_order
  where failed is not null
  union all
  select 'forgotten_call', i.id, i.order_key, (select id from pakka.bookings where order_key = i.order_key), i.payment_id, null
  from pakka.operations i where state = 'open' and ${within('i.order_key')} and i.order_key not in (table attended)`;

const BY_RANGE = orderChecks((key) => `${key} between ($1::bigint[])[1] and ($1::bigint[])[2]`);
const BY_KEYS = orderChecks((key) => `${key} = any($1::bigint[])`);

/** @param graceMs How long an order may have been due and still count as being worked on. With null, for ever. */
export async function checkOrders(sql: Sql, scope: Scope, graceMs: number | null): Promise<Finding[]> {
  if (!Array.isArray(scope)) return sql.query(BY_RANGE, [[scope.from, scope.to], graceMs, BOOKING_REASONS]);
  return scope.length === 0 ? [] : sql.query(BY_KEYS, [scope, graceMs, BOOKING_REASONS]);
}

export const HOLDS_SEATS = `status not in ('expired', 'cancelled')`;
const NO_MONEY = 'null as "paymentId", null as money';

export function checkSeats(sql: Sql): Promise<Finding[]> {
  return sql.query(
    `select case when held.seats > capacity then 'oversold' else 'seat_count' end as check, id,
            null as "orderKey", null as "bookingId", ${NO_MONEY}
     from pakka.resources left join (
       select resource_id, sum(seats) as seats from pakka.bookings
       where resource_id is not null and ${HOLDS_SEATS} group by resource_id) as held on resource_id = id
     where taken <> coalesce(held.seats, 0)`,
  );
}

export interface Expected extends Finding {
  workflowId: string;
  /** Changes whenever the workflow is heard from. */
  version: string;
}

/**
 * The workflows that the ledger takes to be running, each as the finding that it is if it is not. What waits for the
 * dispatcher, for a deadline or for the pause to end rightly has none.
 */
export async function expectedWorkflows(sql: Sql): Promise<Expected[]> {
  const orders = await sql.query<Omit<Expected, 'workflowId'> & { orderKey: number; ref: string | null }>(
    `select 'order_without_workflow' as check, coalesce(b.id, ref, key::text) as id, key as "orderKey", ref,
            b.id as "bookingId", ${NO_MONEY}, advanced_at::text as version
     from pakka.payment_orders left join pakka.bookings b on b.order_key = key
     where key in (select order_key from pakka.operations where state = 'open'
                   and (kind <> all($1) or (select paused_at is null from pakka.controls)))
       and owed_since is null and lease_until > now() and (due_at > now() or advanced_at >= due_at)`,
    [MOVES_MONEY],
  );
  const cases = await sql.query<Expected>(
    `select 'case_without_workflow' as check, id, order_key as "orderKey", booking_id as "bookingId", ${NO_MONEY},
            '' as version
     from pakka.cases where closed_at is null and due_at is null`,
  );
  return [
    ...orders.map(({ ref, ...order }) => {
      const booking = order.bookingId === null ? null : { id: order.bookingId };
      return { ...order, workflowId: workflowIdOf({ key: order.orderKey, ref, booking }) };
    }),
    ...cases.map((open) => ({ ...open, workflowId: reviewWorkflowId(open.id) })),
  ];
}

/** The last order's key, and the orders whose money the ledger itself shows as on its way. */
export async function readExtent(sql: Sql, limit: number): Promise<{ last: number; unended: number[] }> {
  return only(
    await sql.query(
      `select (select coalesce(max(key), 0) from pakka.payment_orders) as last,
              to_json(array(select order_key from pakka.payments where standing in ('in_flight', 'refunding', 'in_review')
                            order by standing, seen_at limit $1)) as unended`,
      [limit],
    ),
  );
}
