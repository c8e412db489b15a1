/** Recovery of a period that a person names. It has no budget, makes one request at a time, and keeps no cursor. */
import { setTimeout as delay } from 'node:timers/promises';
import pRetry from 'p-retry';
import type { Period } from '../contracts/period.js';
import { LIST_KINDS, ProviderError, type ListQuery, type Provider } from '../providers/provider.js';
import { readControls } from '../store/db/controls.js';
import type { Database } from '../store/db/database.js';
import { knownOrders } from './known-orders.js';
import { scanPage, type Recovery, type Scan, type Tally } from './page.js';
import { quietFor } from './run.js';

export interface Backfill {
  db: Database;
  provider: Provider;
  period: Pick<Period, 'from' | 'to'>;
  tally: Tally;
  /** @param share How much of the period the list has covered, from 0 to 1. */
  onPage: (kind: ListQuery['kind'], share: number) => void;
}

export interface Unended {
  provider: string;
  paymentId: string;
  orderId: string | null;
  bookingId: string | null;
  amount: number;
  currency: string;
  createdAt: string;
  /** `missing` and `before_adoption` are not in the ledger as captured; only the first would be acted on. */
  state: 'missing' | 'before_adoption' | 'in_flight' | 'refunding';
}

const RETRIES = 5;
const LONGEST_WAIT_MS = 300_000;

/** It waits where a scheduled run would stop. */
export interface PatientRecovery extends Recovery {
  ask: <Reply>(call: (signal: AbortSignal) => Promise<Reply>) => Promise<Reply>;
}

export async function begin({ db, provider, period, tally, onPage }: Backfill): Promise<PatientRecovery> {
  const { adoptFrom, policy } = await readControls(db);
  const list: Provider['list'] = async (query, signal) => {
    const page = await provider.list(query, signal);
    const last = page.items.at(-1);
    const reached = (last?.payments[0] ?? last?.refunds[0] ?? last?.disputes[0])?.createdAt ?? period.to;
    onPage(query.kind, page.next === null ? 1 : (period.to - reached) / (period.to - period.from));
    return page;
  };
  const mayPass = (error: Error): boolean =>
    error instanceof ProviderError &&
    error.kind !== 'rejected' &&
    !['bad_credentials', 'unreadable_reply'].includes(error.code) &&
    (quietFor(error) ?? 0) <= LONGEST_WAIT_MS;
  return {
    ...{ db, provider: { ...provider, list }, adoptFrom, backfill: true, tally },
    ask: (call) =>
      pRetry(() => (tally.requests++, call(AbortSignal.timeout(policy.bankTimeoutMs))), {
        retries: RETRIES,
        minTimeout: 250,
        randomize: true,
        shouldRetry: async ({ error }) => mayPass(error) && (await delay(quietFor(error) ?? 0, true)),
      }),
  };
}

/** Providers take whole seconds with both ends included, and round outwards. */
function firstPage(kind: ListQuery['kind'], { from, to }: Backfill['period']): Scan & ListQuery {
  return { kind, from, to: Math.max(from, Math.ceil(to / 1000 - 1) * 1000), cursor: null, fetched: [] };
}

/** Records all that the ledger lacks of the period, the account's past included. */
export async function backfill(job: Backfill): Promise<void> {
  const recovery = await begin(job);
  for (const kind of LIST_KINDS) {
    const scan = firstPage(kind, job.period);
    while ((await scanPage(recovery, scan)) === 'more');
  }
}

/** The period's captured payments that have no ending, and the listed entries that cannot be read. It writes nothing. */
export async function findUnended(job: Backfill): Promise<{ unended: Unended[]; unreadable: string[] }> {
  const { db, provider, adoptFrom, ask, tally } = await begin(job);
  const unended = new Map<string, Unended>();
  const unreadable = new Set<string>();
  const scan = firstPage('payments', job.period);
  do {
    const page = await ask((signal) => provider.list(scan, signal));
    tally.listed += page.items.length + page.unreadable.length;
    for (const { id } of page.unreadable) unreadable.add(id);
    const orders = await knownOrders(
      db,
      provider.name,
      page.items.flatMap(({ orderRef }) => orderRef ?? []),
    );
    for (const { orderRef, payments } of page.items) {
      const order = orders.get(orderRef);
      for (const { id, status, amount, currency, createdAt } of payments) {
        if (status !== 'captured') continue;
        const known = order?.payments.find((payment) => payment.id === id && payment.status === 'captured');
        const absent = createdAt < adoptFrom && !order?.booking ? 'before_adoption' : 'missing';
        const state = known ? (known.standing ?? 'in_flight') : absent;
        if (state === 'booked' || state === 'returned' || state === 'set_aside' || state === 'in_review')
          continue;
        unended.set(id, {
          ...{
            provider: provider.name,
            paymentId: id,
            orderId: orderRef,
            bookingId: order?.booking?.id ?? null,
          },
          ...{ amount, currency, createdAt: new Date(createdAt).toISOString(), state },
        });
      }
    }
    scan.cursor = page.next;
  } while (scan.cursor !== null);
  return { unended: [...unended.values()], unreadable: [...unreadable] };
}
