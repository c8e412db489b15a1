/** Fills a migrated ledger with a history of ended payments, in SQL alone. */
import pg from 'pg';
import { mergeTotals } from '../src/monitoring/totals.js';

const BATCH = 25_000;
const DAYS = 30;
const RESOURCES = 2000;

/** The ids of the nth payment, counted from 1, for a benchmark to look up. */
export function idsOf(n: number) {
  const suffix = String(n).padStart(10, '0');
  return {
    booking: `bk_old_${suffix}`,
    order: `order_old${suffix}`,
    payment: `pay_old${suffix}`,
    bankReference: `70${suffix}`,
  };
}

/**
 * Payments are spread over the last 30 days, with a peak each day. Of each hundred, three were cancelled and
 * refunded, one was found by recovery, and eight are in another currency than INR.
 */
const fill = (from: number, to: number, total: number) => `
  create temporary table old on commit drop as
  select n, nextval('pakka.payment_orders_key_seq') as key, 'bk_old_' || suffix as booking, 'order_old' || suffix as ref,
         'pay_old' || suffix as payment, 'rfnd_old' || suffix as refund, '70' || suffix as reference,
         'show_old_' || (n::bigint - 1) * ${RESOURCES} / ${total} as resource,
         case when n % 25 > 1 then 'INR' else (array['USD', 'USD', 'JPY', 'KWD'])[1 + n / 25 % 4] end as currency,
         (1 + n % 7) * 24900 as amount, n % 33 = 0 as cancelled, n % 100 = 7 as found, at,
         at + interval '1 millisecond' * (15 + 400 * random() ^ 6) as confirmed_at
  from generate_series(${from}, ${to}) as n, lpad(n::text, 10, '0') as suffix,
       lateral (select ${DAYS} * (1 - n / ${total}.0)::float8 as days) as age,
       lateral (select now() - interval '1 minute' - interval '1 day' * (days + sin(2 * pi() * days) / 9) as at) as paid;

  insert into pakka.resources (id, capacity) select distinct resource, 1000000 from old on conflict do nothing;
  insert into pakka.payment_orders (key, provider, ref, amount, currency, paid, news_at, advanced_at)
  select key, 'razorpay', ref, amount, currency, true, at, confirmed_at from old;

  insert into pakka.payments (id, provider, order_key, status, amount, currency, refunded_hint, fee, tax, fee_currency,
    bank_reference, created_at, seen_at, allocation, refund_owed, refund_by, standing, refunded, charged_back)
  select payment, 'razorpay', key, 'captured', amount, currency, back, amount * 236 / 10000, amount * 36 / 10000, currency,
         reference, at - interval '20 seconds', at, 'booking', back, case when cancelled then 'app' end,
         case when cancelled then 'returned' else 'booked' end, back, 0
  from old, lateral (select amount * cancelled::integer as back) as refund;

  insert into pakka.refunds (id, provider, order_key, payment_id, status, amount, currency, operation_id, created_at, reported, completed_at)
  select refund, 'razorpay', key, payment, 'processed', amount, currency, 'pakka_old' || n, at + interval '30 seconds',
         'processed', at + interval '31 seconds'
  from old where cancelled;

  insert into pakka.bookings (id, order_key, status, reason, amount, currency, resource_id, seats, provenance, fingerprint,
    receipt, sequence, created_at, expires_at, confirmed_at, request)
  select booking, key, case when cancelled then 'cancelled' else 'confirmed' end, case when cancelled then 'requested' end,
         amount, currency, resource, 1, 'registered', md5(booking), booking, 1 + 2 * cancelled::integer, at - interval '1 minute',
         at + interval '9 minutes', confirmed_at,
         json_build_object('id', booking, 'amount', amount, 'currency', currency, 'provider', 'razorpay',
                           'resourceId', resource, 'seats', 1, 'holdSeconds', 600)
  from old;
  -- The trigger that times confirmations watches updates, and these bookings were inserted confirmed.
  insert into pakka.activity_changes
  select date_trunc('minute', confirmed_at), 'confirmed', ceil(4 * ln(date_part('epoch', confirmed_at - at) * 1000) / ln(2)), count(*)
  from old group by 1, 3;

  insert into pakka.payment_events (received_at, source, type, provider, external_id, order_ref, digest, body)
  select at - interval '5 milliseconds' * (4 - place), case when found then 'recovery' else 'webhook' end,
         case when found then 'payment.found' else type end, 'razorpay', 'evt_old' || n || '_' || place, ref,
         md5(payment || type)::uuid,
         convert_to(format(
           '{"entity":"event","event":"%s","contains":["payment"],"payload":{"payment":{"entity":{"id":"%s","entity":"payment",'
           '"amount":%s,"currency":"%s","status":"%s","order_id":"%s","method":"upi","acquirer_data":{"rrn":"%s"}}}}}',
           type, payment, amount, currency, case place when 1 then 'authorized' else 'captured' end, ref, reference), 'utf8')
  from old, unnest(array['payment.authorized', 'payment.captured', 'order.paid']) with ordinality as event (type, place)
  where not found or place = 2 order by n, place;

  insert into pakka.notifications (type, booking_id, sequence, data, created_at, attempts, delivered_at)
  select type, booking, place,
         json_build_object('booking', json_build_object('id', booking, 'amount', amount, 'currency', currency,
           'status', case place when 1 then 'confirmed' else 'cancelled' end, 'reason', case when place > 1 then 'requested' end)),
         sent, 1, sent + interval '40 milliseconds'
  from old, unnest(array['booking.confirmed', 'booking.cancelled', 'refund.completed']) with ordinality as notice (type, place),
       lateral (select confirmed_at + interval '16 seconds' * (place - 1) as sent) as timing
  where place = 1 or cancelled order by n, place`;

export async function fillLedger(databaseUrl: string, payments: number): Promise<void> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    await client.query(
      `set synchronous_commit = off; set jit = off; set work_mem = '64MB'; set temp_buffers = '64MB'`,
    );
    for (let from = 1; from <= payments; from += BATCH) {
      await client.query(fill(from, Math.min(from + BATCH - 1, payments), payments));
    }
    await mergeTotals({ query: async (text, values) => (await client.query(text, values)).rows });
    await client.query('vacuum analyze');
  } finally {
    await client.end();
  }
}
