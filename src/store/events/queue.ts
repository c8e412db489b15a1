/** The fold: takes events off the queue and merges them into their orders. */
import { Refusal } from '../../contracts/refusal.js';
import type { BookingRequest } from '../../contracts/requests.js';
import { messageOf } from '../../contracts/text.js';
import { fingerprintOf } from '../../domain/bookings/registration.js';
import { Unavailable, type Database, type Sql, type Transaction } from '../db/database.js';
import { isolating } from '../db/shared-calls.js';
import { wake } from '../db/wake.js';
import { ensureOrders } from '../orders/orders.js';
import { registerAll } from '../orders/registration.js';
import { QUEUED_COLUMNS, revise, type Queued } from '../orders/update.js';
import { openLooseCases, resolveLooseCases, type LooseProblem } from '../reviews/cases.js';

export interface FoldOptions {
  limit: number;
  /** Settle the orders at once, ahead of their workflows. */
  catchUp: boolean;
}

const claimSql = (which: string): string => `
  with claimed as (
    delete from pakka.event_queue
    where event_id = any(array(select event_id from pakka.event_queue ${which}))
    returning ${QUEUED_COLUMNS})
  select * from claimed order by "eventId"`;
/** Claims the reports among the oldest events. The others stay queued, and are given with no reading. */
const CLAIM_OLDEST_REPORTS = `
  with oldest as (
    select event_id, order_ref from pakka.event_queue order by event_id limit $1 for update skip locked
  ), claimed as (
    delete from pakka.event_queue
    where event_id = any(array(select event_id from oldest where order_ref is not null))
    returning ${QUEUED_COLUMNS})
  select * from claimed union all select event_id, null, null, null from oldest where order_ref is null
  order by "eventId"`;
const CLAIM_THESE = claimSql('where event_id = any($1) for update skip locked');

function unprocessable(queued: Queued, detail: string): LooseProblem {
  const { eventId, reading, ref } = queued;
  const about = reading.kind === 'charge' ? chargeProblem(reading.request) : {};
  const where = ref === null ? '' : ` (${ref})`;
  return {
    ...about,
    reason: 'unprocessable_event',
    subject: reading.kind === 'charge' ? fingerprintOf(reading.request) : `event:${eventId}`,
    detail: detail + where,
    eventId,
    queued,
  };
}

function chargeProblem({ id, amount, currency, provider }: BookingRequest): Partial<LooseProblem> {
  return { bookingId: id, amount, currency, provider };
}

async function foldCharges(tx: Transaction, claimed: Queued[]): Promise<LooseProblem[]> {
  const charges = claimed
    .flatMap((queued) =>
      queued.reading.kind === 'charge' ? [{ ...queued.reading, eventId: queued.eventId, queued }] : [],
    )
    .sort((a, b) => Number(a.dead) - Number(b.dead));
  if (charges.length === 0) return [];
  const results = await registerAll(tx, charges);

  const problems: LooseProblem[] = [];
  const begun: string[] = [];
  charges.forEach(({ request, eventId, queued }, index) => {
    const result = results[index];
    if (result instanceof Refusal) problems.push(unprocessable(queued, result.message));
    else if (result) begun.push(fingerprintOf(request));
    else {
      problems.push({
        ...{ reason: 'dead_letter', subject: fingerprintOf(request), eventId, ...chargeProblem(request) },
        detail: `The request to charge for booking ${request.id} never reached the ledger as a live message.`,
        queued: { ...queued, reading: { kind: 'charge', request, dead: false } },
      });
    }
  });
  for (const reason of ['dead_letter', 'unprocessable_event'] as const)
    await resolveLooseCases(tx, reason, begun);
  return problems;
}

async function foldReports(
  tx: Transaction,
  claimed: Queued[],
  catchUp: boolean,
  claimedOnly: boolean,
): Promise<void> {
  if (claimed.length === 0) return;
  const keys = await ensureOrders(
    tx,
    claimed.map(({ provider, ref }) => ({ provider: provider ?? '', ref: ref ?? '' })),
  );
  await revise(tx, {
    keys: [...keys.values()],
    claimed,
    claimedOnly,
    settledBy: catchUp ? () => null : undefined,
  });
}

/** Events that are about no order of a provider's: charge requests, and what could not be read. */
async function foldRequests(tx: Transaction, claimed: Queued[]): Promise<void> {
  const problems = await foldCharges(tx, claimed);
  for (const { eventId, reading } of claimed) {
    if (reading.kind !== 'unreadable') continue;
    problems.push({
      reason: 'unreadable_event',
      subject: `event:${eventId}`,
      detail: reading.reason,
      eventId,
    });
  }
  await openLooseCases(tx, problems);
}

/** Folds particular events apart from the rest, and makes a case of each one that fails alone. */
async function foldApart(
  db: Database,
  events: Pick<Queued, 'eventId'>[],
  foldThem: (tx: Transaction, claimed: Queued[]) => Promise<void>,
): Promise<void> {
  if (events.length === 0) return;
  const withClaim = (
    ids: number[],
    use: (tx: Transaction, claimed: Queued[]) => Promise<unknown>,
  ): Promise<unknown> => db.transaction(async (tx) => use(tx, await tx.query<Queued>(CLAIM_THESE, [ids])));
  await isolating(
    events.map(({ eventId }) => eventId),
    async (ids) => [await withClaim(ids, foldThem)],
    (id, error) =>
      withClaim([id], (tx, claimed) =>
        openLooseCases(
          tx,
          claimed.map((queued) => unprocessable(queued, messageOf(error))),
        ),
      ),
  );
}

/** Folds the oldest events that no other process has claimed, and returns how many. */
export async function foldQueued(db: Database, { limit, catchUp }: FoldOptions): Promise<number> {
  let oldest: Queued[] = [];
  const reports = (): Queued[] => oldest.filter(({ ref }) => ref !== null);
  try {
    await db.transaction(async (tx) => {
      oldest = await tx.query<Queued>(CLAIM_OLDEST_REPORTS, [limit]);
      await foldReports(tx, reports(), catchUp, false);
    });
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    await foldApart(db, reports(), (tx, claimed) => foldReports(tx, claimed, false, true));
  }
  // In a transaction of their own: one that had locked the reports' orders and seats would take these out of turn.
  await foldApart(
    db,
    oldest.filter(({ ref }) => ref === null),
    foldRequests,
  );
  return oldest.length;
}

/**
 * Folds any charge request for one booking that is still queued, so that its sender can read the booking at once.
 * The lock waits for a processor that has claimed the request.
 */
export async function foldRequestsFor(db: Database, bookingId: string): Promise<void> {
  await db.transaction(async (tx) => {
    const which =
      'where event_id = any(array(select id from pakka.payment_events where booking_id = $1)) and order_ref is null';
    await foldRequests(tx, await tx.query<Queued>(claimSql(`${which} for update`), [bookingId]));
  });
}

/** Puts the event that a case is about back in the queue. */
export async function requeue(tx: Sql, caseId: string): Promise<void> {
  await tx.query(
    `insert into pakka.event_queue (event_id, provider, order_ref, reading)
     select event_id, queued ->> 'provider', queued ->> 'ref', queued -> 'reading' from pakka.cases where id = $1`,
    [caseId],
  );
  await wake(tx, 'fold');
}
