-- What finance may read: docs/finance.md. Amounts here are exact decimals in each currency's own units.
-- Every view has a join or a union, so Postgres lets nobody write through it.
create schema pakka_finance;

-- The decimal places of a provider's smallest unit: ISO 4217's, but for three where Stripe departs from it.
create function pakka_finance.digits(provider text, currency text) returns integer
language sql immutable parallel safe as $$
  select case
    when provider = 'stripe' and currency in ('ISK', 'UGX') then 2
    when provider = 'stripe' and currency = 'MGA' then 0
    when currency in ('BIF', 'CLP', 'DJF', 'GNF', 'ISK', 'JPY', 'KMF', 'KRW', 'PYG', 'RWF', 'UGX', 'VND', 'VUV',
                      'XAF', 'XOF', 'XPF') then 0
    when currency in ('BHD', 'IQD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND') then 3
    else 2 end
$$;

-- A product keeps the scale of its factor, so 50000 INR is 500.00 and 500 JPY is 500.
create function pakka_finance.units(amount bigint, provider text, currency text) returns numeric
language sql immutable parallel safe as $$
  select amount * case pakka_finance.digits(provider, currency) when 2 then 0.01 when 3 then 0.001 else 1 end
$$;

create view pakka_finance.movements as
select m.at, m.type, m.provider, m.id, m.payment_id, o.ref as order_id, b.id as booking_id, b.resource_id, m.currency,
       pakka_finance.units(m.gross, m.provider, m.currency) as gross,
       pakka_finance.units(m.fee, m.provider, m.fee_currency) as fee,
       pakka_finance.units(m.tax, m.provider, m.fee_currency) as tax,
       m.fee_currency,
       pakka_finance.units(m.net, m.provider, m.currency) as net,
       m.bank_reference, m.set_aside
from (
  select created_at as at, 'capture' as type, provider, id, id as payment_id, order_key, currency, amount as gross,
         fee, tax, fee_currency, case when fee_currency = currency or fee = 0 then amount - fee end as net,
         bank_reference, set_aside
  from pakka.payments where status = 'captured'
  union all
  select r.created_at, 'refund', r.provider, r.id, r.payment_id, r.order_key, r.currency, -r.amount,
         null, null, null, -r.amount, r.bank_reference, p.set_aside
  from pakka.refunds r left join pakka.payments p on p.id = r.payment_id and p.provider = r.provider
  -- The release of an authorization shows as a refund, but no money had come.
  where r.status = 'processed' and coalesce(p.status, 'captured') = 'captured'
  union all
  select d.created_at, 'chargeback', d.provider, d.id, d.payment_id, d.order_key, d.currency, -d.amount,
         null, null, null, -d.amount, null, p.set_aside
  from pakka.disputes d left join pakka.payments p on p.id = d.payment_id and p.provider = d.provider
  where d.status = 'lost'
) as m
left join pakka.payment_orders o on o.key = m.order_key
left join pakka.bookings b on b.order_key = m.order_key;
comment on view pakka_finance.movements is 'A row for each capture, processed refund and lost dispute.';

create view pakka_finance.payments as
select p.created_at, p.provider, p.id, o.ref as order_id, b.id as booking_id, b.resource_id, p.currency,
       pakka_finance.units(p.amount, p.provider, p.currency) as amount,
       pakka_finance.units(p.refunded, p.provider, p.currency) as refunded,
       pakka_finance.units(p.charged_back, p.provider, p.currency) as charged_back,
       p.standing, p.set_aside, p.bank_reference
from pakka.payments p
left join pakka.payment_orders o on o.key = p.order_key
left join pakka.bookings b on b.order_key = p.order_key
where p.status = 'captured';
comment on view pakka_finance.payments is 'A row for each captured payment, with where its money stands now.';

create view pakka_finance.bookings as
select b.created_at, b.id, b.status, b.reason, b.confirmed_at, b.resource_id, b.seats, o.provider, o.ref as order_id,
       b.currency, pakka_finance.units(b.amount, o.provider, b.currency) as amount
from pakka.bookings b join pakka.payment_orders o on o.key = b.order_key;
comment on view pakka_finance.bookings is 'A row for each booking, paid or not.';
