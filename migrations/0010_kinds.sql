-- Each column that holds one of a fixed set of words allows only those. test/store/kinds.test.ts keeps these lists
-- equal to the ones in TypeScript, so a new word needs a migration that replaces its constraint.
--
-- A table's constraints are added in one statement, which reads the table once and rewrites nothing.

-- How a booking came to be. Until now an adopted one was known only by having no fingerprint. A column's default costs
-- nothing to add, so the commoner word is the default and only the other rows are written.
do $$
begin
  execute format('alter table pakka.bookings add provenance text not null default %L',
    (select case when 2 * count(fingerprint) < count(*) then 'adopted' else 'registered' end from pakka.bookings));
end $$;
update pakka.bookings set provenance = case when fingerprint is null then 'adopted' else 'registered' end
where (provenance = 'adopted') <> (fingerprint is null);

alter table pakka.bookings
  alter provenance drop default,
  add constraint bookings_provenance_known check (provenance in ('registered', 'rebuilt', 'adopted')),
  add constraint bookings_fingerprint_unless_adopted check ((fingerprint is null) = (provenance = 'adopted')),
  add constraint bookings_reason_known check (reason in ('declined', 'sold_out', 'refused', 'refunded', 'requested'));

-- A column that an operation's kind has no use for holds null, false, 0 or [].
alter table pakka.operations
  add constraint operations_kind_known check (kind in ('charge', 'capture', 'refund', 'look_up', 'ask_app')),
  add constraint operations_state_known check (state in ('open', 'stuck', 'done', 'dropped')),
  add constraint operations_answer_of_kind check (case kind
    when 'charge'  then answer in ('charged', 'held', 'not_found', 'unreachable', 'unknown', 'declined', 'rejected')
    when 'capture' then answer in ('charged', 'held', 'unreachable', 'unknown', 'declined', 'rejected')
    when 'refund'  then answer in ('accepted', 'not_found', 'unreachable', 'unknown', 'declined', 'rejected')
    when 'look_up' then answer in ('accepted', 'unreachable', 'unknown', 'rejected')
    when 'ask_app' then answer in ('confirmed', 'refused', 'not_mine', 'later') end),
  add constraint operations_amount_of_kind check ((amount is not null) = (kind in ('charge', 'capture', 'refund'))),
  add constraint operations_payment_of_kind check (
    kind in ('charge', 'ask_app') or (payment_id is not null) = (kind in ('capture', 'refund'))),
  add constraint operations_sends_of_kind check (kind in ('charge', 'capture', 'refund') or sends = 0 and sent_at is null),
  add constraint operations_pending_answers_of_kind check (kind in ('charge', 'capture') or pending_answers = 0),
  add constraint operations_earlier_payments_of_kind check (kind = 'charge' or json_array_length(earlier_payments) = 0),
  add constraint operations_automatic_of_kind check (kind = 'refund' or not automatic);

alter table pakka.payments
  add constraint payments_status_known check (status in ('pending', 'failed', 'authorized', 'voided', 'captured')),
  add constraint payments_set_aside_known check (set_aside in ('before_adoption', 'not_mine', 'not_ours', 'settled_elsewhere')),
  add constraint payments_refund_by_known check (refund_by in ('pakka', 'app', 'operator')),
  add constraint payments_standing_known check (
    standing in ('in_flight', 'refunding', 'in_review', 'booked', 'returned', 'set_aside'));

alter table pakka.refunds
  add constraint refunds_status_known check (status in ('pending', 'processed', 'failed')),
  add constraint refunds_reported_known check (reported in ('pending', 'processed', 'failed', 'conflict')),
  add constraint refunds_fetched_status_known check (fetched_status in ('pending', 'processed', 'failed'));

alter table pakka.disputes add constraint disputes_status_known check (status in ('open', 'won', 'closed', 'lost'));

alter table pakka.cases
  add constraint cases_reason_known check (reason in (
    'unmatched_payment', 'offer_failed', 'amount_mismatch', 'charge_failed', 'capture_failed', 'look_up_failed',
    'payment_pending', 'app_unanswered', 'app_disowned', 'refund_approval', 'refund_failed', 'seats_unknown',
    'seats_missing', 'resource_lost', 'dispute', 'conflicting_request', 'unreadable_event', 'dead_letter',
    'unprocessable_event', 'unprocessable_order', 'notification_failed', 'audit_finding')),
  add constraint cases_outcome_known check (outcome in ('retry', 'confirm', 'attach', 'refund', 'dismiss', 'resolved'));

alter table pakka.money_totals add constraint money_totals_standing_known check (
  standing in ('in_flight', 'refunding', 'in_review', 'booked', 'returned', 'set_aside'));
alter table pakka.activity add constraint activity_kind_known check (kind in ('captured', 'confirmed', 'found'));
alter table pakka.activity_changes add constraint activity_changes_kind_known check (kind in ('captured', 'confirmed', 'found'));

-- These two tables hold whole messages, so they are by far the largest, and reading them here would keep webhooks
-- waiting. `not valid` checks every row that is written from now on and skips the old ones.
alter table pakka.notifications add constraint notifications_type_known check (type in (
  'booking.confirmed', 'booking.cancelled', 'booking.expired', 'refund.completed', 'review.opened', 'review.closed')) not valid;
alter table pakka.payment_events add constraint payment_events_source_known check (source in (
  'webhook', 'recovery', 'pubsub', 'dead_letter', 'api', 'bank', 'app', 'operator', 'pakka')) not valid;
