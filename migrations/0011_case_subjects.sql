-- A case's subject was text with ids packed into it. It becomes one of the shapes of `Subject`, in
-- src/domain/reviews/subject.ts. They must match exactly: a case is known again by its reason and subject.

create function pakka.typed_subject(reason text, old text) returns jsonb language plpgsql stable as $$
declare
  part text[];
begin
  if reason in ('unmatched_payment', 'amount_mismatch', 'seats_unknown') then
    return jsonb_build_object('kind', 'payment', 'paymentId', old);
  elsif reason = 'payment_pending' then
    return jsonb_build_object('kind', 'booking', 'bookingId', old);
  elsif reason in ('seats_missing', 'resource_lost') then
    return jsonb_build_object('kind', 'resource', 'resourceId', old);
  elsif reason in ('offer_failed', 'charge_failed', 'capture_failed', 'look_up_failed', 'app_unanswered', 'app_disowned')
     or reason = 'refund_failed' and exists (select from pakka.operations where id = old) then
    return jsonb_build_object('kind', 'operation', 'operationId', old);
  elsif reason = 'refund_failed' and old like '%:slow' then
    return jsonb_build_object('kind', 'slow_refund', 'refundId', left(old, -length(':slow')));
  elsif reason = 'refund_failed' then
    return jsonb_build_object('kind', 'failed_refund', 'refundId', old);
  elsif reason = 'refund_approval' then
    -- PAYMENT, then DISPUTE:ROUND for each dispute, with spaces between.
    part := string_to_array(old, ' ');
    return jsonb_build_object('kind', 'approval', 'paymentId', part[1], 'disputes', to_jsonb(array(
      select jsonb_build_object('disputeId', dispute[1], 'round', dispute[2]::integer)
      from unnest(part[2:]) with ordinality as listed (name, place), regexp_match(name, '^(.*):(\d+)$') as dispute
      order by place)));
  elsif reason = 'dispute' then
    part := regexp_match(old, '^(.*):(\d+)(:lost|:lost:twice)?$');
    return jsonb_build_object('kind', 'dispute', 'disputeId', part[1], 'round', part[2]::integer,
      'stage', case part[3] when ':lost' then 'lost' when ':lost:twice' then 'paid_twice' else 'open' end);
  elsif reason in ('unreadable_event', 'unprocessable_event') and old like 'event:%' then
    return jsonb_build_object('kind', 'event', 'eventId', split_part(old, ':', 2)::bigint);
  elsif reason = 'conflicting_request' and old = 'more' then
    return jsonb_build_object('kind', 'more_requests');
  elsif reason in ('conflicting_request', 'dead_letter', 'unprocessable_event') then
    return jsonb_build_object('kind', 'request', 'fingerprint', old);
  elsif reason = 'unprocessable_order' then
    return jsonb_build_object('kind', 'order', 'orderKey', split_part(old, ':', 2)::bigint);
  elsif reason = 'notification_failed' then
    return jsonb_build_object('kind', 'notification', 'notificationKey', split_part(old, ':', 2)::bigint);
  elsif reason = 'audit_finding' then
    -- The id is last, and may have colons of its own.
    part := regexp_match(old, '^audit:(\d*):([a-z_]+):(.*)$');
    return jsonb_build_object('kind', 'finding', 'orderKey', nullif(part[1], '')::bigint, 'check', part[2], 'id', part[3]);
  end if;
  raise exception 'a case has the unknown reason % and the subject %', reason, old;
end $$;

-- This also rebuilds the indexes on the column, among them the one that allows a single open case.
alter table pakka.cases alter subject type jsonb using pakka.typed_subject(reason, subject);
drop function pakka.typed_subject;

-- An amount cannot be read without its currency, and the provider in whose smallest unit it is.
alter table pakka.cases add constraint cases_money_is_whole
  check (amount is null or currency is not null and provider is not null);
