/** The audit: check, mend what is safe to mend, check that again, and take the rest to a person. */
import { messageOf } from '../../contracts/text.js';
import { fieldsOfMoney, type MoneyFields } from '../../domain/orders/currency.js';
import { readControls } from '../../store/db/controls.js';
import { readCursor, saveCursor } from '../../store/db/cursors.js';
import { Unavailable, type Database } from '../../store/db/database.js';
import { resolveStandaloneCases } from '../../store/reviews/cases.js';
import { checkOrders, checkSeats, readExtent, type Scope } from './checks.js';
import { CHECKS, keyOf, type Finding } from './findings.js';
import {
  advanceAgain,
  casesOf,
  openCasesFor,
  openFindingCases,
  recountSeats,
  restartWorkflows,
} from './repairs.js';

export interface AuditOptions {
  /** Every order, or only the newest, the unended and the next slice of the rest. */
  everything: boolean;
  /** Without it nothing is written. */
  repair: boolean;
  missingWorkflows: () => Promise<Finding[]>;
}

export interface Audit {
  findings: (Omit<Finding, 'money'> & MoneyFields & { repaired: boolean; caseId: string | null })[];
  /** There were so many findings that not every order was checked. */
  truncated: boolean;
  /** Why workflows could not be checked; null if they were. */
  workflowsUnchecked: string | null;
}

/** Orders in one statement. */
const SLICE = 25_000;
const SLICES_A_RUN = 4;
const MOST_FINDINGS = 10_000;
const CURSOR = 'audit';

function slices(from: number, to: number): Scope[] {
  return Array.from({ length: Math.max(0, Math.ceil((to - from + 1) / SLICE)) }, (_, index) => ({
    from: from + index * SLICE,
    to: Math.min(to, from + (index + 1) * SLICE - 1),
  }));
}

/** The newest slice and the next few of the others, and where the run after this one starts. */
async function rotation(db: Database, last: number): Promise<{ scopes: Scope[]; next: number }> {
  const older = Math.max(0, last - SLICE);
  const from = (await readCursor<{ next: number }>(db, CURSOR))?.next ?? 1;
  const to = Math.min(older, from + SLICES_A_RUN * SLICE - 1);
  return { scopes: [...slices(older + 1, last), ...slices(from, to)], next: to < older ? to + 1 : 1 };
}

/** Returns the findings that are still there afterwards. */
async function mend(db: Database, findings: Finding[]): Promise<Finding[]> {
  const needing = (way: string | null): Finding[] =>
    findings.filter(({ check }) => CHECKS[check].mend === way);
  // The rules trust an order's rows, so one whose rows cannot be trusted is left exactly as it is.
  const doubtful = new Set(needing(null).map(({ orderKey }) => orderKey));
  const keys = [...new Set(needing('advance').flatMap(({ orderKey }) => orderKey ?? []))];
  await advanceAgain(
    db,
    keys.filter((key) => !doubtful.has(key)),
  );
  const resources = needing('recount').map(({ id }) => id);
  await recountSeats(db, resources);
  await restartWorkflows(db, needing('restart'));
  const seats = resources.length > 0 ? await checkSeats(db) : [];
  return [...needing(null), ...(await checkOrders(db, keys, null)), ...seats];
}

export async function audit(db: Database, options: AuditOptions): Promise<Audit> {
  const { policy } = await readControls(db);
  const { last, unended } = await readExtent(db, SLICE);
  const open = await openFindingCases(db);
  const turn = options.everything ? null : await rotation(db, last);

  const found = new Map<string, Finding>();
  const withCase = new Set<string>();
  async function note(findings: Finding[]): Promise<void> {
    const cases = await casesOf(db, findings);
    for (const finding of findings) {
      const key = keyOf(finding);
      if (cases.has(key)) withCase.add(key);
      if (!cases.get(key)?.dismissed) found.set(key, finding);
    }
  }

  await note(await checkSeats(db));
  const watched = [...open.flatMap(({ subject }) => subject.orderKey ?? []), ...(turn ? unended : [])];
  let truncated = false;
  for (const scope of [watched, ...(turn?.scopes ?? slices(1, last))]) {
    truncated = found.size - withCase.size >= MOST_FINDINGS;
    if (truncated) break;
    await note(await checkOrders(db, scope, policy.stallAfterMs));
  }
  let workflowsUnchecked: string | null = null;
  try {
    await note(await options.missingWorkflows());
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    workflowsUnchecked = messageOf(error);
  }

  const findings = [...found.values()];
  const left = new Set((options.repair ? await mend(db, findings) : findings).map(keyOf));
  const standing = findings.filter((finding) => left.has(keyOf(finding)));
  if (options.repair) {
    await openCasesFor(
      db,
      standing.filter((finding) => !withCase.has(keyOf(finding))),
    );
    const gone = open.map(({ subject }) => subject).filter((subject) => !left.has(keyOf(subject)));
    if (gone.length > 0) await db.transaction((tx) => resolveStandaloneCases(tx, 'audit_finding', gone));
    if (turn && !truncated) await saveCursor(db, CURSOR, { next: turn.next });
  }
  const cases = await casesOf(db, standing);
  return {
    findings: [...found].map(([key, { money, ...finding }]) => ({
      ...finding,
      ...fieldsOfMoney(money),
      repaired: !left.has(key),
      caseId: cases.get(key)?.id ?? null,
    })),
    truncated,
    workflowsUnchecked,
  };
}
