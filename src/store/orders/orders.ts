/** Finds and loads orders, and makes the empty row of a new one so that it can be locked. `updateOrders` fills it in. */
import { PARTS, type Order } from '../../domain/orders/order.js';
import type { Sql } from '../db/database.js';
import { BOOKINGS, ORDERS, PART_TABLES, type Table } from '../db/tables.js';
import { byName, type ByName } from './by-name.js';
import { operationOfRow } from './operation-rows.js';

export interface OrderName {
  provider: string;
  ref: string;
}

const rowsOf = ({ select, name }: Table): string =>
  `(select ${select} from pakka.${name} where order_key = o.key) as part`;

/** Whole orders, by the keys in `$1`. */
const SELECT_ORDERS = `
  select ${ORDERS.select},
    (select row_to_json(part) from ${rowsOf(BOOKINGS)}) as booking,
    ${PARTS.map((part) => `array(select row_to_json(part) from ${rowsOf(PART_TABLES[part])}) as ${part}`).join(',\n')}
  from pakka.payment_orders o where key = any($1::bigint[]) order by key`;

export const ORDERS_AS_JSON = `(select json_agg(whole) from (${SELECT_ORDERS}) as whole)`;

/**
 * Finishes the orders that `ORDERS_AS_JSON` gave: each operation gets the shape of its kind, and the parts are sorted
 * oldest first, which is cheaper here than in five subqueries a row.
 */
export function inOrder(orders: Order[] | null): Order[] {
  for (const order of orders ?? []) {
    order.operations = order.operations.map(operationOfRow);
    for (const rows of [order.payments, order.refunds, order.disputes, order.operations]) {
      if (rows.length > 1) rows.sort((a, b) => a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1));
    }
    order.cases.sort((a, b) => a.openedAt - b.openedAt);
  }
  return orders ?? [];
}

/** Reads orders without locking them. */
export async function readOrders(sql: Sql, keys: readonly number[]): Promise<Order[]> {
  const [row] = await sql.query<{ orders: Order[] | null }>(`select ${ORDERS_AS_JSON} as orders`, [keys]);
  return inOrder(row?.orders ?? null);
}

/** The keys of those that exist. */
export async function findOrders(sql: Sql, names: readonly OrderName[]): Promise<ByName<number>> {
  const rows = await sql.query<OrderName & { key: number }>(
    'select key, provider, ref from pakka.payment_orders where ref = any($1)',
    [names.map(({ ref }) => ref)],
  );
  const wanted = byName(names, () => true);
  return byName(
    rows.filter((row) => wanted.get(row)),
    ({ key }) => key,
  );
}

/** Like `findOrders`, but creates those that are missing. */
export async function ensureOrders(sql: Sql, names: readonly OrderName[]): Promise<ByName<number>> {
  if (names.length === 0) return byName([], () => 0);
  const found = await findOrders(sql, names);
  const missing = names.filter((name) => found.get(name) === undefined);
  if (missing.length === 0) return found;
  await sql.query(
    `insert into pakka.payment_orders (provider, ref)
     select distinct provider, ref from unnest($1::text[], $2::text[]) as name (provider, ref) order by provider, ref
     on conflict do nothing`,
    [missing.map(({ provider }) => provider), missing.map(({ ref }) => ref)],
  );
  return findOrders(sql, names);
}

/** One for each provider named, for bookings whose order the provider has yet to make. */
export async function createBlankOrders(
  sql: Sql,
  providers: string[],
): Promise<Pick<Order, 'key' | 'provider'>[]> {
  if (providers.length === 0) return [];
  return sql.query(
    'insert into pakka.payment_orders (provider) select unnest($1::text[]) returning key, provider',
    [providers],
  );
}

/** The key of each booking's order, by booking id. */
export async function ordersOfBookings(sql: Sql, ids: readonly string[]): Promise<Map<string, number>> {
  const rows = await sql.query<{ id: string; key: number }>(
    'select id, order_key as key from pakka.bookings where id = any($1)',
    [ids],
  );
  return new Map(rows.map(({ id, key }) => [id, key]));
}
