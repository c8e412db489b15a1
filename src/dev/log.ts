import { pino, type Logger } from 'pino';
import { printable } from '../cli/output.js';
import { logOptions } from '../cli/wiring.js';
import type { Progress } from './servers/server.js';

const REPEAT_AFTER_MS = 30_000;
const MAX_LINE = 200;
const SHOWN_FIELDS = ['bookingId', 'caseId', 'reason', 'answer', 'code', 'cause', 'fix'];

/** Logs JSON to `file`, which it starts afresh, and hands each warning and error to `show` as a short line. */
export function createDevLog(file: string, show: Progress): Logger {
  const recent = new Set<string>();
  function write(json: string): void {
    const entry = JSON.parse(json) as Record<string, unknown>;
    const details = SHOWN_FIELDS.map((field) => entry[field]).filter((value) => typeof value === 'string');
    const said = [`${String(entry.level)}: ${String(entry.msg)}`, ...details].join(' · ');
    const line = printable(said.replace(/\s+/g, ' ').slice(0, MAX_LINE));
    if (recent.has(line)) return;
    recent.add(line);
    setTimeout(() => recent.delete(line), REPEAT_AFTER_MS).unref();
    show(line);
  }
  return pino(
    logOptions('info'),
    pino.multistream([
      { level: 'trace', stream: pino.destination({ dest: file, append: false, mode: 0o600, sync: true }) },
      { level: 'warn', stream: { write } },
    ]),
  );
}
