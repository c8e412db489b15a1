import type { Reply, Route } from '../dialect.js';
import { accountOf } from './details.js';

/** Requests a second. */
const LIMITS = { endpoint: 25, liveAccount: 100, testAccount: 25 };

const TOO_MANY: Reply = {
  status: 429,
  body: { error: { type: 'invalid_request_error', code: 'rate_limit', message: 'Too many requests' } },
};

/** The same routes, refusing what is over Stripe's limits if the account is set to. */
export function withRateLimits(routes: Route[], livemode: boolean): Route[] {
  let lastSecond: { at: number; endpoint: string }[] = [];

  function admits(endpoint: string): boolean {
    const now = performance.now();
    lastSecond = lastSecond.filter(({ at }) => at > now - 1000);
    if (lastSecond.length >= (livemode ? LIMITS.liveAccount : LIMITS.testAccount)) return false;
    if (lastSecond.filter((request) => request.endpoint === endpoint).length >= LIMITS.endpoint) return false;
    lastSecond.push({ at: now, endpoint });
    return true;
  }

  return routes.map(([method, path, operation, handle]) => [
    method,
    path,
    operation,
    (visit) => (!accountOf(visit.books).limitsRate || admits(`${method} ${path}`) ? handle(visit) : TOO_MANY),
  ]);
}
