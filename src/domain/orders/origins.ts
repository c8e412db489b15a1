/** What money with no booking came through. The app's own references are often there, and not on the order. */
import { stringify } from 'safe-stable-stringify';
import type { Order } from './order.js';
import type { Origin } from './snapshot.js';

/** A payment comes through two or three things at most. */
const MAX_ORIGINS = 20;

/** What the app said without these references does not count, so it is asked again. */
function offerAgain(order: Order): void {
  for (const payment of order.payments) if (payment.setAside === 'not_mine') payment.setAside = null;
  for (const operation of order.operations) if (operation.kind === 'ask_app') operation.state = 'done';
}

/** @param fetched Whether they are fresh from the provider. A webhook's may be older than those known. */
export function mergeOrigins(order: Order, origins: readonly Origin[], fetched: boolean): void {
  const known = order.origins ?? [];
  const byId = new Map(known.map((origin) => [origin.id, origin]));
  for (const origin of origins) if (fetched || !byId.has(origin.id)) byId.set(origin.id, origin);
  const merged = [...byId.values()].slice(0, MAX_ORIGINS);
  if (stringify(merged) === stringify(known)) return;
  order.origins = merged;
  offerAgain(order);
}
