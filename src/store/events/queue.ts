/** The apply: takes events off the queue and merges them into their orders. */
import { Refusal } from '../../contracts/refusal.js';
import type { BookingRequest } from '../../contracts/requests.js';
import { messageOf } from '../../contracts/text.js';
import { fingerprintOf } from '../../domain/bookings/registration.js';
import { moneyOf } from '../../domain/orders/currency.js';
import type { Subject } from '../../domain/reviews/subject.js';
import { Unavailable, type Database, type Sql, type Transaction } from '../db/database.js';
import { isolating } from '../db/shared-calls.js';
import { wake } from '../db/wake.js';
import { describeBegun, type Begun } from '../orders/attempts.js';
import { ensureOrders } from '../orders/orders.js';
import { registerAll } from '../orders/registration.js';
import { QUEUED_COLUMNS, updateOrders, type Queued } from '../orders/update.js';
import { openStandaloneCases, resolveStandaloneCases, type StandaloneCaseDraft } from '../reviews/cases.js';

export interface Asker {
  /** How many it could take now. */
  room: () => number;
  ask: (begun: Begun[]) => void;
}

export interface ApplyOptions {
  limit: number;
  /** Advance the orders at once, ahead of their workflows. */
  catchUp: boolean;
  /** Leave younger events for later, but for those of an order that has an older one. */
  olderThanMs?: number;
  /** In a catch-up, who takes the first questions to the app, which are then begun in the same transaction. */
  asker?: Asker | null;
}

const claimSql = (which: string): string => `
  with claimed as (
    delete from pakka.event_queue
    where event_id = any(array(select event_id from pakka.event_queue ${which}))
    returning ${QUEUED_COLUMNS})
  select * from claimed order by "eventId"`;
/** Claims the snapshots among the oldest events. The others stay queued, and are given with no reading. */
const CLAIM_OLDEST_SNAPSHOTS = `
  with oldest as (
    select event_id, order_ref from pakka.event_queue
    where $2::integer is null or queued_at < now() - $2 * interval '1 millisecond'
    order by event_id limit $1 for update skip locked
  ), claimed as (
    delete from pakka.event_queue
    where event_id = any(array(select event_id from oldest where order_ref is not null))
    returning ${QUEUED_COLUMNS})
  select * from claimed union all select event_id, null, null, null from oldest where order_ref is null
  order by "eventId"`;
const CLAIM_THESE = claimSql('where event_id = any($1) for update skip locked');

function unprocessable(queued: Queued, detail: string): StandaloneCaseDraft {
  const { eventId, parsed, ref } = queued;
  const about =
    parsed.kind === 'charge'
      ? caseFieldsOfCharge(parsed.request)
      : { subject: { kind: 'event', eventId } as const };
  const where = ref === null ? '' : ` (${ref})`;
  return {
    ...about,
    reason: 'unprocessable_event',
    detail: detail + where,
    eventId,
    queued,
  };
}

function subjectOfCharge(request: BookingRequest): Subject {
  return { kind: 'request', fingerprint: fingerprintOf(request) };
}

function caseFieldsOfCharge(
  request: BookingRequest,
): Pick<StandaloneCaseDraft, 'subject' | 'bookingId' | 'money'> {
  return { subject: subjectOfCharge(request), bookingId: request.id, money: moneyOf(request, request) };
}

async function applyCharges(tx: Transaction, claimed: Queued[]): Promise<StandaloneCaseDraft[]> {
  const charges = claimed
    .flatMap((queued) =>
      queued.parsed.kind === 'charge' ? [{ ...queued.parsed, eventId: queued.eventId, queued }] : [],
    )
    .sort((a, b) => Number(a.dead) - Number(b.dead));
  if (charges.length === 0) return [];
  const results = await registerAll(tx, charges);

  const caseDrafts: StandaloneCaseDraft[] = [];
  const begun: Subject[] = [];
  charges.forEach(({ request, eventId, queued }, index) => {
    const result = results[index];
    if (result instanceof Refusal) caseDrafts.push(unprocessable(queued, result.message));
    else if (result) begun.push(subjectOfCharge(request));
    else {
      caseDrafts.push({
        ...caseFieldsOfCharge(request),
        reason: 'dead_letter',
        eventId,
        detail: `The request to charge for booking ${request.id} never reached the ledger as a live message.`,
        queued: { ...queued, parsed: { kind: 'charge', request, dead: false } },
      });
    }
  });
  for (const reason of ['dead_letter', 'unprocessable_event'] as const)
    await resolveStandaloneCases(tx, reason, begun);
  return caseDrafts;
}

