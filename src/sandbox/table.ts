import type { Entry, ProviderName } from './records.js';
import { Refusal } from './refusal.js';

interface Window {
  /** Creation times in Unix seconds, both ends included. */
  from?: number;
  to?: number;
  skip?: number;
  /** The entry that the page before ended on. */
  after?: Entry;
  count: number;
}

/** Entries by id, by what they belong to, and by time. */
export class Table<T extends Entry> {
  private readonly byId = new Map<string, T>();
  private readonly byOwner = new Map<string, T[]>();
  private readonly byTime: Record<ProviderName, T[]> = { razorpay: [], stripe: [] };

  constructor(
    private readonly noun: string,
    private readonly ownersOf: (entry: T) => (string | null)[],
    private readonly onSave: (noun: string, entry: T) => void,
  ) {}

  /** Adds an entry, or records that one has changed. Its owners and its creation time never change. */
  save(entry: T): T {
    const known = this.byId.get(entry.id);
    if (known) Object.assign(known, entry);
    else this.index(entry);
    this.onSave(this.noun, entry);
    return known ?? entry;
  }

  find(id: string | null | undefined): T | undefined {
    return this.byId.get(id ?? '');
  }

  get(id: string, provider?: ProviderName): T {
    const entry = this.byId.get(id);
    if (entry && entry.provider === (provider ?? entry.provider)) return entry;
    throw new Refusal('not_found', `No such ${this.noun}: ${id}`);
  }

  /** In the order in which they were added. */
  of(owner: string): readonly T[] {
    return this.byOwner.get(owner) ?? [];
  }

  all(provider?: ProviderName): readonly T[] {
    return provider ? this.byTime[provider] : [...this.byId.values()];
  }

  page(provider: ProviderName, window: Window): T[] {
    return newestFirst(this.byTime[provider], window);
  }

  private index(entry: T): void {
    this.byId.set(entry.id, entry);
    for (const owner of this.ownersOf(entry)) {
      if (owner === null) continue;
      const siblings = this.byOwner.get(owner);
      if (siblings) siblings.push(entry);
      else this.byOwner.set(owner, [entry]);
    }
    const timeline = this.byTime[entry.provider];
    timeline.splice(countBefore(timeline, entry.createdAt + 1), 0, entry);
  }
}

/** A page of any few entries, such as those of one owner. */
export function pageAmong<T extends Entry>(entries: readonly T[], window: Window): T[] {
  return newestFirst(
    entries.toSorted((a, b) => a.createdAt - b.createdAt),
    window,
  );
}

function newestFirst<T extends Entry>(timeline: T[], { from, to, skip, after, count }: Window): T[] {
  const start = countBefore(timeline, (from ?? 0) * 1000);
  let end = countBefore(timeline, ((to ?? Infinity) + 1) * 1000) - (skip ?? 0);
  if (after) end = Math.min(end, timeline.indexOf(after as T, countBefore(timeline, after.createdAt)));
  return end > start ? timeline.slice(Math.max(start, end - count), end).reverse() : [];
}

function countBefore(timeline: Entry[], time: number): number {
  let [low, high] = [0, timeline.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((timeline[middle]?.createdAt ?? Infinity) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}
