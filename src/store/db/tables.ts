/** Each table's columns, listed once, and the statements that carry the domain's rows to and from them as JSON. */
import type { Operation } from '../../domain/operations/operation.js';
import type { Booking, OrderRow, Payment, Refund } from '../../domain/orders/order.js';
import type { DisputeFact } from '../../domain/orders/snapshot.js';
import type { Case } from '../../domain/reviews/cases.js';
import { MONEY_AS_JSON } from './money.js';

/** `time` is a timestamptz in Postgres and epoch milliseconds in the domain. */
type ColumnType = 'text' | 'bigint' | 'integer' | 'boolean' | 'json' | 'jsonb' | 'time';
/** For a union, the fields of all its members. */
type FieldOf<Row> = Row extends unknown ? keyof Row : never;
type Columns<Row> = Record<FieldOf<Row>, ColumnType>;

export interface Table {
  name: string;
  /** A select list that gives the domain's row. */
  select: string;
  /** Statements that write the JSON array of rows in a parameter. */
  insert: (parameter: string) => string;
  /** For rows that exist. As an upsert it goes by the primary key, whatever the planner thinks of the table. */
  update: (parameter: string) => string;
}

/** SQL for a timestamptz as epoch milliseconds, and the reverse. */
export const toMs = (time: string): string => `round(date_part('epoch', ${time}) * 1000)`;
export const fromMs = (ms: string): string => `to_timestamp(${ms}::float8 / 1000)`;
export const NOW_MS = `floor(date_part('epoch', clock_timestamp()) * 1000)`;

const columnOf = (field: string): string => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

interface Extras {
  /** Written with the row, and not loaded with it. */
  owner?: Record<string, ColumnType>;
  /** Written when the row is inserted, and never again. */
  once?: Record<string, ColumnType>;
  /** More fields for the select list. */
  alsoSelect?: string[];
  /** SQL for what is stored in a column when the row has no such field. By default it is null. */
  absent?: Record<string, string>;
  /** More assignments for an update. */
  alsoSet?: string[];
}

function table<Row>(name: string, primaryKey: string[], columns: Columns<Row>, extras: Extras = {}): Table {
  const changing = { ...columns, ...extras.owner };
  const written = Object.entries<ColumnType>({ ...changing, ...extras.once });
  const valueOf = ([field, type]: [string, ColumnType]): string => {
    const value = type === 'time' ? fromMs(`"${field}"`) : `"${field}"`;
    return extras.absent?.[field] ? `coalesce(${value}, ${extras.absent[field]})` : value;
  };
  const insert = (parameter: string): string => `
    insert into pakka.${name} (${written.map(([field]) => columnOf(field)).join(', ')})
    select ${written.map(valueOf).join(', ')}
    from json_to_recordset(${parameter})
      as row (${written.map(([field, type]) => `"${field}" ${type === 'time' ? 'float8' : type}`).join(', ')})`;
  const assignments = Object.keys(changing)
    .filter((field) => !primaryKey.includes(field))
    .map((field) => `${columnOf(field)} = excluded.${columnOf(field)}`)
    .concat(extras.alsoSet ?? []);
  return {
    name,
    select: Object.entries<ColumnType>(columns)
      .map(([field, type]) => `${type === 'time' ? toMs(columnOf(field)) : columnOf(field)} as "${field}"`)
      .concat(extras.alsoSelect ?? [])
      .join(', '),
    insert,
    update: (parameter) =>
      `${insert(parameter)} on conflict (${primaryKey.join(', ')}) do update set ${assignments.join(', ')}`,
  };
}

const OF_ORDER = { orderKey: 'bigint' } as const;
const OF_PROVIDER = { ...OF_ORDER, provider: 'text' } as const;
const MONEY = { amount: 'bigint', currency: 'text' } as const;

export const ORDERS = table<OrderRow>('payment_orders', ['key'], {
  ...{ key: 'bigint', provider: 'text', ref: 'text', ...MONEY, paid: 'boolean', notes: 'json' },
  ...{ notesAt: 'time', origins: 'json', attempts: 'integer', seenWith: 'text' },
  ...{ newsAt: 'time', checkedAt: 'time', checkAfter: 'time' },
  ...{ dueAt: 'time', leaseUntil: 'time', owedSince: 'time', advancedAt: 'time', lost: 'boolean' },
  ...{ askAt: 'time', formerBookingId: 'text' },
});

