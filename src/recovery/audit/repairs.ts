/** What the audit writes: the safe repairs, and the cases of what is left. */
import { restate } from '../../domain/orders/money.js';
import type { SubjectOf } from '../../domain/reviews/subject.js';
import type { Database, Sql } from '../../store/db/database.js';
import { advanceInBatches } from '../../store/orders/advance.js';
import { makeCasesDue, makeDue } from '../../store/orders/due.js';
import { openStandaloneCases } from '../../store/reviews/cases.js';
import { HOLDS_SEATS } from './checks.js';
import { CHECKS, keyOf, subjectOf, type Finding } from './findings.js';

const BATCH = 500;

/** Puts orders through the rules, which make them due for whatever they need. One that fails stays as it is. */
export function advanceAgain(db: Database, orderKeys: number[]): Promise<void> {
  return advanceInBatches(db, orderKeys, (order, { now }) => restate(order, now));
}

export async function recountSeats(db: Database, resourceIds: string[]): Promise<void> {
  if (resourceIds.length === 0) return;
  await db.transaction(async (tx) => {
    await tx.query('select from pakka.resources where id = any($1) order by id for no key update', [
      resourceIds,
    ]);
    // A statement of its own, so that it counts what the last holder of the locks committed.
    await tx.query(
      `update pakka.resources set taken = counted.seats
       from (select id, coalesce(held.seats, 0) as seats from unnest($1::text[]) as wanted (id) left join (
               select resource_id as id, sum(seats) as seats from pakka.bookings
               where resource_id = any($1) and ${HOLDS_SEATS} group by resource_id) as held using (id)) as counted
       where resources.id = counted.id and counted.seats <= capacity`,
      [resourceIds],
    );
  });
}

/** Makes orders and cases due, so that the dispatcher starts their workflows, at its own pace and until it succeeds. */
export async function restartWorkflows(db: Database, missing: Finding[]): Promise<void> {
  if (missing.length === 0) return;
  const keys = missing.flatMap(({ check, orderKey }) =>
    check === 'order_without_workflow' && orderKey !== null ? [orderKey] : [],
  );
  const ids = missing.flatMap(({ check, id }) => (check === 'case_without_workflow' ? [id] : []));
  await db.transaction((tx) => makeDue(tx, keys));
  await db.transaction((tx) => makeCasesDue(tx, ids));
}

export interface FindingCase {
  id: string;
  subject: SubjectOf<'finding'>;
  dismissed: boolean;
}

const SELECT_CASES = `select id, subject, closed_at is not null as dismissed from pakka.cases where reason = 'audit_finding'`;

export function openFindingCases(sql: Sql): Promise<FindingCase[]> {
  return sql.query(`${SELECT_CASES} and closed_at is null`);
}

/** The open or dismissed case of each finding that has one, by `keyOf`. */
export async function casesOf(sql: Sql, findings: Finding[]): Promise<Map<string, FindingCase>> {
  if (findings.length === 0) return new Map();
  const rows = await sql.query<FindingCase>(
    `${SELECT_CASES} and subject = any($1::jsonb[]) and outcome is distinct from 'resolved'`,
    [findings.map(subjectOf)],
  );
  return new Map(rows.map((row) => [keyOf(row.subject), row]));
}

/** The cases belong to no order, so that an order which the rules cannot read does not stand in a decision's way. */
export async function openCasesFor(db: Database, findings: Finding[]): Promise<void> {
  const caseDrafts = findings.map((finding) => {
    const { check, id, bookingId, paymentId, money } = finding;
    const about = { subject: subjectOf(finding), detail: `${id}: ${CHECKS[check].says}` };
    return { reason: 'audit_finding', ...about, bookingId, paymentId, money } as const;
  });
  for (let start = 0; start < caseDrafts.length; start += BATCH) {
    await db.transaction((tx) => openStandaloneCases(tx, caseDrafts.slice(start, start + BATCH)));
  }
}
