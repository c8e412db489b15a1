/**
 * Keeps Pakka under Stripe's rate limits: 25 requests a second on one endpoint, and on a whole account 100, or 25 in
 * test mode. Each request waits for a turn, and all processes share the turns.
 */
import { setTimeout as delay } from 'node:timers/promises';
import { NOT_SENT } from '../../domain/operations/outcome.js';
import { ProviderError } from '../provider.js';

export interface PaceOptions {
  /** Requests a second on one endpoint. */
  perSecond: number;
  /** Takes a lane's next turn and gives the wait for it. Null, with no turn taken, if that is over `longestWaitMs`. */
  takeTurn: (lane: string, gapMs: number, longestWaitMs: number) => Promise<number | null>;
}

/** Resolves when a request may be sent. Otherwise it fails with `NOT_SENT`, which costs a charge no attempt. */
export type Pace = (endpoint: string, longestWaitMs: number, signal: AbortSignal) => Promise<void>;

export const LONGEST_WAIT_MS = {
  /** For the first request of an attempt. A longer wait would fill the places that other providers' calls need. */
  newWork: 1000,
  /** For a payer who is waiting, and for work that has begun. */
  urgent: 4000,
};

const ENDPOINTS_A_LIVE_ACCOUNT_ALLOWS = 4;

export function createPace({ perSecond, takeTurn }: PaceOptions, live: boolean): Pace {
  const gapMs = 1000 / perSecond;
  const lastToReturn = new Map<string, number>();

  /** Those that are turned away are told to come back one after another, at the rate at which they can be served. */
  function turnAway(lane: string): ProviderError {
    // In test mode the two or three requests of one attempt share a lane.
    const spacingMs = live ? gapMs : 2.5 * gapMs;
    const returnAt = Math.max(lastToReturn.get(lane) ?? 0, Date.now() + LONGEST_WAIT_MS.newWork) + spacingMs;
    lastToReturn.set(lane, returnAt);
    return new ProviderError('unreachable', NOT_SENT, { retryAfterMs: Math.ceil(returnAt - Date.now()) });
  }

  async function wait(
    lane: string,
    laneGapMs: number,
    longestMs: number,
    signal: AbortSignal,
  ): Promise<void> {
    // Whatever stops the wait, be it Postgres or the caller's deadline, the request has certainly not left.
    const waitMs = await takeTurn(`stripe:${lane}`, laneGapMs, longestMs).catch(() => null);
    const hasTurn = waitMs !== null && (await delay(waitMs, true, { signal }).catch(() => false));
    if (!hasTurn) throw turnAway(lane);
  }

  return async (endpoint, longestWaitMs, signal) => {
    if (live) await wait(endpoint, gapMs, longestWaitMs, signal);
    await wait('account', live ? gapMs / ENDPOINTS_A_LIVE_ACCOUNT_ALLOWS : gapMs, longestWaitMs, signal);
  };
}

/** Such as `POST /v1/payment_intents/:id/confirm`. */
export function endpointOf(method: string, url: string): string {
  return `${method} ${new URL(url).pathname.replace(/^(\/v1\/(?:payment_intents|charges))\/[^/]+/, '$1/:id')}`;
}
