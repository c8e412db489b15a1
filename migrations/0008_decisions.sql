-- The booking that a person took off an order, by attaching another payment to it.
alter table pakka.payment_orders add column former_booking_id text;
update pakka.payment_orders o set former_booking_id = moved.booking_id
from pakka.cases attached join pakka.bookings b on b.order_key = attached.order_key
join pakka.payment_events moved on moved.booking_id = b.id and moved.type = 'booking.moved'
where attached.outcome = 'attach' and o.ref = moved.order_ref and o.provider = moved.provider
  -- An offer to the app that has begun runs to its end.
  and not exists (select from pakka.intents where order_key = o.key and kind = 'ask_app' and state in ('open', 'stuck'));

-- When Pakka first took a refund as failed. It stays null on one that had been processed and has had no case, so that
-- the rules take that failure as news.
alter table pakka.refunds add column failed_at timestamptz;
update pakka.refunds r set failed_at = coalesce(
  (select max(opened_at) from pakka.cases where subject = r.id and reason = 'refund_failed'),
  case when reported <> 'conflict' then created_at end)
where status = 'failed';

-- A chargeback counts in full, even on money that was refunded too. The triggers carry this into the totals.
update pakka.payments p
set charged_back = lost.amount, standing = case when p.refunded + lost.amount >= p.amount then 'returned' else standing end
from (
  select d.payment_id, d.provider, sum(case when d.currency = p.currency then d.amount else p.amount end) as amount
  from pakka.disputes d join pakka.payments p on p.id = d.payment_id and p.provider = d.provider
  where d.status = 'lost' group by 1, 2
) as lost
where p.id = lost.payment_id and p.provider = lost.provider and p.status = 'captured' and p.charged_back <> lost.amount;

-- Has the rules look again where a person must now be told: money paid back twice, a failed refund that had no case,
-- and an approval that does not name its payment's disputes.
update pakka.payment_orders set due_at = least(due_at, now()), lease_until = null
where key in (
  select order_key from pakka.payments where refunded > 0 and charged_back > 0 and refunded + charged_back > amount
  union
  select order_key from pakka.refunds where status = 'failed' and failed_at is null
  union
  select c.order_key from pakka.cases c join pakka.disputes d using (order_key, payment_id)
  where c.reason = 'refund_approval' and c.closed_at is null);
