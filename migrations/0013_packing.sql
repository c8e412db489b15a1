-- Bodies and notifications are stored packed: src/store/db/packing.ts. Old rows stay as they are, so nothing here reads
-- or rewrites a table.

-- Null: `body` is the bytes as they came. A number: raw deflate, with that preset dictionary. `digest` is always of the
-- bytes as they came.
alter table pakka.payment_events add packing smallint;

-- A notification with no booking keeps `data` as JSON, because `notifications_unbooked` indexes it.
alter table pakka.notifications
  alter data drop not null,
  add packing     smallint,
  add packed_data bytea,
  add constraint notifications_data_once check ((data is null) <> (packed_data is null)) not valid;
