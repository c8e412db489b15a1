-- The look-ups that nothing has tried yet. In a backlog the processor answers them together, from the provider's lists.
create index operations_untried_look_ups on pakka.operations (created_at)
  where kind = 'look_up' and state = 'open' and attempts = 0 and next_attempt_at = created_at;
