-- What the receipt of a saved-card charge is made from, besides its request. It is the first adopt_from and never
-- changes, so that a charge is found again by its receipt however ADOPT_FROM moves.
alter table pakka.controls add column receipt_seed timestamptz not null default date_trunc('second', now());
update pakka.controls set receipt_seed = adopt_from;
