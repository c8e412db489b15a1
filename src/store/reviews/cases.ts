/** Cases that the rules do not open: about an event, a notification, a finding, or an order that cannot be advanced. */
import type { CaseReason } from '../../contracts/states.js';
import { storable } from '../../contracts/text.js';
import { caseChanges } from '../../domain/orders/notices.js';
import { closeCase, isAbout, newCase, type Case, type CaseDraft } from '../../domain/reviews/cases.js';
import type { Subject } from '../../domain/reviews/subject.js';
import { contextOf, readControls } from '../db/controls.js';
import type { Database, Sql, Transaction } from '../db/database.js';
import { PART_TABLES } from '../db/tables.js';
import { flush, noWrites, stageChange, type Writes } from '../db/writes.js';
import { clearCaseDue } from '../orders/due.js';
import type { Queued } from '../orders/update.js';

const CASES = PART_TABLES.cases;
const MAX_DETAIL = 1000;

export interface StandaloneCaseDraft extends CaseDraft {
  orderKey?: number;
  /** What `retry` puts back in the queue. */
  queued?: Queued;
}

export type StoredCase = Case & { orderKey: number | null };
const CASE_COLUMNS = `${CASES.select}, order_key as "orderKey"`;
export const SELECT_CASES = `select ${CASE_COLUMNS} from pakka.cases`;

export async function readCase(sql: Sql, id: string): Promise<StoredCase | undefined> {
  return (await sql.query<StoredCase>(`${SELECT_CASES} where id = $1`, [id]))[0];
}

/** Stages a case that is written without its order's rules, and so outside its booking's sequence. */
export function stageStandaloneCase(writes: Writes, before: Case | undefined, after: Case): void {
  stageChange(writes, CASES, before, after, {});
  writes.notices.push(
    ...caseChanges(before, after).map((change) => ({ ...change, bookingId: null, sequence: null })),
  );
}

/** Opens a case for each problem that has no open one, and returns those. */
export async function openStandaloneCases(
  tx: Transaction,
  caseDrafts: StandaloneCaseDraft[],
): Promise<Case[]> {
  if (caseDrafts.length === 0) return [];
  const controls = await readControls(tx);
  const open = await tx.query<Case>(
    `${SELECT_CASES} where subject = any($1::jsonb[]) and closed_at is null`,
    [caseDrafts.map(({ subject }) => subject)],
  );
  const writes = noWrites();
  for (const caseDraft of caseDrafts) {
    if ([...open, ...writes.opened].some((known) => isAbout(known, caseDraft))) continue;
    const detail = storable(caseDraft.detail.slice(0, MAX_DETAIL));
    stageStandaloneCase(writes, undefined, newCase({ ...caseDraft, detail }, contextOf(controls)));
  }
  await flush(tx, writes, controls.policy);
  return writes.opened;
}

/** Closes open cases whose cause has gone. */
export async function resolveStandaloneCases(
  tx: Transaction,
  reason: CaseReason,
  subjects: Subject[],
): Promise<void> {
  const open = await tx.query<StoredCase>(
    `${SELECT_CASES} where subject = any($1::jsonb[]) and reason = $2 and closed_at is null order by id for no key update`,
    [subjects, reason],
  );
  if (open.length === 0) return;
  const { now, policy } = await readControls(tx);
  const writes = noWrites();
  for (const before of open) {
    const after = { ...before };
    closeCase(after, now);
    stageStandaloneCase(writes, before, after);
  }
  await flush(tx, writes, policy);
}

/** Reads the case and clears its due time, since its workflow is now up to date. */
export async function watchCase(sql: Sql, id: string): Promise<StoredCase | undefined> {
  await clearCaseDue(sql, id);
  return readCase(sql, id);
}

/** Notes that an operator has been shown these cases. */
export async function markSeen(db: Database, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  await db.transaction((tx) =>
    tx.query(
      `update pakka.cases set seen_at = now()
       where id = any(array(select id from pakka.cases where id = any($1) and seen_at is null order by id for no key update))`,
      [ids],
    ),
  );
}

/** For an order that cannot be loaded whole. */
export function readOpenCasesOf(sql: Sql, orderKey: number): Promise<StoredCase[]> {
  return sql.query(`${SELECT_CASES} where order_key = $1 and closed_at is null`, [orderKey]);
}

export async function hasOpenCases(sql: Sql): Promise<boolean> {
  return (await sql.query('select from pakka.cases where closed_at is null limit 1')).length > 0;
}
