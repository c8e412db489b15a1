/** A repair by the audit could hide a mistake from the checker, so each needs a reason. */
import { longestWaitMs } from './ledger.js';
import { STALL_AFTER_MS } from './settings.js';

const SAMPLE_EVERY_MS = 3000;
/** A repair is logged when its audit ends, some time after the order was seen. */
const LOGGED_WITHIN_MS = 30_000;
/** The audit also reports these of an order that is rightly due, once it has waited for STALL_AFTER. */
const OR_OVERDUE = /^(unended_payment|stuck_confirming|stuck_hold|forgotten_call|confirmed_but_refunded)$/;

export function watchRepairs(databaseUrl: string) {
  let overdueAt = 0;
  async function sample() {
    const waitMs = await longestWaitMs(databaseUrl).catch(() => 0);
    if (waitMs > STALL_AFTER_MS - 2 * SAMPLE_EVERY_MS) overdueAt = Date.now();
  }
  const timer = setInterval(() => void sample(), SAMPLE_EVERY_MS);
  return {
    stop: () => clearInterval(timer),
    /** Faults can lose a workflow, and can keep work waiting. */
    isNeedless: (logLine: string) => {
      const check = /"check":"(\w+)".*the audit made a repair/.exec(logLine)?.[1];
      if (!check || check.endsWith('_without_workflow')) return false;
      return !OR_OVERDUE.test(check) || Date.now() - overdueAt > LOGGED_WITHIN_MS;
    },
  };
}
