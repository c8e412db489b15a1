/** A run and its violations, in words. */
import { uncalledCases } from './checker/cases.js';
import { fileEvidence, type File } from './checker/files.js';
import type { Violation } from './checker/index.js';
import { endingsOf } from './checker/money.js';
import { WEBHOOK_FAULTS, type Outage } from './havoc.js';
import type { Run } from './run.js';
import { Tally } from './tally.js';

const SHOWN_OF_EACH_CHECK = 5;
/** An outage this long before a sale may still bear on it. */
const AFTERMATH_MS = 5000;
const TIMELINE_LINES = 40;

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

export function summary({ evidence, appMishaps, webhooksDropped, playedMs }: Run) {
  const { books, calls, outages, ledger, settling, sales, acknowledged } = evidence;
  const { files } = fileEvidence(evidence);
  const faulted = calls.filter(
    ({ answer }) => typeof answer === 'string' || answer === 429 || (answer ?? 0) >= 500,
  );
  const chances = (['repeat', 'delay', 'reorder'] as const).map((name) => `${name} ${WEBHOOK_FAULTS[name]}`);
  const endings = files.flatMap((file) =>
    file.captured.map((payment) => endingsOf(file, payment).join(' and ') || 'none'),
  );
  const rows = {
    Played: `${sales.length} sales of ${new Set(sales.map(({ scenario }) => scenario)).size} scenarios in ${seconds(playedMs)}`,
    Payments: `${books.payments.length}: ${Tally.of(books.payments.map(({ provider }) => provider))}`,
    'Charge requests': Tally.of(sales.flatMap(({ requests }) => requests.map(({ via }) => `by ${via}`))),
    Outages: Tally.of(outages.map(({ kind }) => kind)),
    'Bank faults': `${faulted.length} in ${calls.length} calls: ${Tally.of(faulted.map(({ answer }) => `× ${answer}`))}`,
    'App faults': Tally.of(
      [...appMishaps].flatMap(([name, count]) => Array<string>(count).fill(`× ${name}`)),
    ),
    Webhooks: `${acknowledged.length} acknowledged, ${webhooksDropped} dropped; chance of ${chances.join(', ')}`,
    'Captured payments': `${endings.length}: ${Tally.of(endings)}`,
    Bookings: Tally.of(files.flatMap(({ status }) => status ?? [])),
    Cases: Tally.of(ledger.cases.map(({ reason }) => reason)),
    'Their outcomes': Tally.of(ledger.cases.map(({ outcome }) => outcome ?? 'open')),
    'Not called for': Tally.of(files.flatMap(uncalledCases).map(({ reason }) => reason)),
    Settling: `${settling.unfinished.length > 0 ? 'unfinished after ' : ''}${seconds(settling.tookMs)}; the limit is ${seconds(settling.limitMs)}`,
  };
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(18)} ${value}`)
    .join('\n');
}

function timeline({ sale, calls, payments, refunds, cases }: File, outages: Outage[]) {
  const events: (readonly [number, string])[] = [
    ...calls.map(
      ({ at, method, path, answer }) => [at, `bank: ${method} ${path.slice(0, 80)} gave ${answer}`] as const,
    ),
    ...payments.map(
      ({ createdAt, id, amount, status }) =>
        [createdAt, `payment ${id} of ${amount}, now ${status}`] as const,
    ),
    ...refunds.map(
      ({ createdAt, id, amount, by, status }) =>
        [createdAt, `refund ${id} of ${amount} by ${by}, now ${status}`] as const,
    ),
    ...cases.map(
      ({ openedAt, id, reason, outcome }) =>
        [openedAt, `case ${id}: ${reason}, now ${outcome ?? 'open'}`] as const,
    ),
    ...sale.notices.map(({ at, type, sequence }) => [at, `app: heard ${type}, number ${sequence}`] as const),
  ];
  const last = Math.max(sale.startedAt, ...events.map(([at]) => at));
  for (const { kind, target, from, to } of outages) {
    if (to >= sale.startedAt - AFTERMATH_MS && from <= last + AFTERMATH_MS)
      events.push([from, `${kind} (${target}) for ${seconds(to - from)}`]);
  }
  return events
    .sort((a, b) => a[0] - b[0])
    .slice(0, TIMELINE_LINES)
    .map(([at, what]) => `      ${new Date(at).toISOString().slice(11)} ${what}`);
}

export function verdict(violations: Violation[], outages: Outage[]) {
  if (violations.length === 0) return 'No violation.';
  const counts = Tally.of(violations.map(({ check }) => check));
  const told = new Set<File>();
  const lines = [...counts].flatMap(([name, count]) => [
    `${name}: ${count}`,
    ...violations
      .filter(({ check }) => check === name)
      .slice(0, SHOWN_OF_EACH_CHECK)
      .flatMap(({ what, file }) => {
        if (!file) return `  - ${what}`;
        const { id, scenario, provider } = file.sale;
        const story = told.has(file) ? [] : timeline(file, outages);
        told.add(file);
        return [`  - ${id} (${scenario}; ${provider}): ${what}`, ...story];
      }),
  ]);
  return [...lines, `${violations.length} violations: ${counts}.`].join('\n');
}
