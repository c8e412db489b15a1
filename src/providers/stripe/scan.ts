/** Reads one of Stripe's lists, which run from new to old, only as far back as it is needed. */
import type Stripe from 'stripe';
import { member, read, seconds } from '../fields.js';
import type { PageBudget } from '../provider.js';
import { fromReply } from '../snapshots.js';
import { onePage } from './look-up.js';

interface List {
  fetchPage: (stripe: Stripe, paging: Stripe.PaginationParams) => Promise<unknown>;
  /** The id of the intent that an entry belongs to. */
  intentOf: (entry: unknown) => unknown;
}

export interface Scan {
  /** Reads the next page. False if there is none, or no budget for it. */
  more: () => Promise<boolean>;
  /** Whether all that was created at or after a time, in Unix seconds, has been read. */
  covers: (time: number) => boolean;
  /** An intent's entries so far, newest first. */
  of: (intentId: string) => unknown[];
}

export function readListPage(
  stripe: Stripe,
  { list, cursor }: { list: List; cursor: string | null },
): ReturnType<typeof onePage> {
  return onePage((paging) => list.fetchPage(stripe, paging), cursor);
}

export type ReadListPage = (
  page: Parameters<typeof readListPage>[1],
  signal: AbortSignal,
) => ReturnType<typeof onePage>;

export function createdOf(entity: unknown): number {
  return fromReply((value) => read('created', seconds, value), member(entity, 'created'));
}

export function startScan(readPage: ReadListPage, budget: PageBudget, list: List): Scan {
  const byIntent = new Map<unknown, unknown[]>();
  let pages = 0;
  let cursor: string | null = null;
  let oldest = Infinity;

  return {
    async more() {
      const signal = oldest === -Infinity ? null : await budget(pages);
      if (!signal) return false;
      const [entries, next] = await readPage({ list, cursor }, signal);
      for (const entry of entries) {
        const intentId = list.intentOf(entry);
        byIntent.set(intentId, [...(byIntent.get(intentId) ?? []), entry]);
      }
      pages += 1;
      cursor = next;
      oldest = next === null ? -Infinity : createdOf(entries.at(-1));
      return true;
    },
    // The next page may hold more from the same second.
    covers: (time) => oldest < time,
    of: (intentId) => byIntent.get(intentId) ?? [],
  };
}
