import type { Logger } from 'pino';

const LINES_A_SECOND = 5;

interface Allowance {
  since: number;
  written: number;
  skipped: number;
}

const allowances = new WeakMap<Logger, Map<string, Allowance>>();

/**
 * For a line that every request or message may cause. The log is written synchronously, so a flood of them would slow the very
 * process that is shedding load. The next line to be written counts those left out, in `skipped`.
 * @param message Fixed text.
 */
export function logThrottled(log: Logger, level: 'warn' | 'error', fields: object, message: string): void {
  const now = performance.now();
  const byMessage = allowances.get(log) ?? new Map<string, Allowance>();
  const allowance = byMessage.get(message) ?? { since: now, written: 0, skipped: 0 };
  allowances.set(log, byMessage.set(message, allowance));
  if (now - allowance.since >= 1000) Object.assign(allowance, { since: now, written: 0 });
  if (allowance.written >= LINES_A_SECOND) return void (allowance.skipped += 1);
  log[level]({ ...fields, skipped: allowance.skipped || undefined }, message);
  allowance.written += 1;
  allowance.skipped = 0;
}
