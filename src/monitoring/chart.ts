/** Captured payments and the time to confirm them, bar by bar. */
const MINUTE = 60_000;

export const CHART_RANGES = {
  '1h': { name: 'hour', bars: 60, barMs: MINUTE },
  '24h': { name: '24 hours', bars: 48, barMs: 30 * MINUTE },
  '7d': { name: '7 days', bars: 56, barMs: 180 * MINUTE },
};
export type ChartRange = keyof typeof CHART_RANGES;

export const ACTIVITY_KINDS = ['captured', 'confirmed', 'found'] as const;

export interface Tally {
  bar: number;
  kind: (typeof ACTIVITY_KINDS)[number];
  /** A confirmation took up to 2^(bin/4) ms, so a percentile is at most 19% too high. */
  bin: number;
  count: number;
}

export interface Figures {
  captured: number;
  confirmed: number;
  /** Null when nothing was confirmed. */
  medianMs: number | null;
  p95Ms: number | null;
}

export interface Chart extends Figures {
  range: ChartRange;
  bars: (Figures & { at: number })[];
}

function figuresOf(tallies: readonly Tally[]): Figures {
  const count = (kind: Tally['kind']): number =>
    tallies.reduce((sum, tally) => sum + (tally.kind === kind ? tally.count : 0), 0);
  const confirmed = count('confirmed');
  function percentile(share: number): number | null {
    let left = confirmed * share;
    const reached = tallies.find((tally) => tally.kind === 'confirmed' && (left -= tally.count) <= 0);
    return reached ? 2 ** (reached.bin / 4) : null;
  }
  return { captured: count('captured'), confirmed, medianMs: percentile(0.5), p95Ms: percentile(0.95) };
}

/** @param tallies In the order of their bins. */
export function chartOf(range: ChartRange, from: number, tallies: readonly Tally[]): Chart {
  const { bars, barMs } = CHART_RANGES[range];
  return {
    range,
    ...figuresOf(tallies),
    bars: Array.from({ length: bars }, (_, bar) => ({
      at: from + bar * barMs,
      ...figuresOf(tallies.filter((tally) => tally.bar === bar)),
    })),
  };
}
