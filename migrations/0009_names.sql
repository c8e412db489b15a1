-- One word for one thing. A process of 0.1.0 that is still running fails on these names, and so changes nothing.

alter table pakka.intents rename to operations;
alter table pakka.operations rename holds to pending_answers;
alter table pakka.operations rename constraint intents_pkey to operations_pkey;
alter table pakka.operations rename constraint intents_order_key_fkey to operations_order_key_fkey;
alter index pakka.intents_order rename to operations_order;
alter index pakka.intents_one_charge rename to operations_one_charge;
alter index pakka.intents_open rename to operations_open;
alter index pakka.intents_automatic rename to operations_automatic;
alter index pakka.intents_unseen rename to operations_unseen;
alter table pakka.refunds rename intent_id to operation_id;
alter table pakka.payment_orders rename settled_at to advanced_at;
alter table pakka.event_queue rename reading to parsed;

-- The same names inside the events that are queued, or that a case would queue again.
create function pakka.renamed(parsed jsonb) returns jsonb language sql as $$
  select case when parsed ->> 'kind' <> 'report' then parsed else jsonb_build_object(
    'kind', 'snapshot',
    'snapshot', (parsed -> 'report') || jsonb_build_object('refunds', (
      select coalesce(jsonb_agg((refund - 'intentId') || jsonb_build_object('operationId', refund -> 'intentId')), '[]')
      from jsonb_array_elements(parsed -> 'report' -> 'refunds') as refund)))
  end
$$;
update pakka.event_queue set parsed = pakka.renamed(parsed::jsonb) where parsed ->> 'kind' = 'report';
update pakka.cases
set queued = (queued::jsonb - 'reading') || jsonb_build_object('parsed', pakka.renamed(queued::jsonb -> 'reading'))
where queued ->> 'reading' is not null;
drop function pakka.renamed;