export const BOOKINGS = table<Omit<Booking, 'request'>>(
  'bookings',
  ['id'],
  {
    ...{ id: 'text', status: 'text', reason: 'text', ...MONEY, resourceId: 'text', seats: 'integer' },
    ...{
      provenance: 'text',
      fingerprint: 'text',
      receipt: 'text',
      vouchedBy: 'text',
      cancelRefund: 'bigint',
      sequence: 'integer',
    },
    ...{ createdAt: 'time', expiresAt: 'time', confirmedAt: 'time' },
  },
  {
    owner: OF_ORDER,
    once: { request: 'json' },
    // A booking that a restore rebuilt gets its request later.
    alsoSet: ['request = coalesce(bookings.request, excluded.request)'],
  },
);

export const PART_TABLES = {
  payments: table<Payment>(
    'payments',
    ['id', 'provider'],
    {
      ...{ id: 'text', status: 'text', ...MONEY, refundedHint: 'bigint' },
      ...{
        fee: 'bigint',
        tax: 'bigint',
        feeCurrency: 'text',
        bankReference: 'text',
        failure: 'text',
        notes: 'json',
        notesAt: 'time',
      },
      ...{ createdAt: 'time', seenAt: 'time', allocation: 'text', setAside: 'text' },
      ...{
        refundOwed: 'bigint',
        refundBy: 'text',
        standing: 'text',
        standingAt: 'time',
        refunded: 'bigint',
        chargedBack: 'bigint',
      },
    },
    { owner: OF_PROVIDER },
  ),
  refunds: table<Refund>(
    'refunds',
    ['id', 'provider'],
    {
      ...{
        id: 'text',
        paymentId: 'text',
        status: 'text',
        ...MONEY,
        operationId: 'text',
        bankReference: 'text',
      },
      ...{
        createdAt: 'time',
        reported: 'text',
        fetchedStatus: 'text',
        fetchedAt: 'time',
        completedAt: 'time',
        failedAt: 'time',
      },
    },
    { owner: OF_PROVIDER },
  ),
  disputes: table<DisputeFact>(
    'disputes',
    ['id', 'provider'],
    {
      ...{ id: 'text', paymentId: 'text', status: 'text', round: 'integer', ...MONEY },
      ...{ reason: 'text', respondBy: 'time', createdAt: 'time' },
    },
    { owner: OF_PROVIDER },
  ),
  operations: table<Operation>(
    'operations',
    ['id'],
    {
      ...{
        id: 'text',
        kind: 'text',
        state: 'text',
        paymentId: 'text',
        amount: 'bigint',
        automatic: 'boolean',
      },
      ...{
        attempts: 'integer',
        pendingAnswers: 'integer',
        roundAt: 'time',
        inFlight: 'boolean',
        nextAttemptAt: 'time',
      },
      ...{ answer: 'text', answerCode: 'text', sends: 'integer', sentAt: 'time', earlierPayments: 'json' },
      createdAt: 'time',
    },
    {
      owner: OF_ORDER,
      absent: { automatic: 'false', pendingAnswers: '0', sends: '0', earlierPayments: `'[]'` },
    },
  ),
  cases: table<Omit<Case, 'money'>>(
    'cases',
    ['id'],
    {
      ...{
        id: 'text',
        reason: 'text',
        subject: 'jsonb',
        detail: 'text',
        bookingId: 'text',
        paymentId: 'text',
      },
      ...{
        provider: 'text',
        deadline: 'time',
        eventId: 'bigint',
        openedAt: 'time',
        closedAt: 'time',
      },
      ...{ outcome: 'text', decidedBy: 'text', note: 'text', dueAt: 'time' },
    },
    // Its `money` is written as `amount` and `currency`, with `provider` as the unit.
    {
      owner: { ...OF_ORDER, ...MONEY },
      alsoSelect: [`${MONEY_AS_JSON} as money`],
      once: { queued: 'json' },
      alsoSet: ['lease_until = null'],
    },
  ),
};

/** SQL for an amount in ISO 4217's smallest unit, so that those of several providers can be added up. */
export const inIsoUnits = (amount: string): string =>
  `${amount} * 10.0 ^ (pakka_finance.digits('', currency) - pakka_finance.digits(provider, currency))`;
