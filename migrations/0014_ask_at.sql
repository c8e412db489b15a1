-- When the processor asks the app about the order, if its workflow has not by then. Null unless that is its next step.
alter table pakka.payment_orders add ask_at timestamptz;
create index payment_orders_ask on pakka.payment_orders (ask_at) where ask_at is not null;
