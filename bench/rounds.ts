import { median } from './load.js';

export type Figures = Record<string, number>;

/** Has the systems take turns within each round, and gives the median of each figure, by system. */
export async function inRounds(rounds: number, systems: Record<string, (round: number) => Promise<Figures>>) {
  const seen: Record<string, Figures[]> = {};
  for (let round = 1; round <= rounds; round++) {
    for (const [name, run] of Object.entries(systems)) {
      const figures = await run(round);
      (seen[name] ??= []).push(figures);
      const words = Object.entries(figures).map(([figure, value]) => `${figure} ${value.toFixed(1)}`);
      console.error(`Round ${round}, ${name}: ${words.join(', ')}`);
    }
  }
  const medians = (runs: Figures[]): Figures =>
    Object.fromEntries(
      Object.keys(runs[0]!).map((key) => [key, median(runs.flatMap((run) => run[key] ?? []))]),
    );
  return Object.fromEntries(Object.entries(seen).map(([name, runs]) => [name, medians(runs)]));
}
