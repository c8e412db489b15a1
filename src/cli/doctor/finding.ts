import pTimeout from 'p-timeout';
import { messageOf } from '../../contracts/text.js';

/** A warning is worth a look, but may be meant, so it does not fail the command. */
export type Finding =
  | { name: string; result: 'ok'; detail: string }
  | { name: string; result: 'warning' | 'failed'; detail: string; fix: string };

export const passed = (name: string, detail: string): Finding => ({ name, result: 'ok', detail });
export const warned = (name: string, detail: string, fix: string): Finding => ({
  name,
  result: 'warning',
  detail,
  fix,
});
export const failed = (name: string, detail: string, fix: string): Finding => ({
  name,
  result: 'failed',
  detail,
  fix,
});

export const CALL_TIMEOUT_MS = 5000;
const PART_TIMEOUT_MS = 15_000;

/** Runs one part's checks. If they throw or hang, that is one more finding, after those made so far. */
export async function examine(name: string, fix: string, checks: AsyncIterable<Finding>): Promise<Finding[]> {
  const findings: Finding[] = [];
  async function collect(): Promise<Finding[]> {
    for await (const finding of checks) findings.push(finding);
    return findings;
  }
  const message = `No answer in ${PART_TIMEOUT_MS / 1000} s.`;
  return pTimeout(collect(), { milliseconds: PART_TIMEOUT_MS, message }).catch((error: unknown) => {
    const cause =
      error instanceof Error && error.name !== 'Unavailable' && error.cause
        ? `: ${messageOf(error.cause)}`
        : '';
    return [...findings, failed(name, messageOf(error) + cause, fix)];
  });
}
