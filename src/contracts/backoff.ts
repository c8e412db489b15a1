/** How long to wait between attempts. Temporal's retry policies and the rules both go by these. Times are in ms. */

export interface Backoff {
  initialInterval: number;
  backoffCoefficient: number;
  maximumInterval: number;
}

export const BACKOFFS = {
  /** A charge or a capture. Five attempts span 0.1 + 0.5 + 2.5 + 12.5 s, which outlasts a ten-second blip. */
  limited: { initialInterval: 100, backoffCoefficient: 5, maximumInterval: 5 * 60_000 },
  /** A refund, a look-up or a question to the app, which go on through an outage. */
  patient: { initialInterval: 100, backoffCoefficient: 2, maximumInterval: 5 * 60_000 },
  /** The same, after a failure that waiting is unlikely to mend. */
  hopeless: { initialInterval: 100, backoffCoefficient: 2, maximumInterval: 3_600_000 },
  notification: { initialInterval: 500, backoffCoefficient: 2, maximumInterval: 15 * 60_000 },
} satisfies Record<string, Backoff>;

/** The wait after an attempt has failed, counting attempts from 1. */
export function waitAfter(attempt: number, backoff: Backoff): number {
  return Math.min(
    backoff.initialInterval * backoff.backoffCoefficient ** (attempt - 1),
    backoff.maximumInterval,
  );
}
