-- What the alert channel was last told on each topic. The lease lets one process speak for all.
create table pakka.alerts (
  topic       text primary key,
  told        text[] not null default '{}',
  posted_at   timestamptz,
  lease_until timestamptz
);

create index cases_unannounced on pakka.cases (opened_at) where closed_at is null and announced_at is null;
create index cases_untold on pakka.cases (opened_at) where closed_at is null and announced_at is null and seen_at is null;
