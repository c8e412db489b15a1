/** Only `updateOrders` changes what an order is. This lists every other write to its tables, so that a new one fails. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const SRC = new URL('../../src/', import.meta.url);
const sources = readdirSync(SRC, { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path, text: readFileSync(new URL(path, SRC), 'utf8') }));

/** A table whose name is filled in may be any of them. */
const TABLE = String.raw`pakka\.(payment_orders|bookings|payments|refunds|disputes|operations|cases)\b|(?:pakka\.)?\$\{\w+\}`;
const WRITE = new RegExp(
  String.raw`\b(insert\s+into|delete\s+from|merge\s+into|truncate|update(?=\s+\S+(?:\s+as)?(?:\s+\w+)?\s+set\b))\s+(?:${TABLE})(.*?)(?=\swhere\s|[\x60;])`,
  'gis',
);

/** Each as `insert bookings`, or for an update as `cases.due_at`. */
function writesIn(text: string) {
  const spelledOut = (sql: string) =>
    sql.replace(/\$\{(\w+)\}/g, (whole, name) => new RegExp(`const ${name} = (.*)`).exec(text)?.[1] ?? whole);
  const writes = [...text.matchAll(WRITE)].flatMap(([, verb = '', table = 'any', rest = '']) => {
    if (verb.toLowerCase() !== 'update') return `${verb.split(/\s/)[0]} ${table}`;
    const columns = [...spelledOut(rest).matchAll(/(\w+)\s*=/g)].map(([, column]) => `${table}.${column}`);
    return columns.length > 0 ? columns : `update ${table}`;
  });
  return [...new Set(writes)].sort();
}

test('no other file writes to the tables of an order', () => {
  const writers = sources.map(({ path, text }) => [path, writesIn(text)] as const);
  expect(Object.fromEntries(writers.filter(([, writes]) => writes.length > 0))).toEqual({
    // The statements of `updateOrders`, and the empty row that it locks.
    'store/db/tables.ts': ['insert any'],
    'store/db/writes.ts': ['delete bookings', 'delete payment_orders'],
    'store/orders/orders.ts': ['insert payment_orders'],
    // When something is next looked at.
    'store/orders/due.ts': [
      'cases.due_at',
      'cases.lease_until',
      'operations.next_attempt_at',
      'payment_orders.ask_at',
      'payment_orders.due_at',
      'payment_orders.lease_until',
    ],
    'store/orders/dispatch.ts': ['cases.lease_until', 'payment_orders.lease_until'],
    // Whether people have seen a case or been told of it, which the rules never read.
    'store/reviews/cases.ts': ['cases.seen_at'],
    'monitoring/alerts/posted.ts': ['cases.announced_at'],
    // The exception.
    'store/orders/quarantine.ts': [
      'operations.sent_at',
      'payment_orders.ask_at',
      'payment_orders.due_at',
      'payment_orders.lease_until',
      'payment_orders.owed_since',
    ],
  });
});

test('only `updateOrders`, and the cases that stand outside the rules, use its statements', () => {
  const users = sources.filter(({ text }) => text.includes("/writes.js'")).map(({ path }) => path);
  expect(users.sort()).toEqual([
    'store/orders/update.ts',
    'store/reviews/cases.ts',
    'store/reviews/decisions.ts',
  ]);
});

test.each([
  [
    '`UPDATE pakka.bookings b\n SET status = $1, seats = 2 where id = $2`',
    ['bookings.seats', 'bookings.status'],
  ],
  ['`update pakka.${table} set ${columns} where true`', ['update any']],
  ["query('delete from pakka.refunds');", ['delete refunds']],
  ['`select from pakka.cases for update`', []],
])('%s is seen for what it is', (text, writes) => {
  expect(writesIn(text)).toEqual(writes);
});
