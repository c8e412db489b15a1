-- What the console, search and the booking list read.
--
-- Running totals are kept as appended changes, so writers share no row and take no lock for them. A total is the sum
-- of its rows, which the workers merge every few seconds (src/ledger/totals.ts).

create table pakka.money_totals (
  provider     text not null,
  currency     text not null,
  standing     text not null,
  payments     bigint not null,
  amount       numeric not null,
  refunded     numeric not null,
  charged_back numeric not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, vacuum_truncate = false);

-- Counts of payments `captured`, bookings `confirmed`, and payments `found` by recovery. A confirmation's `bin` is how
-- long it took: up to 2^(bin/4) ms.
create table pakka.activity_changes (
  at    timestamptz not null,
  kind  text not null,
  bin   integer not null,
  count bigint not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, vacuum_truncate = false);

-- The same once merged, by the minute and by the half hour.
create table pakka.activity (
  minutes integer not null,
  kind    text not null,
  at      timestamptz not null,
  bin     integer not null,
  count   bigint not null,
  primary key (minutes, kind, at, bin)
) with (fillfactor = 70);

-- Bounds the search for the last webhook, so that recording one costs neither a trigger nor an index.
create table pakka.last_webhook (
  only_row    boolean primary key default true check (only_row),
  event_id    bigint,
  -- No later webhook lies at or below this id. It trails `seen_to` by one merge, since ids commit out of order.
  searched_to bigint not null default 0,
  seen_to     bigint not null default 0
);
insert into pakka.last_webhook default values;

create function pakka.total_payments() returns trigger language plpgsql as $$
begin
  if tg_op = 'INSERT' then
    with money as (
      insert into pakka.money_totals
      select provider, currency, standing, count(*), sum(amount), sum(refunded), sum(charged_back)
      from added where standing is not null group by 1, 2, 3)
    insert into pakka.activity_changes
    select date_trunc('minute', seen_at), 'captured', 0, count(*) from added where standing is not null group by 1;
  elsif tg_op = 'UPDATE' then
    with changes as (
      select 1 as sign, provider, currency, standing, amount, refunded, charged_back, seen_at from added where standing is not null
      union all
      select -1, provider, currency, standing, amount, refunded, charged_back, seen_at from removed where standing is not null
    ), money as (
      insert into pakka.money_totals
      select provider, currency, standing, sum(sign), sum(sign * amount), sum(sign * refunded), sum(sign * charged_back)
      from changes group by 1, 2, 3
      having (sum(sign), sum(sign * amount), sum(sign * refunded), sum(sign * charged_back)) <> (0, 0, 0, 0))
    insert into pakka.activity_changes
    select date_trunc('minute', seen_at), 'captured', 0, sum(sign) from changes group by 1 having sum(sign) <> 0;
  else
    insert into pakka.money_totals
    select provider, currency, standing, -count(*), -sum(amount), -sum(refunded), -sum(charged_back)
    from removed where standing is not null group by 1, 2, 3;
  end if;
  return null;
end $$;
create trigger total_inserted after insert on pakka.payments
  referencing new table as added for each statement execute function pakka.total_payments();
create trigger total_updated after update on pakka.payments
  referencing old table as removed new table as added for each statement execute function pakka.total_payments();
create trigger total_deleted after delete on pakka.payments
  referencing old table as removed for each statement execute function pakka.total_payments();

insert into pakka.money_totals
select provider, currency, standing, count(*), sum(amount), sum(refunded), sum(charged_back)
from pakka.payments where standing is not null group by 1, 2, 3;

-- Times a confirmation from when Pakka learnt of the last capture that pays for it. A booking is inserted confirmed
-- only when the app adopts an unregistered order, which is not timed.
create function pakka.time_confirmations() returns trigger language plpgsql as $$
begin
  insert into pakka.activity_changes
  select date_trunc('minute', confirmed_at), 'confirmed',
         ceil(4 * ln(greatest(1, date_part('epoch', confirmed_at - paid.at) * 1000)) / ln(2)), count(*)
  from (select order_key, confirmed_at from added where confirmed_at is not null
        except select order_key, confirmed_at from removed) as confirmed,
       lateral (select max(seen_at) as at from pakka.payments
                where order_key = confirmed.order_key and allocation = 'booking') as paid
  where paid.at is not null group by 1, 3;
  return null;
end $$;
create trigger time_confirmed after update on pakka.bookings
  referencing old table as removed new table as added for each statement execute function pakka.time_confirmations();

create function pakka.count_found() returns trigger language plpgsql as $$
begin
  insert into pakka.activity_changes values (date_trunc('minute', new.received_at), 'found', 0, 1);
  return null;
end $$;
-- By the row, so that every other event costs one comparison and no call.
create trigger count_found after insert on pakka.payment_events
  for each row when (new.type = 'payment.found' and new.source = 'recovery') execute function pakka.count_found();

create index payments_bank_reference on pakka.payments (upper(replace(bank_reference, ' ', '')))
  where bank_reference is not null;
create index refunds_bank_reference on pakka.refunds (upper(replace(bank_reference, ' ', '')))
  where bank_reference is not null;
create index bookings_listed on pakka.bookings (status, created_at);
create index bookings_resource on pakka.bookings (resource_id) where resource_id is not null;
create index notifications_unbooked on pakka.notifications ((data -> 'payment' ->> 'orderId')) where booking_id is null;
