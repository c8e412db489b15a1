import { overloaded } from './problems.js';

/** How many requests may be under way: of the app, of operators, and of each route that needs no key. */
const WIDTHS = new Map([
  ['app', 1024],
  ['operator', 128],
]);
const OPEN_ROUTE_WIDTH = 256;

type Lanes = <Result>(lane: string, work: () => Promise<Result>) => Promise<Result>;

/**
 * Refuses at once what would only queue for Postgres or the provider. Work counts until it ends, even if its caller
 * has hung up, and a flood in one lane leaves room in the others.
 */
export function createLanes(): Lanes {
  const underWay = new Map<string, number>();
  const add = (lane: string, change: number): unknown =>
    underWay.set(lane, (underWay.get(lane) ?? 0) + change);
  return async (lane, work) => {
    const width = WIDTHS.get(lane) ?? OPEN_ROUTE_WIDTH;
    if (underWay.get(lane) === width) throw overloaded(`${width} requests like this one are under way.`);
    add(lane, 1);
    try {
      return await work();
    } finally {
      add(lane, -1);
    }
  };
}
