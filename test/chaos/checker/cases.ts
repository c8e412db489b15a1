/** A case must be one that the scenario called for, or one that the bank's log and the outages account for. */
import type { Outage } from '../havoc.js';
import type { LedgerCase } from '../records.js';
import { Tally } from '../tally.js';
import type { File } from './files.js';

/** Pakka's default, which a run leaves as it is. */
const ATTEMPTS = 5;
const DELIVERIES = 5;

/** The outages between two times that can cut a worker's attempt short. */
function cuts(outages: Outage[], from: number, to: number) {
  return outages.filter(
    (outage) => /^(worker|Postgres)/.test(outage.kind) && outage.from <= to && outage.to >= from,
  );
}

/** The bank's calls since the sale's last case of this kind, and the most attempts that they and the outages explain. */
function roundOf({ sale, calls, cases }: File, known: LedgerCase, outages: Outage[]) {
  const earlier = cases.filter(
    ({ reason, openedAt }) => reason === known.reason && openedAt < known.openedAt,
  );
  const from = earlier.at(-1)?.openedAt ?? sale.startedAt;
  const round = calls.filter(({ at }) => at >= from && at <= known.openedAt);
  const sends = round.filter(({ operation }) => operation === known.reason.replace('_failed', ''));
  const others = round.filter((call) => !sends.includes(call));
  const faulted = others.filter(({ answer }) => answer !== 200).length;
  // A look-up is several requests, so the one made most often says how many there were. A search for the order
  // shows that an earlier attempt was not told of it in time.
  const answered = (wanted: string) =>
    others.filter(({ operation, answer }) => operation === wanted && answer === 200);
  const looked =
    Math.max(0, ...Tally.of(answered('lookUp').map(({ path }) => path)).values()) +
    Math.max(0, answered('findOrder').length - faulted);
  return {
    sends: sends.length,
    explained: sends.length + faulted + looked + cuts(outages, from, known.openedAt).length,
  };
}

/** Why faults cannot have led to this case, or null if they can. */
function unexplained(file: File, known: LedgerCase, outages: Outage[]) {
  if (known.reason === 'charge_failed' || known.reason === 'capture_failed') {
    const { sends, explained } = roundOf(file, known, outages);
    if (sends > ATTEMPTS) return `the bank was asked ${sends} times`;
    return explained < ATTEMPTS ? `the bank's log and the outages explain only ${explained} attempts` : null;
  }
  if (known.reason === 'dead_letter' && file.sale.requests.some(({ via }) => via === 'pubsub')) {
    const during = cuts(outages, file.sale.startedAt, known.openedAt);
    const refused = during.length >= DELIVERIES || during.some(({ kind }) => kind === 'Postgres restart');
    return refused ? null : 'nothing kept its message from being recorded';
  }
  return 'the scenario called for no such case';
}

/** The first case of each reason that was called for is that one. */
export function uncalledCases({ sale, cases }: File) {
  const called = sale.calledFor.map((call) => cases.find(({ reason }) => reason === call.reason));
  return cases.filter((known) => !called.includes(known));
}

export function* onlyCalledCases(file: File, outages: Outage[]) {
  const uncalled = uncalledCases(file);
  for (const known of file.cases) {
    const about = `Case ${known.id} (${known.reason}: ${known.detail})`;
    // Even where the scenario calls for it, the attempts must have been made.
    if (!uncalled.includes(known) && known.reason !== 'charge_failed') continue;
    const why = unexplained(file, known, outages);
    if (why) yield `${about} was opened, but ${why}.`;
    else if (uncalled.includes(known) && known.outcome !== 'retry' && known.outcome !== 'resolved')
      yield `${about} was retried, but its outcome is ${known.outcome}.`;
  }
}

export function* calledCasesExist({ sale, cases }: File) {
  for (const { reason, outcome } of sale.calledFor) {
    const known = cases.find((candidate) => candidate.reason === reason);
    if (!known) yield `It calls for a case for ${reason}, and has none.`;
    else if (known.outcome !== outcome)
      yield `Case ${known.id} (${reason}) should be ${outcome ?? 'open'}, and is ${known.outcome ?? 'open'}.`;
  }
}
