import type { LedgerEvent } from '../../domain/orders/events.js';
import type { Notice } from '../../domain/orders/notices.js';
import { sameRow } from '../../domain/orders/order.js';
import type { Case } from '../../domain/reviews/cases.js';
import type { Policy } from '../../domain/rule-context.js';
import { appendEvents } from '../events/events.js';
import { noticeRow } from '../outbox/notice-data.js';
import type { Transaction } from './database.js';
import { BOOKINGS, ORDERS, PART_TABLES, type Table } from './tables.js';
import { wakeSql, type Work } from './wake.js';

/** All that one transaction has to write. */
export interface Writes {
  inserts: Map<Table, object[]>;
  updates: Map<Table, object[]>;
  /** The keys of orders to delete. */
  discarded: number[];
  notices: Notice[];
  events: LedgerEvent[];
  opened: Case[];
  wakes: Set<Work>;
}

const TABLES = [ORDERS, BOOKINGS, ...Object.values(PART_TABLES)];

export function noWrites(): Writes {
  return {
    inserts: new Map(),
    updates: new Map(),
    discarded: [],
    notices: [],
    events: [],
    opened: [],
    wakes: new Set(),
  };
}

export function stage(rows: Map<Table, object[]>, table: Table, row: object): void {
  const staged = rows.get(table);
  if (staged) staged.push(row);
  else rows.set(table, [row]);
}

/** Stages a row if it is new or has changed. */
export function stageChange(
  writes: Writes,
  table: Table,
  before: object | undefined,
  row: object,
  owner: object,
): void {
  if (sameRow(before, row)) return;
  const money = 'money' in row ? (row.money as Case['money']) : null;
  stage(before ? writes.updates : writes.inserts, table, { ...row, ...owner, ...money });
  if (table !== PART_TABLES.cases) return;
  writes.wakes.add('dispatch');
  if (!before) writes.opened.push(row as Case);
}

const insertNotices = (rows: string, deliver: boolean): string => `
  insert into pakka.notifications (type, booking_id, sequence, data, packing, packed_data, deliver_at)
  select type, "bookingId", sequence, data, packing, decode("packedData", 'base64'), ${deliver ? 'now()' : 'null'}
  from json_to_recordset(${rows})
    as notice (type text, "bookingId" text, sequence integer, data json, packing smallint, "packedData" text)`;

/** Writes every table in one statement. */
export async function flush(tx: Transaction, writes: Writes, policy: Policy): Promise<void> {
  const deliver = policy.notifyForMs !== null;
  if (deliver && writes.notices.length > 0) writes.wakes.add('deliver');
  const values: unknown[] = [[...writes.wakes]];
  const statements: string[] = [];
  const add = (rows: object[] | undefined, statement: (parameter: string) => string): void => {
    if (rows?.length)
      statements.push(`w${values.length} as (${statement(`$${values.push(JSON.stringify(rows))}`)})`);
  };
  for (const table of TABLES) {
    add(writes.inserts.get(table), table.insert);
    add(writes.updates.get(table), table.update);
  }
  add(writes.notices.map(noticeRow), (rows) => insertNotices(rows, deliver));

  if (statements.length > 0) {
    await tx.query(
      `with ${statements.join(',')} select ${wakeSql('work')} from unnest($1::text[]) as work`,
      values,
    );
  }
  if (writes.discarded.length > 0) {
    await tx.query('delete from pakka.bookings where order_key = any($1)', [writes.discarded]);
    await tx.query('delete from pakka.payment_orders where key = any($1)', [writes.discarded]);
  }
  if (writes.events.length > 0) await appendEvents(tx, writes.events);
  for (const { id, reason, bookingId, paymentId, detail } of writes.opened) {
    tx.afterCommit(() => tx.log.error({ caseId: id, reason, bookingId, paymentId, detail }, 'case opened'));
  }
}
