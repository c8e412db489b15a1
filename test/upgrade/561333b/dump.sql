SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA pakka;
CREATE SCHEMA pakka_finance;
CREATE TYPE pakka.seat_change AS (
	resource_id text,
	status text,
	seats integer
);
CREATE FUNCTION pakka.count_found() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  insert into pakka.activity_changes values (date_trunc('minute', new.received_at), 'found', 0, 1);
  return null;
end $$;
CREATE FUNCTION pakka.count_seats() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
declare
  changes pakka.seat_change[];
  change  record;
begin
  if tg_op <> 'DELETE' then
    changes := array(select (resource_id, status, seats)::pakka.seat_change from added);
  end if;
  if tg_op <> 'INSERT' then
    changes := changes || array(select (resource_id, status, -seats)::pakka.seat_change from removed);
  end if;
  for change in
    select resource_id, sum(seats) as seats from unnest(changes)
    where resource_id is not null and status not in ('expired', 'cancelled')
    group by resource_id having sum(seats) <> 0 order by resource_id
  loop
    update pakka.resources set taken = taken + change.seats where id = change.resource_id;
  end loop;
  return null;
end $$;
CREATE FUNCTION pakka.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  raise exception '% is append-only: % is not allowed', tg_table_name, tg_op using errcode = 'restrict_violation';
end $$;
CREATE FUNCTION pakka.time_confirmations() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION pakka.total_payments() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION pakka_finance.digits(provider text, currency text) RETURNS integer
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
  select case
    when provider = 'stripe' and currency in ('ISK', 'UGX') then 2
    when provider = 'stripe' and currency = 'MGA' then 0
    when currency in ('BIF', 'CLP', 'DJF', 'GNF', 'ISK', 'JPY', 'KMF', 'KRW', 'PYG', 'RWF', 'UGX', 'VND', 'VUV',
                      'XAF', 'XOF', 'XPF') then 0
    when currency in ('BHD', 'IQD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND') then 3
    else 2 end
