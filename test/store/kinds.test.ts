/** The schema's constraints and the types say the same, and all that the release stored obeys them. */
import { readFile } from 'node:fs/promises';
import pg from 'pg';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  ACTIONS,
  ANSWERS,
  BOOKING_STATUSES,
  CANCEL_REASONS,
  CASE_REASONS,
  NOTICE_TYPES,
  OPERATION_KINDS,
} from '../../src/contracts/states.js';
import { addOperation, OPERATION_STATES, type Operation } from '../../src/domain/operations/operation.js';
import { EVENT_SOURCES } from '../../src/domain/orders/events.js';
import {
  ALLOCATIONS,
  PROVENANCES,
  REFUND_DECIDERS,
  SET_ASIDE_REASONS,
  STANDINGS,
} from '../../src/domain/orders/order.js';
import { DISPUTE_STATUSES, PAYMENT_STATUSES, REFUND_STATUSES } from '../../src/domain/orders/snapshot.js';
import { ACTIVITY_KINDS } from '../../src/monitoring/chart.js';
import { migrate } from '../../src/store/db/migrate.js';
import { PART_TABLES } from '../../src/store/db/tables.js';
import { readOrders } from '../../src/store/orders/orders.js';
import { Ledger } from '../domain/model/ledger.js';
import { freshDatabase } from '../support/servers.js';

const WORDS = {
  'activity.kind': ACTIVITY_KINDS,
  'activity_changes.kind': ACTIVITY_KINDS,
  'bookings.provenance': PROVENANCES,
  'bookings.reason': CANCEL_REASONS,
  'bookings.status': BOOKING_STATUSES,
  'cases.outcome': [...ACTIONS, 'resolved'],
  'cases.reason': CASE_REASONS,
  'disputes.status': DISPUTE_STATUSES,
  'money_totals.standing': STANDINGS,
  'notifications.type': NOTICE_TYPES,
  'operations.kind': OPERATION_KINDS,
  'operations.state': OPERATION_STATES,
  'payment_events.source': EVENT_SOURCES,
  'payments.allocation': ALLOCATIONS,
  'payments.refund_by': REFUND_DECIDERS,
  'payments.set_aside': SET_ASIDE_REASONS,
  'payments.standing': STANDINGS,
  'payments.status': PAYMENT_STATUSES,
  'refunds.fetched_status': REFUND_STATUSES,
  'refunds.reported': [...REFUND_STATUSES, 'conflict'],
  'refunds.status': REFUND_STATUSES,
};

const { context } = new Ledger();
const made = { operations: [] };
const OPERATIONS = {
  charge: addOperation(made, context, { kind: 'charge', amount: 500 }),
  capture: addOperation(made, context, { kind: 'capture', paymentId: 'pay_1', amount: 500 }),
  refund: addOperation(made, context, { kind: 'refund', paymentId: 'pay_1', amount: 200, automatic: true }),
  look_up: addOperation(made, context, { kind: 'look_up' }),
  ask_app: addOperation(made, context, { kind: 'ask_app', paymentId: null }),
};
const ORDER_KEY = 1_000_000;

/** The release's database, migrated. */
async function upgraded(change = 'select') {
  const url = await freshDatabase();
  const connected = new pg.Client(url);
  await connected.connect();
  await connected.query(await readFile('test/upgrade/561333b/dump.sql', 'utf8'));
  await connected.query(change);
  await migrate(url, pino({ level: 'silent' }));
  return connected;
}

let client: pg.Client;
const query = async (text: string, values?: unknown[]) => (await client.query(text, values)).rows;
beforeAll(async () => {
  client = await upgraded();
  await query(`insert into pakka.payment_orders (key, provider) values ($1, 'razorpay')`, [ORDER_KEY]);
});
afterAll(() => client.end());

