/** Temporal's clock cannot be skipped, so Pakka's waits are shortened. */
export const BANK_TIMEOUT_MS = 2000;
export const STALL_AFTER_MS = 30_000;
/** From the end of the last fault until everything has ended. */
export const SETTLE_WITHIN_MS = 120_000;

export function chaosSettings(payments: number) {
  // Each recovery run lists the last quarter of an hour, which here is every payment.
  const jobSeconds = Math.min(15, Math.max(3, Math.round(payments / 400)));
  return {
    BANK_HOLD: '1s',
    BANK_TIMEOUT: `${BANK_TIMEOUT_MS}ms`,
    BANK_RATE_LIMIT: '1000',
    STRIPE_RATE_LIMIT: '1000',
    BANK_CONCURRENCY: '30',
    CHARGE_QUIET: '8s',
    CAPTURE_AFTER: '500ms',
    APP_TIMEOUT: '2s',
    AUTO_REFUNDS_PER_HOUR: '1000000',
    STALL_AFTER: `${STALL_AFTER_MS}ms`,
    PROCESS_EVERY: '10s',
    RECOVER_EVERY: `${jobSeconds}s`,
    AUDIT_EVERY: `${2 * jobSeconds}s`,
  };
}