$$;
CREATE FUNCTION pakka_finance.units(amount bigint, provider text, currency text) RETURNS numeric
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
  select amount * case pakka_finance.digits(provider, currency) when 2 then 0.01 when 3 then 0.001 else 1 end
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE pakka.activity (
    minutes integer NOT NULL,
    kind text NOT NULL,
    at timestamp with time zone NOT NULL,
    bin integer NOT NULL,
    count bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE pakka.activity_changes (
    at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    bin integer NOT NULL,
    count bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000', vacuum_truncate='false');
CREATE TABLE pakka.alerts (
    topic text NOT NULL,
    told text[] DEFAULT '{}'::text[] NOT NULL,
    posted_at timestamp with time zone,
    lease_until timestamp with time zone
);
CREATE TABLE pakka.bookings (
    id text NOT NULL,
    order_key bigint NOT NULL,
    status text NOT NULL,
    reason text,
    amount bigint NOT NULL,
    currency text NOT NULL,
    resource_id text,
    seats integer NOT NULL,
    fingerprint text,
    receipt text NOT NULL,
    vouched_by text,
    cancel_refund bigint,
    sequence integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    confirmed_at timestamp with time zone,
    request json,
    CONSTRAINT bookings_check CHECK (((reason IS NOT NULL) = (status = 'cancelled'::text))),
    CONSTRAINT bookings_seats_check CHECK ((seats > 0)),
    CONSTRAINT bookings_status_check CHECK ((status = ANY (ARRAY['pending'::text, 'confirming'::text, 'confirmed'::text, 'expired'::text, 'cancelled'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE pakka.cases (
    id text NOT NULL,
    order_key bigint,
    reason text NOT NULL,
    subject text NOT NULL,
    detail text NOT NULL,
    booking_id text,
    payment_id text,
    amount bigint,
    currency text,
    provider text,
    deadline timestamp with time zone,
    event_id bigint,
    queued json,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    outcome text,
    decided_by text,
    note text,
    due_at timestamp with time zone,
    lease_until timestamp with time zone,
    announced_at timestamp with time zone,
    seen_at timestamp with time zone,
    CONSTRAINT cases_check CHECK (((outcome IS NULL) = (closed_at IS NULL)))
);
CREATE TABLE pakka.controls (
    only_row boolean DEFAULT true NOT NULL,
    policy json NOT NULL,
    adopt_from timestamp with time zone NOT NULL,
    paused_at timestamp with time zone,
    paused_by text,
    CONSTRAINT controls_only_row_check CHECK (only_row)
);
CREATE TABLE pakka.cursors (
    name text NOT NULL,
    state jsonb NOT NULL
);
CREATE TABLE pakka.disputes (
    id text NOT NULL,
    provider text NOT NULL,
    order_key bigint NOT NULL,
    payment_id text NOT NULL,
    status text NOT NULL,
    round integer NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    reason text,
    respond_by timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT disputes_amount_check CHECK ((amount >= 0))
);
CREATE TABLE pakka.event_queue (
    event_id bigint NOT NULL,
    queued_at timestamp with time zone DEFAULT now() NOT NULL,
    provider text,
    order_ref text,
    reading json NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000', vacuum_truncate='false');
CREATE TABLE pakka.heartbeats (
    name text NOT NULL,
    at timestamp with time zone NOT NULL,
    detail jsonb
);
CREATE TABLE pakka.intents (
    id text NOT NULL,
    order_key bigint NOT NULL,
    kind text NOT NULL,
    state text NOT NULL,
    payment_id text,
    amount bigint,
    automatic boolean NOT NULL,
    attempts integer NOT NULL,
    holds integer NOT NULL,
    round_at timestamp with time zone NOT NULL,
    in_flight boolean NOT NULL,
    next_attempt_at timestamp with time zone NOT NULL,
    answer text,
    answer_code text,
    sends integer NOT NULL,
    sent_at timestamp with time zone,
    earlier_payments json NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE pakka.last_webhook (
    only_row boolean DEFAULT true NOT NULL,
    event_id bigint,
    searched_to bigint DEFAULT 0 NOT NULL,
    seen_to bigint DEFAULT 0 NOT NULL,
    CONSTRAINT last_webhook_only_row_check CHECK (only_row)
);
CREATE TABLE pakka.migrations (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    run_on timestamp without time zone NOT NULL
);
CREATE SEQUENCE pakka.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE pakka.migrations_id_seq OWNED BY pakka.migrations.id;
CREATE TABLE pakka.money_totals (
    provider text NOT NULL,
    currency text NOT NULL,
    standing text NOT NULL,
    payments bigint NOT NULL,
    amount numeric NOT NULL,
    refunded numeric NOT NULL,
    charged_back numeric NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000', vacuum_truncate='false');
CREATE TABLE pakka.notifications (
    key bigint NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "position" bigint,
    type text NOT NULL,
    booking_id text,
    sequence integer,
    data json NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    deliver_at timestamp with time zone,
    lease_until timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    round_at timestamp with time zone DEFAULT now() NOT NULL,
    last_answer text,
    delivered_at timestamp with time zone
);
ALTER TABLE pakka.notifications ALTER COLUMN key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME pakka.notifications_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE pakka.payment_events (
    id bigint NOT NULL,
    received_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    source text NOT NULL,
    type text NOT NULL,
    provider text,
    external_id text,
    order_ref text,
    booking_id text,
    digest uuid,
    context json,
    body bytea NOT NULL
);
ALTER TABLE pakka.payment_events ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME pakka.payment_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE pakka.payment_orders (
    key bigint NOT NULL,
    provider text NOT NULL,
    ref text,
    amount bigint,
    currency text,
    paid boolean DEFAULT false NOT NULL,
    notes json,
    news_at timestamp with time zone,
    checked_at timestamp with time zone,
    check_after timestamp with time zone,
    due_at timestamp with time zone,
    lease_until timestamp with time zone,
    owed_since timestamp with time zone,
    settled_at timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE pakka.payment_orders ALTER COLUMN key ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME pakka.payment_orders_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE pakka.payments (
    id text NOT NULL,
    provider text NOT NULL,
    order_key bigint NOT NULL,
    status text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    refunded_hint bigint NOT NULL,
    fee bigint,
    tax bigint,
    fee_currency text,
    bank_reference text,
    failure text,
    notes json,
    created_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    allocation text,
    set_aside text,
    refund_owed bigint NOT NULL,
    refund_by text,
    standing text,
    standing_at timestamp with time zone,
    refunded bigint NOT NULL,
    charged_back bigint NOT NULL,
    CONSTRAINT payments_allocation_check CHECK ((allocation = ANY (ARRAY['booking'::text, 'refund'::text]))),
    CONSTRAINT payments_amount_check CHECK ((amount >= 0)),
    CONSTRAINT payments_check CHECK (((refund_owed >= 0) AND (refund_owed <= amount))),
    CONSTRAINT payments_check1 CHECK (((standing IS NOT NULL) = (status = 'captured'::text)))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE pakka.refunds (
    id text NOT NULL,
    provider text NOT NULL,
    order_key bigint NOT NULL,
    payment_id text NOT NULL,
    status text NOT NULL,
    amount bigint NOT NULL,
    currency text NOT NULL,
    intent_id text,
    bank_reference text,
    created_at timestamp with time zone NOT NULL,
    reported text NOT NULL,
    fetched_status text,
    fetched_at timestamp with time zone,
    completed_at timestamp with time zone,
    CONSTRAINT refunds_amount_check CHECK ((amount >= 0))
);
CREATE TABLE pakka.resources (
    id text NOT NULL,
    capacity integer NOT NULL,
    taken integer DEFAULT 0 NOT NULL,
    closes_at timestamp with time zone,
    CONSTRAINT never_oversold CHECK (((taken >= 0) AND (taken <= capacity)))
)
WITH (fillfactor='50');
CREATE VIEW pakka_finance.bookings AS
 SELECT b.created_at,
    b.id,
    b.status,
    b.reason,
    b.confirmed_at,
    b.resource_id,
    b.seats,
    o.provider,
    o.ref AS order_id,
    b.currency,
    pakka_finance.units(b.amount, o.provider, b.currency) AS amount
   FROM (pakka.bookings b
     JOIN pakka.payment_orders o ON ((o.key = b.order_key)));
COMMENT ON VIEW pakka_finance.bookings IS 'A row for each booking, paid or not.';
CREATE VIEW pakka_finance.movements AS
 SELECT m.at,
    m.type,
    m.provider,
    m.id,
    m.payment_id,
    o.ref AS order_id,
    b.id AS booking_id,
    b.resource_id,
    m.currency,
    pakka_finance.units(m.gross, m.provider, m.currency) AS gross,
    pakka_finance.units(m.fee, m.provider, m.fee_currency) AS fee,
    pakka_finance.units(m.tax, m.provider, m.fee_currency) AS tax,
    m.fee_currency,
    pakka_finance.units(m.net, m.provider, m.currency) AS net,
    m.bank_reference,
    m.set_aside
   FROM ((( SELECT payments.created_at AS at,
            'capture'::text AS type,
            payments.provider,
            payments.id,
            payments.id AS payment_id,
            payments.order_key,
            payments.currency,
            payments.amount AS gross,
            payments.fee,
            payments.tax,
            payments.fee_currency,
                CASE
                    WHEN ((payments.fee_currency = payments.currency) OR (payments.fee = 0)) THEN (payments.amount - payments.fee)
                    ELSE NULL::bigint
                END AS net,
            payments.bank_reference,
            payments.set_aside
           FROM pakka.payments
          WHERE (payments.status = 'captured'::text)
        UNION ALL
         SELECT r.created_at,
            'refund'::text,
            r.provider,
            r.id,
            r.payment_id,
            r.order_key,
            r.currency,
            (- r.amount),
            NULL::bigint,
            NULL::bigint,
            NULL::text,
            (- r.amount),
            r.bank_reference,
            p.set_aside
           FROM (pakka.refunds r
             LEFT JOIN pakka.payments p ON (((p.id = r.payment_id) AND (p.provider = r.provider))))
          WHERE ((r.status = 'processed'::text) AND (COALESCE(p.status, 'captured'::text) = 'captured'::text))
        UNION ALL
         SELECT d.created_at,
            'chargeback'::text,
            d.provider,
            d.id,
            d.payment_id,
            d.order_key,
            d.currency,
            (- d.amount),
            NULL::bigint,
            NULL::bigint,
            NULL::text,
            (- d.amount),
            NULL::text,
            p.set_aside
           FROM (pakka.disputes d
             LEFT JOIN pakka.payments p ON (((p.id = d.payment_id) AND (p.provider = d.provider))))
          WHERE (d.status = 'lost'::text)) m
     LEFT JOIN pakka.payment_orders o ON ((o.key = m.order_key)))
     LEFT JOIN pakka.bookings b ON ((b.order_key = m.order_key)));
COMMENT ON VIEW pakka_finance.movements IS 'A row for each capture, processed refund and lost dispute.';
CREATE VIEW pakka_finance.payments AS
 SELECT p.created_at,
    p.provider,
    p.id,
    o.ref AS order_id,
    b.id AS booking_id,
    b.resource_id,
    p.currency,
    pakka_finance.units(p.amount, p.provider, p.currency) AS amount,
    pakka_finance.units(p.refunded, p.provider, p.currency) AS refunded,
    pakka_finance.units(p.charged_back, p.provider, p.currency) AS charged_back,
    p.standing,
    p.set_aside,
    p.bank_reference
   FROM ((pakka.payments p
     LEFT JOIN pakka.payment_orders o ON ((o.key = p.order_key)))
     LEFT JOIN pakka.bookings b ON ((b.order_key = p.order_key)))
  WHERE (p.status = 'captured'::text);
COMMENT ON VIEW pakka_finance.payments IS 'A row for each captured payment, with where its money stands now.';
ALTER TABLE ONLY pakka.migrations ALTER COLUMN id SET DEFAULT nextval('pakka.migrations_id_seq'::regclass);
INSERT INTO pakka.activity_changes VALUES
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 31, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 28, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 29, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 27, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 26, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 2),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 32, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 34, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 32, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 39, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 34, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 32, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 33, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 32, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 27, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 29, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 31, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 29, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 28, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'captured', 0, 1),
	('2027-01-02 18:01:00+00', 'confirmed', 26, 1);
INSERT INTO pakka.bookings VALUES
	('pending-razorpay', 1, 'pending', NULL, 50000, 'INR', 'show', 1, 'ELNMwufrpZk8olehl5uKH6', 'pakka_chem37hkcezxhn', NULL, NULL, 0, '2027-01-02 18:01:18.677+00', '2027-01-02 19:01:18.677+00', NULL, '{"id":"pending-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('pending-stripe', 2, 'pending', NULL, 50000, 'INR', 'show', 1, 'SwjccHnPqqpKecJTSGh8X6', 'pakka_4eke5ywknhbgbt', NULL, NULL, 0, '2027-01-02 18:01:18.736+00', '2027-01-02 19:01:18.736+00', NULL, '{"id":"pending-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('queued-payment-razorpay', 5, 'pending', NULL, 50000, 'INR', 'show', 1, 'nd-VJ_cYDl_nUarN_NcYH9', 'pakka_xeyhrxhc4yn82y', NULL, NULL, 0, '2027-01-02 18:01:18.797+00', '2027-01-02 19:01:18.797+00', NULL, '{"id":"queued-payment-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('queued-payment-stripe', 6, 'pending', NULL, 50000, 'INR', 'show', 1, 'kX3r2LyyBlG6xADIYNTl_h', 'pakka_ngzxgrsf5svrxy', NULL, NULL, 0, '2027-01-02 18:01:18.829+00', '2027-01-02 19:01:18.829+00', NULL, '{"id":"queued-payment-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('unheard', 3, 'confirmed', NULL, 50000, 'INR', 'show', 1, 'dmgs9zcuXCbz3pJ3ru52XH', 'pakka_vxejht8m878exe', NULL, NULL, 1, '2027-01-02 18:01:18.736+00', '2027-01-02 19:01:18.736+00', '2027-01-02 18:01:19.031+00', '{"id":"unheard","amount":50000,"currency":"INR","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('mismatch-open', 4, 'pending', NULL, 50000, 'INR', 'show', 1, 'Iv0wTh8zYznDzDvp9q1m1t', 'pakka_krmrt6xq27zgc2', NULL, NULL, 1, '2027-01-02 18:01:18.736+00', '2027-01-02 19:01:18.736+00', NULL, '{"id":"mismatch-open","amount":50000,"currency":"INR","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('confirmed-razorpay', 7, 'confirmed', NULL, 50000, 'INR', 'show', 2, 'nvBrHJ10_c-aLbN5jTVh0P', 'pakka_ctzzn84kg6qqkp', NULL, NULL, 1, '2027-01-02 18:01:18.909+00', '2027-01-02 19:01:18.909+00', '2027-01-02 18:01:19.058+00', '{"id":"confirmed-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","seats":2,"holdSeconds":3600,"metadata":{"row":"F"}}'),
	('confirmed-stripe', 8, 'confirmed', NULL, 50000, 'INR', 'show', 2, 'TXjbvVTcvUBYBaWE41bWl9', 'pakka_7w2574c2k9psp3', NULL, NULL, 1, '2027-01-02 18:01:18.92+00', '2027-01-02 19:01:18.92+00', '2027-01-02 18:01:19.117+00', '{"id":"confirmed-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","seats":2,"holdSeconds":3600,"metadata":{"row":"F"}}'),
	('confirming-razorpay', 11, 'confirming', NULL, 50000, 'INR', 'show', 1, 'ZukfJajcbrrHMsb6EDdbd3', 'pakka_x9y2gecfag7222', NULL, NULL, 0, '2027-01-02 18:01:19.205+00', '2027-01-02 19:01:19.205+00', NULL, '{"id":"confirming-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('mismatch-signalled', 10, 'pending', NULL, 50000, 'INR', 'show', 1, 'vCQ00RKgmADiQ11LzF05Tf', 'pakka_jqs7tjpkgzqcfk', NULL, NULL, 1, '2027-01-02 18:01:19.123+00', '2027-01-02 19:01:19.123+00', NULL, '{"id":"mismatch-signalled","amount":50000,"currency":"INR","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('confirming-stripe', 12, 'confirming', NULL, 50000, 'INR', 'show', 1, 'GjQdtTQzIs-_8cW5awlvAx', 'pakka_uw22pb8wjybrjv', NULL, NULL, 0, '2027-01-02 18:01:19.215+00', '2027-01-02 19:01:19.215+00', NULL, '{"id":"confirming-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('yen', 13, 'confirmed', NULL, 3900, 'JPY', 'show', 1, 'SNuoSAVV7tz3jIh3yx7rH_', 'pakka_btpfsc29vy2b8d', NULL, NULL, 1, '2027-01-02 18:01:19.375+00', '2027-01-02 19:01:19.375+00', '2027-01-02 18:01:19.49+00', '{"id":"yen","amount":3900,"currency":"JPY","provider":"stripe","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('held-razorpay', 21, 'pending', NULL, 50000, 'INR', 'show', 1, 'CxRtqUHt_9Z1WKYSTmeRXg', 'pakka_017709783604887ad99b9eb834b6f328', NULL, NULL, 0, '2027-01-02 18:01:19.555+00', '2027-01-02 18:11:19.555+00', NULL, '{"id":"held-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","card":{"customerId":"cust_1","token":"token_held","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('held-stripe', 22, 'pending', NULL, 50000, 'INR', 'show', 1, '2j-BcKIZkelcGE0D6v_PyY', 'pakka_a3e6587ab662ff0800e32c0c76ebc1fd', NULL, NULL, 0, '2027-01-02 18:01:19.561+00', '2027-01-02 18:11:19.561+00', NULL, '{"id":"held-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","card":{"customerId":"cust_1","token":"token_held","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('mismatch-decided', 14, 'confirmed', NULL, 50000, 'INR', 'show', 1, 'uFwlcqwUwSkbHJ4KPq9q4P', 'pakka_n6caxkhes3jmdk', NULL, NULL, 3, '2027-01-02 18:01:19.414+00', '2027-01-02 19:01:19.414+00', '2027-01-02 18:01:20.264+00', '{"id":"mismatch-decided","amount":50000,"currency":"INR","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('declined-stripe', 20, 'cancelled', 'declined', 50000, 'INR', 'show', 1, 'MJaxNvldm26_gLluPWQK07', 'pakka_2d6635cee3db4ed0b716b06cc1935ae9', NULL, NULL, 1, '2027-01-02 18:01:19.541+00', '2027-01-02 18:11:19.541+00', NULL, '{"id":"declined-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","card":{"customerId":"cust_1","token":"token_declined","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('charged-razorpay', 17, 'confirmed', NULL, 50000, 'INR', 'show', 1, 'WRK2yaHKZ6xxqdbL_J206K', 'pakka_aec45cfcfd9b74887a78d37010bb9939', NULL, NULL, 1, '2027-01-02 18:01:19.522+00', '2027-01-02 18:11:19.522+00', '2027-01-02 18:01:20.265+00', '{"id":"charged-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('expired-razorpay', 15, 'expired', NULL, 50000, 'INR', 'show', 1, '8N66iyGms-7ahANgag79VB', 'pakka_qnggmtr7m96764', NULL, NULL, 1, '2027-01-02 18:01:19.485+00', '2027-01-02 18:01:20.485+00', NULL, '{"id":"expired-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","holdSeconds":1,"metadata":{"row":"F"},"seats":1}'),
	('expired-stripe', 16, 'expired', NULL, 50000, 'INR', 'show', 1, 'VpY0eDTzwGROl7dneaMi33', 'pakka_nxejn8nd8c5u9m', NULL, NULL, 1, '2027-01-02 18:01:19.496+00', '2027-01-02 18:01:20.496+00', NULL, '{"id":"expired-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","holdSeconds":1,"metadata":{"row":"F"},"seats":1}'),
	('sold-out', 35, 'cancelled', 'sold_out', 50000, 'INR', 'full', 1, 'HC89qglcSeZ7oPfjc3990i', 'pakka_226d07fe5fa9c4272ab0e0b9166eb121', NULL, NULL, 1, '2027-01-02 18:01:21.014+00', '2027-01-02 18:11:21.014+00', NULL, '{"id":"sold-out","amount":50000,"currency":"INR","resourceId":"full","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"provider":"razorpay","seats":1,"holdSeconds":600}'),
	('dashboard-refund', 36, 'cancelled', 'refunded', 50000, 'INR', 'show', 1, 'CJ6Ezz4bHIAVze1fYzPoVi', 'pakka_67bzkyj6kp35wj', NULL, NULL, 3, '2027-01-02 18:01:21.034+00', '2027-01-02 19:01:21.034+00', '2027-01-02 18:01:21.232+00', '{"id":"dashboard-refund","amount":50000,"currency":"INR","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('cancel-waiting', 9, 'cancelled', 'requested', 50000, 'INR', 'show', 1, '_Upi0chjY3DRl8ocAw_iEZ', 'pakka_8bj9vkmgtg3fps', NULL, NULL, 2, '2027-01-02 18:01:19.098+00', '2027-01-02 19:01:19.098+00', '2027-01-02 18:01:19.257+00', '{"id":"cancel-waiting","amount":50000,"currency":"INR","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('charge-lost-razorpay', 23, 'pending', NULL, 50000, 'INR', 'show', 1, 'CZAyE7tpuC3vSSbf2JA10y', 'pakka_e06c0501998d22fcec110c22b25f7c1e', NULL, NULL, 0, '2027-01-02 18:01:19.598+00', '2027-01-02 18:11:19.598+00', NULL, '{"id":"charge-lost-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","card":{"customerId":"cust_1","token":"token_hang","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('refunded-razorpay', 25, 'cancelled', 'requested', 50000, 'INR', 'show', 1, 'ESPSFR-DsaYbDcKDkaMhbf', 'pakka_avrpbgvhgyvnjv', NULL, NULL, 3, '2027-01-02 18:01:19.621+00', '2027-01-02 19:01:19.621+00', '2027-01-02 18:01:20.03+00', '{"id":"refunded-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('refused', 26, 'cancelled', 'refused', 50000, 'INR', 'show', 1, 'N5bxoYsc1zxPp4x3aS8YfI', 'pakka_c5qbk9973e75m9', NULL, NULL, 2, '2027-01-02 18:01:19.64+00', '2027-01-02 19:01:19.64+00', NULL, '{"id":"refused","amount":50000,"currency":"INR","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('refunded-stripe', 27, 'cancelled', 'requested', 50000, 'INR', 'show', 1, 'Wdpmdon3xL_JZV0BqXLmke', 'pakka_2wfabfydf9q3g7', NULL, NULL, 3, '2027-01-02 18:01:19.64+00', '2027-01-02 19:01:19.64+00', '2027-01-02 18:01:19.926+00', '{"id":"refunded-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('refund-pending-razorpay', 29, 'cancelled', 'requested', 50000, 'INR', 'show', 1, 'G0QFhooBm1eAUokuzVjNva', 'pakka_5xnbph763tthyh', NULL, 20000, 2, '2027-01-02 18:01:20.166+00', '2027-01-02 19:01:20.166+00', '2027-01-02 18:01:20.491+00', '{"id":"refund-pending-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('refund-pending-stripe', 30, 'cancelled', 'requested', 50000, 'INR', 'show', 1, 'Q_eZF4E89BflFGyOODI9Qn', 'pakka_u7w4gpzux3c222', NULL, 20000, 2, '2027-01-02 18:01:20.199+00', '2027-01-02 19:01:20.199+00', '2027-01-02 18:01:20.494+00', '{"id":"refund-pending-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('last-seat', 31, 'confirmed', NULL, 50000, 'INR', 'full', 1, 'W5IdQmsXDCXAW1W26pA7Vs', 'pakka_u6d83p5wzbe45b', NULL, NULL, 1, '2027-01-02 18:01:20.675+00', '2027-01-02 19:01:20.675+00', '2027-01-02 18:01:20.952+00', '{"id":"last-seat","amount":50000,"currency":"INR","resourceId":"full","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('charge-lost-stripe', 24, 'pending', NULL, 50000, 'INR', 'show', 1, 'SAChv2TcpSgwvzZelHexc1', 'pakka_99af8e0b0fa5571d7fa1ce868e882d3a', NULL, NULL, 0, '2027-01-02 18:01:19.614+00', '2027-01-02 18:11:19.614+00', NULL, '{"id":"charge-lost-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","card":{"customerId":"cust_1","token":"token_hang","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('declined-razorpay', 19, 'cancelled', 'declined', 50000, 'INR', 'show', 1, 'lYLQIkKVHuoWDk9-pqm3OL', 'pakka_a0959bf0a68a4bbdbbc686b4a096c429', NULL, NULL, 1, '2027-01-02 18:01:19.537+00', '2027-01-02 18:11:19.537+00', NULL, '{"id":"declined-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","card":{"customerId":"cust_1","token":"token_declined","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('charged-stripe', 18, 'confirmed', NULL, 50000, 'INR', 'show', 1, 'AR_HZ2CK3sGfKNp6Wmzrnu', 'pakka_3e8850fe29102b75d309c67ab8636cac', NULL, NULL, 1, '2027-01-02 18:01:19.528+00', '2027-01-02 18:11:19.528+00', '2027-01-02 18:01:20.146+00', '{"id":"charged-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('disputed', 28, 'confirmed', NULL, 50000, 'INR', 'show', 1, 'L5FWjyrn0h63_n3oFBxLeg', 'pakka_y67egnfzpgdx5z', NULL, NULL, 2, '2027-01-02 18:01:19.947+00', '2027-01-02 19:01:19.947+00', '2027-01-02 18:01:20.392+00', '{"id":"disputed","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('refund-lost-razorpay', 32, 'cancelled', 'requested', 50000, 'INR', 'show', 1, 'WB6XeYML32BCdCLacxM4q1', 'pakka_c9yb279srgmj57', NULL, 20000, 2, '2027-01-02 18:01:20.717+00', '2027-01-02 19:01:20.717+00', '2027-01-02 18:01:20.943+00', '{"id":"refund-lost-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('refund-lost-stripe', 34, 'cancelled', 'requested', 50000, 'INR', 'show', 1, 'g5_8ND1MNJcKcMbkeBMx0A', 'pakka_sehkqhejvpm2uj', NULL, 20000, 2, '2027-01-02 18:01:20.791+00', '2027-01-02 19:01:20.791+00', '2027-01-02 18:01:20.94+00', '{"id":"refund-lost-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"seats":1}'),
	('asked-twice', 39, 'confirmed', NULL, 50000, 'INR', 'show', 1, 'jg5y_m-7vw_OgD3RL_RVoP', 'pakka_4eccaed5c2c0e4032f98c04f51caf6dd', NULL, NULL, 2, '2027-01-02 18:01:21.57+00', '2027-01-02 18:11:21.57+00', '2027-01-02 18:01:21.731+00', '{"id":"asked-twice","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"provider":"razorpay","seats":1,"holdSeconds":600}'),
	('charged-back', 33, 'confirmed', NULL, 50000, 'INR', 'show', 1, 'voqCS4cztJ4aOonU0YNSGJ', 'pakka_74dsxmzjudyq4n', NULL, NULL, 3, '2027-01-02 18:01:20.728+00', '2027-01-02 19:01:20.728+00', '2027-01-02 18:01:20.96+00', '{"id":"charged-back","amount":50000,"currency":"INR","resourceId":"show","holdSeconds":3600,"metadata":{"row":"F"},"provider":"razorpay","seats":1}'),
	('charge-unsent-razorpay', 40, 'pending', NULL, 50000, 'INR', 'show', 1, 'DUiJOtjXZtCPfA4y5K8aXE', 'pakka_a976ddf9e9df52451c05581933d9311f', NULL, NULL, 0, '2027-01-02 18:01:22.224+00', '2027-01-02 18:11:22.224+00', NULL, '{"id":"charge-unsent-razorpay","amount":50000,"currency":"INR","provider":"razorpay","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}'),
	('charge-unsent-stripe', 41, 'pending', NULL, 50000, 'INR', 'show', 1, 'DJMf78F__MaYKNrXj9Hpki', 'pakka_96d1526a366a9a1836faca27644764c9', NULL, NULL, 0, '2027-01-02 18:01:22.232+00', '2027-01-02 18:11:22.232+00', NULL, '{"id":"charge-unsent-stripe","amount":50000,"currency":"INR","provider":"stripe","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"seats":1,"holdSeconds":600}');
INSERT INTO pakka.cases VALUES
	('case_dsazjfq6va8jvj', 4, 'amount_mismatch', 'pay_AD7t0j09DMVKqd', 'Paid ₹200.00 for a booking of ₹500.00.', 'mismatch-open', 'pay_AD7t0j09DMVKqd', 20000, 'INR', 'razorpay', NULL, NULL, NULL, '2027-01-02 18:01:19.046+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:19.112529+00'),
	('case_9a876nbqn76f8g', 10, 'amount_mismatch', 'pay_A8uhygplQXrUle', 'Paid ₹200.00 for a booking of ₹500.00.', 'mismatch-signalled', 'pay_A8uhygplQXrUle', 20000, 'INR', 'razorpay', NULL, NULL, NULL, '2027-01-02 18:01:19.307+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:19.41089+00'),
	('case_gg56q895dt7rry', 14, 'amount_mismatch', 'pay_GzzpkwC6ek0UAf', 'Paid ₹200.00 for a booking of ₹500.00.', 'mismatch-decided', 'pay_GzzpkwC6ek0UAf', 20000, 'INR', 'razorpay', NULL, NULL, NULL, '2027-01-02 18:01:19.639+00', '2027-01-02 18:01:19.889+00', 'confirm', 'asha', 'as agreed', NULL, NULL, NULL, '2027-01-02 18:01:19.856261+00'),
	('case_4e4h6y6zs2udqm', 28, 'dispute', 'du_9lR1ArYpyeVcM9:2', 'Answer dispute du_9lR1ArYpyeVcM9 in the provider’s dashboard before its deadline.', 'disputed', 'ch_60grCHRCOGVQ9T', 50000, 'INR', 'stripe', '2027-01-09 18:01:20+00', NULL, NULL, '2027-01-02 18:01:20.564+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.704349+00'),
	('case_zay6qay6hw63gn', 33, 'dispute', 'disp_7n3SS7AYgL6ZPm:2:lost', 'Dispute disp_7n3SS7AYgL6ZPm is lost, and the money has been taken back.', 'charged-back', 'pay_c4FxXL95Jgm0az', 50000, 'INR', 'razorpay', NULL, NULL, NULL, '2027-01-02 18:01:21.135+00', '2027-01-02 18:01:21.287+00', 'dismiss', 'asha', 'as agreed', NULL, NULL, NULL, '2027-01-02 18:01:21.280467+00'),
	('case_yfk9rbktvuaujn', 38, 'offer_failed', 'pakka_t8q58bvsabvpym', 'The last answer, on attempt 1, was: refused.', NULL, 'pay_2zAmtW07zyptjS', 70000, 'INR', 'razorpay', NULL, NULL, NULL, '2027-01-02 18:01:21.487+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.562558+00'),
	('case_bza3vurheg6syj', 39, 'conflicting_request', 'w4PZDKGJoZ_M4nq7mezgZT', 'Booking asked-twice exists already, from a request with another body.', 'asked-twice', NULL, 60000, 'INR', 'razorpay', NULL, 179, NULL, '2027-01-02 18:01:21.579+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.593736+00'),
	('case_89jcrxz4jy6d57', NULL, 'unreadable_event', 'event:180', 'the body is not JSON', NULL, NULL, NULL, NULL, NULL, NULL, 180, NULL, '2027-01-02 18:01:21.611+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.811876+00');
INSERT INTO pakka.controls VALUES
	(true, '{"bankHoldMs":300000,"bankMaxAttempts":5,"bankTimeoutMs":120000,"chargeQuietMs":120000,"captureAfterMs":10000,"unmatchedAfterMs":300000,"autoRefundsPerHour":20,"refundForMs":1209600000,"confirmForMs":21600000,"appTimeoutMs":10000,"notifyForMs":259200000,"stallAfterMs":120000,"recoverEveryMs":3600000,"auditEveryMs":3600000,"processEveryMs":30000,"subscriber":false,"alerts":false}', '2027-01-02 18:01:17+00', NULL, NULL);
INSERT INTO pakka.cursors VALUES
	('audit', '{"next": 1}'),
	('recovery:stripe', '{"sweeps": [{"to": 1798912878511, "done": true, "from": 1798908378511, "kind": "payments", "depth": "fresh", "cursor": null, "fetched": []}, {"to": 1798912878511, "done": true, "from": 1798908378511, "kind": "refunds", "depth": "fresh", "cursor": null, "fetched": []}, {"to": 1798912878511, "done": true, "from": 1798908378511, "kind": "disputes", "depth": "fresh", "cursor": null, "fetched": []}, {"to": 1798912878511, "done": true, "from": 1798308077000, "kind": "payments", "depth": "deep", "cursor": null, "fetched": []}, {"to": 1798912878511, "done": true, "from": 1796320877000, "kind": "refunds", "depth": "deep", "cursor": null, "fetched": []}, {"to": 1798912878511, "done": true, "from": 1783360877000, "kind": "disputes", "depth": "deep", "cursor": null, "fetched": []}, {"to": 1798912878511, "done": true, "from": 1798887678511, "kind": "payments", "depth": "recent", "cursor": null, "fetched": []}, {"to": 1798912878511, "done": true, "from": 1798887678511, "kind": "refunds", "depth": "recent", "cursor": null, "fetched": []}, {"to": 1798912878511, "done": true, "from": 1798887678511, "kind": "disputes", "depth": "recent", "cursor": null, "fetched": []}], "quietUntil": 0}'),
	('recovery:razorpay', '{"sweeps": [{"to": 1798912878505, "done": true, "from": 1798908378505, "kind": "payments", "depth": "fresh", "cursor": null, "fetched": []}, {"to": 1798912878505, "done": true, "from": 1798908378505, "kind": "refunds", "depth": "fresh", "cursor": null, "fetched": []}, {"to": 1798912878505, "done": true, "from": 1798908378505, "kind": "disputes", "depth": "fresh", "cursor": null, "fetched": []}, {"to": 1798912878505, "done": true, "from": 1798308077000, "kind": "payments", "depth": "deep", "cursor": null, "fetched": []}, {"to": 1798912878505, "done": true, "from": 1796320877000, "kind": "refunds", "depth": "deep", "cursor": null, "fetched": []}, {"to": 1798912878505, "done": true, "from": 1783360877000, "kind": "disputes", "depth": "deep", "cursor": null, "fetched": []}, {"to": 1798912878505, "done": true, "from": 1798887678505, "kind": "payments", "depth": "recent", "cursor": null, "fetched": []}, {"to": 1798912878505, "done": true, "from": 1798887678505, "kind": "refunds", "depth": "recent", "cursor": null, "fetched": []}, {"to": 1798912878505, "done": true, "from": 1798887678505, "kind": "disputes", "depth": "recent", "cursor": null, "fetched": []}], "quietUntil": 0}');
INSERT INTO pakka.disputes VALUES
	('du_9lR1ArYpyeVcM9', 'stripe', 28, 'ch_60grCHRCOGVQ9T', 'open', 2, 50000, 'INR', 'fraudulent', '2027-01-09 18:01:20+00', '2027-01-02 18:01:20+00'),
	('disp_7n3SS7AYgL6ZPm', 'razorpay', 33, 'pay_c4FxXL95Jgm0az', 'lost', 2, 50000, 'INR', 'fraudulent', '2027-01-09 18:01:21+00', '2027-01-02 18:01:21+00');
INSERT INTO pakka.event_queue VALUES
	(189, '2027-01-02 18:01:22.222219+00', 'razorpay', 'order_zILt4JqoksBsJl', '{"kind":"report","report":{"orderRef":"order_zILt4JqoksBsJl","order":null,"payments":[{"id":"pay_rrd1IyNUVSQwwo","status":"authorized","amount":50000,"currency":"INR","refundedHint":0,"fee":null,"tax":null,"feeCurrency":null,"bankReference":"084119529906","failure":null,"notes":null,"createdAt":1798912882000}],"refunds":[],"disputes":[]}}'),
	(190, '2027-01-02 18:01:22.222219+00', 'razorpay', 'order_zILt4JqoksBsJl', '{"kind":"report","report":{"orderRef":"order_zILt4JqoksBsJl","order":null,"payments":[{"id":"pay_rrd1IyNUVSQwwo","status":"captured","amount":50000,"currency":"INR","refundedHint":0,"fee":1180,"tax":180,"feeCurrency":"INR","bankReference":"084119529906","failure":null,"notes":null,"createdAt":1798912882000}],"refunds":[],"disputes":[]}}'),
	(191, '2027-01-02 18:01:22.222219+00', 'razorpay', 'order_zILt4JqoksBsJl', '{"kind":"report","report":{"orderRef":"order_zILt4JqoksBsJl","order":{"amount":50000,"currency":"INR","paid":true,"notes":{"pakka_booking_id":"queued-payment-razorpay"}},"payments":[{"id":"pay_rrd1IyNUVSQwwo","status":"captured","amount":50000,"currency":"INR","refundedHint":0,"fee":1180,"tax":180,"feeCurrency":"INR","bankReference":"084119529906","failure":null,"notes":null,"createdAt":1798912882000}],"refunds":[],"disputes":[]}}'),
	(194, '2027-01-02 18:01:22.231641+00', 'stripe', 'pi_5ukyR3bnAlY5w9', '{"kind":"report","report":{"orderRef":"pi_5ukyR3bnAlY5w9","order":{"amount":50000,"currency":"INR","paid":true,"notes":{"pakka_booking_id":"queued-payment-stripe","pakka_receipt":"pakka_ngzxgrsf5svrxy"}},"payments":[{"id":"ch_D4ObWCIFe6WXpN","status":"captured","amount":50000,"currency":"INR","createdAt":1798912882000,"fee":null,"tax":null,"feeCurrency":null,"bankReference":null,"failure":null,"notes":null,"refundedHint":0}],"refunds":[],"disputes":[]}}'),
	(193, '2027-01-02 18:01:22.231236+00', 'stripe', 'pi_5ukyR3bnAlY5w9', '{"kind":"report","report":{"orderRef":"pi_5ukyR3bnAlY5w9","order":null,"payments":[{"id":"ch_D4ObWCIFe6WXpN","status":"captured","amount":50000,"currency":"INR","refundedHint":0,"fee":null,"tax":null,"feeCurrency":null,"bankReference":null,"failure":null,"notes":{"pakka_booking_id":"queued-payment-stripe","pakka_receipt":"pakka_ngzxgrsf5svrxy"},"createdAt":1798912882000}],"refunds":[],"disputes":[]}}');
INSERT INTO pakka.heartbeats VALUES
	('audit-consistency', '2027-01-02 18:01:18.5633+00', '{"findings": 0, "repaired": 0}'),
	('process-events', '2027-01-02 18:01:18.570996+00', '{"behind": false, "passes": 1}'),
	('recover-payments', '2027-01-02 18:01:18.725726+00', '{"stripe": {"found": 0, "behind": false, "listed": 0, "failure": null, "recorded": 0, "requests": 9}, "razorpay": {"found": 0, "behind": false, "listed": 0, "failure": null, "recorded": 0, "requests": 9}}'),
	('delivered', '2027-01-02 18:01:21.73944+00', NULL);
INSERT INTO pakka.intents VALUES
	('pakka_5qprpavbyu5c5z', 22, 'charge', 'open', NULL, 50000, false, 1, 1, '2027-01-02 18:01:19.561+00', false, '2027-01-02 18:06:20.101+00', 'held', NULL, 1, '2027-01-02 18:01:20.067+00', '[]', '2027-01-02 18:01:19.561+00'),
	('pakka_np6ufw7sga29nw', 3, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:18.938+00', false, '2027-01-02 18:01:19.131+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:18.938+00'),
	('pakka_zrzubhpcfxedba', 4, 'look_up', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:18.978+00', false, '2027-01-02 18:07:19.016+00', 'accepted', NULL, 0, NULL, '[]', '2027-01-02 18:01:18.978+00'),
	('pakka_pke3dcdg7y6du2', 7, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:18.995+00', false, '2027-01-02 18:01:19.158+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:18.995+00'),
	('pakka_bycwagg2f28nfc', 8, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.024+00', false, '2027-01-02 18:01:19.217+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.024+00'),
	('pakka_7c3e5uruyxhkbr', 15, 'look_up', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.541+00', false, '2027-01-02 18:07:20.596+00', 'accepted', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.541+00'),
	('pakka_p25ehfbtk6u9te', 9, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.208+00', false, '2027-01-02 18:01:19.357+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.208+00'),
	('pakka_8satb5bnpbwypt', 25, 'refund', 'done', 'pay_xhduBQRgEfuoxf', 50000, false, 1, 0, '2027-01-02 18:01:20.218+00', false, '2027-01-02 18:01:20.45+00', 'accepted', NULL, 1, '2027-01-02 18:01:20.336+00', '[]', '2027-01-02 18:01:20.218+00'),
	('pakka_gzzy38dq233fs9', 10, 'look_up', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.236+00', false, '2027-01-02 18:07:19.29+00', 'accepted', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.236+00'),
	('pakka_3jufnp84n3qd95', 18, 'charge', 'done', NULL, 50000, false, 1, 0, '2027-01-02 18:01:19.528+00', false, '2027-01-02 18:01:20.025+00', 'charged', NULL, 1, '2027-01-02 18:01:19.86+00', '[]', '2027-01-02 18:01:19.528+00'),
	('pakka_2m2wst4drra5bd', 27, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.748+00', false, '2027-01-02 18:01:20.026+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.748+00'),
	('pakka_7q9hv6u292xakh', 28, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.243+00', false, '2027-01-02 18:01:20.492+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.243+00'),
	('pakka_jndfmew94gvxm3', 13, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.423+00', false, '2027-01-02 18:01:19.59+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.423+00'),
	('pakka_5j4dnzkv4u75q3', 26, 'refund', 'done', 'pay_X4SBqblF8s01yQ', 50000, true, 1, 0, '2027-01-02 18:01:20.025+00', false, '2027-01-02 18:01:20.509+00', 'accepted', NULL, 1, '2027-01-02 18:01:20.371+00', '[]', '2027-01-02 18:01:20.025+00'),
	('pakka_u9y4ppb49svta3', 17, 'charge', 'done', NULL, 50000, false, 1, 0, '2027-01-02 18:01:19.522+00', false, '2027-01-02 18:01:20.102+00', 'charged', NULL, 1, '2027-01-02 18:01:19.868+00', '[]', '2027-01-02 18:01:19.522+00'),
	('pakka_9gt5wzr6h94bpk', 18, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.925+00', false, '2027-01-02 18:01:20.246+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.925+00'),
	('pakka_ja7na24fuxuxhg', 14, 'look_up', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.492+00', false, '2027-01-02 18:07:19.545+00', 'accepted', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.492+00'),
	('pakka_rht3s7e4u86ym7', 16, 'look_up', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.564+00', false, '2027-01-02 18:07:20.73+00', 'accepted', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.564+00'),
	('pakka_j86q669jyaxkxn', 14, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.101+00', false, '2027-01-02 18:01:20.364+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.101+00'),
	('pakka_rr29ywfk3gb56p', 17, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.002+00', false, '2027-01-02 18:01:20.365+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.002+00'),
	('pakka_schcngxng3yevp', 21, 'charge', 'open', NULL, 50000, false, 1, 1, '2027-01-02 18:01:19.555+00', false, '2027-01-02 18:06:20.007+00', 'held', NULL, 1, '2027-01-02 18:01:19.89+00', '[]', '2027-01-02 18:01:19.555+00'),
	('pakka_aagvhmbu9becyd', 32, 'refund', 'open', 'pay_WsFPCN6icdgyKX', 20000, false, 2, 0, '2027-01-02 18:01:21.118+00', false, '2027-01-02 18:06:21.363+00', 'unreachable', 'http_503', 1, '2027-01-02 18:01:21.182+00', '[]', '2027-01-02 18:01:21.118+00'),
	('pakka_ncqng79u38wt6x', 29, 'refund', 'done', 'pay_eqaxGbEgbtN4my', 20000, false, 1, 0, '2027-01-02 18:01:20.748+00', false, '2027-01-02 18:01:20.962+00', 'accepted', NULL, 1, '2027-01-02 18:01:20.845+00', '[]', '2027-01-02 18:01:20.748+00'),
	('pakka_yt53c2rvapbaz6', 24, 'charge', 'open', NULL, 50000, false, 1, 0, '2027-01-02 18:01:19.614+00', true, '2027-01-02 18:07:19.843+00', NULL, NULL, 1, '2027-01-02 18:01:20.013+00', '[]', '2027-01-02 18:01:19.614+00'),
	('pakka_cskzq94bu5kz4c', 20, 'charge', 'done', 'ch_Kk7AyFiEPVud92', 50000, false, 1, 0, '2027-01-02 18:01:19.541+00', false, '2027-01-02 18:01:20.124+00', 'declined', 'insufficient_funds', 1, '2027-01-02 18:01:19.944+00', '[]', '2027-01-02 18:01:19.541+00'),
	('pakka_g5wuzwbh49c5hq', 23, 'charge', 'open', NULL, 50000, false, 1, 0, '2027-01-02 18:01:19.598+00', true, '2027-01-02 18:07:19.871+00', NULL, NULL, 1, '2027-01-02 18:01:20.026+00', '[]', '2027-01-02 18:01:19.598+00'),
	('pakka_kzza9xwnwyuk8n', 25, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.748+00', false, '2027-01-02 18:01:20.13+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.748+00'),
	('pakka_vqptbk35tr9kcp', 26, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:19.748+00', false, '2027-01-02 18:01:20.125+00', 'refused', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.748+00'),
	('pakka_xrz59bcunv2j64', 19, 'charge', 'done', 'pay_nUlcLMEyiDZUPc', 50000, false, 1, 0, '2027-01-02 18:01:19.537+00', false, '2027-01-02 18:01:20.16+00', 'declined', 'insufficient_funds', 1, '2027-01-02 18:01:20.011+00', '[]', '2027-01-02 18:01:19.537+00'),
	('pakka_jfqy5xnyrjubzv', 29, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.317+00', false, '2027-01-02 18:01:20.591+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.317+00'),
	('pakka_9qcuq7w22eyrgp', 12, 'ask_app', 'open', NULL, NULL, false, 5, 0, '2027-01-02 18:01:19.314+00', false, '2027-01-02 18:01:22.963+00', 'later', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.314+00'),
	('pakka_w9e8efmbv8cajg', 30, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.321+00', false, '2027-01-02 18:01:20.594+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.321+00'),
	('pakka_6ujs2w5vm4dx7p', 27, 'refund', 'done', 'ch_E6PmRtq8VdG6Cj', 50000, false, 1, 0, '2027-01-02 18:01:20.331+00', false, '2027-01-02 18:01:20.603+00', 'accepted', NULL, 1, '2027-01-02 18:01:20.462+00', '[]', '2027-01-02 18:01:20.331+00'),
	('pakka_tx78vuehuvtqe9', 11, 'ask_app', 'open', NULL, NULL, false, 5, 0, '2027-01-02 18:01:19.299+00', false, '2027-01-02 18:01:22.811+00', 'later', NULL, 0, NULL, '[]', '2027-01-02 18:01:19.299+00'),
	('pakka_n2w5ntzqwr8u6p', 34, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.878+00', false, '2027-01-02 18:01:21.04+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.878+00'),
	('pakka_vfze5xhfe2c62f', 32, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.878+00', false, '2027-01-02 18:01:21.043+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.878+00'),
	('pakka_2jz443vzg867tx', 31, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.842+00', false, '2027-01-02 18:01:21.052+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.842+00'),
	('pakka_fs445sya6r3uka', 33, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:20.878+00', false, '2027-01-02 18:01:21.06+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:20.878+00'),
	('pakka_pedmvgw73vxzud', 30, 'refund', 'done', 'ch_NfRgCAezLiDLTM', 20000, false, 1, 0, '2027-01-02 18:01:20.878+00', false, '2027-01-02 18:01:21.058+00', 'accepted', NULL, 1, '2027-01-02 18:01:20.936+00', '[]', '2027-01-02 18:01:20.878+00'),
	('pakka_ugrdwdztnfjugy', 34, 'refund', 'open', 'ch_d6NV1NRFmJdSd3', 20000, false, 1, 0, '2027-01-02 18:01:21.154+00', true, '2027-01-02 18:07:21.179+00', NULL, NULL, 1, '2027-01-02 18:01:21.183+00', '[]', '2027-01-02 18:01:21.154+00'),
	('pakka_xb4ked6dz6tbx2', 36, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:21.163+00', false, '2027-01-02 18:01:21.332+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:21.163+00'),
	('pakka_z5kndpnadm569p', 37, 'ask_app', 'done', 'pay_zUB8LHs1oaw3sc', NULL, false, 1, 0, '2027-01-02 18:01:21.394+00', false, '2027-01-02 18:01:21.54+00', 'not_mine', NULL, 0, NULL, '[]', '2027-01-02 18:01:21.394+00'),
	('pakka_t8q58bvsabvpym', 38, 'ask_app', 'stuck', 'pay_2zAmtW07zyptjS', NULL, false, 1, 0, '2027-01-02 18:01:21.411+00', false, '2027-01-02 18:01:21.587+00', 'refused', NULL, 0, NULL, '[]', '2027-01-02 18:01:21.411+00'),
	('pakka_buhf9pk5jvmuuq', 39, 'charge', 'done', NULL, 50000, false, 1, 0, '2027-01-02 18:01:21.57+00', false, '2027-01-02 18:01:21.753+00', 'charged', NULL, 1, '2027-01-02 18:01:21.645+00', '[]', '2027-01-02 18:01:21.57+00'),
	('pakka_r2kqk67sxgzdvc', 40, 'charge', 'open', NULL, 50000, false, 0, 0, '2027-01-02 18:01:22.224+00', false, '2027-01-02 18:01:22.224+00', NULL, NULL, 0, NULL, '[]', '2027-01-02 18:01:22.224+00'),
	('pakka_yknmwruwpf95jc', 39, 'ask_app', 'done', NULL, NULL, false, 1, 0, '2027-01-02 18:01:21.653+00', false, '2027-01-02 18:01:21.831+00', 'confirmed', NULL, 0, NULL, '[]', '2027-01-02 18:01:21.653+00'),
	('pakka_gxwrxe8e3mfhem', 41, 'charge', 'open', NULL, 50000, false, 0, 0, '2027-01-02 18:01:22.232+00', false, '2027-01-02 18:01:22.232+00', NULL, NULL, 0, NULL, '[]', '2027-01-02 18:01:22.232+00');
INSERT INTO pakka.last_webhook VALUES
	(true, NULL, 0, 0);
INSERT INTO pakka.migrations VALUES
	(1, '0001_ledger', '2027-01-02 18:01:17.479014'),
	(2, '0002_reports', '2027-01-02 18:01:17.479014'),
	(3, '0003_watchdog', '2027-01-02 18:01:17.479014'),
	(4, '0004_finance', '2027-01-02 18:01:17.479014');
INSERT INTO pakka.money_totals VALUES
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 20000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -20000, 0, 0),
	('razorpay', 'INR', 'in_review', 1, 20000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 20000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -20000, 0, 0),
	('razorpay', 'INR', 'in_review', 1, 20000, 0, 0),
	('stripe', 'JPY', 'in_flight', 1, 3900, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 20000, 0, 0),
	('stripe', 'JPY', 'booked', 1, 3900, 0, 0),
	('stripe', 'JPY', 'in_flight', -1, -3900, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -20000, 0, 0),
	('razorpay', 'INR', 'in_review', 1, 20000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 20000, 0, 0),
	('razorpay', 'INR', 'in_review', -1, -20000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'booked', -1, -50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'booked', 1, 50000, 0, 0),
	('stripe', 'INR', 'booked', -1, -50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 20000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -20000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'returned', 1, 50000, 50000, 0),
	('stripe', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'returned', 1, 50000, 50000, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'booked', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'returned', 1, 50000, 50000, 0),
	('stripe', 'INR', 'in_review', 1, 50000, 0, 0),
	('stripe', 'INR', 'booked', -1, -50000, 0, 0),
	('razorpay', 'INR', 'booked', -1, -50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('stripe', 'INR', 'booked', -1, -50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'refunding', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('stripe', 'INR', 'refunding', 1, 50000, 0, 0),
	('stripe', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'booked', -1, -50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'booked', -1, -50000, 0, 0),
	('razorpay', 'INR', 'returned', 1, 50000, 0, 50000),
	('stripe', 'INR', 'booked', -1, -50000, 0, 0),
	('stripe', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 70000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 70000, 0, 0),
	('razorpay', 'INR', 'booked', -1, -50000, 0, 0),
	('razorpay', 'INR', 'returned', 1, 50000, 50000, 0),
	('razorpay', 'INR', 'in_flight', -1, -70000, 0, 0),
	('razorpay', 'INR', 'set_aside', 1, 70000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -70000, 0, 0),
	('razorpay', 'INR', 'in_review', 1, 70000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0),
	('razorpay', 'INR', 'booked', 1, 50000, 0, 0),
	('razorpay', 'INR', 'in_flight', -1, -50000, 0, 0),
	('razorpay', 'INR', 'booked', -1, -50000, 0, 0),
	('razorpay', 'INR', 'in_flight', 1, 50000, 0, 0);
INSERT INTO pakka.notifications OVERRIDING SYSTEM VALUE VALUES
	(1, 'a669ddb0-8ef9-4cbf-ab6c-66e050ce24f7', 1, 'booking.confirmed', 'unheard', 1, '{"booking":{"id":"unheard","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:18.736Z","expiresAt":null,"workflowId":"payment-unheard","review":null,"payment":{"provider":"razorpay","orderId":"order_HWXZ6hSJntKEQD","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:19.036624+00', '2027-01-02 18:01:22.822155+00', '2027-01-02 18:02:02.822155+00', 3, '2027-01-02 18:01:19.024714+00', 'http_500', NULL),
	(5, '751f16d0-fe7d-4eba-8367-04d2c5727816', 5, 'booking.confirmed', 'cancel-waiting', 1, '{"booking":{"id":"cancel-waiting","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.098Z","expiresAt":null,"workflowId":"payment-cancel-waiting","review":null,"payment":{"provider":"razorpay","orderId":"order_QkHhoBasPk4Wh5","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:19.263184+00', NULL, '2027-01-02 18:01:59.270919+00', 1, '2027-01-02 18:01:19.256056+00', NULL, '2027-01-02 18:01:19.291126+00'),
	(7, 'b190b528-d8fa-48a5-8aef-ca6bc5bce369', 7, 'booking.confirmed', 'yen', 1, '{"booking":{"id":"yen","status":"confirmed","reason":null,"amount":3900,"currency":"JPY","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.375Z","expiresAt":null,"workflowId":"payment-yen","review":null,"payment":{"provider":"stripe","orderId":"pi_FAQ5yDz2vTkza2","status":"captured","amountCaptured":3900,"amountRefunded":0}}}', '2027-01-02 18:01:19.49183+00', NULL, '2027-01-02 18:01:59.503628+00', 1, '2027-01-02 18:01:19.486921+00', NULL, '2027-01-02 18:01:19.517775+00'),
	(9, '6d25b780-8976-4bee-87f4-3371c4c37350', 9, 'review.closed', 'mismatch-decided', 2, '{"booking":{"id":"mismatch-decided","status":"pending","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.414Z","expiresAt":"2027-01-02T19:01:19.414Z","workflowId":"payment-mismatch-decided","review":null,"payment":{"provider":"razorpay","orderId":"order_neaeMfnRkWJmOk","status":"captured","amountCaptured":20000,"amountRefunded":0}},"review":{"id":"case_gg56q895dt7rry","reason":"amount_mismatch","status":"closed","happened":"The amount or currency paid is not what the booking costs.","detail":"Paid ₹200.00 for a booking of ₹500.00.","actions":[],"bookingId":"mismatch-decided","paymentId":"pay_GzzpkwC6ek0UAf","amount":20000,"currency":"INR","provider":"razorpay","deadline":null,"workflowId":"review-case_gg56q895dt7rry","openedAt":"2027-01-02T18:01:19.639Z","closedAt":"2027-01-02T18:01:19.889Z","outcome":"confirm","decidedBy":"asha"}}', '2027-01-02 18:01:19.906678+00', NULL, '2027-01-02 18:01:59.940778+00', 1, '2027-01-02 18:01:19.880626+00', NULL, '2027-01-02 18:01:20.010887+00'),
	(10, '5d78582d-efcb-4dea-8ecf-b7171dd9fc5e', 10, 'booking.confirmed', 'refunded-stripe', 1, '{"booking":{"id":"refunded-stripe","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.640Z","expiresAt":null,"workflowId":"payment-refunded-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_yj4UzfdIQJssib","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:19.946613+00', NULL, '2027-01-02 18:02:00.021264+00', 1, '2027-01-02 18:01:19.912811+00', NULL, '2027-01-02 18:01:20.051847+00'),
	(14, '86878667-161a-4580-b0d9-db8cff728142', 14, 'booking.cancelled', 'declined-razorpay', 1, '{"booking":{"id":"declined-razorpay","status":"cancelled","reason":"declined","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.537Z","expiresAt":null,"workflowId":"payment-declined-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_RoHPxIev6vQJrb","status":"declined","amountCaptured":0,"amountRefunded":0}}}', '2027-01-02 18:01:20.064179+00', NULL, '2027-01-02 18:02:00.118296+00', 1, '2027-01-02 18:01:20.0529+00', NULL, '2027-01-02 18:01:20.139663+00'),
	(11, '1086c551-8452-4b58-bb88-5adde48ffa0b', 11, 'booking.cancelled', 'declined-stripe', 1, '{"booking":{"id":"declined-stripe","status":"cancelled","reason":"declined","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.541Z","expiresAt":null,"workflowId":"payment-declined-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_RpqTERimQs2sn1","status":"declined","amountCaptured":0,"amountRefunded":0}}}', '2027-01-02 18:01:20.028612+00', NULL, '2027-01-02 18:02:00.118296+00', 1, '2027-01-02 18:01:20.014675+00', NULL, '2027-01-02 18:01:20.139663+00'),
	(15, 'ab8f5fe9-8fcb-4859-a0f1-2d08892e205e', 15, 'booking.cancelled', 'refunded-razorpay', 2, '{"booking":{"id":"refunded-razorpay","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.621Z","expiresAt":null,"workflowId":"payment-refunded-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_nG4J4TDQSy7YZA","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.136504+00', NULL, '2027-01-02 18:02:00.144305+00', 1, '2027-01-02 18:01:20.132214+00', NULL, '2027-01-02 18:01:20.153414+00'),
	(17, '3d15fb17-7203-4135-909e-0c0e74936dc9', 17, 'booking.cancelled', 'refunded-stripe', 2, '{"booking":{"id":"refunded-stripe","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.640Z","expiresAt":null,"workflowId":"payment-refunded-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_yj4UzfdIQJssib","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.181529+00', NULL, '2027-01-02 18:02:00.18629+00', 1, '2027-01-02 18:01:20.177741+00', NULL, '2027-01-02 18:01:20.202794+00'),
	(19, 'cb390793-9391-4575-a427-492710c802cb', 19, 'booking.confirmed', 'charged-razorpay', 1, '{"booking":{"id":"charged-razorpay","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.522Z","expiresAt":null,"workflowId":"payment-charged-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_S1KagA1lQ7aZca","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.274011+00', NULL, '2027-01-02 18:02:00.283768+00', 1, '2027-01-02 18:01:20.259237+00', NULL, '2027-01-02 18:01:20.292144+00'),
	(21, '554a598a-2841-498a-be7d-7231099b4f7a', 21, 'booking.confirmed', 'disputed', 1, '{"booking":{"id":"disputed","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.947Z","expiresAt":null,"workflowId":"payment-disputed","review":null,"payment":{"provider":"stripe","orderId":"pi_sqlsTNrOhkiFf0","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.39744+00', NULL, '2027-01-02 18:02:00.411261+00', 1, '2027-01-02 18:01:20.374411+00', NULL, '2027-01-02 18:01:20.427099+00'),
	(22, '2dcd71f4-b6bb-495d-9d11-3fcbf86f8322', 22, 'refund.completed', 'refused', 2, '{"booking":{"id":"refused","status":"cancelled","reason":"refused","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.640Z","expiresAt":null,"workflowId":"payment-refused","review":null,"payment":{"provider":"razorpay","orderId":"order_R2sqqx5zOAmcqv","status":"refunded","amountCaptured":50000,"amountRefunded":50000}},"refund":{"id":"rfnd_VKQdY2FHQsMfxO","paymentId":"pay_X4SBqblF8s01yQ","amount":50000,"currency":"INR"}}', '2027-01-02 18:01:20.415161+00', NULL, '2027-01-02 18:02:00.437298+00', 1, '2027-01-02 18:01:20.405659+00', NULL, '2027-01-02 18:01:20.458022+00'),
	(32, 'a307ba9d-4564-47e3-8402-4138c919f38a', 32, 'booking.confirmed', 'refund-lost-razorpay', 1, '{"booking":{"id":"refund-lost-razorpay","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.717Z","expiresAt":null,"workflowId":"payment-refund-lost-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_ph8BTUlMpIRpMf","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.945363+00', NULL, '2027-01-02 18:02:00.953538+00', 1, '2027-01-02 18:01:20.940373+00', NULL, '2027-01-02 18:01:20.961934+00'),
	(36, '04c426dd-7593-4ac5-a93f-6b93be5ab4a2', 36, 'booking.cancelled', 'sold-out', 1, '{"booking":{"id":"sold-out","status":"cancelled","reason":"sold_out","amount":50000,"currency":"INR","resourceId":"full","seats":1,"createdAt":"2027-01-02T18:01:21.014Z","expiresAt":null,"workflowId":"payment-sold-out","review":null,"payment":{"provider":"razorpay","orderId":null,"status":"unpaid","amountCaptured":0,"amountRefunded":0}}}', '2027-01-02 18:01:21.015786+00', NULL, '2027-01-02 18:02:01.016389+00', 1, '2027-01-02 18:01:21.008972+00', NULL, '2027-01-02 18:01:21.037383+00'),
	(38, 'bc353f8e-79e1-4c04-bbd2-e8ff1266cf3e', 38, 'review.opened', 'charged-back', 2, '{"booking":{"id":"charged-back","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.728Z","expiresAt":null,"workflowId":"payment-charged-back","review":{"id":"case_zay6qay6hw63gn","reason":"dispute"},"payment":{"provider":"razorpay","orderId":"order_oLFdKxhHLnqJ5U","status":"captured","amountCaptured":50000,"amountRefunded":0}},"review":{"id":"case_zay6qay6hw63gn","reason":"dispute","status":"open","happened":"The payer has disputed the payment.","detail":"Dispute disp_7n3SS7AYgL6ZPm is lost, and the money has been taken back.","actions":["dismiss"],"bookingId":"charged-back","paymentId":"pay_c4FxXL95Jgm0az","amount":50000,"currency":"INR","provider":"razorpay","deadline":null,"workflowId":"review-case_zay6qay6hw63gn","openedAt":"2027-01-02T18:01:21.135Z","closedAt":null,"outcome":null,"decidedBy":null}}', '2027-01-02 18:01:21.137237+00', NULL, '2027-01-02 18:02:01.139018+00', 1, '2027-01-02 18:01:21.131102+00', NULL, '2027-01-02 18:01:21.155584+00'),
	(2, 'c8dae54f-f51e-4af6-ade7-89f668c59841', 2, 'review.opened', 'mismatch-open', 1, '{"booking":{"id":"mismatch-open","status":"pending","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:18.736Z","expiresAt":"2027-01-02T19:01:18.736Z","workflowId":"payment-mismatch-open","review":{"id":"case_dsazjfq6va8jvj","reason":"amount_mismatch"},"payment":{"provider":"razorpay","orderId":"order_vDn2O3I3FCCv3H","status":"captured","amountCaptured":20000,"amountRefunded":0}},"review":{"id":"case_dsazjfq6va8jvj","reason":"amount_mismatch","status":"open","happened":"The amount or currency paid is not what the booking costs.","detail":"Paid ₹200.00 for a booking of ₹500.00.","actions":["confirm","refund","dismiss"],"bookingId":"mismatch-open","paymentId":"pay_AD7t0j09DMVKqd","amount":20000,"currency":"INR","provider":"razorpay","deadline":null,"workflowId":"review-case_dsazjfq6va8jvj","openedAt":"2027-01-02T18:01:19.046Z","closedAt":null,"outcome":null,"decidedBy":null}}', '2027-01-02 18:01:19.050413+00', NULL, '2027-01-02 18:01:59.105888+00', 1, '2027-01-02 18:01:19.042705+00', NULL, '2027-01-02 18:01:19.131188+00'),
	(3, 'ce08bb63-efb1-466f-ac39-a32418cf81d7', 3, 'booking.confirmed', 'confirmed-razorpay', 1, '{"booking":{"id":"confirmed-razorpay","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":2,"createdAt":"2027-01-02T18:01:18.909Z","expiresAt":null,"workflowId":"payment-confirmed-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_Ri4zbDub6CB8Ml","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:19.066513+00', NULL, '2027-01-02 18:01:59.105888+00', 1, '2027-01-02 18:01:19.048073+00', NULL, '2027-01-02 18:01:19.131188+00'),
	(4, '6a07dd50-3785-4711-854e-64e5a86aefc0', 4, 'booking.confirmed', 'confirmed-stripe', 1, '{"booking":{"id":"confirmed-stripe","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":2,"createdAt":"2027-01-02T18:01:18.920Z","expiresAt":null,"workflowId":"payment-confirmed-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_Qzyn1hHgoowq9V","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:19.122323+00', NULL, '2027-01-02 18:01:59.139557+00', 1, '2027-01-02 18:01:19.115358+00', NULL, '2027-01-02 18:01:19.150419+00'),
	(27, 'b0855147-0cc3-490f-9c52-03d7b2a515bb', 27, 'booking.expired', 'expired-razorpay', 1, '{"booking":{"id":"expired-razorpay","status":"expired","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.485Z","expiresAt":null,"workflowId":"payment-expired-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_pVBFcOcH6qthsp","status":"unpaid","amountCaptured":0,"amountRefunded":0}}}', '2027-01-02 18:01:20.640192+00', NULL, '2027-01-02 18:02:00.650087+00', 1, '2027-01-02 18:01:20.638156+00', NULL, '2027-01-02 18:01:20.686052+00'),
	(43, 'abd6b779-9eab-45bc-ba14-a61562a2a99f', 43, 'review.opened', NULL, NULL, '{"payment":{"provider":"razorpay","orderId":"order_LNY5fhsLi27vq3","status":"captured","amountCaptured":70000,"amountRefunded":0},"review":{"id":"case_yfk9rbktvuaujn","reason":"offer_failed","status":"open","happened":"Money was captured on an order that has no booking, and the app refused it or never answered.","detail":"The last answer, on attempt 1, was: refused.","actions":["retry","attach","refund","dismiss"],"bookingId":null,"paymentId":"pay_2zAmtW07zyptjS","amount":70000,"currency":"INR","provider":"razorpay","deadline":null,"workflowId":"review-case_yfk9rbktvuaujn","openedAt":"2027-01-02T18:01:21.487Z","closedAt":null,"outcome":null,"decidedBy":null}}', '2027-01-02 18:01:21.489802+00', NULL, '2027-01-02 18:02:01.494941+00', 1, '2027-01-02 18:01:21.486139+00', NULL, '2027-01-02 18:01:21.500168+00'),
	(6, '862ab100-dee2-458e-81df-58668424e8e1', 6, 'review.opened', 'mismatch-signalled', 1, '{"booking":{"id":"mismatch-signalled","status":"pending","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.123Z","expiresAt":"2027-01-02T19:01:19.123Z","workflowId":"payment-mismatch-signalled","review":{"id":"case_9a876nbqn76f8g","reason":"amount_mismatch"},"payment":{"provider":"razorpay","orderId":"order_QHAGarXte5zfK7","status":"captured","amountCaptured":20000,"amountRefunded":0}},"review":{"id":"case_9a876nbqn76f8g","reason":"amount_mismatch","status":"open","happened":"The amount or currency paid is not what the booking costs.","detail":"Paid ₹200.00 for a booking of ₹500.00.","actions":["confirm","refund","dismiss"],"bookingId":"mismatch-signalled","paymentId":"pay_A8uhygplQXrUle","amount":20000,"currency":"INR","provider":"razorpay","deadline":null,"workflowId":"review-case_9a876nbqn76f8g","openedAt":"2027-01-02T18:01:19.307Z","closedAt":null,"outcome":null,"decidedBy":null}}', '2027-01-02 18:01:19.309472+00', NULL, '2027-01-02 18:01:59.316619+00', 1, '2027-01-02 18:01:19.307128+00', NULL, '2027-01-02 18:01:19.327511+00'),
	(8, 'a4b00b7c-9124-4ad1-8383-77551a22e375', 8, 'review.opened', 'mismatch-decided', 1, '{"booking":{"id":"mismatch-decided","status":"pending","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.414Z","expiresAt":"2027-01-02T19:01:19.414Z","workflowId":"payment-mismatch-decided","review":{"id":"case_gg56q895dt7rry","reason":"amount_mismatch"},"payment":{"provider":"razorpay","orderId":"order_neaeMfnRkWJmOk","status":"captured","amountCaptured":20000,"amountRefunded":0}},"review":{"id":"case_gg56q895dt7rry","reason":"amount_mismatch","status":"open","happened":"The amount or currency paid is not what the booking costs.","detail":"Paid ₹200.00 for a booking of ₹500.00.","actions":["confirm","refund","dismiss"],"bookingId":"mismatch-decided","paymentId":"pay_GzzpkwC6ek0UAf","amount":20000,"currency":"INR","provider":"razorpay","deadline":null,"workflowId":"review-case_gg56q895dt7rry","openedAt":"2027-01-02T18:01:19.639Z","closedAt":null,"outcome":null,"decidedBy":null}}', '2027-01-02 18:01:19.643686+00', NULL, '2027-01-02 18:01:59.65579+00', 1, '2027-01-02 18:01:19.609343+00', NULL, '2027-01-02 18:01:19.669069+00'),
	(12, '023083ac-f95c-4a6f-a2d6-8dcce5b7df4a', 12, 'booking.confirmed', 'refunded-razorpay', 1, '{"booking":{"id":"refunded-razorpay","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.621Z","expiresAt":null,"workflowId":"payment-refunded-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_nG4J4TDQSy7YZA","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.042499+00', NULL, '2027-01-02 18:02:00.063901+00', 1, '2027-01-02 18:01:20.022278+00', NULL, '2027-01-02 18:01:20.075003+00'),
	(13, 'c40a1d17-999a-4be1-bc68-091383b526f2', 13, 'booking.cancelled', 'refused', 1, '{"booking":{"id":"refused","status":"cancelled","reason":"refused","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.640Z","expiresAt":null,"workflowId":"payment-refused","review":null,"payment":{"provider":"razorpay","orderId":"order_R2sqqx5zOAmcqv","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.052048+00', NULL, '2027-01-02 18:02:00.098762+00', 1, '2027-01-02 18:01:20.019213+00', NULL, '2027-01-02 18:01:20.112136+00'),
	(16, 'b901ef65-f144-418c-9473-2066417ecf5b', 16, 'booking.confirmed', 'charged-stripe', 1, '{"booking":{"id":"charged-stripe","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.528Z","expiresAt":null,"workflowId":"payment-charged-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_EfAzd3ih4Ev1X1","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.149629+00', NULL, '2027-01-02 18:02:00.160661+00', 1, '2027-01-02 18:01:20.143259+00', NULL, '2027-01-02 18:01:20.170155+00'),
	(18, 'd2c20a84-ba65-4d2d-8bbd-5230e31b7478', 18, 'booking.confirmed', 'mismatch-decided', 3, '{"booking":{"id":"mismatch-decided","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.414Z","expiresAt":null,"workflowId":"payment-mismatch-decided","review":null,"payment":{"provider":"razorpay","orderId":"order_neaeMfnRkWJmOk","status":"captured","amountCaptured":20000,"amountRefunded":0}}}', '2027-01-02 18:01:20.267157+00', NULL, '2027-01-02 18:02:00.283768+00', 1, '2027-01-02 18:01:20.252531+00', NULL, '2027-01-02 18:01:20.292144+00'),
	(20, '77229fae-eb01-434f-86f1-605b4efd2aa8', 20, 'refund.completed', 'refunded-razorpay', 3, '{"booking":{"id":"refunded-razorpay","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.621Z","expiresAt":null,"workflowId":"payment-refunded-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_nG4J4TDQSy7YZA","status":"refunded","amountCaptured":50000,"amountRefunded":50000}},"refund":{"id":"rfnd_wcbesx2KYjRIR6","paymentId":"pay_xhduBQRgEfuoxf","amount":50000,"currency":"INR"}}', '2027-01-02 18:01:20.354858+00', NULL, '2027-01-02 18:02:00.370493+00', 1, '2027-01-02 18:01:20.349312+00', NULL, '2027-01-02 18:01:20.392886+00'),
	(23, 'a50cf328-ced6-4580-af3e-2d7f98362578', 23, 'booking.confirmed', 'refund-pending-razorpay', 1, '{"booking":{"id":"refund-pending-razorpay","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.166Z","expiresAt":null,"workflowId":"payment-refund-pending-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_8Il3zpCQxXw2G5","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.492739+00', NULL, '2027-01-02 18:02:00.500454+00', 1, '2027-01-02 18:01:20.478918+00', NULL, '2027-01-02 18:01:20.5187+00'),
	(24, '766f6079-7614-47ff-b89a-3308c0fc1de4', 24, 'booking.confirmed', 'refund-pending-stripe', 1, '{"booking":{"id":"refund-pending-stripe","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.199Z","expiresAt":null,"workflowId":"payment-refund-pending-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_WTspfBD4X1UYFI","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.495435+00', NULL, '2027-01-02 18:02:00.52639+00', 1, '2027-01-02 18:01:20.491661+00', NULL, '2027-01-02 18:01:20.53441+00'),
	(25, '7ab3556a-e480-4d94-9b60-ea9b94932c09', 25, 'refund.completed', 'refunded-stripe', 3, '{"booking":{"id":"refunded-stripe","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.640Z","expiresAt":null,"workflowId":"payment-refunded-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_yj4UzfdIQJssib","status":"refunded","amountCaptured":50000,"amountRefunded":50000}},"refund":{"id":"re_e6waRFxZo64tqI","paymentId":"ch_E6PmRtq8VdG6Cj","amount":50000,"currency":"INR"}}', '2027-01-02 18:01:20.509808+00', NULL, '2027-01-02 18:02:00.52639+00', 1, '2027-01-02 18:01:20.500006+00', NULL, '2027-01-02 18:01:20.53441+00'),
	(26, '50f107fb-d352-437b-b2e9-cc9d33b2a571', 26, 'review.opened', 'disputed', 2, '{"booking":{"id":"disputed","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.947Z","expiresAt":null,"workflowId":"payment-disputed","review":{"id":"case_4e4h6y6zs2udqm","reason":"dispute"},"payment":{"provider":"stripe","orderId":"pi_sqlsTNrOhkiFf0","status":"captured","amountCaptured":50000,"amountRefunded":0}},"review":{"id":"case_4e4h6y6zs2udqm","reason":"dispute","status":"open","happened":"The payer has disputed the payment.","detail":"Answer dispute du_9lR1ArYpyeVcM9 in the provider’s dashboard before its deadline.","actions":["dismiss"],"bookingId":"disputed","paymentId":"ch_60grCHRCOGVQ9T","amount":50000,"currency":"INR","provider":"stripe","deadline":"2027-01-09T18:01:20.000Z","workflowId":"review-case_4e4h6y6zs2udqm","openedAt":"2027-01-02T18:01:20.564Z","closedAt":null,"outcome":null,"decidedBy":null}}', '2027-01-02 18:01:20.566114+00', NULL, '2027-01-02 18:02:00.568593+00', 1, '2027-01-02 18:01:20.56269+00', NULL, '2027-01-02 18:01:20.590917+00'),
	(28, 'cb0d9d6d-7f9b-4d03-b3ad-37d6c5a39364', 28, 'booking.cancelled', 'refund-pending-razorpay', 2, '{"booking":{"id":"refund-pending-razorpay","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.166Z","expiresAt":null,"workflowId":"payment-refund-pending-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_8Il3zpCQxXw2G5","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.675454+00', NULL, '2027-01-02 18:02:00.704266+00', 1, '2027-01-02 18:01:20.643068+00', NULL, '2027-01-02 18:01:20.725028+00'),
	(29, '0071f34c-2429-42af-8d1d-670686cb0cff', 29, 'booking.expired', 'expired-stripe', 1, '{"booking":{"id":"expired-stripe","status":"expired","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.496Z","expiresAt":null,"workflowId":"payment-expired-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_6MzXln1yeSZaTF","status":"unpaid","amountCaptured":0,"amountRefunded":0}}}', '2027-01-02 18:01:20.750924+00', NULL, '2027-01-02 18:02:00.755917+00', 1, '2027-01-02 18:01:20.746465+00', NULL, '2027-01-02 18:01:20.79223+00'),
	(30, '7b3f9fb1-439d-4632-9dc9-4b4949e448ab', 30, 'booking.cancelled', 'refund-pending-stripe', 2, '{"booking":{"id":"refund-pending-stripe","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.199Z","expiresAt":null,"workflowId":"payment-refund-pending-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_WTspfBD4X1UYFI","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.766118+00', NULL, '2027-01-02 18:02:00.816285+00', 1, '2027-01-02 18:01:20.741075+00', NULL, '2027-01-02 18:01:20.833324+00'),
	(31, 'f3eaa758-36d1-451a-893e-a1328af700a5', 31, 'booking.confirmed', 'refund-lost-stripe', 1, '{"booking":{"id":"refund-lost-stripe","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.791Z","expiresAt":null,"workflowId":"payment-refund-lost-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_bEsnjcu6Z6lDJB","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.9414+00', NULL, '2027-01-02 18:02:00.953538+00', 1, '2027-01-02 18:01:20.939851+00', NULL, '2027-01-02 18:01:20.961934+00'),
	(33, 'd205f9d6-ab12-4ff0-83b4-6b120d67e6a4', 33, 'booking.confirmed', 'last-seat', 1, '{"booking":{"id":"last-seat","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"full","seats":1,"createdAt":"2027-01-02T18:01:20.675Z","expiresAt":null,"workflowId":"payment-last-seat","review":null,"payment":{"provider":"razorpay","orderId":"order_7lhJvAYQ7tuPRo","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.956846+00', NULL, '2027-01-02 18:02:00.964988+00', 1, '2027-01-02 18:01:20.946839+00', NULL, '2027-01-02 18:01:20.972616+00'),
	(34, '1dbf935f-b481-448a-9eef-9876473bc081', 34, 'booking.confirmed', 'charged-back', 1, '{"booking":{"id":"charged-back","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.728Z","expiresAt":null,"workflowId":"payment-charged-back","review":null,"payment":{"provider":"razorpay","orderId":"order_oLFdKxhHLnqJ5U","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:20.961397+00', NULL, '2027-01-02 18:02:00.964988+00', 1, '2027-01-02 18:01:20.955443+00', NULL, '2027-01-02 18:01:20.972616+00'),
	(35, '776f043d-54f0-4791-a171-89a9d2fed6e8', 35, 'booking.cancelled', 'refund-lost-razorpay', 2, '{"booking":{"id":"refund-lost-razorpay","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.717Z","expiresAt":null,"workflowId":"payment-refund-lost-razorpay","review":null,"payment":{"provider":"razorpay","orderId":"order_ph8BTUlMpIRpMf","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:21.010157+00', NULL, '2027-01-02 18:02:01.016389+00', 1, '2027-01-02 18:01:21.007036+00', NULL, '2027-01-02 18:01:21.037383+00'),
	(37, 'b395bd6a-6013-4a0e-8df9-457d7de328f3', 37, 'booking.cancelled', 'refund-lost-stripe', 2, '{"booking":{"id":"refund-lost-stripe","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.791Z","expiresAt":null,"workflowId":"payment-refund-lost-stripe","review":null,"payment":{"provider":"stripe","orderId":"pi_bEsnjcu6Z6lDJB","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:21.096465+00', NULL, '2027-01-02 18:02:01.114071+00', 1, '2027-01-02 18:01:21.090137+00', NULL, '2027-01-02 18:01:21.131022+00'),
	(39, '6b2e236f-a0af-4015-bab1-4be8be9fba1a', 39, 'booking.confirmed', 'dashboard-refund', 1, '{"booking":{"id":"dashboard-refund","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:21.034Z","expiresAt":null,"workflowId":"payment-dashboard-refund","review":null,"payment":{"provider":"razorpay","orderId":"order_MiXirxnfQz5g9J","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:21.233297+00', NULL, '2027-01-02 18:02:01.235147+00', 1, '2027-01-02 18:01:21.231868+00', NULL, '2027-01-02 18:01:21.241738+00'),
	(40, '5f1f13d0-1302-4011-aa0d-b6e662c7a7b2', 40, 'review.closed', 'charged-back', 3, '{"booking":{"id":"charged-back","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:20.728Z","expiresAt":null,"workflowId":"payment-charged-back","review":null,"payment":{"provider":"razorpay","orderId":"order_oLFdKxhHLnqJ5U","status":"captured","amountCaptured":50000,"amountRefunded":0}},"review":{"id":"case_zay6qay6hw63gn","reason":"dispute","status":"closed","happened":"The payer has disputed the payment.","detail":"Dispute disp_7n3SS7AYgL6ZPm is lost, and the money has been taken back.","actions":[],"bookingId":"charged-back","paymentId":"pay_c4FxXL95Jgm0az","amount":50000,"currency":"INR","provider":"razorpay","deadline":null,"workflowId":"review-case_zay6qay6hw63gn","openedAt":"2027-01-02T18:01:21.135Z","closedAt":"2027-01-02T18:01:21.287Z","outcome":"dismiss","decidedBy":"asha"}}', '2027-01-02 18:01:21.2919+00', NULL, '2027-01-02 18:02:01.295798+00', 1, '2027-01-02 18:01:21.285987+00', NULL, '2027-01-02 18:01:21.354209+00'),
	(41, 'd4ac8b44-c123-4bd4-84a6-1d60065a71f0', 41, 'booking.cancelled', 'dashboard-refund', 2, '{"booking":{"id":"dashboard-refund","status":"cancelled","reason":"refunded","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:21.034Z","expiresAt":null,"workflowId":"payment-dashboard-refund","review":null,"payment":{"provider":"razorpay","orderId":"order_MiXirxnfQz5g9J","status":"refunded","amountCaptured":50000,"amountRefunded":50000}}}', '2027-01-02 18:01:21.412984+00', NULL, '2027-01-02 18:02:01.416899+00', 1, '2027-01-02 18:01:21.41122+00', NULL, '2027-01-02 18:01:21.422711+00'),
	(42, '0d5d9496-53d5-40e4-9ae0-7febb34658ef', 42, 'refund.completed', 'dashboard-refund', 3, '{"booking":{"id":"dashboard-refund","status":"cancelled","reason":"refunded","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:21.034Z","expiresAt":null,"workflowId":"payment-dashboard-refund","review":null,"payment":{"provider":"razorpay","orderId":"order_MiXirxnfQz5g9J","status":"refunded","amountCaptured":50000,"amountRefunded":50000}},"refund":{"id":"rfnd_L62jzIgIhGsDte","paymentId":"pay_dCllWsB2oNh6OL","amount":50000,"currency":"INR"}}', '2027-01-02 18:01:21.413018+00', NULL, '2027-01-02 18:02:01.416899+00', 1, '2027-01-02 18:01:21.41122+00', NULL, '2027-01-02 18:01:21.422711+00'),
	(44, '7805664f-0e7c-4bb9-aacd-fa8546b806e4', 44, 'review.opened', 'asked-twice', 1, '{"booking":{"id":"asked-twice","status":"pending","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:21.570Z","expiresAt":"2027-01-02T18:11:21.570Z","workflowId":"payment-asked-twice","review":{"id":"case_bza3vurheg6syj","reason":"conflicting_request"},"payment":{"provider":"razorpay","orderId":null,"status":"unpaid","amountCaptured":0,"amountRefunded":0}},"review":{"id":"case_bza3vurheg6syj","reason":"conflicting_request","status":"open","happened":"A charge request used the id of an earlier, different request. Nothing was charged for it.","detail":"Booking asked-twice exists already, from a request with another body.","actions":["dismiss"],"bookingId":"asked-twice","paymentId":null,"amount":60000,"currency":"INR","provider":"razorpay","deadline":null,"workflowId":"review-case_bza3vurheg6syj","openedAt":"2027-01-02T18:01:21.579Z","closedAt":null,"outcome":null,"decidedBy":null}}', '2027-01-02 18:01:21.583508+00', NULL, '2027-01-02 18:02:01.589433+00', 1, '2027-01-02 18:01:21.578145+00', NULL, '2027-01-02 18:01:21.607176+00'),
	(45, '1732a315-0fe3-4833-915b-d83b531f6a22', 45, 'review.opened', NULL, NULL, '{"review":{"id":"case_89jcrxz4jy6d57","reason":"unreadable_event","status":"open","happened":"A webhook or message was stored, but could not be read.","detail":"the body is not JSON","actions":["dismiss"],"bookingId":null,"paymentId":null,"amount":null,"currency":null,"provider":null,"deadline":null,"workflowId":"review-case_89jcrxz4jy6d57","openedAt":"2027-01-02T18:01:21.611Z","closedAt":null,"outcome":null,"decidedBy":null}}', '2027-01-02 18:01:21.613186+00', NULL, '2027-01-02 18:02:01.614948+00', 1, '2027-01-02 18:01:21.610969+00', NULL, '2027-01-02 18:01:21.623004+00'),
	(46, 'cecc6417-4a43-40be-8e48-2e559a42ece5', 46, 'booking.confirmed', 'asked-twice', 2, '{"booking":{"id":"asked-twice","status":"confirmed","reason":null,"amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:21.570Z","expiresAt":null,"workflowId":"payment-asked-twice","review":{"id":"case_bza3vurheg6syj","reason":"conflicting_request"},"payment":{"provider":"razorpay","orderId":"order_bfxrOvbpgxYLXg","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:21.732875+00', NULL, '2027-01-02 18:02:01.734831+00', 1, '2027-01-02 18:01:21.730617+00', NULL, '2027-01-02 18:01:21.737668+00'),
	(47, '7fb50589-725b-4751-bc50-ca6110a29f5a', NULL, 'booking.cancelled', 'cancel-waiting', 2, '{"booking":{"id":"cancel-waiting","status":"cancelled","reason":"requested","amount":50000,"currency":"INR","resourceId":"show","seats":1,"createdAt":"2027-01-02T18:01:19.098Z","expiresAt":null,"workflowId":"payment-cancel-waiting","review":null,"payment":{"provider":"razorpay","orderId":"order_QkHhoBasPk4Wh5","status":"captured","amountCaptured":50000,"amountRefunded":0}}}', '2027-01-02 18:01:22.215752+00', '2027-01-02 18:01:22.213149+00', NULL, 0, '2027-01-02 18:01:22.213149+00', NULL, NULL);
INSERT INTO pakka.payment_events VALUES
	(1, '2027-01-02 18:01:18.812226+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_LUiiP7YG3fIdoL', NULL, NULL, 'a4fe4fa0-4d96-e12c-e965-c177051bd877', NULL, '{"id":"evt_LUiiP7YG3fIdoL","object":"event","created":1798912878,"data":{"object":{"id":"pi_gDrjPuQSdHSky0","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_gDrjPuQSdHSky0_secret_sandbox","created":1798912878,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"pending-stripe","pakka_receipt":"pakka_4eke5ywknhbgbt"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(2, '2027-01-02 18:01:18.825391+00', 'webhook', 'payment.authorized', 'razorpay', 'fw4yZCWEe0lI1M', 'order_HWXZ6hSJntKEQD', NULL, '12a14ea9-2145-b218-8d15-aff3d56b8777', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_ZvDTGUWNzxt8TG","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_HWXZ6hSJntKEQD","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"873972980661"},"created_at":1798912878}}},"created_at":1798912878}'),
	(3, '2027-01-02 18:01:18.830831+00', 'webhook', 'payment.captured', 'razorpay', 'aU2IveobqaMibN', 'order_HWXZ6hSJntKEQD', NULL, '28aca8a4-989b-e8a3-b5a9-523b9711c977', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_ZvDTGUWNzxt8TG","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_HWXZ6hSJntKEQD","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"873972980661"},"created_at":1798912878}}},"created_at":1798912878}'),
	(4, '2027-01-02 18:01:18.841965+00', 'webhook', 'order.paid', 'razorpay', 'kAVqrxQRT7yh8H', 'order_HWXZ6hSJntKEQD', NULL, '609ed442-a93d-aca4-7d37-aa11f1e1a877', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_ZvDTGUWNzxt8TG","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_HWXZ6hSJntKEQD","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"873972980661"},"created_at":1798912878}},"order":{"entity":{"id":"order_HWXZ6hSJntKEQD","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_vxejht8m878exe","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"unheard"},"created_at":1798912878}}},"created_at":1798912878}'),
	(5, '2027-01-02 18:01:18.850023+00', 'webhook', 'payment.authorized', 'razorpay', '8Mo8w5ta2HU7zY', 'order_vDn2O3I3FCCv3H', NULL, 'eb3e7130-9db1-c3a9-740a-28a79d75c377', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_AD7t0j09DMVKqd","entity":"payment","amount":20000,"currency":"INR","status":"authorized","order_id":"order_vDn2O3I3FCCv3H","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"088318438361"},"created_at":1798912878}}},"created_at":1798912878}'),
	(6, '2027-01-02 18:01:18.869355+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_zT3kgchuQn24xV', NULL, NULL, 'e0617784-6f6f-3c38-f25d-82049ed14077', NULL, '{"id":"evt_zT3kgchuQn24xV","object":"event","created":1798912878,"data":{"object":{"id":"pi_5ukyR3bnAlY5w9","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_5ukyR3bnAlY5w9_secret_sandbox","created":1798912878,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"queued-payment-stripe","pakka_receipt":"pakka_ngzxgrsf5svrxy"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(7, '2027-01-02 18:01:18.890165+00', 'webhook', 'payment.captured', 'razorpay', 'Oo2tEB4NkAvkXO', 'order_vDn2O3I3FCCv3H', NULL, '3c08a7ec-a12e-1e6b-3b3b-d9b83e32bc77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_AD7t0j09DMVKqd","entity":"payment","amount":20000,"currency":"INR","status":"captured","order_id":"order_vDn2O3I3FCCv3H","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":472,"tax":72,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"088318438361"},"created_at":1798912878}}},"created_at":1798912878}'),
	(8, '2027-01-02 18:01:18.936834+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_J4otASUBgySRxR', NULL, NULL, 'dfb67d46-bc89-2008-2748-bf2f26795777', NULL, '{"id":"evt_J4otASUBgySRxR","object":"event","created":1798912878,"data":{"object":{"id":"pi_Qzyn1hHgoowq9V","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_Qzyn1hHgoowq9V_secret_sandbox","created":1798912878,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"confirmed-stripe","pakka_receipt":"pakka_7w2574c2k9psp3"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(9, '2027-01-02 18:01:18.941824+00', 'webhook', 'payment.authorized', 'razorpay', 'OueNHoauVSuXZm', 'order_Ri4zbDub6CB8Ml', NULL, '0d1d4293-f5c8-e677-795d-ef7acdfb9a77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_hWqBogTj8ydA7K","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_Ri4zbDub6CB8Ml","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"965645708795"},"created_at":1798912878}}},"created_at":1798912878}'),
	(10, '2027-01-02 18:01:18.945871+00', 'webhook', 'payment.captured', 'razorpay', 'roROcjWhIzKZGv', 'order_Ri4zbDub6CB8Ml', NULL, '50b2afd1-e014-2977-a15b-31e5c4dcb177', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_hWqBogTj8ydA7K","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_Ri4zbDub6CB8Ml","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"965645708795"},"created_at":1798912878}}},"created_at":1798912878}'),
	(11, '2027-01-02 18:01:18.945911+00', 'webhook', 'order.paid', 'razorpay', 'ibXTXyc9JyLDfw', 'order_Ri4zbDub6CB8Ml', NULL, 'db09551e-3f68-7ab1-ffbd-25161858be77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_hWqBogTj8ydA7K","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_Ri4zbDub6CB8Ml","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"965645708795"},"created_at":1798912878}},"order":{"entity":{"id":"order_Ri4zbDub6CB8Ml","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_ctzzn84kg6qqkp","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"confirmed-razorpay"},"created_at":1798912878}}},"created_at":1798912878}'),
	(12, '2027-01-02 18:01:18.957503+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_OoMxm7Eld6G0bw', 'pi_Qzyn1hHgoowq9V', NULL, '04e1630a-b83a-8261-f43a-9de15bf45977', NULL, '{"id":"evt_OoMxm7Eld6G0bw","object":"event","created":1798912878,"data":{"object":{"id":"ch_V9vxxTjUjhOtS2","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":0,"balance_transaction":"txn_V9vxxTjUjhOtS2","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912878,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"confirmed-stripe","pakka_receipt":"pakka_7w2574c2k9psp3"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_Qzyn1hHgoowq9V","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"001696854127"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}'),
	(25, '2027-01-02 18:01:19.232877+00', 'webhook', 'payment.captured', 'razorpay', 'FSmR7UGd2GPLLT', 'order_KpP4xyKVbWGfYx', NULL, '4e85c29c-4b23-eb62-8c7a-200fd4af5077', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_esfZSPRSDBfKyQ","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_KpP4xyKVbWGfYx","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"123966214536"},"created_at":1798912879}}},"created_at":1798912879}'),
	(26, '2027-01-02 18:01:19.232917+00', 'webhook', 'order.paid', 'razorpay', 'R8mqF5PHEtdgvo', 'order_KpP4xyKVbWGfYx', NULL, 'e2ab78db-9bf1-8695-9115-df16d11c2577', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_esfZSPRSDBfKyQ","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_KpP4xyKVbWGfYx","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"123966214536"},"created_at":1798912879}},"order":{"entity":{"id":"order_KpP4xyKVbWGfYx","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_x9y2gecfag7222","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"confirming-razorpay"},"created_at":1798912879}}},"created_at":1798912879}'),
	(24, '2027-01-02 18:01:19.232922+00', 'webhook', 'payment.authorized', 'razorpay', 'cy2YZ3ZOTqZQUX', 'order_KpP4xyKVbWGfYx', NULL, 'e36f203c-ee6c-b9bd-b50d-dd57a0a20c77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_esfZSPRSDBfKyQ","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_KpP4xyKVbWGfYx","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"123966214536"},"created_at":1798912879}}},"created_at":1798912879}'),
	(28, '2027-01-02 18:01:19.255745+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_zYnDKvXdgSaBvZ', 'pi_kwMCLSQKCkyiwq', NULL, '1df199f6-7560-99b3-0425-4ab7d57f5f77', NULL, '{"id":"evt_zYnDKvXdgSaBvZ","object":"event","created":1798912879,"data":{"object":{"id":"pi_kwMCLSQKCkyiwq","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":50000,"client_secret":"pi_kwMCLSQKCkyiwq_secret_sandbox","created":1798912879,"currency":"inr","customer":null,"latest_charge":"ch_AWuY8Rcf5Ovd7p","livemode":false,"metadata":{"pakka_booking_id":"confirming-stripe","pakka_receipt":"pakka_uw22pb8wjybrjv"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(27, '2027-01-02 18:01:19.255801+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_XA1Tkg2jyvoIMl', 'pi_kwMCLSQKCkyiwq', NULL, '5089de06-1a51-dd4d-7a68-988adb52d977', NULL, '{"id":"evt_XA1Tkg2jyvoIMl","object":"event","created":1798912879,"data":{"object":{"id":"ch_AWuY8Rcf5Ovd7p","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":0,"balance_transaction":"txn_AWuY8Rcf5Ovd7p","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912879,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"confirming-stripe","pakka_receipt":"pakka_uw22pb8wjybrjv"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_kwMCLSQKCkyiwq","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"580423753575"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}'),
	(33, '2027-01-02 18:01:19.395043+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_mUFqdbKDkGlfee', NULL, NULL, '7a7de974-ff9a-ed2e-9d70-7c503e1e2a77', NULL, '{"id":"evt_mUFqdbKDkGlfee","object":"event","created":1798912879,"data":{"object":{"id":"pi_FAQ5yDz2vTkza2","object":"payment_intent","amount":3900,"amount_capturable":0,"amount_received":0,"client_secret":"pi_FAQ5yDz2vTkza2_secret_sandbox","created":1798912879,"currency":"jpy","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"yen","pakka_receipt":"pakka_btpfsc29vy2b8d"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(34, '2027-01-02 18:01:19.4041+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_T8OYHok9gZr6pA', 'pi_FAQ5yDz2vTkza2', NULL, '1740f9a0-8446-d517-f0bf-5366a8e39d77', NULL, '{"id":"evt_T8OYHok9gZr6pA","object":"event","created":1798912879,"data":{"object":{"id":"ch_k77CODXH1rnzNW","object":"charge","amount":3900,"amount_captured":3900,"amount_refunded":0,"balance_transaction":"txn_k77CODXH1rnzNW","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912879,"currency":"jpy","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"yen","pakka_receipt":"pakka_btpfsc29vy2b8d"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_FAQ5yDz2vTkza2","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"869870581384"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}'),
	(13, '2027-01-02 18:01:18.968294+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_PU5XMUbB5FG5Gc', 'pi_Qzyn1hHgoowq9V', NULL, 'ce02e0d9-a0d4-b3d1-30cc-6fc7b7b8f777', NULL, '{"id":"evt_PU5XMUbB5FG5Gc","object":"event","created":1798912878,"data":{"object":{"id":"pi_Qzyn1hHgoowq9V","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":50000,"client_secret":"pi_Qzyn1hHgoowq9V_secret_sandbox","created":1798912878,"currency":"inr","customer":null,"latest_charge":"ch_V9vxxTjUjhOtS2","livemode":false,"metadata":{"pakka_booking_id":"confirmed-stripe","pakka_receipt":"pakka_7w2574c2k9psp3"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(14, '2027-01-02 18:01:19.031+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_HWXZ6hSJntKEQD', 'unheard', NULL, NULL, '{"intentId":"pakka_np6ufw7sga29nw","attempt":1,"answer":"confirmed"}'),
	(15, '2027-01-02 18:01:19.046+00', 'bank', 'look_up.answered', 'razorpay', NULL, 'order_vDn2O3I3FCCv3H', 'mismatch-open', NULL, NULL, '{"intentId":"pakka_zrzubhpcfxedba","attempt":1,"answer":"accepted","report":{"orderRef":"order_vDn2O3I3FCCv3H","order":{"amount":50000,"currency":"INR","paid":false,"notes":{"pakka_booking_id":"mismatch-open"}},"payments":[{"id":"pay_AD7t0j09DMVKqd","status":"captured","amount":20000,"currency":"INR","refundedHint":0,"fee":472,"tax":72,"feeCurrency":"INR","bankReference":"088318438361","failure":null,"notes":null,"createdAt":1798912878000}],"refunds":[],"disputes":[]}}'),
	(16, '2027-01-02 18:01:19.058+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_Ri4zbDub6CB8Ml', 'confirmed-razorpay', NULL, NULL, '{"intentId":"pakka_pke3dcdg7y6du2","attempt":1,"answer":"confirmed"}'),
	(17, '2027-01-02 18:01:19.117+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_Qzyn1hHgoowq9V', 'confirmed-stripe', NULL, NULL, '{"intentId":"pakka_bycwagg2f28nfc","attempt":1,"answer":"confirmed"}'),
	(18, '2027-01-02 18:01:19.151304+00', 'webhook', 'payment.authorized', 'razorpay', 'QwXRTZQ8ELVMNI', 'order_QkHhoBasPk4Wh5', NULL, '168eaeb9-e54a-a5f9-b3d7-11f55c615b77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_MAnET8eflovJp6","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_QkHhoBasPk4Wh5","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"022369910785"},"created_at":1798912879}}},"created_at":1798912879}'),
	(19, '2027-01-02 18:01:19.151372+00', 'webhook', 'payment.captured', 'razorpay', 'S1esKRyA0YMIHT', 'order_QkHhoBasPk4Wh5', NULL, '28b65b0c-0006-732a-62cc-4e339c91de77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_MAnET8eflovJp6","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_QkHhoBasPk4Wh5","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"022369910785"},"created_at":1798912879}}},"created_at":1798912879}'),
	(20, '2027-01-02 18:01:19.151378+00', 'webhook', 'order.paid', 'razorpay', 'MeWJJ8DB1oEVJM', 'order_QkHhoBasPk4Wh5', NULL, 'e60f657d-4d8c-3beb-2185-fd2361836477', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_MAnET8eflovJp6","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_QkHhoBasPk4Wh5","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"022369910785"},"created_at":1798912879}},"order":{"entity":{"id":"order_QkHhoBasPk4Wh5","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_8bj9vkmgtg3fps","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"cancel-waiting"},"created_at":1798912879}}},"created_at":1798912879}'),
	(21, '2027-01-02 18:01:19.189596+00', 'webhook', 'payment.authorized', 'razorpay', 'F2BVvvvtDnhXqJ', 'order_QHAGarXte5zfK7', NULL, '37b4b773-a2e4-360a-9458-5b73cc71ca77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_A8uhygplQXrUle","entity":"payment","amount":20000,"currency":"INR","status":"authorized","order_id":"order_QHAGarXte5zfK7","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"510309867533"},"created_at":1798912879}}},"created_at":1798912879}'),
	(22, '2027-01-02 18:01:19.189647+00', 'webhook', 'payment.captured', 'razorpay', 'IBg8Kge6O1mfwt', 'order_QHAGarXte5zfK7', NULL, '635634e9-45ad-d650-4790-2eab79164577', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_A8uhygplQXrUle","entity":"payment","amount":20000,"currency":"INR","status":"captured","order_id":"order_QHAGarXte5zfK7","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":472,"tax":72,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"510309867533"},"created_at":1798912879}}},"created_at":1798912879}'),
	(23, '2027-01-02 18:01:19.230739+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_RoSsZJkjRO1ajv', NULL, NULL, 'f6d4a4f3-5ea2-ffe5-cb35-40a5c17fee77', NULL, '{"id":"evt_RoSsZJkjRO1ajv","object":"event","created":1798912879,"data":{"object":{"id":"pi_kwMCLSQKCkyiwq","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_kwMCLSQKCkyiwq_secret_sandbox","created":1798912879,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"confirming-stripe","pakka_receipt":"pakka_uw22pb8wjybrjv"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(29, '2027-01-02 18:01:19.257+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_QkHhoBasPk4Wh5', 'cancel-waiting', NULL, NULL, '{"intentId":"pakka_p25ehfbtk6u9te","attempt":1,"answer":"confirmed"}'),
	(30, '2027-01-02 18:01:19.307+00', 'bank', 'look_up.answered', 'razorpay', NULL, 'order_QHAGarXte5zfK7', 'mismatch-signalled', NULL, NULL, '{"intentId":"pakka_gzzy38dq233fs9","attempt":1,"answer":"accepted","report":{"orderRef":"order_QHAGarXte5zfK7","order":{"amount":50000,"currency":"INR","paid":false,"notes":{"pakka_booking_id":"mismatch-signalled"}},"payments":[{"id":"pay_A8uhygplQXrUle","status":"captured","amount":20000,"currency":"INR","refundedHint":0,"fee":472,"tax":72,"feeCurrency":"INR","bankReference":"510309867533","failure":null,"notes":null,"createdAt":1798912879000}],"refunds":[],"disputes":[]}}'),
	(31, '2027-01-02 18:01:19.345+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_KpP4xyKVbWGfYx', 'confirming-razorpay', NULL, NULL, '{"intentId":"pakka_tx78vuehuvtqe9","attempt":1,"answer":"later"}'),
	(32, '2027-01-02 18:01:19.377+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_kwMCLSQKCkyiwq', 'confirming-stripe', NULL, NULL, '{"intentId":"pakka_9qcuq7w22eyrgp","attempt":1,"answer":"later"}'),
	(35, '2027-01-02 18:01:19.406857+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_CKZfj0ZAhVhpbQ', 'pi_FAQ5yDz2vTkza2', NULL, '371d1ac8-10bf-b0d7-53ff-22e0e1b3ce77', NULL, '{"id":"evt_CKZfj0ZAhVhpbQ","object":"event","created":1798912879,"data":{"object":{"id":"pi_FAQ5yDz2vTkza2","object":"payment_intent","amount":3900,"amount_capturable":0,"amount_received":3900,"client_secret":"pi_FAQ5yDz2vTkza2_secret_sandbox","created":1798912879,"currency":"jpy","customer":null,"latest_charge":"ch_k77CODXH1rnzNW","livemode":false,"metadata":{"pakka_booking_id":"yen","pakka_receipt":"pakka_btpfsc29vy2b8d"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(37, '2027-01-02 18:01:19.431938+00', 'webhook', 'payment.captured', 'razorpay', 'iR56R7y5xni6HZ', 'order_neaeMfnRkWJmOk', NULL, '9533bc6b-531e-2203-9d59-4c0d66493477', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_GzzpkwC6ek0UAf","entity":"payment","amount":20000,"currency":"INR","status":"captured","order_id":"order_neaeMfnRkWJmOk","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":472,"tax":72,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"953201545790"},"created_at":1798912879}}},"created_at":1798912879}'),
	(36, '2027-01-02 18:01:19.431986+00', 'webhook', 'payment.authorized', 'razorpay', 'yajA4KGCpx5kJJ', 'order_neaeMfnRkWJmOk', NULL, 'f4d784f5-6bb0-ed0f-1ff2-dde3416bad77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_GzzpkwC6ek0UAf","entity":"payment","amount":20000,"currency":"INR","status":"authorized","order_id":"order_neaeMfnRkWJmOk","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"953201545790"},"created_at":1798912879}}},"created_at":1798912879}'),
	(40, '2027-01-02 18:01:19.514976+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_c2QlBXxfJnZSub', NULL, NULL, '4da49de6-c14d-460f-e42e-cfa743fe9077', NULL, '{"id":"evt_c2QlBXxfJnZSub","object":"event","created":1798912879,"data":{"object":{"id":"pi_6MzXln1yeSZaTF","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_6MzXln1yeSZaTF_secret_sandbox","created":1798912879,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"expired-stripe","pakka_receipt":"pakka_nxejn8nd8c5u9m"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(39, '2027-01-02 18:01:19.515015+00', 'api', 'charge.requested', 'razorpay', NULL, NULL, 'charged-razorpay', NULL, NULL, '{"id":"charged-razorpay","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"provider":"razorpay"}'),
	(42, '2027-01-02 18:01:19.523757+00', 'api', 'charge.requested', 'stripe', NULL, NULL, 'charged-stripe', NULL, NULL, '{"id":"charged-stripe","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"provider":"stripe"}'),
	(43, '2027-01-02 18:01:19.533836+00', 'api', 'charge.requested', 'razorpay', NULL, NULL, 'declined-razorpay', NULL, NULL, '{"id":"declined-razorpay","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_declined","email":"payer@example.com","contact":"+919000090000"},"provider":"razorpay"}'),
	(44, '2027-01-02 18:01:19.537697+00', 'api', 'charge.requested', 'stripe', NULL, NULL, 'declined-stripe', NULL, NULL, '{"id":"declined-stripe","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_declined","email":"payer@example.com","contact":"+919000090000"},"provider":"stripe"}'),
	(45, '2027-01-02 18:01:19.55102+00', 'api', 'charge.requested', 'razorpay', NULL, NULL, 'held-razorpay', NULL, NULL, '{"id":"held-razorpay","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_held","email":"payer@example.com","contact":"+919000090000"},"provider":"razorpay"}'),
	(46, '2027-01-02 18:01:19.555764+00', 'api', 'charge.requested', 'stripe', NULL, NULL, 'held-stripe', NULL, NULL, '{"id":"held-stripe","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_held","email":"payer@example.com","contact":"+919000090000"},"provider":"stripe"}'),
	(47, '2027-01-02 18:01:19.592395+00', 'api', 'charge.requested', 'razorpay', NULL, NULL, 'charge-lost-razorpay', NULL, NULL, '{"id":"charge-lost-razorpay","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_hang","email":"payer@example.com","contact":"+919000090000"},"provider":"razorpay"}'),
	(48, '2027-01-02 18:01:19.603929+00', 'api', 'charge.requested', 'stripe', NULL, NULL, 'charge-lost-stripe', NULL, NULL, '{"id":"charge-lost-stripe","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_hang","email":"payer@example.com","contact":"+919000090000"},"provider":"stripe"}'),
	(51, '2027-01-02 18:01:19.672793+00', 'webhook', 'payment.authorized', 'razorpay', 'GZI3ZgyETj1PUr', 'order_nG4J4TDQSy7YZA', NULL, '0433432f-25ee-dd18-5a92-285693209077', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_xhduBQRgEfuoxf","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_nG4J4TDQSy7YZA","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"469871284679"},"created_at":1798912879}}},"created_at":1798912879}'),
	(53, '2027-01-02 18:01:19.673208+00', 'webhook', 'order.paid', 'razorpay', 'S42CBmr7R9TZyd', 'order_nG4J4TDQSy7YZA', NULL, '10e7584f-a191-49fd-31a2-a2267e7aba77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_xhduBQRgEfuoxf","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_nG4J4TDQSy7YZA","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"469871284679"},"created_at":1798912879}},"order":{"entity":{"id":"order_nG4J4TDQSy7YZA","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_avrpbgvhgyvnjv","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"refunded-razorpay"},"created_at":1798912879}}},"created_at":1798912879}'),
	(54, '2027-01-02 18:01:19.673224+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_FZQv2VHbyJHF3y', NULL, NULL, '27d40d3d-0e24-e3d7-19a9-42484af0ad77', NULL, '{"id":"evt_FZQv2VHbyJHF3y","object":"event","created":1798912879,"data":{"object":{"id":"pi_yj4UzfdIQJssib","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_yj4UzfdIQJssib_secret_sandbox","created":1798912879,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"refunded-stripe","pakka_receipt":"pakka_2wfabfydf9q3g7"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(38, '2027-01-02 18:01:19.49+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_FAQ5yDz2vTkza2', 'yen', NULL, NULL, '{"intentId":"pakka_jndfmew94gvxm3","attempt":1,"answer":"confirmed"}'),
	(41, '2027-01-02 18:01:19.512+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_KpP4xyKVbWGfYx', 'confirming-razorpay', NULL, NULL, '{"intentId":"pakka_tx78vuehuvtqe9","attempt":2,"answer":"later"}'),
	(49, '2027-01-02 18:01:19.607+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_kwMCLSQKCkyiwq', 'confirming-stripe', NULL, NULL, '{"intentId":"pakka_9qcuq7w22eyrgp","attempt":2,"answer":"later"}'),
	(70, '2027-01-02 18:01:19.889+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_KpP4xyKVbWGfYx', 'confirming-razorpay', NULL, NULL, '{"intentId":"pakka_tx78vuehuvtqe9","attempt":3,"answer":"later"}'),
	(73, '2027-01-02 18:01:19.925+00', 'bank', 'charge.answered', 'stripe', NULL, 'pi_EfAzd3ih4Ev1X1', 'charged-stripe', NULL, NULL, '{"intentId":"pakka_3jufnp84n3qd95","attempt":1,"answer":"charged","report":{"orderRef":"pi_EfAzd3ih4Ev1X1","order":{"amount":50000,"currency":"INR","paid":true,"notes":{"pakka_booking_id":"charged-stripe","pakka_receipt":"pakka_3e8850fe29102b75d309c67ab8636cac"}},"payments":[{"id":"ch_xIZFjiT4NeonED","status":"captured","amount":50000,"currency":"INR","refundedHint":0,"fee":1450,"tax":0,"feeCurrency":"INR","bankReference":null,"failure":null,"notes":{"pakka_booking_id":"charged-stripe","pakka_receipt":"pakka_3e8850fe29102b75d309c67ab8636cac"},"createdAt":1798912879000}],"refunds":[],"disputes":[]}}'),
	(74, '2027-01-02 18:01:19.944+00', 'pakka', 'charge.sent', 'stripe', NULL, 'pi_RpqTERimQs2sn1', 'declined-stripe', NULL, NULL, '{"intentId":"pakka_cskzq94bu5kz4c","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(85, '2027-01-02 18:01:20.007+00', 'bank', 'charge.answered', 'razorpay', NULL, 'order_f7tQJsNhCU9YI0', 'held-razorpay', NULL, NULL, '{"intentId":"pakka_schcngxng3yevp","attempt":1,"answer":"held","report":{"orderRef":"order_f7tQJsNhCU9YI0","order":null,"payments":[{"id":"pay_gZyaseNAdN8vxJ","status":"pending","amount":50000,"currency":"INR","refundedHint":0,"fee":null,"tax":null,"feeCurrency":null,"bankReference":null,"failure":null,"notes":null,"createdAt":1798912879000}],"refunds":[],"disputes":[]}}'),
	(86, '2027-01-02 18:01:20.026+00', 'pakka', 'charge.sent', 'razorpay', NULL, 'order_bChRbtakUghDqf', 'charge-lost-razorpay', NULL, NULL, '{"intentId":"pakka_g5wuzwbh49c5hq","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(50, '2027-01-02 18:01:19.639+00', 'bank', 'look_up.answered', 'razorpay', NULL, 'order_neaeMfnRkWJmOk', 'mismatch-decided', NULL, NULL, '{"intentId":"pakka_ja7na24fuxuxhg","attempt":1,"answer":"accepted","report":{"orderRef":"order_neaeMfnRkWJmOk","order":{"amount":50000,"currency":"INR","paid":false,"notes":{"pakka_booking_id":"mismatch-decided"}},"payments":[{"id":"pay_GzzpkwC6ek0UAf","status":"captured","amount":20000,"currency":"INR","refundedHint":0,"fee":472,"tax":72,"feeCurrency":"INR","bankReference":"953201545790","failure":null,"notes":null,"createdAt":1798912879000}],"refunds":[],"disputes":[]}}'),
	(71, '2027-01-02 18:01:19.89+00', 'pakka', 'charge.sent', 'razorpay', NULL, 'order_f7tQJsNhCU9YI0', 'held-razorpay', NULL, NULL, '{"intentId":"pakka_schcngxng3yevp","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(83, '2027-01-02 18:01:20.011+00', 'pakka', 'charge.sent', 'razorpay', NULL, 'order_RoHPxIev6vQJrb', 'declined-razorpay', NULL, NULL, '{"intentId":"pakka_xrz59bcunv2j64","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(52, '2027-01-02 18:01:19.673228+00', 'webhook', 'payment.captured', 'razorpay', 'XmuSar6gFrkbi6', 'order_nG4J4TDQSy7YZA', NULL, '49abc512-5708-480c-c390-28882383fc77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_xhduBQRgEfuoxf","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_nG4J4TDQSy7YZA","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"469871284679"},"created_at":1798912879}}},"created_at":1798912879}'),
	(57, '2027-01-02 18:01:19.699327+00', 'webhook', 'order.paid', 'razorpay', 'E5LgpJLi22eMir', 'order_R2sqqx5zOAmcqv', NULL, '70fb92de-cc21-cded-b5e0-4fd39a305977', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_X4SBqblF8s01yQ","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_R2sqqx5zOAmcqv","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"405035273937"},"created_at":1798912879}},"order":{"entity":{"id":"order_R2sqqx5zOAmcqv","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_c5qbk9973e75m9","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"refused"},"created_at":1798912879}}},"created_at":1798912879}'),
	(58, '2027-01-02 18:01:19.699395+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_qnMhhrRkLBtxbU', 'pi_yj4UzfdIQJssib', NULL, '9cdf1cb0-7a11-f59d-6b27-d077138dbd77', NULL, '{"id":"evt_qnMhhrRkLBtxbU","object":"event","created":1798912879,"data":{"object":{"id":"ch_E6PmRtq8VdG6Cj","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":0,"balance_transaction":"txn_E6PmRtq8VdG6Cj","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912879,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"refunded-stripe","pakka_receipt":"pakka_2wfabfydf9q3g7"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_yj4UzfdIQJssib","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"567256407704"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}'),
	(55, '2027-01-02 18:01:19.699402+00', 'webhook', 'payment.authorized', 'razorpay', 'OyjytvfTDp81KB', 'order_R2sqqx5zOAmcqv', NULL, 'ac6cc043-9aff-bedd-eff1-eb3d4cdbbd77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_X4SBqblF8s01yQ","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_R2sqqx5zOAmcqv","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"405035273937"},"created_at":1798912879}}},"created_at":1798912879}'),
	(56, '2027-01-02 18:01:19.699407+00', 'webhook', 'payment.captured', 'razorpay', 'b2hBJDo7RRNEqg', 'order_R2sqqx5zOAmcqv', NULL, 'e604ef56-8284-7e2c-d75c-1eb1b6ed1d77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_X4SBqblF8s01yQ","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_R2sqqx5zOAmcqv","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"405035273937"},"created_at":1798912879}}},"created_at":1798912879}'),
	(77, '2027-01-02 18:01:19.993598+00', 'webhook', 'charge.failed', 'stripe', 'evt_akHWvHXXGb8APE', 'pi_RpqTERimQs2sn1', NULL, '3b6cca8a-06e4-a2e4-1fd3-d0a19fbb9c77', NULL, '{"id":"evt_akHWvHXXGb8APE","object":"event","created":1798912879,"data":{"object":{"id":"ch_Kk7AyFiEPVud92","object":"charge","amount":50000,"amount_captured":0,"amount_refunded":0,"balance_transaction":null,"billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":false,"created":1798912879,"currency":"inr","customer":"cust_1","disputed":false,"failure_code":"card_declined","livemode":false,"metadata":{"pakka_booking_id":"declined-stripe","pakka_receipt":"pakka_2d6635cee3db4ed0b716b06cc1935ae9"},"outcome":{"type":"issuer_declined","reason":"insufficient_funds"},"paid":false,"payment_intent":"pi_RpqTERimQs2sn1","payment_method":"token_declined","payment_method_details":{"type":"card","card":{"network_transaction_id":null}},"refunded":false,"status":"failed"}},"livemode":false,"type":"charge.failed"}'),
	(80, '2027-01-02 18:01:20.013571+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_Cb3mln20gumRAB', 'pi_sqlsTNrOhkiFf0', NULL, '68717736-38d7-aedf-4ba2-c9172b67b477', NULL, '{"id":"evt_Cb3mln20gumRAB","object":"event","created":1798912879,"data":{"object":{"id":"pi_sqlsTNrOhkiFf0","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":50000,"client_secret":"pi_sqlsTNrOhkiFf0_secret_sandbox","created":1798912879,"currency":"inr","customer":null,"latest_charge":"ch_60grCHRCOGVQ9T","livemode":false,"metadata":{"pakka_booking_id":"disputed","pakka_receipt":"pakka_y67egnfzpgdx5z"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(79, '2027-01-02 18:01:20.01361+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_k85EFcv6zlbOlX', 'pi_sqlsTNrOhkiFf0', NULL, '7ebfbd34-f0ff-b953-1713-261499b85f77', NULL, '{"id":"evt_k85EFcv6zlbOlX","object":"event","created":1798912879,"data":{"object":{"id":"ch_60grCHRCOGVQ9T","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":0,"balance_transaction":"txn_60grCHRCOGVQ9T","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912879,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"disputed","pakka_receipt":"pakka_y67egnfzpgdx5z"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_sqlsTNrOhkiFf0","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"126911886186"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}'),
	(87, '2027-01-02 18:01:20.038271+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_wfRurukux1qCs1', NULL, NULL, '081739e2-b6f1-c337-1cb9-bb50bafc2877', NULL, '{"id":"evt_wfRurukux1qCs1","object":"event","created":1798912880,"data":{"object":{"id":"pi_lEFGdtsGETmz4H","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_lEFGdtsGETmz4H_secret_sandbox","created":1798912880,"currency":"inr","customer":"cust_1","latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"held-stripe","pakka_receipt":"pakka_a3e6587ab662ff0800e32c0c76ebc1fd"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(113, '2027-01-02 18:01:20.371+00', 'pakka', 'refund.sent', 'razorpay', NULL, 'order_R2sqqx5zOAmcqv', 'refused', NULL, NULL, '{"intentId":"pakka_5j4dnzkv4u75q3","attempt":1,"send":1,"amount":50000,"paymentId":"pay_X4SBqblF8s01yQ"}'),
	(59, '2027-01-02 18:01:19.700486+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_tpZh0i1mHehAWa', 'pi_yj4UzfdIQJssib', NULL, '5f66d90c-2785-a938-9258-92b36070e877', NULL, '{"id":"evt_tpZh0i1mHehAWa","object":"event","created":1798912879,"data":{"object":{"id":"pi_yj4UzfdIQJssib","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":50000,"client_secret":"pi_yj4UzfdIQJssib_secret_sandbox","created":1798912879,"currency":"inr","customer":null,"latest_charge":"ch_E6PmRtq8VdG6Cj","livemode":false,"metadata":{"pakka_booking_id":"refunded-stripe","pakka_receipt":"pakka_2wfabfydf9q3g7"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(60, '2027-01-02 18:01:19.790401+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_VeVWhzPuw8DYoW', NULL, NULL, 'cbf63afd-f526-8d8e-22aa-9ae5bf121f77', NULL, '{"id":"evt_VeVWhzPuw8DYoW","object":"event","created":1798912879,"data":{"object":{"id":"pi_EfAzd3ih4Ev1X1","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_EfAzd3ih4Ev1X1_secret_sandbox","created":1798912879,"currency":"inr","customer":"cust_1","latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"charged-stripe","pakka_receipt":"pakka_3e8850fe29102b75d309c67ab8636cac"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(61, '2027-01-02 18:01:19.850149+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_ArZEAzniBkjmR5', NULL, NULL, 'cb63e6f7-4e74-4e17-91ee-f7c3a8b7f077', NULL, '{"id":"evt_ArZEAzniBkjmR5","object":"event","created":1798912879,"data":{"object":{"id":"pi_RpqTERimQs2sn1","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_RpqTERimQs2sn1_secret_sandbox","created":1798912879,"currency":"inr","customer":"cust_1","latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"declined-stripe","pakka_receipt":"pakka_2d6635cee3db4ed0b716b06cc1935ae9"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(64, '2027-01-02 18:01:19.889765+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_p07vccWSmG0Pdh', NULL, NULL, 'a3431038-cbb5-bf22-e5e3-962edb7bc977', NULL, '{"id":"evt_p07vccWSmG0Pdh","object":"event","created":1798912879,"data":{"object":{"id":"pi_XYOezDrDYU6nyN","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_XYOezDrDYU6nyN_secret_sandbox","created":1798912879,"currency":"inr","customer":"cust_1","latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"charge-lost-stripe","pakka_receipt":"pakka_99af8e0b0fa5571d7fa1ce868e882d3a"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(66, '2027-01-02 18:01:19.905772+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_tzsh3nfq5daXgB', 'pi_EfAzd3ih4Ev1X1', NULL, '30969040-2f2b-6b9e-4050-39dd49018f77', NULL, '{"id":"evt_tzsh3nfq5daXgB","object":"event","created":1798912879,"data":{"object":{"id":"pi_EfAzd3ih4Ev1X1","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":50000,"client_secret":"pi_EfAzd3ih4Ev1X1_secret_sandbox","created":1798912879,"currency":"inr","customer":"cust_1","latest_charge":"ch_xIZFjiT4NeonED","livemode":false,"metadata":{"pakka_booking_id":"charged-stripe","pakka_receipt":"pakka_3e8850fe29102b75d309c67ab8636cac"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(65, '2027-01-02 18:01:19.905815+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_63NhkSyj8auwkU', 'pi_EfAzd3ih4Ev1X1', NULL, '66734c99-f0b4-8771-c6bf-38ed57401c77', NULL, '{"id":"evt_63NhkSyj8auwkU","object":"event","created":1798912879,"data":{"object":{"id":"ch_xIZFjiT4NeonED","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":0,"balance_transaction":"txn_xIZFjiT4NeonED","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912879,"currency":"inr","customer":"cust_1","disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"charged-stripe","pakka_receipt":"pakka_3e8850fe29102b75d309c67ab8636cac"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_EfAzd3ih4Ev1X1","payment_method":"token_charged","payment_method_details":{"type":"card","card":{"network_transaction_id":"174352362586"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}'),
	(68, '2027-01-02 18:01:19.905821+00', 'webhook', 'payment.captured', 'razorpay', 'fF7txe0bEcco5m', 'order_S1KagA1lQ7aZca', NULL, 'a379cec1-1012-ed03-8708-7f4e69de3877', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_Sn2BPVHbDZKyg2","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_S1KagA1lQ7aZca","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","token_id":"token_charged","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"270529831780"},"created_at":1798912879}}},"created_at":1798912879}'),
	(69, '2027-01-02 18:01:19.905825+00', 'webhook', 'order.paid', 'razorpay', 'uBEbrlxVsTYrOv', 'order_S1KagA1lQ7aZca', NULL, 'e288d33a-ba56-3174-0465-581dbed2ae77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_Sn2BPVHbDZKyg2","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_S1KagA1lQ7aZca","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","token_id":"token_charged","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"270529831780"},"created_at":1798912879}},"order":{"entity":{"id":"order_S1KagA1lQ7aZca","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_aec45cfcfd9b74887a78d37010bb9939","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"charged-razorpay"},"created_at":1798912879}}},"created_at":1798912879}'),
	(67, '2027-01-02 18:01:19.905829+00', 'webhook', 'payment.authorized', 'razorpay', 'jvgf1Npxa0sozB', 'order_S1KagA1lQ7aZca', NULL, 'e341a5df-399a-1dd4-d530-85d4d55d4977', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_Sn2BPVHbDZKyg2","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_S1KagA1lQ7aZca","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","token_id":"token_charged","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"270529831780"},"created_at":1798912879}}},"created_at":1798912879}'),
	(76, '2027-01-02 18:01:19.990835+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_RygGKUrQ7kJlVp', NULL, NULL, '3173a8aa-1fc3-0dda-00f6-a117bdaf0177', NULL, '{"id":"evt_RygGKUrQ7kJlVp","object":"event","created":1798912879,"data":{"object":{"id":"pi_sqlsTNrOhkiFf0","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_sqlsTNrOhkiFf0_secret_sandbox","created":1798912879,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"disputed","pakka_receipt":"pakka_y67egnfzpgdx5z"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(127, '2027-01-02 18:01:20.651+00', 'api', 'cancel.requested', 'razorpay', NULL, 'order_8Il3zpCQxXw2G5', 'refund-pending-razorpay', NULL, NULL, '{"refundAmount":20000}'),
	(159, '2027-01-02 18:01:21.095+00', 'api', 'cancel.requested', 'stripe', NULL, 'pi_bEsnjcu6Z6lDJB', 'refund-lost-stripe', NULL, NULL, '{"refundAmount":20000}'),
	(62, '2027-01-02 18:01:19.86+00', 'pakka', 'charge.sent', 'stripe', NULL, 'pi_EfAzd3ih4Ev1X1', 'charged-stripe', NULL, NULL, '{"intentId":"pakka_3jufnp84n3qd95","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(82, '2027-01-02 18:01:20.002+00', 'bank', 'charge.answered', 'razorpay', NULL, 'order_S1KagA1lQ7aZca', 'charged-razorpay', NULL, NULL, '{"intentId":"pakka_u9y4ppb49svta3","attempt":1,"answer":"charged","report":{"orderRef":"order_S1KagA1lQ7aZca","order":null,"payments":[{"id":"pay_Sn2BPVHbDZKyg2","status":"captured","amount":50000,"currency":"INR","refundedHint":0,"fee":1180,"tax":180,"feeCurrency":"INR","bankReference":"270529831780","failure":null,"notes":null,"createdAt":1798912879000}],"refunds":[],"disputes":[]}}'),
	(89, '2027-01-02 18:01:20.03+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_nG4J4TDQSy7YZA', 'refunded-razorpay', NULL, NULL, '{"intentId":"pakka_kzza9xwnwyuk8n","attempt":1,"answer":"confirmed"}'),
	(63, '2027-01-02 18:01:19.868+00', 'pakka', 'charge.sent', 'razorpay', NULL, 'order_S1KagA1lQ7aZca', 'charged-razorpay', NULL, NULL, '{"intentId":"pakka_u9y4ppb49svta3","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(72, '2027-01-02 18:01:19.889+00', 'operator', 'review.decided', 'razorpay', NULL, 'order_neaeMfnRkWJmOk', 'mismatch-decided', NULL, NULL, '{"caseId":"case_gg56q895dt7rry","caseReason":"amount_mismatch","action":"confirm","note":"as agreed","by":"asha"}'),
	(75, '2027-01-02 18:01:19.926+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_yj4UzfdIQJssib', 'refunded-stripe', NULL, NULL, '{"intentId":"pakka_2m2wst4drra5bd","attempt":1,"answer":"confirmed"}'),
	(81, '2027-01-02 18:01:20.01+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_kwMCLSQKCkyiwq', 'confirming-stripe', NULL, NULL, '{"intentId":"pakka_9qcuq7w22eyrgp","attempt":3,"answer":"later"}'),
	(90, '2027-01-02 18:01:20.067+00', 'pakka', 'charge.sent', 'stripe', NULL, 'pi_lEFGdtsGETmz4H', 'held-stripe', NULL, NULL, '{"intentId":"pakka_5qprpavbyu5c5z","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(95, '2027-01-02 18:01:20.024+00', 'bank', 'charge.answered', 'stripe', NULL, 'pi_RpqTERimQs2sn1', 'declined-stripe', NULL, NULL, '{"intentId":"pakka_cskzq94bu5kz4c","attempt":1,"answer":"declined","code":"insufficient_funds"}'),
	(96, '2027-01-02 18:01:20.101+00', 'bank', 'charge.answered', 'stripe', NULL, 'pi_lEFGdtsGETmz4H', 'held-stripe', NULL, NULL, '{"intentId":"pakka_5qprpavbyu5c5z","attempt":1,"answer":"held","report":{"orderRef":"pi_lEFGdtsGETmz4H","order":{"amount":50000,"currency":"INR","paid":false,"notes":{"pakka_booking_id":"held-stripe","pakka_receipt":"pakka_a3e6587ab662ff0800e32c0c76ebc1fd"}},"payments":[{"id":"ch_Bp4EaX6fIcMZIP","status":"pending","amount":50000,"currency":"INR","refundedHint":0,"fee":null,"tax":null,"feeCurrency":null,"bankReference":null,"failure":null,"notes":{"pakka_booking_id":"held-stripe","pakka_receipt":"pakka_a3e6587ab662ff0800e32c0c76ebc1fd"},"createdAt":1798912880000}],"refunds":[],"disputes":[]}}'),
	(98, '2027-01-02 18:01:20.146+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_EfAzd3ih4Ev1X1', 'charged-stripe', NULL, NULL, '{"intentId":"pakka_9gt5wzr6h94bpk","attempt":1,"answer":"confirmed"}'),
	(108, '2027-01-02 18:01:20.336+00', 'pakka', 'refund.sent', 'razorpay', NULL, 'order_nG4J4TDQSy7YZA', 'refunded-razorpay', NULL, NULL, '{"intentId":"pakka_8satb5bnpbwypt","attempt":1,"send":1,"amount":50000,"paymentId":"pay_xhduBQRgEfuoxf"}'),
	(118, '2027-01-02 18:01:20.462+00', 'pakka', 'refund.sent', 'stripe', NULL, 'pi_yj4UzfdIQJssib', 'refunded-stripe', NULL, NULL, '{"intentId":"pakka_6ujs2w5vm4dx7p","attempt":1,"send":1,"amount":50000,"paymentId":"ch_E6PmRtq8VdG6Cj"}'),
	(121, '2027-01-02 18:01:20.491+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_8Il3zpCQxXw2G5', 'refund-pending-razorpay', NULL, NULL, '{"intentId":"pakka_jfqy5xnyrjubzv","attempt":1,"answer":"confirmed"}'),
	(122, '2027-01-02 18:01:20.494+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_WTspfBD4X1UYFI', 'refund-pending-stripe', NULL, NULL, '{"intentId":"pakka_w9e8efmbv8cajg","attempt":1,"answer":"confirmed"}'),
	(126, '2027-01-02 18:01:20.638+00', 'bank', 'look_up.answered', 'razorpay', NULL, 'order_pVBFcOcH6qthsp', 'expired-razorpay', NULL, NULL, '{"intentId":"pakka_7c3e5uruyxhkbr","attempt":1,"answer":"accepted","report":{"orderRef":"order_pVBFcOcH6qthsp","order":null,"payments":[],"refunds":[],"disputes":[]}}'),
	(146, '2027-01-02 18:01:20.94+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_bEsnjcu6Z6lDJB', 'refund-lost-stripe', NULL, NULL, '{"intentId":"pakka_n2w5ntzqwr8u6p","attempt":1,"answer":"confirmed"}'),
	(151, '2027-01-02 18:01:20.958+00', 'bank', 'refund.answered', 'stripe', NULL, 'pi_WTspfBD4X1UYFI', 'refund-pending-stripe', NULL, NULL, '{"intentId":"pakka_pedmvgw73vxzud","attempt":1,"answer":"accepted","report":{"orderRef":"pi_WTspfBD4X1UYFI","order":null,"payments":[],"refunds":[{"id":"re_nFfDFGlmRpvk7c","paymentId":"ch_NfRgCAezLiDLTM","amount":20000,"currency":"INR","createdAt":1798912880000,"status":"pending","intentId":"pakka_pedmvgw73vxzud","bankReference":null}],"disputes":[]}}'),
	(161, '2027-01-02 18:01:21.183+00', 'pakka', 'refund.sent', 'stripe', NULL, 'pi_bEsnjcu6Z6lDJB', 'refund-lost-stripe', NULL, NULL, '{"intentId":"pakka_ugrdwdztnfjugy","attempt":1,"send":1,"amount":20000,"paymentId":"ch_d6NV1NRFmJdSd3"}'),
	(162, '2027-01-02 18:01:21.197+00', 'bank', 'refund.answered', 'razorpay', NULL, 'order_ph8BTUlMpIRpMf', 'refund-lost-razorpay', NULL, NULL, '{"intentId":"pakka_aagvhmbu9becyd","attempt":1,"answer":"unknown","code":"connection_lost"}'),
	(163, '2027-01-02 18:01:21.211+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_KpP4xyKVbWGfYx', 'confirming-razorpay', NULL, NULL, '{"intentId":"pakka_tx78vuehuvtqe9","attempt":5,"answer":"later"}'),
	(164, '2027-01-02 18:01:21.232+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_MiXirxnfQz5g9J', 'dashboard-refund', NULL, NULL, '{"intentId":"pakka_xb4ked6dz6tbx2","attempt":1,"answer":"confirmed"}'),
	(176, '2027-01-02 18:01:21.44+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_3p7JRkdeOopMQ6', NULL, NULL, NULL, '{"intentId":"pakka_z5kndpnadm569p","attempt":1,"answer":"not_mine"}'),
	(177, '2027-01-02 18:01:21.487+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_LNY5fhsLi27vq3', NULL, NULL, NULL, '{"intentId":"pakka_t8q58bvsabvpym","attempt":1,"answer":"refused"}'),
	(78, '2027-01-02 18:01:19.99459+00', 'webhook', 'payment_intent.payment_failed', 'stripe', 'evt_N3MyrCturICI2B', NULL, NULL, '961f18a2-fd29-90be-183a-1a3aad4d7977', NULL, '{"id":"evt_N3MyrCturICI2B","object":"event","created":1798912879,"data":{"object":{"id":"pi_RpqTERimQs2sn1","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_RpqTERimQs2sn1_secret_sandbox","created":1798912879,"currency":"inr","customer":"cust_1","latest_charge":"ch_Kk7AyFiEPVud92","livemode":false,"metadata":{"pakka_booking_id":"declined-stripe","pakka_receipt":"pakka_2d6635cee3db4ed0b716b06cc1935ae9"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.payment_failed"}'),
	(84, '2027-01-02 18:01:20.013+00', 'pakka', 'charge.sent', 'stripe', NULL, 'pi_XYOezDrDYU6nyN', 'charge-lost-stripe', NULL, NULL, '{"intentId":"pakka_yt53c2rvapbaz6","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(88, '2027-01-02 18:01:20.039833+00', 'webhook', 'payment.failed', 'razorpay', 'dEkyjTd1U0MNG7', 'order_RoHPxIev6vQJrb', NULL, '4298cf07-9ce2-2818-3faa-f8efe5552977', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.failed","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_nUlcLMEyiDZUPc","entity":"payment","amount":50000,"currency":"INR","status":"failed","order_id":"order_RoHPxIev6vQJrb","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","token_id":"token_declined","notes":[],"fee":null,"tax":null,"error_code":"BAD_REQUEST_ERROR","error_description":"Your payment could not be completed.","error_source":"customer","error_step":"payment_authorization","error_reason":"insufficient_funds","acquirer_data":{"rrn":null},"created_at":1798912880}}},"created_at":1798912880}'),
	(91, '2027-01-02 18:01:20.025+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_R2sqqx5zOAmcqv', 'refused', NULL, NULL, '{"intentId":"pakka_vqptbk35tr9kcp","attempt":1,"answer":"refused"}'),
	(93, '2027-01-02 18:01:20.09442+00', 'webhook', 'payment_intent.processing', 'stripe', 'evt_T199DZIjFBtaph', NULL, NULL, '2c3e07d0-b7c0-f5b1-fe21-947025ef3377', NULL, '{"id":"evt_T199DZIjFBtaph","object":"event","created":1798912880,"data":{"object":{"id":"pi_lEFGdtsGETmz4H","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_lEFGdtsGETmz4H_secret_sandbox","created":1798912880,"currency":"inr","customer":"cust_1","latest_charge":"ch_Bp4EaX6fIcMZIP","livemode":false,"metadata":{"pakka_booking_id":"held-stripe","pakka_receipt":"pakka_a3e6587ab662ff0800e32c0c76ebc1fd"},"status":"processing"}},"livemode":false,"type":"payment_intent.processing"}'),
	(92, '2027-01-02 18:01:20.09448+00', 'webhook', 'charge.pending', 'stripe', 'evt_rOA8a4StKOAeH1', 'pi_lEFGdtsGETmz4H', NULL, 'e1d7e4f4-9aa6-563a-bc01-e59111c01877', NULL, '{"id":"evt_rOA8a4StKOAeH1","object":"event","created":1798912880,"data":{"object":{"id":"ch_Bp4EaX6fIcMZIP","object":"charge","amount":50000,"amount_captured":0,"amount_refunded":0,"balance_transaction":null,"billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":false,"created":1798912880,"currency":"inr","customer":"cust_1","disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"held-stripe","pakka_receipt":"pakka_a3e6587ab662ff0800e32c0c76ebc1fd"},"outcome":{"type":"authorized","reason":null},"paid":false,"payment_intent":"pi_lEFGdtsGETmz4H","payment_method":"token_held","payment_method_details":{"type":"card","card":{"network_transaction_id":null}},"refunded":false,"status":"pending"}},"livemode":false,"type":"charge.pending"}'),
	(94, '2027-01-02 18:01:20.06+00', 'bank', 'charge.answered', 'razorpay', NULL, 'order_RoHPxIev6vQJrb', 'declined-razorpay', NULL, NULL, '{"intentId":"pakka_xrz59bcunv2j64","attempt":1,"answer":"declined","code":"insufficient_funds"}'),
	(97, '2027-01-02 18:01:20.132+00', 'api', 'cancel.requested', 'razorpay', NULL, 'order_nG4J4TDQSy7YZA', 'refunded-razorpay', NULL, NULL, '{"refundAmount":null}'),
	(99, '2027-01-02 18:01:20.179+00', 'api', 'cancel.requested', 'stripe', NULL, 'pi_yj4UzfdIQJssib', 'refunded-stripe', NULL, NULL, '{"refundAmount":null}'),
	(100, '2027-01-02 18:01:20.190033+00', 'webhook', 'payment.authorized', 'razorpay', 'qTDyBI1Q7tcFCL', 'order_8Il3zpCQxXw2G5', NULL, 'db5ea5ad-09da-2391-1401-b83900b70b77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_eqaxGbEgbtN4my","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_8Il3zpCQxXw2G5","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"938460671931"},"created_at":1798912880}}},"created_at":1798912880}'),
	(101, '2027-01-02 18:01:20.193411+00', 'webhook', 'payment.captured', 'razorpay', 'ZX1uTqovbpZ0rM', 'order_8Il3zpCQxXw2G5', NULL, '25187ee3-ab3a-3c99-388c-1ecfd48ef077', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_eqaxGbEgbtN4my","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_8Il3zpCQxXw2G5","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"938460671931"},"created_at":1798912880}}},"created_at":1798912880}'),
	(102, '2027-01-02 18:01:20.195083+00', 'webhook', 'order.paid', 'razorpay', 'lKO5xYZ4kCFmIX', 'order_8Il3zpCQxXw2G5', NULL, '5819c45a-2ed3-fff1-a94b-b8196a746e77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_eqaxGbEgbtN4my","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_8Il3zpCQxXw2G5","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"938460671931"},"created_at":1798912880}},"order":{"entity":{"id":"order_8Il3zpCQxXw2G5","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_5xnbph763tthyh","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"refund-pending-razorpay"},"created_at":1798912880}}},"created_at":1798912880}'),
	(103, '2027-01-02 18:01:20.215956+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_ndIrgZiGATWjEA', NULL, NULL, '1e47acd0-450e-b09a-7b84-ef745b062e77', NULL, '{"id":"evt_ndIrgZiGATWjEA","object":"event","created":1798912880,"data":{"object":{"id":"pi_WTspfBD4X1UYFI","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_WTspfBD4X1UYFI_secret_sandbox","created":1798912880,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"refund-pending-stripe","pakka_receipt":"pakka_u7w4gpzux3c222"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(106, '2027-01-02 18:01:20.264+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_neaeMfnRkWJmOk', 'mismatch-decided', NULL, NULL, '{"intentId":"pakka_j86q669jyaxkxn","attempt":1,"answer":"confirmed"}'),
	(107, '2027-01-02 18:01:20.265+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_S1KagA1lQ7aZca', 'charged-razorpay', NULL, NULL, '{"intentId":"pakka_rr29ywfk3gb56p","attempt":1,"answer":"confirmed"}'),
	(112, '2027-01-02 18:01:20.367+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_KpP4xyKVbWGfYx', 'confirming-razorpay', NULL, NULL, '{"intentId":"pakka_tx78vuehuvtqe9","attempt":4,"answer":"later"}'),
	(104, '2027-01-02 18:01:20.22899+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_QUyGsNcYktdFlw', 'pi_WTspfBD4X1UYFI', NULL, '359e37e8-4f78-7f3b-f5cb-2ab518370277', NULL, '{"id":"evt_QUyGsNcYktdFlw","object":"event","created":1798912880,"data":{"object":{"id":"ch_NfRgCAezLiDLTM","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":0,"balance_transaction":"txn_NfRgCAezLiDLTM","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912880,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"refund-pending-stripe","pakka_receipt":"pakka_u7w4gpzux3c222"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_WTspfBD4X1UYFI","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"656468545110"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}'),
	(149, '2027-01-02 18:01:20.953442+00', 'webhook', 'charge.refunded', 'stripe', 'evt_jwph9G47EIbR3j', 'pi_WTspfBD4X1UYFI', NULL, '716bea71-2d05-dac2-ac4c-e22694f7a077', NULL, '{"id":"evt_jwph9G47EIbR3j","object":"event","created":1798912880,"data":{"object":{"id":"ch_NfRgCAezLiDLTM","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":20000,"balance_transaction":"txn_NfRgCAezLiDLTM","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912880,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"refund-pending-stripe","pakka_receipt":"pakka_u7w4gpzux3c222"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_WTspfBD4X1UYFI","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"656468545110"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.refunded"}'),
	(153, '2027-01-02 18:01:21.006805+00', 'api', 'charge.requested', 'razorpay', NULL, NULL, 'sold-out', NULL, NULL, '{"id":"sold-out","amount":50000,"currency":"INR","resourceId":"full","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"}}'),
	(155, '2027-01-02 18:01:21.060031+00', 'webhook', 'payment.dispute.lost', 'razorpay', '4YAnv37DQYmxSE', 'order_oLFdKxhHLnqJ5U', NULL, '447c22b7-3a6e-aae7-5ee8-d1ea53f87c77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.dispute.lost","contains":["payment","dispute"],"payload":{"payment":{"entity":{"id":"pay_c4FxXL95Jgm0az","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_oLFdKxhHLnqJ5U","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"438560447316"},"created_at":1798912880}},"dispute":{"entity":{"id":"disp_7n3SS7AYgL6ZPm","entity":"dispute","payment_id":"pay_c4FxXL95Jgm0az","amount":50000,"currency":"INR","amount_deducted":50000,"reason_code":"fraudulent","respond_by":1799517681,"status":"lost","phase":"chargeback","created_at":1798912881}}},"created_at":1798912881}'),
	(157, '2027-01-02 18:01:21.088288+00', 'webhook', 'payment.captured', 'razorpay', 'gicNRN5ci3HBNr', 'order_MiXirxnfQz5g9J', NULL, 'a6364ee6-f374-67dd-0e3d-3d52dad85d77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_dCllWsB2oNh6OL","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_MiXirxnfQz5g9J","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"175271634928"},"created_at":1798912881}}},"created_at":1798912881}'),
	(156, '2027-01-02 18:01:21.088344+00', 'webhook', 'payment.authorized', 'razorpay', 'arms3SJH6LtDmL', 'order_MiXirxnfQz5g9J', NULL, 'cce8a103-62bb-2da7-c05e-d660d9db9e77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_dCllWsB2oNh6OL","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_MiXirxnfQz5g9J","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"175271634928"},"created_at":1798912881}}},"created_at":1798912881}'),
	(158, '2027-01-02 18:01:21.088351+00', 'webhook', 'order.paid', 'razorpay', 'jy2wmJlTZAZ7oM', 'order_MiXirxnfQz5g9J', NULL, 'd6339b02-555a-50c1-330d-d5fbe68acb77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_dCllWsB2oNh6OL","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_MiXirxnfQz5g9J","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"175271634928"},"created_at":1798912881}},"order":{"entity":{"id":"order_MiXirxnfQz5g9J","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_67bzkyj6kp35wj","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"dashboard-refund"},"created_at":1798912881}}},"created_at":1798912881}'),
	(166, '2027-01-02 18:01:21.303562+00', 'webhook', 'payment.authorized', 'razorpay', 'pvFIgQObOOkcKT', 'order_3p7JRkdeOopMQ6', NULL, '7b5237c4-2904-a3ae-b3b0-a7b50b346877', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_zUB8LHs1oaw3sc","entity":"payment","amount":70000,"currency":"INR","status":"authorized","order_id":"order_3p7JRkdeOopMQ6","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"495259390894"},"created_at":1798912881}}},"created_at":1798912881}'),
	(170, '2027-01-02 18:01:21.353167+00', 'webhook', 'payment.captured', 'razorpay', 'Prxi2ehvGo2Tzz', 'order_LNY5fhsLi27vq3', NULL, '3a964714-7dee-fa6d-56f3-e4f795792677', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_2zAmtW07zyptjS","entity":"payment","amount":70000,"currency":"INR","status":"captured","order_id":"order_LNY5fhsLi27vq3","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1652,"tax":252,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"836495549881"},"created_at":1798912881}}},"created_at":1798912881}'),
	(186, '2027-01-02 18:01:21.731+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_bfxrOvbpgxYLXg', 'asked-twice', NULL, NULL, '{"intentId":"pakka_yknmwruwpf95jc","attempt":1,"answer":"confirmed"}'),
	(105, '2027-01-02 18:01:20.230776+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_5QwFkeaasUiAe0', 'pi_WTspfBD4X1UYFI', NULL, 'dcd5cb55-2195-44ab-081a-697587505e77', NULL, '{"id":"evt_5QwFkeaasUiAe0","object":"event","created":1798912880,"data":{"object":{"id":"pi_WTspfBD4X1UYFI","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":50000,"client_secret":"pi_WTspfBD4X1UYFI_secret_sandbox","created":1798912880,"currency":"inr","customer":null,"latest_charge":"ch_NfRgCAezLiDLTM","livemode":false,"metadata":{"pakka_booking_id":"refund-pending-stripe","pakka_receipt":"pakka_u7w4gpzux3c222"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(110, '2027-01-02 18:01:20.361644+00', 'webhook', 'refund.created', 'razorpay', 'FvK9W8h5qdEyOz', 'order_nG4J4TDQSy7YZA', NULL, '2ac6b6e2-db2a-3c10-5ca5-30a907708677', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"refund.created","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_wcbesx2KYjRIR6","entity":"refund","amount":50000,"currency":"INR","payment_id":"pay_xhduBQRgEfuoxf","notes":{"pakka_intent_id":"pakka_8satb5bnpbwypt"},"receipt":null,"acquirer_data":{"arn":"1798912880345"},"created_at":1798912880,"batch_id":null,"status":"processed","speed_processed":"normal","speed_requested":"normal"}},"payment":{"entity":{"id":"pay_xhduBQRgEfuoxf","entity":"payment","amount":50000,"currency":"INR","status":"refunded","order_id":"order_nG4J4TDQSy7YZA","invoice_id":null,"international":false,"method":"card","amount_refunded":50000,"refund_status":"full","captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"469871284679"},"created_at":1798912879}}},"created_at":1798912880}'),
	(111, '2027-01-02 18:01:20.361693+00', 'webhook', 'refund.processed', 'razorpay', 'xJqTzYf8sxEQtg', 'order_nG4J4TDQSy7YZA', NULL, 'cc7c5a42-9e39-1e28-3c60-d7993979cf77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"refund.processed","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_wcbesx2KYjRIR6","entity":"refund","amount":50000,"currency":"INR","payment_id":"pay_xhduBQRgEfuoxf","notes":{"pakka_intent_id":"pakka_8satb5bnpbwypt"},"receipt":null,"acquirer_data":{"arn":"1798912880345"},"created_at":1798912880,"batch_id":null,"status":"processed","speed_processed":"normal","speed_requested":"normal"}},"payment":{"entity":{"id":"pay_xhduBQRgEfuoxf","entity":"payment","amount":50000,"currency":"INR","status":"refunded","order_id":"order_nG4J4TDQSy7YZA","invoice_id":null,"international":false,"method":"card","amount_refunded":50000,"refund_status":"full","captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"469871284679"},"created_at":1798912879}}},"created_at":1798912880}'),
	(115, '2027-01-02 18:01:20.40193+00', 'webhook', 'refund.processed', 'razorpay', 'LpkWtpjnqpBKZ9', 'order_R2sqqx5zOAmcqv', NULL, '1fbe5b08-e846-9bf6-3bc3-f47649705a77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"refund.processed","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_VKQdY2FHQsMfxO","entity":"refund","amount":50000,"currency":"INR","payment_id":"pay_X4SBqblF8s01yQ","notes":{"pakka_intent_id":"pakka_5j4dnzkv4u75q3"},"receipt":null,"acquirer_data":{"arn":"1798912880399"},"created_at":1798912880,"batch_id":null,"status":"processed","speed_processed":"normal","speed_requested":"normal"}},"payment":{"entity":{"id":"pay_X4SBqblF8s01yQ","entity":"payment","amount":50000,"currency":"INR","status":"refunded","order_id":"order_R2sqqx5zOAmcqv","invoice_id":null,"international":false,"method":"card","amount_refunded":50000,"refund_status":"full","captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"405035273937"},"created_at":1798912879}}},"created_at":1798912880}'),
	(114, '2027-01-02 18:01:20.40197+00', 'webhook', 'refund.created', 'razorpay', 'uNmxGxQPaw72G7', 'order_R2sqqx5zOAmcqv', NULL, 'a0694815-9871-7a9b-8aca-c06f6302eb77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"refund.created","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_VKQdY2FHQsMfxO","entity":"refund","amount":50000,"currency":"INR","payment_id":"pay_X4SBqblF8s01yQ","notes":{"pakka_intent_id":"pakka_5j4dnzkv4u75q3"},"receipt":null,"acquirer_data":{"arn":"1798912880399"},"created_at":1798912880,"batch_id":null,"status":"processed","speed_processed":"normal","speed_requested":"normal"}},"payment":{"entity":{"id":"pay_X4SBqblF8s01yQ","entity":"payment","amount":50000,"currency":"INR","status":"refunded","order_id":"order_R2sqqx5zOAmcqv","invoice_id":null,"international":false,"method":"card","amount_refunded":50000,"refund_status":"full","captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"405035273937"},"created_at":1798912879}}},"created_at":1798912880}'),
	(119, '2027-01-02 18:01:20.475781+00', 'webhook', 'charge.dispute.created', 'stripe', 'evt_tEQDZ9S7xRFO3D', 'pi_sqlsTNrOhkiFf0', NULL, 'e0efc982-23ff-f6a8-2adc-606200ae1f77', NULL, '{"id":"evt_tEQDZ9S7xRFO3D","object":"event","created":1798912880,"data":{"object":{"id":"du_9lR1ArYpyeVcM9","amount":50000,"charge":"ch_60grCHRCOGVQ9T","created":1798912880,"currency":"inr","payment_intent":"pi_sqlsTNrOhkiFf0","object":"dispute","balance_transactions":[{"object":"balance_transaction","amount":-50000}],"evidence_details":{"due_by":1799517680},"reason":"fraudulent","status":"needs_response"}},"livemode":false,"type":"charge.dispute.created"}'),
	(124, '2027-01-02 18:01:20.503549+00', 'webhook', 'charge.refunded', 'stripe', 'evt_qoLUjFwTV8R48T', 'pi_yj4UzfdIQJssib', NULL, 'd3c3bc2b-a0da-261b-595b-00587189a677', NULL, '{"id":"evt_qoLUjFwTV8R48T","object":"event","created":1798912880,"data":{"object":{"id":"ch_E6PmRtq8VdG6Cj","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":50000,"balance_transaction":"txn_E6PmRtq8VdG6Cj","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912879,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"refunded-stripe","pakka_receipt":"pakka_2wfabfydf9q3g7"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_yj4UzfdIQJssib","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"567256407704"}},"refunded":true,"status":"succeeded"}},"livemode":false,"type":"charge.refunded"}'),
	(123, '2027-01-02 18:01:20.503595+00', 'webhook', 'refund.created', 'stripe', 'evt_Wfg46hwbo2vKWS', 'pi_yj4UzfdIQJssib', NULL, 'f373dd35-9806-ce99-c455-b9e94e754d77', NULL, '{"id":"evt_Wfg46hwbo2vKWS","object":"event","created":1798912880,"data":{"object":{"id":"re_e6waRFxZo64tqI","amount":50000,"charge":"ch_E6PmRtq8VdG6Cj","created":1798912880,"currency":"inr","payment_intent":"pi_yj4UzfdIQJssib","object":"refund","destination_details":{"type":"card","card":{"reference":"1798912880490"}},"metadata":{"pakka_intent_id":"pakka_6ujs2w5vm4dx7p"},"status":"succeeded"}},"livemode":false,"type":"refund.created"}'),
	(131, '2027-01-02 18:01:20.748+00', 'bank', 'look_up.answered', 'stripe', NULL, 'pi_6MzXln1yeSZaTF', 'expired-stripe', NULL, NULL, '{"intentId":"pakka_rht3s7e4u86ym7","attempt":1,"answer":"accepted","report":{"orderRef":"pi_6MzXln1yeSZaTF","order":{"amount":50000,"currency":"INR","paid":false,"notes":{"pakka_booking_id":"expired-stripe","pakka_receipt":"pakka_nxejn8nd8c5u9m"}},"payments":[],"refunds":[],"disputes":[]}}'),
	(152, '2027-01-02 18:01:20.96+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_oLFdKxhHLnqJ5U', 'charged-back', NULL, NULL, '{"intentId":"pakka_fs445sya6r3uka","attempt":1,"answer":"confirmed"}'),
	(109, '2027-01-02 18:01:20.35+00', 'bank', 'refund.answered', 'razorpay', NULL, 'order_nG4J4TDQSy7YZA', 'refunded-razorpay', NULL, NULL, '{"intentId":"pakka_8satb5bnpbwypt","attempt":1,"answer":"accepted","report":{"orderRef":"order_nG4J4TDQSy7YZA","order":null,"payments":[],"refunds":[{"id":"rfnd_wcbesx2KYjRIR6","paymentId":"pay_xhduBQRgEfuoxf","status":"processed","amount":50000,"currency":"INR","intentId":"pakka_8satb5bnpbwypt","bankReference":"1798912880345","createdAt":1798912880000}],"disputes":[]}}'),
	(116, '2027-01-02 18:01:20.392+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_sqlsTNrOhkiFf0', 'disputed', NULL, NULL, '{"intentId":"pakka_7q9hv6u292xakh","attempt":1,"answer":"confirmed"}'),
	(120, '2027-01-02 18:01:20.492+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_kwMCLSQKCkyiwq', 'confirming-stripe', NULL, NULL, '{"intentId":"pakka_9qcuq7w22eyrgp","attempt":4,"answer":"later"}'),
	(125, '2027-01-02 18:01:20.503+00', 'bank', 'refund.answered', 'stripe', NULL, 'pi_yj4UzfdIQJssib', 'refunded-stripe', NULL, NULL, '{"intentId":"pakka_6ujs2w5vm4dx7p","attempt":1,"answer":"accepted","report":{"orderRef":"pi_yj4UzfdIQJssib","order":null,"payments":[],"refunds":[{"id":"re_e6waRFxZo64tqI","paymentId":"ch_E6PmRtq8VdG6Cj","amount":50000,"currency":"INR","createdAt":1798912880000,"status":"processed","intentId":"pakka_6ujs2w5vm4dx7p","bankReference":"1798912880490"}],"disputes":[]}}'),
	(144, '2027-01-02 18:01:20.862+00', 'bank', 'refund.answered', 'razorpay', NULL, 'order_8Il3zpCQxXw2G5', 'refund-pending-razorpay', NULL, NULL, '{"intentId":"pakka_ncqng79u38wt6x","attempt":1,"answer":"accepted","report":{"orderRef":"order_8Il3zpCQxXw2G5","order":null,"payments":[],"refunds":[{"id":"rfnd_6rkB6rYFkveDSR","paymentId":"pay_eqaxGbEgbtN4my","status":"pending","amount":20000,"currency":"INR","intentId":"pakka_ncqng79u38wt6x","bankReference":null,"createdAt":1798912880000}],"disputes":[]}}'),
	(145, '2027-01-02 18:01:20.936+00', 'pakka', 'refund.sent', 'stripe', NULL, 'pi_WTspfBD4X1UYFI', 'refund-pending-stripe', NULL, NULL, '{"intentId":"pakka_pedmvgw73vxzud","attempt":1,"send":1,"amount":20000,"paymentId":"ch_NfRgCAezLiDLTM"}'),
	(150, '2027-01-02 18:01:20.952+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_7lhJvAYQ7tuPRo', 'last-seat', NULL, NULL, '{"intentId":"pakka_2jz443vzg867tx","attempt":1,"answer":"confirmed"}'),
	(174, '2027-01-02 18:01:21.363+00', 'bank', 'refund.answered', 'razorpay', NULL, 'order_ph8BTUlMpIRpMf', 'refund-lost-razorpay', NULL, NULL, '{"intentId":"pakka_aagvhmbu9becyd","attempt":2,"answer":"unreachable","code":"http_503"}'),
	(117, '2027-01-02 18:01:20.409+00', 'bank', 'refund.answered', 'razorpay', NULL, 'order_R2sqqx5zOAmcqv', 'refused', NULL, NULL, '{"intentId":"pakka_5j4dnzkv4u75q3","attempt":1,"answer":"accepted","report":{"orderRef":"order_R2sqqx5zOAmcqv","order":null,"payments":[],"refunds":[{"id":"rfnd_VKQdY2FHQsMfxO","paymentId":"pay_X4SBqblF8s01yQ","status":"processed","amount":50000,"currency":"INR","intentId":"pakka_5j4dnzkv4u75q3","bankReference":"1798912880399","createdAt":1798912880000}],"disputes":[]}}'),
	(142, '2027-01-02 18:01:20.845+00', 'pakka', 'refund.sent', 'razorpay', NULL, 'order_8Il3zpCQxXw2G5', 'refund-pending-razorpay', NULL, NULL, '{"intentId":"pakka_ncqng79u38wt6x","attempt":1,"send":1,"amount":20000,"paymentId":"pay_eqaxGbEgbtN4my"}'),
	(147, '2027-01-02 18:01:20.943+00', 'app', 'ask_app.answered', 'razorpay', NULL, 'order_ph8BTUlMpIRpMf', 'refund-lost-razorpay', NULL, NULL, '{"intentId":"pakka_vfze5xhfe2c62f","attempt":1,"answer":"confirmed"}'),
	(160, '2027-01-02 18:01:21.182+00', 'pakka', 'refund.sent', 'razorpay', NULL, 'order_ph8BTUlMpIRpMf', 'refund-lost-razorpay', NULL, NULL, '{"intentId":"pakka_aagvhmbu9becyd","attempt":1,"send":1,"amount":20000,"paymentId":"pay_WsFPCN6icdgyKX"}'),
	(175, '2027-01-02 18:01:21.363+00', 'app', 'ask_app.answered', 'stripe', NULL, 'pi_kwMCLSQKCkyiwq', 'confirming-stripe', NULL, NULL, '{"intentId":"pakka_9qcuq7w22eyrgp","attempt":5,"answer":"later"}'),
	(181, '2027-01-02 18:01:21.645+00', 'pakka', 'charge.sent', 'razorpay', NULL, 'order_bfxrOvbpgxYLXg', 'asked-twice', NULL, NULL, '{"intentId":"pakka_buhf9pk5jvmuuq","attempt":1,"send":1,"amount":50000,"paymentId":null}'),
	(130, '2027-01-02 18:01:20.746258+00', 'webhook', 'order.paid', 'razorpay', '3U0UVbUTXTsAY2', 'order_7lhJvAYQ7tuPRo', NULL, '212b7c35-c56c-7c7c-1fdc-81beed0fb577', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_IgtReVcPcD0VYe","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_7lhJvAYQ7tuPRo","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"126922958147"},"created_at":1798912880}},"order":{"entity":{"id":"order_7lhJvAYQ7tuPRo","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_u6d83p5wzbe45b","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"last-seat"},"created_at":1798912880}}},"created_at":1798912880}'),
	(129, '2027-01-02 18:01:20.746349+00', 'webhook', 'payment.captured', 'razorpay', 'gsWI7QsTXYihxR', 'order_7lhJvAYQ7tuPRo', NULL, '40a49b6a-421c-1fb7-d81f-b07471b52677', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_IgtReVcPcD0VYe","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_7lhJvAYQ7tuPRo","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"126922958147"},"created_at":1798912880}}},"created_at":1798912880}'),
	(128, '2027-01-02 18:01:20.746355+00', 'webhook', 'payment.authorized', 'razorpay', 'u8AOc9fX7SuwxA', 'order_7lhJvAYQ7tuPRo', NULL, 'b8b23828-0259-7829-1d85-afdc16ae0677', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_IgtReVcPcD0VYe","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_7lhJvAYQ7tuPRo","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"126922958147"},"created_at":1798912880}}},"created_at":1798912880}'),
	(132, '2027-01-02 18:01:20.767075+00', 'webhook', 'payment.authorized', 'razorpay', 'vkGN6OVV6Vv2Ux', 'order_ph8BTUlMpIRpMf', NULL, '076bae1e-12c2-84e2-ccb0-3859b24ffb77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_WsFPCN6icdgyKX","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_ph8BTUlMpIRpMf","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"619764774852"},"created_at":1798912880}}},"created_at":1798912880}'),
	(133, '2027-01-02 18:01:20.756+00', 'api', 'cancel.requested', 'stripe', NULL, 'pi_WTspfBD4X1UYFI', 'refund-pending-stripe', NULL, NULL, '{"refundAmount":20000}'),
	(135, '2027-01-02 18:01:20.783697+00', 'webhook', 'order.paid', 'razorpay', 'Dq3DeFyoSq5XwT', 'order_ph8BTUlMpIRpMf', NULL, '2295ddd2-6ac2-0082-fc64-7b78723aa977', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_WsFPCN6icdgyKX","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_ph8BTUlMpIRpMf","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"619764774852"},"created_at":1798912880}},"order":{"entity":{"id":"order_ph8BTUlMpIRpMf","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_c9yb279srgmj57","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"refund-lost-razorpay"},"created_at":1798912880}}},"created_at":1798912880}'),
	(134, '2027-01-02 18:01:20.783762+00', 'webhook', 'payment.captured', 'razorpay', 'xaQJaGQw0nRItl', 'order_ph8BTUlMpIRpMf', NULL, 'dca08dc8-2c90-d3c6-82bd-1c42dbc56a77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_WsFPCN6icdgyKX","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_ph8BTUlMpIRpMf","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"619764774852"},"created_at":1798912880}}},"created_at":1798912880}'),
	(137, '2027-01-02 18:01:20.80866+00', 'webhook', 'payment.captured', 'razorpay', 'FoJdaLvLVfrA7f', 'order_oLFdKxhHLnqJ5U', NULL, '2856c1fe-ac41-a4c0-d6de-c763f3b10b77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_c4FxXL95Jgm0az","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_oLFdKxhHLnqJ5U","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"438560447316"},"created_at":1798912880}}},"created_at":1798912880}'),
	(138, '2027-01-02 18:01:20.80871+00', 'webhook', 'order.paid', 'razorpay', 'sOqh15vnGc5EyO', 'order_oLFdKxhHLnqJ5U', NULL, '9a559cde-ab00-242f-6fe0-a0c51eaac277', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_c4FxXL95Jgm0az","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_oLFdKxhHLnqJ5U","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"438560447316"},"created_at":1798912880}},"order":{"entity":{"id":"order_oLFdKxhHLnqJ5U","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_74dsxmzjudyq4n","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"charged-back"},"created_at":1798912880}}},"created_at":1798912880}'),
	(154, '2027-01-02 18:01:21.008+00', 'api', 'cancel.requested', 'razorpay', NULL, 'order_ph8BTUlMpIRpMf', 'refund-lost-razorpay', NULL, NULL, '{"refundAmount":20000}'),
	(165, '2027-01-02 18:01:21.287+00', 'operator', 'review.decided', 'razorpay', NULL, 'order_oLFdKxhHLnqJ5U', 'charged-back', NULL, NULL, '{"caseId":"case_zay6qay6hw63gn","caseReason":"dispute","action":"dismiss","note":"as agreed","by":"asha"}'),
	(187, '2027-01-02 18:01:22.215+00', 'api', 'cancel.requested', 'razorpay', NULL, 'order_QkHhoBasPk4Wh5', 'cancel-waiting', NULL, NULL, '{"refundAmount":null}'),
	(136, '2027-01-02 18:01:20.808717+00', 'webhook', 'payment.authorized', 'razorpay', 'zCIeYyBDXxqlSw', 'order_oLFdKxhHLnqJ5U', NULL, 'b3f05ab2-6e33-c15c-2fc9-e48d0aa20a77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_c4FxXL95Jgm0az","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_oLFdKxhHLnqJ5U","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"438560447316"},"created_at":1798912880}}},"created_at":1798912880}'),
	(139, '2027-01-02 18:01:20.81494+00', 'webhook', 'payment_intent.created', 'stripe', 'evt_ebvBfoHSiXvPrJ', NULL, NULL, '5714c51a-3635-ea9d-a430-d7caab8c7077', NULL, '{"id":"evt_ebvBfoHSiXvPrJ","object":"event","created":1798912880,"data":{"object":{"id":"pi_bEsnjcu6Z6lDJB","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":0,"client_secret":"pi_bEsnjcu6Z6lDJB_secret_sandbox","created":1798912880,"currency":"inr","customer":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_booking_id":"refund-lost-stripe","pakka_receipt":"pakka_sehkqhejvpm2uj"},"status":"requires_payment_method"}},"livemode":false,"type":"payment_intent.created"}'),
	(140, '2027-01-02 18:01:20.835789+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_FhSkGQqKPlys87', 'pi_bEsnjcu6Z6lDJB', NULL, '90c27937-4b8c-0893-1dd0-847001045077', NULL, '{"id":"evt_FhSkGQqKPlys87","object":"event","created":1798912880,"data":{"object":{"id":"ch_d6NV1NRFmJdSd3","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":0,"balance_transaction":"txn_d6NV1NRFmJdSd3","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912880,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"refund-lost-stripe","pakka_receipt":"pakka_sehkqhejvpm2uj"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_bEsnjcu6Z6lDJB","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"281488040000"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}'),
	(141, '2027-01-02 18:01:20.835867+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_HBm36RH8PoUjLa', 'pi_bEsnjcu6Z6lDJB', NULL, 'cf8ba678-2cea-8169-c409-fbf648822d77', NULL, '{"id":"evt_HBm36RH8PoUjLa","object":"event","created":1798912880,"data":{"object":{"id":"pi_bEsnjcu6Z6lDJB","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":50000,"client_secret":"pi_bEsnjcu6Z6lDJB_secret_sandbox","created":1798912880,"currency":"inr","customer":null,"latest_charge":"ch_d6NV1NRFmJdSd3","livemode":false,"metadata":{"pakka_booking_id":"refund-lost-stripe","pakka_receipt":"pakka_sehkqhejvpm2uj"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(143, '2027-01-02 18:01:20.859265+00', 'webhook', 'refund.created', 'razorpay', 'YCDvwZyqolAOKw', 'order_8Il3zpCQxXw2G5', NULL, '635f28a3-4b25-6550-cadf-9c23f47a7777', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"refund.created","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_6rkB6rYFkveDSR","entity":"refund","amount":20000,"currency":"INR","payment_id":"pay_eqaxGbEgbtN4my","notes":{"pakka_intent_id":"pakka_ncqng79u38wt6x"},"receipt":null,"acquirer_data":{"arn":null},"created_at":1798912880,"batch_id":null,"status":"pending","speed_processed":"normal","speed_requested":"normal"}},"payment":{"entity":{"id":"pay_eqaxGbEgbtN4my","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_8Il3zpCQxXw2G5","invoice_id":null,"international":false,"method":"card","amount_refunded":20000,"refund_status":"partial","captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"938460671931"},"created_at":1798912880}}},"created_at":1798912880}'),
	(148, '2027-01-02 18:01:20.951957+00', 'webhook', 'refund.created', 'stripe', 'evt_LF4dl6kIGrifW6', 'pi_WTspfBD4X1UYFI', NULL, '779b4c25-a9ff-eff5-cca3-d27da2e91477', NULL, '{"id":"evt_LF4dl6kIGrifW6","object":"event","created":1798912880,"data":{"object":{"id":"re_nFfDFGlmRpvk7c","amount":20000,"charge":"ch_NfRgCAezLiDLTM","created":1798912880,"currency":"inr","payment_intent":"pi_WTspfBD4X1UYFI","object":"refund","destination_details":{"type":"card","card":{}},"metadata":{"pakka_intent_id":"pakka_pedmvgw73vxzud"},"status":"pending"}},"livemode":false,"type":"refund.created"}'),
	(167, '2027-01-02 18:01:21.31379+00', 'webhook', 'payment.captured', 'razorpay', 'WDMCNNuKgGY2J0', 'order_3p7JRkdeOopMQ6', NULL, 'dafb4611-bec7-85bf-0810-70a950aaf977', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_zUB8LHs1oaw3sc","entity":"payment","amount":70000,"currency":"INR","status":"captured","order_id":"order_3p7JRkdeOopMQ6","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1652,"tax":252,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"495259390894"},"created_at":1798912881}}},"created_at":1798912881}'),
	(168, '2027-01-02 18:01:21.332314+00', 'webhook', 'order.paid', 'razorpay', 'exjGuYmQgpIBwy', 'order_3p7JRkdeOopMQ6', NULL, '5e1bdf47-875e-4763-af37-830fda968f77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_zUB8LHs1oaw3sc","entity":"payment","amount":70000,"currency":"INR","status":"captured","order_id":"order_3p7JRkdeOopMQ6","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1652,"tax":252,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"495259390894"},"created_at":1798912881}},"order":{"entity":{"id":"order_3p7JRkdeOopMQ6","entity":"order","amount":70000,"amount_paid":70000,"amount_due":0,"currency":"INR","receipt":null,"offer_id":null,"status":"paid","attempts":1,"notes":{"answer":"not_mine"},"created_at":1798912881}}},"created_at":1798912881}'),
	(169, '2027-01-02 18:01:21.350988+00', 'webhook', 'payment.authorized', 'razorpay', 'LUGbVaSCbwZojp', 'order_LNY5fhsLi27vq3', NULL, 'ef128384-4886-755d-4d9e-019ba1499677', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_2zAmtW07zyptjS","entity":"payment","amount":70000,"currency":"INR","status":"authorized","order_id":"order_LNY5fhsLi27vq3","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"836495549881"},"created_at":1798912881}}},"created_at":1798912881}'),
	(182, '2027-01-02 18:01:21.653+00', 'bank', 'charge.answered', 'razorpay', NULL, 'order_bfxrOvbpgxYLXg', 'asked-twice', NULL, NULL, '{"intentId":"pakka_buhf9pk5jvmuuq","attempt":1,"answer":"charged","report":{"orderRef":"order_bfxrOvbpgxYLXg","order":null,"payments":[{"id":"pay_JUroWO26vVQV0Y","status":"captured","amount":50000,"currency":"INR","refundedHint":0,"fee":1180,"tax":180,"feeCurrency":"INR","bankReference":"670498643254","failure":null,"notes":null,"createdAt":1798912881000}],"refunds":[],"disputes":[]}}'),
	(171, '2027-01-02 18:01:21.353217+00', 'webhook', 'order.paid', 'razorpay', 'KQgqbssnWwWwKk', 'order_LNY5fhsLi27vq3', NULL, '99c13520-f3ae-d92b-1a7f-78adfc59ab77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_2zAmtW07zyptjS","entity":"payment","amount":70000,"currency":"INR","status":"captured","order_id":"order_LNY5fhsLi27vq3","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1652,"tax":252,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"836495549881"},"created_at":1798912881}},"order":{"entity":{"id":"order_LNY5fhsLi27vq3","entity":"order","amount":70000,"amount_paid":70000,"amount_due":0,"currency":"INR","receipt":null,"offer_id":null,"status":"paid","attempts":1,"notes":{"answer":"refused"},"created_at":1798912881}}},"created_at":1798912881}'),
	(172, '2027-01-02 18:01:21.363366+00', 'webhook', 'refund.created', 'razorpay', 'th9nuhsNiB4KQA', 'order_MiXirxnfQz5g9J', NULL, '567901b7-333d-f70e-1f6d-3179e23b6c77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"refund.created","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_L62jzIgIhGsDte","entity":"refund","amount":50000,"currency":"INR","payment_id":"pay_dCllWsB2oNh6OL","notes":[],"receipt":null,"acquirer_data":{"arn":"1798912881353"},"created_at":1798912881,"batch_id":null,"status":"processed","speed_processed":"normal","speed_requested":"normal"}},"payment":{"entity":{"id":"pay_dCllWsB2oNh6OL","entity":"payment","amount":50000,"currency":"INR","status":"refunded","order_id":"order_MiXirxnfQz5g9J","invoice_id":null,"international":false,"method":"card","amount_refunded":50000,"refund_status":"full","captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"175271634928"},"created_at":1798912881}}},"created_at":1798912881}'),
	(184, '2027-01-02 18:01:21.657578+00', 'webhook', 'payment.captured', 'razorpay', 'vfTqOKIaHEpUl7', 'order_bfxrOvbpgxYLXg', NULL, 'aa67f0a3-d753-e512-d09b-7cde365d3877', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_JUroWO26vVQV0Y","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_bfxrOvbpgxYLXg","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","token_id":"token_charged","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"670498643254"},"created_at":1798912881}}},"created_at":1798912881}'),
	(189, '2027-01-02 18:01:22.222341+00', 'webhook', 'payment.authorized', 'razorpay', 'cAo5Gc4bV7Azt1', 'order_zILt4JqoksBsJl', NULL, '199d37d3-0f5a-91b8-04f3-86f92c973277', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_rrd1IyNUVSQwwo","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_zILt4JqoksBsJl","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"084119529906"},"created_at":1798912882}}},"created_at":1798912882}'),
	(190, '2027-01-02 18:01:22.222391+00', 'webhook', 'payment.captured', 'razorpay', 'ucQmAR3KPAMIXh', 'order_zILt4JqoksBsJl', NULL, 'c3be6dbd-4e23-fcc2-f424-b63071a61477', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_rrd1IyNUVSQwwo","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_zILt4JqoksBsJl","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"084119529906"},"created_at":1798912882}}},"created_at":1798912882}'),
	(191, '2027-01-02 18:01:22.222398+00', 'webhook', 'order.paid', 'razorpay', '1HuwUrikgFTTGe', 'order_zILt4JqoksBsJl', NULL, 'e3093ef6-fb7e-b178-0248-1db2b6a48f77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_rrd1IyNUVSQwwo","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_zILt4JqoksBsJl","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"084119529906"},"created_at":1798912882}},"order":{"entity":{"id":"order_zILt4JqoksBsJl","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_xeyhrxhc4yn82y","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"queued-payment-razorpay"},"created_at":1798912878}}},"created_at":1798912882}'),
	(192, '2027-01-02 18:01:22.229689+00', 'api', 'charge.requested', 'stripe', NULL, NULL, 'charge-unsent-stripe', NULL, NULL, '{"id":"charge-unsent-stripe","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"provider":"stripe"}'),
	(194, '2027-01-02 18:01:22.231706+00', 'webhook', 'payment_intent.succeeded', 'stripe', 'evt_kOEsid4Ewwjf9M', 'pi_5ukyR3bnAlY5w9', NULL, '94e1352b-1b96-f5e7-bb8d-7b3344e2b077', NULL, '{"id":"evt_kOEsid4Ewwjf9M","object":"event","created":1798912882,"data":{"object":{"id":"pi_5ukyR3bnAlY5w9","object":"payment_intent","amount":50000,"amount_capturable":0,"amount_received":50000,"client_secret":"pi_5ukyR3bnAlY5w9_secret_sandbox","created":1798912878,"currency":"inr","customer":null,"latest_charge":"ch_D4ObWCIFe6WXpN","livemode":false,"metadata":{"pakka_booking_id":"queued-payment-stripe","pakka_receipt":"pakka_ngzxgrsf5svrxy"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.succeeded"}'),
	(173, '2027-01-02 18:01:21.363976+00', 'webhook', 'refund.processed', 'razorpay', 'MBsuqPJ7fKYiNX', 'order_MiXirxnfQz5g9J', NULL, 'd5c22131-819e-aaee-44b6-0667da5e3377', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"refund.processed","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_L62jzIgIhGsDte","entity":"refund","amount":50000,"currency":"INR","payment_id":"pay_dCllWsB2oNh6OL","notes":[],"receipt":null,"acquirer_data":{"arn":"1798912881353"},"created_at":1798912881,"batch_id":null,"status":"processed","speed_processed":"normal","speed_requested":"normal"}},"payment":{"entity":{"id":"pay_dCllWsB2oNh6OL","entity":"payment","amount":50000,"currency":"INR","status":"refunded","order_id":"order_MiXirxnfQz5g9J","invoice_id":null,"international":false,"method":"card","amount_refunded":50000,"refund_status":"full","captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"175271634928"},"created_at":1798912881}}},"created_at":1798912881}'),
	(178, '2027-01-02 18:01:21.566254+00', 'api', 'charge.requested', 'razorpay', NULL, NULL, 'asked-twice', NULL, NULL, '{"id":"asked-twice","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"}}'),
	(179, '2027-01-02 18:01:21.577441+00', 'api', 'charge.requested', 'razorpay', NULL, NULL, 'asked-twice', NULL, NULL, '{"id":"asked-twice","amount":60000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"}}'),
	(180, '2027-01-02 18:01:21.603918+00', 'webhook', 'unreadable', 'razorpay', NULL, NULL, NULL, '0401c824-a913-4d5b-97ae-e8907fdb5177', '{"reason":"the body is not JSON"}', '{"event": "payment.captured", "payload": '),
	(183, '2027-01-02 18:01:21.657328+00', 'webhook', 'payment.authorized', 'razorpay', 'HLjwuYBy9oSgy2', 'order_bfxrOvbpgxYLXg', NULL, '92739d6b-cbe1-1fe2-49d4-9218957d6b77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_JUroWO26vVQV0Y","entity":"payment","amount":50000,"currency":"INR","status":"authorized","order_id":"order_bfxrOvbpgxYLXg","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":false,"description":null,"email":"payer@example.com","contact":"+910000000000","token_id":"token_charged","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"670498643254"},"created_at":1798912881}}},"created_at":1798912881}'),
	(185, '2027-01-02 18:01:21.659833+00', 'webhook', 'order.paid', 'razorpay', 'lrcUjIOvb5ujQc', 'order_bfxrOvbpgxYLXg', NULL, '397dfdac-22cd-6f79-a279-53b22ec16b77', NULL, '{"entity":"event","account_id":"acc_sandbox0000000","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_JUroWO26vVQV0Y","entity":"payment","amount":50000,"currency":"INR","status":"captured","order_id":"order_bfxrOvbpgxYLXg","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":null,"email":"payer@example.com","contact":"+910000000000","token_id":"token_charged","notes":[],"fee":1180,"tax":180,"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"rrn":"670498643254"},"created_at":1798912881}},"order":{"entity":{"id":"order_bfxrOvbpgxYLXg","entity":"order","amount":50000,"amount_paid":50000,"amount_due":0,"currency":"INR","receipt":"pakka_4eccaed5c2c0e4032f98c04f51caf6dd","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_booking_id":"asked-twice"},"created_at":1798912881}}},"created_at":1798912881}'),
	(188, '2027-01-02 18:01:22.221792+00', 'api', 'charge.requested', 'razorpay', NULL, NULL, 'charge-unsent-razorpay', NULL, NULL, '{"id":"charge-unsent-razorpay","amount":50000,"currency":"INR","resourceId":"show","card":{"customerId":"cust_1","token":"token_charged","email":"payer@example.com","contact":"+919000090000"},"provider":"razorpay"}'),
	(193, '2027-01-02 18:01:22.231334+00', 'webhook', 'charge.succeeded', 'stripe', 'evt_Exu9ecobFsYU5J', 'pi_5ukyR3bnAlY5w9', NULL, '4de5a014-44ce-c73c-a6e2-5ee4eb29ea77', NULL, '{"id":"evt_Exu9ecobFsYU5J","object":"event","created":1798912882,"data":{"object":{"id":"ch_D4ObWCIFe6WXpN","object":"charge","amount":50000,"amount_captured":50000,"amount_refunded":0,"balance_transaction":"txn_D4ObWCIFe6WXpN","billing_details":{"email":"payer@example.com","name":null,"phone":null},"captured":true,"created":1798912882,"currency":"inr","customer":null,"disputed":false,"failure_code":null,"livemode":false,"metadata":{"pakka_booking_id":"queued-payment-stripe","pakka_receipt":"pakka_ngzxgrsf5svrxy"},"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_5ukyR3bnAlY5w9","payment_method":null,"payment_method_details":{"type":"card","card":{"network_transaction_id":"444720399277"}},"refunded":false,"status":"succeeded"}},"livemode":false,"type":"charge.succeeded"}');
INSERT INTO pakka.payment_orders VALUES
	(1, 'razorpay', 'order_OUupg0sXwq57el', 50000, 'INR', false, NULL, NULL, NULL, NULL, '2027-01-02 19:01:18.677+00', NULL, NULL, NULL),
	(2, 'stripe', 'pi_gDrjPuQSdHSky0', 50000, 'INR', false, NULL, NULL, NULL, NULL, '2027-01-02 19:01:18.736+00', NULL, NULL, NULL),
	(5, 'razorpay', 'order_zILt4JqoksBsJl', 50000, 'INR', false, NULL, NULL, NULL, NULL, '2027-01-02 19:01:18.797+00', NULL, NULL, NULL),
	(6, 'stripe', 'pi_5ukyR3bnAlY5w9', 50000, 'INR', false, NULL, NULL, NULL, NULL, '2027-01-02 19:01:18.829+00', NULL, NULL, NULL),
	(3, 'razorpay', 'order_HWXZ6hSJntKEQD', 50000, 'INR', true, '{"pakka_booking_id":"unheard"}', '2027-01-02 18:01:18.846+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:19.091+00'),
	(4, 'razorpay', 'order_vDn2O3I3FCCv3H', 50000, 'INR', false, '{"pakka_booking_id":"mismatch-open"}', '2027-01-02 18:01:18.91+00', '2027-01-02 18:01:19.016+00', NULL, NULL, NULL, NULL, '2027-01-02 18:01:19.118+00'),
	(7, 'razorpay', 'order_Ri4zbDub6CB8Ml', 50000, 'INR', true, '{"pakka_booking_id":"confirmed-razorpay"}', '2027-01-02 18:01:18.947+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:19.129+00'),
	(8, 'stripe', 'pi_Qzyn1hHgoowq9V', 50000, 'INR', true, '{"pakka_booking_id":"confirmed-stripe","pakka_receipt":"pakka_7w2574c2k9psp3"}', '2027-01-02 18:01:18.972+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:19.159+00'),
	(10, 'razorpay', 'order_QHAGarXte5zfK7', 50000, 'INR', false, '{"pakka_booking_id":"mismatch-signalled"}', '2027-01-02 18:01:19.193+00', '2027-01-02 18:01:19.29+00', NULL, NULL, NULL, NULL, '2027-01-02 18:01:19.337+00'),
	(13, 'stripe', 'pi_FAQ5yDz2vTkza2', 3900, 'JPY', true, '{"pakka_booking_id":"yen","pakka_receipt":"pakka_btpfsc29vy2b8d"}', '2027-01-02 18:01:19.407+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:19.545+00'),
	(21, 'razorpay', 'order_f7tQJsNhCU9YI0', 50000, 'INR', false, NULL, NULL, NULL, NULL, '2027-01-02 18:06:20.007+00', '2027-01-02 18:06:50.007+00', NULL, '2027-01-02 18:01:20.007+00'),
	(24, 'stripe', 'pi_XYOezDrDYU6nyN', 50000, 'INR', false, NULL, NULL, NULL, NULL, '2027-01-02 18:07:19.843+00', '2027-01-02 18:07:49.843+00', NULL, '2027-01-02 18:01:20.013+00'),
	(23, 'razorpay', 'order_bChRbtakUghDqf', 50000, 'INR', false, NULL, NULL, NULL, NULL, '2027-01-02 18:07:19.871+00', '2027-01-02 18:07:49.871+00', NULL, '2027-01-02 18:01:20.026+00'),
	(19, 'razorpay', 'order_RoHPxIev6vQJrb', 50000, 'INR', false, NULL, '2027-01-02 18:01:20.06+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.222+00'),
	(20, 'stripe', 'pi_RpqTERimQs2sn1', 50000, 'INR', false, NULL, '2027-01-02 18:01:20.123+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.222+00'),
	(18, 'stripe', 'pi_EfAzd3ih4Ev1X1', 50000, 'INR', true, '{"pakka_booking_id":"charged-stripe","pakka_receipt":"pakka_3e8850fe29102b75d309c67ab8636cac"}', '2027-01-02 18:01:19.925+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.243+00'),
	(17, 'razorpay', 'order_S1KagA1lQ7aZca', 50000, 'INR', true, '{"pakka_booking_id":"charged-razorpay"}', '2027-01-02 18:01:19.958+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.394+00'),
	(25, 'razorpay', 'order_nG4J4TDQSy7YZA', 50000, 'INR', true, '{"pakka_booking_id":"refunded-razorpay"}', '2027-01-02 18:01:20.397+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.407+00'),
	(26, 'razorpay', 'order_R2sqqx5zOAmcqv', 50000, 'INR', true, '{"pakka_booking_id":"refused"}', '2027-01-02 18:01:20.42+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.519+00'),
	(28, 'stripe', 'pi_sqlsTNrOhkiFf0', 50000, 'INR', true, '{"pakka_booking_id":"disputed","pakka_receipt":"pakka_y67egnfzpgdx5z"}', '2027-01-02 18:01:20.492+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.564+00'),
	(15, 'razorpay', 'order_pVBFcOcH6qthsp', 50000, 'INR', false, NULL, NULL, '2027-01-02 18:01:20.596+00', NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.742+00'),
	(29, 'razorpay', 'order_8Il3zpCQxXw2G5', 50000, 'INR', true, '{"pakka_booking_id":"refund-pending-razorpay"}', '2027-01-02 18:01:20.862+00', NULL, NULL, '2027-01-02 18:06:20+00', NULL, NULL, '2027-01-02 18:01:20.882+00'),
	(16, 'stripe', 'pi_6MzXln1yeSZaTF', 50000, 'INR', false, '{"pakka_booking_id":"expired-stripe","pakka_receipt":"pakka_nxejn8nd8c5u9m"}', NULL, '2027-01-02 18:01:20.73+00', NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.817+00'),
	(30, 'stripe', 'pi_WTspfBD4X1UYFI', 50000, 'INR', true, '{"pakka_booking_id":"refund-pending-stripe","pakka_receipt":"pakka_u7w4gpzux3c222"}', '2027-01-02 18:01:20.958+00', NULL, NULL, '2027-01-02 18:06:20+00', NULL, NULL, '2027-01-02 18:01:21+00'),
	(31, 'razorpay', 'order_7lhJvAYQ7tuPRo', 50000, 'INR', true, '{"pakka_booking_id":"last-seat"}', '2027-01-02 18:01:20.753+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.004+00'),
	(34, 'stripe', 'pi_bEsnjcu6Z6lDJB', 50000, 'INR', true, '{"pakka_booking_id":"refund-lost-stripe","pakka_receipt":"pakka_sehkqhejvpm2uj"}', '2027-01-02 18:01:20.846+00', NULL, NULL, '2027-01-02 18:07:21.179+00', '2027-01-02 18:07:51.179+00', NULL, '2027-01-02 18:01:21.183+00'),
	(11, 'razorpay', 'order_KpP4xyKVbWGfYx', 50000, 'INR', true, '{"pakka_booking_id":"confirming-razorpay"}', '2027-01-02 18:01:19.245+00', NULL, NULL, '2027-01-02 18:01:22.811+00', '2027-01-02 18:01:52.811+00', NULL, '2027-01-02 18:01:21.211+00'),
	(35, 'razorpay', NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.092+00'),
	(32, 'razorpay', 'order_ph8BTUlMpIRpMf', 50000, 'INR', true, '{"pakka_booking_id":"refund-lost-razorpay"}', '2027-01-02 18:01:20.792+00', NULL, NULL, '2027-01-02 18:06:21.363+00', '2027-01-02 18:06:51.363+00', NULL, '2027-01-02 18:01:21.363+00'),
	(12, 'stripe', 'pi_kwMCLSQKCkyiwq', 50000, 'INR', true, '{"pakka_booking_id":"confirming-stripe","pakka_receipt":"pakka_uw22pb8wjybrjv"}', '2027-01-02 18:01:19.265+00', NULL, NULL, '2027-01-02 18:01:22.963+00', '2027-01-02 18:01:52.963+00', NULL, '2027-01-02 18:01:21.363+00'),
	(33, 'razorpay', 'order_oLFdKxhHLnqJ5U', 50000, 'INR', true, '{"pakka_booking_id":"charged-back"}', '2027-01-02 18:01:21.062+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.374+00'),
	(36, 'razorpay', 'order_MiXirxnfQz5g9J', 50000, 'INR', true, '{"pakka_booking_id":"dashboard-refund"}', '2027-01-02 18:01:21.378+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.411+00'),
	(9, 'razorpay', 'order_QkHhoBasPk4Wh5', 50000, 'INR', true, '{"pakka_booking_id":"cancel-waiting"}', '2027-01-02 18:01:19.16+00', NULL, NULL, '2027-01-02 18:01:22.215+00', NULL, NULL, '2027-01-02 18:01:19.299+00'),
	(22, 'stripe', 'pi_lEFGdtsGETmz4H', 50000, 'INR', false, '{"pakka_booking_id":"held-stripe","pakka_receipt":"pakka_a3e6587ab662ff0800e32c0c76ebc1fd"}', '2027-01-02 18:01:20.101+00', NULL, NULL, '2027-01-02 18:06:20.101+00', '2027-01-02 18:06:50.101+00', NULL, '2027-01-02 18:01:20.101+00'),
	(14, 'razorpay', 'order_neaeMfnRkWJmOk', 50000, 'INR', false, '{"pakka_booking_id":"mismatch-decided"}', '2027-01-02 18:01:19.436+00', '2027-01-02 18:01:19.545+00', NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.394+00'),
	(27, 'stripe', 'pi_yj4UzfdIQJssib', 50000, 'INR', true, '{"pakka_booking_id":"refunded-stripe","pakka_receipt":"pakka_2wfabfydf9q3g7"}', '2027-01-02 18:01:20.529+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:20.675+00'),
	(37, 'razorpay', 'order_3p7JRkdeOopMQ6', 70000, 'INR', true, '{"answer":"not_mine"}', '2027-01-02 18:01:21.335+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.484+00'),
	(38, 'razorpay', 'order_LNY5fhsLi27vq3', 70000, 'INR', true, '{"answer":"refused"}', '2027-01-02 18:01:21.374+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.531+00'),
	(39, 'razorpay', 'order_bfxrOvbpgxYLXg', 50000, 'INR', true, '{"pakka_booking_id":"asked-twice"}', '2027-01-02 18:01:21.662+00', NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:21.78+00'),
	(40, 'razorpay', NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, '2027-01-02 18:01:22.224+00', NULL, NULL, NULL),
	(41, 'stripe', NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, '2027-01-02 18:01:22.232+00', NULL, NULL, NULL);
INSERT INTO pakka.payments VALUES
	('pay_ZvDTGUWNzxt8TG', 'razorpay', 3, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '873972980661', NULL, NULL, '2027-01-02 18:01:18+00', '2027-01-02 18:01:18.846+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:19.031+00', 0, 0),
	('pay_AD7t0j09DMVKqd', 'razorpay', 4, 'captured', 20000, 'INR', 0, 472, 72, 'INR', '088318438361', NULL, NULL, '2027-01-02 18:01:18+00', '2027-01-02 18:01:18.91+00', NULL, NULL, 0, NULL, 'in_review', '2027-01-02 18:01:19.046+00', 0, 0),
	('pay_hWqBogTj8ydA7K', 'razorpay', 7, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '965645708795', NULL, NULL, '2027-01-02 18:01:18+00', '2027-01-02 18:01:18.947+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:19.058+00', 0, 0),
	('ch_V9vxxTjUjhOtS2', 'stripe', 8, 'captured', 50000, 'INR', 0, NULL, NULL, NULL, NULL, NULL, '{"pakka_booking_id":"confirmed-stripe","pakka_receipt":"pakka_7w2574c2k9psp3"}', '2027-01-02 18:01:18+00', '2027-01-02 18:01:18.972+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:19.117+00', 0, 0),
	('pay_esfZSPRSDBfKyQ', 'razorpay', 11, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '123966214536', NULL, NULL, '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.245+00', 'booking', NULL, 0, NULL, 'in_flight', NULL, 0, 0),
	('pay_A8uhygplQXrUle', 'razorpay', 10, 'captured', 20000, 'INR', 0, 472, 72, 'INR', '510309867533', NULL, NULL, '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.193+00', NULL, NULL, 0, NULL, 'in_review', '2027-01-02 18:01:19.307+00', 0, 0),
	('ch_AWuY8Rcf5Ovd7p', 'stripe', 12, 'captured', 50000, 'INR', 0, NULL, NULL, NULL, NULL, NULL, '{"pakka_booking_id":"confirming-stripe","pakka_receipt":"pakka_uw22pb8wjybrjv"}', '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.265+00', 'booking', NULL, 0, NULL, 'in_flight', NULL, 0, 0),
	('ch_k77CODXH1rnzNW', 'stripe', 13, 'captured', 3900, 'JPY', 0, NULL, NULL, NULL, NULL, NULL, '{"pakka_booking_id":"yen","pakka_receipt":"pakka_btpfsc29vy2b8d"}', '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.407+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:19.49+00', 0, 0),
	('pay_Sn2BPVHbDZKyg2', 'razorpay', 17, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '270529831780', NULL, NULL, '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.958+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:20.265+00', 0, 0),
	('pay_WsFPCN6icdgyKX', 'razorpay', 32, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '619764774852', NULL, NULL, '2027-01-02 18:01:20+00', '2027-01-02 18:01:20.792+00', 'booking', NULL, 20000, 'app', 'in_flight', '2027-01-02 18:01:21.008+00', 0, 0),
	('pay_gZyaseNAdN8vxJ', 'razorpay', 21, 'pending', 50000, 'INR', 0, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:01:19+00', '2027-01-02 18:01:20.007+00', NULL, NULL, 0, NULL, NULL, NULL, 0, 0),
	('pay_nUlcLMEyiDZUPc', 'razorpay', 19, 'failed', 50000, 'INR', 0, NULL, NULL, NULL, NULL, 'insufficient_funds', NULL, '2027-01-02 18:01:20+00', '2027-01-02 18:01:20.06+00', NULL, NULL, 0, NULL, NULL, NULL, 0, 0),
	('ch_Bp4EaX6fIcMZIP', 'stripe', 22, 'pending', 50000, 'INR', 0, NULL, NULL, NULL, NULL, NULL, '{"pakka_booking_id":"held-stripe","pakka_receipt":"pakka_a3e6587ab662ff0800e32c0c76ebc1fd"}', '2027-01-02 18:01:20+00', '2027-01-02 18:01:20.101+00', NULL, NULL, 0, NULL, NULL, NULL, 0, 0),
	('ch_Kk7AyFiEPVud92', 'stripe', 20, 'failed', 50000, 'INR', 0, NULL, NULL, NULL, NULL, 'insufficient_funds', '{"pakka_booking_id":"declined-stripe","pakka_receipt":"pakka_2d6635cee3db4ed0b716b06cc1935ae9"}', '2027-01-02 18:01:19+00', '2027-01-02 18:01:20.123+00', NULL, NULL, 0, NULL, NULL, NULL, 0, 0),
	('ch_xIZFjiT4NeonED', 'stripe', 18, 'captured', 50000, 'INR', 0, 1450, 0, 'INR', NULL, NULL, '{"pakka_booking_id":"charged-stripe","pakka_receipt":"pakka_3e8850fe29102b75d309c67ab8636cac"}', '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.925+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:20.146+00', 0, 0),
	('pay_GzzpkwC6ek0UAf', 'razorpay', 14, 'captured', 20000, 'INR', 0, 472, 72, 'INR', '953201545790', NULL, NULL, '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.436+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:20.264+00', 0, 0),
	('pay_xhduBQRgEfuoxf', 'razorpay', 25, 'captured', 50000, 'INR', 50000, 1180, 180, 'INR', '469871284679', NULL, NULL, '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.689+00', 'booking', NULL, 50000, 'app', 'returned', '2027-01-02 18:01:20.35+00', 50000, 0),
	('pay_X4SBqblF8s01yQ', 'razorpay', 26, 'captured', 50000, 'INR', 50000, 1180, 180, 'INR', '405035273937', NULL, NULL, '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.706+00', 'booking', NULL, 50000, 'pakka', 'returned', '2027-01-02 18:01:20.409+00', 50000, 0),
	('ch_E6PmRtq8VdG6Cj', 'stripe', 27, 'captured', 50000, 'INR', 50000, NULL, NULL, NULL, NULL, NULL, '{"pakka_booking_id":"refunded-stripe","pakka_receipt":"pakka_2wfabfydf9q3g7"}', '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.706+00', 'booking', NULL, 50000, 'app', 'returned', '2027-01-02 18:01:20.503+00', 50000, 0),
	('ch_60grCHRCOGVQ9T', 'stripe', 28, 'captured', 50000, 'INR', 0, NULL, NULL, NULL, NULL, NULL, '{"pakka_booking_id":"disputed","pakka_receipt":"pakka_y67egnfzpgdx5z"}', '2027-01-02 18:01:19+00', '2027-01-02 18:01:20.139+00', 'booking', NULL, 0, NULL, 'in_review', '2027-01-02 18:01:20.564+00', 0, 0),
	('pay_eqaxGbEgbtN4my', 'razorpay', 29, 'captured', 50000, 'INR', 20000, 1180, 180, 'INR', '938460671931', NULL, NULL, '2027-01-02 18:01:20+00', '2027-01-02 18:01:20.216+00', 'booking', NULL, 20000, 'app', 'refunding', '2027-01-02 18:01:20.862+00', 0, 0),
	('pay_c4FxXL95Jgm0az', 'razorpay', 33, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '438560447316', NULL, NULL, '2027-01-02 18:01:20+00', '2027-01-02 18:01:20.83+00', 'booking', NULL, 0, NULL, 'returned', '2027-01-02 18:01:21.062+00', 0, 50000),
	('ch_d6NV1NRFmJdSd3', 'stripe', 34, 'captured', 50000, 'INR', 0, NULL, NULL, NULL, NULL, NULL, '{"pakka_booking_id":"refund-lost-stripe","pakka_receipt":"pakka_sehkqhejvpm2uj"}', '2027-01-02 18:01:20+00', '2027-01-02 18:01:20.846+00', 'booking', NULL, 20000, 'app', 'in_flight', '2027-01-02 18:01:21.095+00', 0, 0),
	('pay_IgtReVcPcD0VYe', 'razorpay', 31, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '126922958147', NULL, NULL, '2027-01-02 18:01:20+00', '2027-01-02 18:01:20.753+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:20.952+00', 0, 0),
	('ch_NfRgCAezLiDLTM', 'stripe', 30, 'captured', 50000, 'INR', 20000, NULL, NULL, NULL, NULL, NULL, '{"pakka_booking_id":"refund-pending-stripe","pakka_receipt":"pakka_u7w4gpzux3c222"}', '2027-01-02 18:01:20+00', '2027-01-02 18:01:20.244+00', 'booking', NULL, 20000, 'app', 'refunding', '2027-01-02 18:01:20.958+00', 0, 0),
	('pay_dCllWsB2oNh6OL', 'razorpay', 36, 'captured', 50000, 'INR', 50000, 1180, 180, 'INR', '175271634928', NULL, NULL, '2027-01-02 18:01:21+00', '2027-01-02 18:01:21.117+00', 'booking', NULL, 50000, NULL, 'returned', '2027-01-02 18:01:21.378+00', 50000, 0),
	('pay_zUB8LHs1oaw3sc', 'razorpay', 37, 'captured', 70000, 'INR', 0, 1652, 252, 'INR', '495259390894', NULL, NULL, '2027-01-02 18:01:21+00', '2027-01-02 18:01:21.327+00', NULL, 'not_mine', 0, NULL, 'set_aside', '2027-01-02 18:01:21.44+00', 0, 0),
	('pay_2zAmtW07zyptjS', 'razorpay', 38, 'captured', 70000, 'INR', 0, 1652, 252, 'INR', '836495549881', NULL, NULL, '2027-01-02 18:01:21+00', '2027-01-02 18:01:21.374+00', NULL, NULL, 0, NULL, 'in_review', '2027-01-02 18:01:21.487+00', 0, 0),
	('pay_JUroWO26vVQV0Y', 'razorpay', 39, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '670498643254', NULL, NULL, '2027-01-02 18:01:21+00', '2027-01-02 18:01:21.653+00', 'booking', NULL, 0, NULL, 'booked', '2027-01-02 18:01:21.731+00', 0, 0),
	('pay_MAnET8eflovJp6', 'razorpay', 9, 'captured', 50000, 'INR', 0, 1180, 180, 'INR', '022369910785', NULL, NULL, '2027-01-02 18:01:19+00', '2027-01-02 18:01:19.16+00', 'booking', NULL, 50000, 'app', 'in_flight', '2027-01-02 18:01:22.215+00', 0, 0);
INSERT INTO pakka.refunds VALUES
	('rfnd_wcbesx2KYjRIR6', 'razorpay', 25, 'pay_xhduBQRgEfuoxf', 'processed', 50000, 'INR', 'pakka_8satb5bnpbwypt', '1798912880345', '2027-01-02 18:01:20+00', 'processed', 'processed', '2027-01-02 18:01:20.33+00', '2027-01-02 18:01:20.35+00'),
	('rfnd_VKQdY2FHQsMfxO', 'razorpay', 26, 'pay_X4SBqblF8s01yQ', 'processed', 50000, 'INR', 'pakka_5j4dnzkv4u75q3', '1798912880399', '2027-01-02 18:01:20+00', 'processed', 'processed', '2027-01-02 18:01:20.35+00', '2027-01-02 18:01:20.409+00'),
	('re_e6waRFxZo64tqI', 'stripe', 27, 'ch_E6PmRtq8VdG6Cj', 'processed', 50000, 'INR', 'pakka_6ujs2w5vm4dx7p', '1798912880490', '2027-01-02 18:01:20+00', 'processed', 'processed', '2027-01-02 18:01:20.439+00', '2027-01-02 18:01:20.503+00'),
	('rfnd_6rkB6rYFkveDSR', 'razorpay', 29, 'pay_eqaxGbEgbtN4my', 'pending', 20000, 'INR', 'pakka_ncqng79u38wt6x', NULL, '2027-01-02 18:01:20+00', 'pending', 'pending', '2027-01-02 18:01:20.836+00', NULL),
	('re_nFfDFGlmRpvk7c', 'stripe', 30, 'ch_NfRgCAezLiDLTM', 'pending', 20000, 'INR', 'pakka_pedmvgw73vxzud', NULL, '2027-01-02 18:01:20+00', 'pending', 'pending', '2027-01-02 18:01:20.932+00', NULL),
	('rfnd_L62jzIgIhGsDte', 'razorpay', 36, 'pay_dCllWsB2oNh6OL', 'processed', 50000, 'INR', NULL, '1798912881353', '2027-01-02 18:01:21+00', 'processed', NULL, NULL, '2027-01-02 18:01:21.411+00');
INSERT INTO pakka.resources VALUES
	('full', 1, 1, NULL),
	('show', 100, 26, NULL);
SELECT pg_catalog.setval('pakka.migrations_id_seq', 4, true);
SELECT pg_catalog.setval('pakka.notifications_key_seq', 47, true);
SELECT pg_catalog.setval('pakka.payment_events_id_seq', 194, true);
SELECT pg_catalog.setval('pakka.payment_orders_key_seq', 41, true);
ALTER TABLE ONLY pakka.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (minutes, kind, at, bin);
ALTER TABLE ONLY pakka.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (topic);
ALTER TABLE ONLY pakka.bookings
    ADD CONSTRAINT bookings_order_key_key UNIQUE (order_key);
ALTER TABLE ONLY pakka.bookings
    ADD CONSTRAINT bookings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY pakka.cases
    ADD CONSTRAINT cases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY pakka.controls
    ADD CONSTRAINT controls_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY pakka.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);
ALTER TABLE ONLY pakka.disputes
    ADD CONSTRAINT disputes_pkey PRIMARY KEY (id, provider);
ALTER TABLE ONLY pakka.event_queue
    ADD CONSTRAINT event_queue_pkey PRIMARY KEY (event_id);
ALTER TABLE ONLY pakka.heartbeats
    ADD CONSTRAINT heartbeats_pkey PRIMARY KEY (name);
ALTER TABLE ONLY pakka.intents
    ADD CONSTRAINT intents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY pakka.last_webhook
    ADD CONSTRAINT last_webhook_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY pakka.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY pakka.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (key);
ALTER TABLE ONLY pakka.payment_events
    ADD CONSTRAINT payment_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY pakka.payment_orders
    ADD CONSTRAINT payment_orders_pkey PRIMARY KEY (key);
ALTER TABLE ONLY pakka.payment_orders
    ADD CONSTRAINT payment_orders_ref_provider_key UNIQUE (ref, provider);
ALTER TABLE ONLY pakka.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id, provider);
ALTER TABLE ONLY pakka.refunds
    ADD CONSTRAINT refunds_pkey PRIMARY KEY (id, provider);
ALTER TABLE ONLY pakka.resources
    ADD CONSTRAINT resources_pkey PRIMARY KEY (id);
CREATE INDEX bookings_held ON pakka.bookings USING btree (resource_id) WHERE (status = ANY (ARRAY['pending'::text, 'confirming'::text]));
CREATE INDEX bookings_listed ON pakka.bookings USING btree (status, created_at);
CREATE INDEX bookings_resource ON pakka.bookings USING btree (resource_id) WHERE (resource_id IS NOT NULL);
CREATE INDEX cases_booking ON pakka.cases USING btree (booking_id) WHERE (booking_id IS NOT NULL);
CREATE INDEX cases_closed ON pakka.cases USING btree (opened_at, id) WHERE (closed_at IS NOT NULL);
CREATE INDEX cases_due ON pakka.cases USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX cases_one_open ON pakka.cases USING btree (subject, reason) WHERE ((closed_at IS NULL) AND (order_key IS NULL));
CREATE INDEX cases_open ON pakka.cases USING btree (opened_at, id) WHERE (closed_at IS NULL);
CREATE INDEX cases_order ON pakka.cases USING btree (order_key) WHERE (order_key IS NOT NULL);
CREATE INDEX cases_subject ON pakka.cases USING btree (subject, reason);
CREATE INDEX cases_unannounced ON pakka.cases USING btree (opened_at) WHERE ((closed_at IS NULL) AND (announced_at IS NULL));
CREATE INDEX cases_untold ON pakka.cases USING btree (opened_at) WHERE ((closed_at IS NULL) AND (announced_at IS NULL) AND (seen_at IS NULL));
CREATE INDEX disputes_order ON pakka.disputes USING btree (order_key);
CREATE INDEX event_queue_order ON pakka.event_queue USING btree (order_ref) WHERE (order_ref IS NOT NULL);
CREATE INDEX intents_automatic ON pakka.intents USING btree (created_at) WHERE automatic;
CREATE UNIQUE INDEX intents_one_charge ON pakka.intents USING btree (order_key) WHERE (kind = 'charge'::text);
CREATE INDEX intents_open ON pakka.intents USING btree (kind) WHERE (state = 'open'::text);
CREATE INDEX intents_order ON pakka.intents USING btree (order_key);
CREATE INDEX notifications_booking ON pakka.notifications USING btree (booking_id) WHERE (booking_id IS NOT NULL);
CREATE INDEX notifications_due ON pakka.notifications USING btree (deliver_at) WHERE (deliver_at IS NOT NULL);
CREATE INDEX notifications_failing ON pakka.notifications USING btree (round_at) WHERE ((deliver_at IS NOT NULL) AND (attempts > 0));
CREATE INDEX notifications_feed ON pakka.notifications USING btree ("position", key);
CREATE INDEX notifications_unbooked ON pakka.notifications USING btree ((((data -> 'payment'::text) ->> 'orderId'::text))) WHERE (booking_id IS NULL);
CREATE INDEX payment_events_booking ON pakka.payment_events USING btree (booking_id) WHERE (booking_id IS NOT NULL);
CREATE UNIQUE INDEX payment_events_digest ON pakka.payment_events USING btree (digest) WHERE (digest IS NOT NULL);
CREATE INDEX payment_events_order ON pakka.payment_events USING btree (order_ref) WHERE (order_ref IS NOT NULL);
CREATE INDEX payment_orders_due ON pakka.payment_orders USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX payment_orders_owed ON pakka.payment_orders USING btree (owed_since) WHERE (owed_since IS NOT NULL);
CREATE INDEX payments_bank_reference ON pakka.payments USING btree (upper(replace(bank_reference, ' '::text, ''::text))) WHERE (bank_reference IS NOT NULL);
CREATE INDEX payments_order ON pakka.payments USING btree (order_key);
CREATE INDEX payments_unended ON pakka.payments USING btree (standing, seen_at) WHERE (standing = ANY (ARRAY['in_flight'::text, 'refunding'::text, 'in_review'::text]));
CREATE INDEX refunds_bank_reference ON pakka.refunds USING btree (upper(replace(bank_reference, ' '::text, ''::text))) WHERE (bank_reference IS NOT NULL);
CREATE INDEX refunds_order ON pakka.refunds USING btree (order_key);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pakka.payment_events FOR EACH STATEMENT EXECUTE FUNCTION pakka.refuse_change();
ALTER TABLE pakka.payment_events ENABLE ALWAYS TRIGGER append_only;
CREATE TRIGGER count_deleted AFTER DELETE ON pakka.bookings REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION pakka.count_seats();
CREATE TRIGGER count_found AFTER INSERT ON pakka.payment_events FOR EACH ROW WHEN (((new.type = 'payment.found'::text) AND (new.source = 'recovery'::text))) EXECUTE FUNCTION pakka.count_found();
CREATE TRIGGER count_inserted AFTER INSERT ON pakka.bookings REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION pakka.count_seats();
CREATE TRIGGER count_updated AFTER UPDATE ON pakka.bookings REFERENCING OLD TABLE AS removed NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION pakka.count_seats();
CREATE TRIGGER time_confirmed AFTER UPDATE ON pakka.bookings REFERENCING OLD TABLE AS removed NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION pakka.time_confirmations();
CREATE TRIGGER total_deleted AFTER DELETE ON pakka.payments REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION pakka.total_payments();
CREATE TRIGGER total_inserted AFTER INSERT ON pakka.payments REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION pakka.total_payments();
CREATE TRIGGER total_updated AFTER UPDATE ON pakka.payments REFERENCING OLD TABLE AS removed NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION pakka.total_payments();
ALTER TABLE ONLY pakka.bookings
    ADD CONSTRAINT bookings_order_key_fkey FOREIGN KEY (order_key) REFERENCES pakka.payment_orders(key);
ALTER TABLE ONLY pakka.bookings
    ADD CONSTRAINT bookings_resource_id_fkey FOREIGN KEY (resource_id) REFERENCES pakka.resources(id);
ALTER TABLE ONLY pakka.cases
    ADD CONSTRAINT cases_order_key_fkey FOREIGN KEY (order_key) REFERENCES pakka.payment_orders(key);
ALTER TABLE ONLY pakka.disputes
    ADD CONSTRAINT disputes_order_key_fkey FOREIGN KEY (order_key) REFERENCES pakka.payment_orders(key);
ALTER TABLE ONLY pakka.intents
    ADD CONSTRAINT intents_order_key_fkey FOREIGN KEY (order_key) REFERENCES pakka.payment_orders(key);
ALTER TABLE ONLY pakka.payments
    ADD CONSTRAINT payments_order_key_fkey FOREIGN KEY (order_key) REFERENCES pakka.payment_orders(key);
ALTER TABLE ONLY pakka.refunds
    ADD CONSTRAINT refunds_order_key_fkey FOREIGN KEY (order_key) REFERENCES pakka.payment_orders(key);