/** Stores an operation and reads it back, or gives the name of the constraint that refuses it. Nothing is kept. */
async function stored(operation: object): Promise<Operation | string | undefined> {
  await query('begin');
  try {
    await query(PART_TABLES.operations.insert('$1'), [
      JSON.stringify([{ ...operation, orderKey: ORDER_KEY }]),
    ]);
    return (await readOrders({ query }, [ORDER_KEY]))[0]!.operations[0];
  } catch (error) {
    if (error instanceof pg.DatabaseError && error.constraint) return error.constraint;
    throw error;
  } finally {
    await query('rollback');
  }
}

test('each column of fixed words allows just the words of its type', async () => {
  const lists = await query(`
    select relname || '.' || attname as name, pg_get_constraintdef(c.oid) as definition
    from pg_constraint c join pg_class on pg_class.oid = conrelid
    join pg_attribute on attrelid = conrelid and array[attnum] = conkey
    where connamespace = 'pakka'::regnamespace and contype = 'c' and atttypid = 'text'::regtype`);
  const inSql = lists.map(({ name, definition }) => [
    name,
    new Set(definition.match(/(?<=')[\w.]+(?='::text)/g)),
  ]);
  const inTypes = Object.entries(WORDS).map(([name, words]) => [name, new Set<string>(words)]);
  expect(Object.fromEntries(inSql)).toEqual(Object.fromEntries(inTypes));

  const [{ definition }] = await query(
    `select pg_get_constraintdef(oid) as definition from pg_constraint where conname = 'operations_answer_of_kind'`,
  );
  const answers = (definition as string)
    .split('WHEN')
    .slice(1)
    .map((branch) => {
      const [kind, ...words] = branch.match(/(?<=')\w+(?='::text)/g)!;
      return [kind, words];
    });
  expect(Object.fromEntries(answers)).toEqual(ANSWERS);
});

test.for(OPERATION_KINDS)('a stored %s comes back with its own fields and no others', async (kind) => {
  for (const answer of [null, ...ANSWERS[kind]]) {
    const operation = { ...OPERATIONS[kind], answer };
    expect(await stored(operation)).toStrictEqual(operation);
  }
});

test.for([
  ['refund', { amount: null }, 'amount'],
  ['charge', { amount: null }, 'amount'],
  ['look_up', { amount: 500 }, 'amount'],
  ['refund', { paymentId: null }, 'payment'],
  ['capture', { paymentId: null }, 'payment'],
  ['look_up', { paymentId: 'pay_1' }, 'payment'],
  ['ask_app', { sends: 1 }, 'sends'],
  ['look_up', { sentAt: 1 }, 'sends'],
  ['refund', { pendingAnswers: 1 }, 'pending_answers'],
  ['capture', { earlierPayments: ['pay_0'] }, 'earlier_payments'],
  ['charge', { automatic: true }, 'automatic'],
  ['refund', { answer: 'confirmed' }, 'answer'],
] as const)('a %s with %o is refused', async ([kind, change, column]) => {
  expect(await stored({ ...OPERATIONS[kind], ...change })).toBe(`operations_${column}_of_kind`);
});

test('the released rows that the migration does not read obey the constraints too', async () => {
  const skipped = await query(
    `select conrelid::regclass as name, conname from pg_constraint where not convalidated order by conname`,
  );
  expect(skipped.map(({ conname }) => conname)).toEqual([
    'notifications_data_once',
    'notifications_type_known',
    'payment_events_source_known',
  ]);
  for (const { name, conname } of skipped) await query(`alter table ${name} validate constraint ${conname}`);
});

test.for([
  { most: 'registered', adopted: `id = 'yen'` },
  { most: 'adopted', adopted: `id <> 'yen'` },
])('released bookings get their provenance when most are $most', async ({ adopted }) => {
  const own = await upgraded(`update pakka.bookings set fingerprint = case when not ${adopted} then 'f' end`);
  const { rows } = await own
    .query(`select distinct provenance, ${adopted} as adopted from pakka.bookings order by 1`)
    .finally(() => own.end());
  expect(rows).toEqual([
    { provenance: 'adopted', adopted: true },
    { provenance: 'registered', adopted: false },
  ]);
});
