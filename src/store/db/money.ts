/** SQL for a row's `amount`, `currency` and `provider` as one `Money`, or null if it has no amount. */
export const MONEY_AS_JSON = `case when amount is not null
  then json_build_object('amount', amount, 'currency', currency, 'unit', provider) end`;
