import { seededRandom } from '../../src/sandbox/chance.js';

export type Dice = ReturnType<typeof diceOf>;

/** Each part of a run has a `stream` of its own, so that timing cannot change what another part draws. */
export function diceOf(seed: number, stream: number) {
  const next = seededRandom(seed * 10_000_019 + stream);
  const between = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  return {
    next,
    between,
    chance: (probability: number) => next() < probability,
    pick: <const Items extends unknown[]>(...items: Items): Items[number] =>
      items[between(0, items.length - 1)],
    shuffled: <Item>(items: Item[]) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