async function applySnapshots(
  tx: Transaction,
  claimed: Queued[],
  { catchUp, asker }: Pick<ApplyOptions, 'catchUp' | 'asker'>,
  claimedOnly: boolean,
): Promise<void> {
  if (claimed.length === 0) return;
  const found = await ensureOrders(
    tx,
    claimed.map(({ provider, ref }) => ({ provider: provider ?? '', ref: ref ?? '' })),
  );
  const keys = [...found.values()];
  const asking = new Set(keys.slice(0, asker?.room() ?? 0));
  const { begun, context } = await updateOrders(tx, {
    keys,
    claimed,
    claimedOnly,
    updaterOf: ({ key }) => (catchUp ? (asking.has(key) ? 'asking' : 'catch-up') : 'other'),
  });
  const asks = await describeBegun(tx, context, begun);
  tx.afterCommit(() => asker?.ask(asks));
}

/** Events that are about no order of a provider's: charge requests, and what could not be read. */
async function applyRequests(tx: Transaction, claimed: Queued[]): Promise<void> {
  const caseDrafts = await applyCharges(tx, claimed);
  for (const { eventId, parsed } of claimed) {
    if (parsed.kind !== 'unreadable') continue;
    caseDrafts.push({
      reason: 'unreadable_event',
      subject: { kind: 'event', eventId },
      detail: parsed.reason,
      eventId,
    });
  }
  await openStandaloneCases(tx, caseDrafts);
}

/** Applies particular events apart from the rest, and makes a case of each one that fails alone. */
async function applyApart(
  db: Database,
  events: Pick<Queued, 'eventId'>[],
  applyThem: (tx: Transaction, claimed: Queued[]) => Promise<void>,
): Promise<void> {
  if (events.length === 0) return;
  const withClaim = (
    ids: number[],
    use: (tx: Transaction, claimed: Queued[]) => Promise<unknown>,
  ): Promise<unknown> => db.transaction(async (tx) => use(tx, await tx.query<Queued>(CLAIM_THESE, [ids])));
  await isolating(
    events.map(({ eventId }) => eventId),
    async (ids) => [await withClaim(ids, applyThem)],
    (id, error) =>
      withClaim([id], (tx, claimed) =>
        openStandaloneCases(
          tx,
          claimed.map((queued) => unprocessable(queued, messageOf(error))),
        ),
      ),
  );
}

/** Applies the oldest events that no other process has claimed, and returns how many. */
export async function applyEvents(db: Database, options: ApplyOptions): Promise<number> {
  let oldest: Queued[] = [];
  const snapshots = (): Queued[] => oldest.filter(({ ref }) => ref !== null);
  try {
    await db.transaction(async (tx) => {
      oldest = await tx.query<Queued>(CLAIM_OLDEST_SNAPSHOTS, [options.limit, options.olderThanMs]);
      await applySnapshots(tx, snapshots(), options, false);
    });
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    await applyApart(db, snapshots(), (tx, claimed) => applySnapshots(tx, claimed, { catchUp: false }, true));
  }
  // In a transaction of their own: one that had locked the snapshots' orders and seats would take these out of turn.
  await applyApart(
    db,
    oldest.filter(({ ref }) => ref === null),
    applyRequests,
  );
  return oldest.length;
}

/** How long ago each of the latest queued events came, newest first. */
export async function latestQueuedAges(db: Database, limit: number): Promise<number[]> {
  const rows = await db.transaction((tx) =>
    tx.query<{ ageMs: number }>(
      `select date_part('epoch', now() - queued_at) * 1000 as "ageMs" from pakka.event_queue order by event_id desc limit $1`,
      [limit],
    ),
  );
  return rows.map(({ ageMs }) => ageMs);
}

/**
 * Applies any charge requests for these bookings that are still queued, so that their senders can read them at once.
 * The lock waits for a processor that has claimed the request.
 */
export async function applyRequestsFor(db: Database, bookingIds: string[]): Promise<void> {
  await db.transaction(async (tx) => {
    const which =
      'where event_id = any(array(select id from pakka.payment_events where booking_id = any($1))) and order_ref is null';
    await applyRequests(
      tx,
      await tx.query<Queued>(claimSql(`${which} order by event_id for update`), [bookingIds]),
    );
  });
}

/** Puts the event that a case is about back in the queue. */
export async function requeue(tx: Sql, caseId: string): Promise<void> {
  await tx.query(
    `insert into pakka.event_queue (event_id, provider, order_ref, parsed)
     select event_id, queued ->> 'provider', queued ->> 'ref', queued -> 'parsed' from pakka.cases where id = $1`,
    [caseId],
  );
  await wake(tx, 'applyEvents');
}
