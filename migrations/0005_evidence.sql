-- What counts as the provider's word on an order, and what is passed on to the app.

alter table pakka.payment_orders
  -- The fingerprint of the API keys that made the order, or saw it when it was registered.
  add seen_with text,
  -- How many payments the provider last said were begun on it.
  add attempts  integer not null default 0,
  -- What its payments came through, such as a hosted page. Kept only while it has no booking.
  add origins   json,
  -- When `notes` were last fetched. Null if only webhooks have given them.
  add notes_at  timestamptz;
alter table pakka.payments add notes_at timestamptz;

create index intents_unseen on pakka.intents (created_at)
  where kind = 'look_up' and state in ('open', 'stuck') and answer_code in ('no_such_order', 'bad_credentials');

-- Which keys made the earlier orders is not known. Marking the open and the latest ones lets wrong keys be noticed.
update pakka.payment_orders o set seen_with = 'unknown'
from pakka.bookings b
where b.order_key = o.key and o.ref is not null and b.request is not null and b.request ->> 'orderId' is null
  and o.key in (select key from pakka.payment_orders where due_at is not null
                union (select key from pakka.payment_orders order by key desc limit 1000));

-- A refused look-up used to count as an answer, and the look-up before an offer did not ask what the money came through.
update pakka.payment_orders set checked_at = null
where key in (select order_key from pakka.intents
              where kind = 'look_up' and answer = 'rejected'
                 or kind = 'ask_app' and payment_id is not null and state in ('open', 'stuck'));
