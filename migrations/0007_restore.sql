-- What `pakka restore` needs: docs/production.md.

create table pakka.restore_state (
  only_row       boolean primary key default true check (only_row),
  -- Tells this ledger's orders from those of another that shares its account. It is made from the time of the first
  -- migration, so that a backup from before this table gets the same one.
  order_mark     text not null,
  -- From when the providers are being read. Null unless a restore has begun and not finished.
  recover_from   timestamptz,
  -- Sequences and feed positions go on from these, which are above all that were given out before the last restore.
  sequence_floor integer not null default 0,
  position_floor bigint not null default 0
);
insert into pakka.restore_state (order_mark)
select md5(coalesce(to_char(min(run_on), 'YYYY-MM-DD HH24:MI:SS.US'), gen_random_uuid()::text)) from pakka.migrations;

alter table pakka.payment_orders add lost boolean not null default false;
create index payment_orders_lost on pakka.payment_orders ((notes ->> 'pakka_booking_id')) where lost;
create index cases_of_seats on pakka.cases (reason, subject)
  where closed_at is null and reason in ('seats_unknown', 'seats_missing', 'resource_lost');

-- No seat is held and no call is made without a write to one of these tables. So this stops every process, whenever it
-- started, until the restore has finished.
create function pakka.refuse_during_restore() returns trigger language plpgsql as $$
begin
  if (select recover_from is not null from pakka.restore_state where only_row)
     and current_setting('pakka.restoring', true) is distinct from 'on' then
    raise exception 'a restore has not finished: run `pakka restore`' using errcode = 'object_not_in_prerequisite_state';
  end if;
  return null;
end $$;
create trigger not_during_restore before insert or update on pakka.payment_orders
  for each statement execute function pakka.refuse_during_restore();
create trigger not_during_restore before insert or update on pakka.bookings
  for each statement execute function pakka.refuse_during_restore();
create trigger not_during_restore before insert or update on pakka.intents
  for each statement execute function pakka.refuse_during_restore();
