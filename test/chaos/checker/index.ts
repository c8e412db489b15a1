/** Judges a run from its evidence alone. Nothing here comes from the product. */
import type { Outage } from '../havoc.js';
import type { Evidence } from '../records.js';
import { calledCasesExist, onlyCalledCases, uncalledCases } from './cases.js';
import { fileEvidence, type File } from './files.js';
import {
  bookingIsPaid,
  chargedOnce,
  endingsOf,
  expectedEnding,
  oneEnding,
  refundedOf,
  refundedOnce,
  STANDINGS,
} from './money.js';
import { appHeard } from './notices.js';

export interface Violation {
  check: string;
  what: string;
  file?: File;
}

/** However well each is explained, faults may send only this share of sales to a person. */
const MOST_UNCALLED = { share: 0.005, atLeast: 10 };

/** The words by which each worker that must not start says why. */
const REFUSALS: Partial<Record<Outage['kind'], string>> = {
  'forgetful worker': 'CONFIRM_URL=off',
  'foreign worker': 'another installation',
};

function* seats({ capacities, ledger }: Evidence, files: File[]) {
  const sold = new Map<string | null, number>();
  for (const { sale, status } of files) {
    if (status === 'confirmed' || status === 'pending')
      sold.set(sale.resourceId, (sold.get(sale.resourceId) ?? 0) + sale.seats);
  }
  const counted = new Map(ledger.resources.map(({ id, taken }) => [id, taken]));
  for (const [id, capacity] of Object.entries(capacities)) {
    const taken = sold.get(id) ?? 0;
    if (taken > capacity) yield `${id} has ${capacity} seats, and the app has ${taken} held or confirmed.`;
    else if (counted.get(id) !== taken)
      yield `The app has ${taken} seats of ${id} taken, and Pakka counts ${counted.get(id)}.`;
  }
}

export function check(evidence: Evidence): Violation[] {
  const { ledger, books, outages, settling } = evidence;
  const { files, strays } = fileEvidence(evidence);
  const recorded = new Set(ledger.eventHashes);
  const known = new Map(ledger.payments.map((payment) => [payment.id, payment]));
  const atBank = new Map(books.payments.map((payment) => [payment.id, payment]));

  function* ledgerAgrees(file: File) {
    for (const payment of file.captured) {
      const [ending] = endingsOf(file, payment);
      const ours = known.get(payment.id);
      const disputed = file.cases.some(({ reason, outcome }) => reason === 'dispute' && outcome === null);
      const standing = disputed ? 'in_review' : ending && STANDINGS[ending];
      const refunded = refundedOf(file, payment);
      if (
        ours?.amount !== payment.amount ||
        ours.refunded !== refunded ||
        (standing && ours.standing !== standing)
      )
        yield `${payment.id} is ${ending}, ${refunded} of ${payment.amount} refunded; the ledger has ${JSON.stringify(ours)}.`;
    }
  }

  const ofEachSale: Record<string, (file: File) => Iterable<string>> = {
    'one ending': oneEnding,
    'charged once': chargedOnce,
    'refunded once': refundedOnce,
    'booking is paid': bookingIsPaid,
    'expected ending': expectedEnding,
    'no needless case': (file) => onlyCalledCases(file, outages),
    'needed case': calledCasesExist,
    'app heard': appHeard,
    'ledger agrees': ledgerAgrees,
    'acknowledged is recorded': ({ sale }) =>
      sale.requests.flatMap(({ via, sha256 }) =>
        recorded.has(sha256) ? [] : `A charge request by ${via} is not in the ledger.`,
      ),
  };

  const uncalled = files.flatMap(uncalledCases).length;
  const allowed = Math.max(MOST_UNCALLED.atLeast, Math.floor(files.length * MOST_UNCALLED.share));
  const ofTheRun: Record<string, Iterable<string>> = {
    'no incident': evidence.incidents,
    'other settings refused': outages.flatMap(({ kind, refusal = 'nothing' }) =>
      refusal.includes(REFUSALS[kind] ?? '')
        ? []
        : `A ${kind} should have been refused, and said: ${refusal}`,
    ),
    'settles in time':
      settling.unfinished.length > 0 || settling.tookMs > settling.limitMs
        ? [`After ${settling.tookMs} ms: ${settling.unfinished.join(', ') || 'only just settled'}.`]
        : [],
    'one ending': strays.payments.map(({ id }) => `${id} is at the bank, and belongs to no sale.`),
    'never oversold': seats(evidence, files),
    'shares reversed': books.transfers.flatMap(({ id, paymentId, amount, reversed }) => {
      const payment = atBank.get(paymentId);
      const due = payment?.refunded === payment?.amount ? amount : 0;
      return reversed === due ? [] : `${reversed} of transfer ${id} on ${paymentId} is reversed, not ${due}.`;
    }),
    'acknowledged is recorded': evidence.acknowledged.flatMap((hash) =>
      recorded.has(hash) ? [] : `The webhook with SHA-256 ${hash} got a 2xx, and is not in the ledger.`,
    ),
    'ledger agrees': [
      ...strays.bookings.map((id) => `Booking ${id} is in the ledger, and belongs to no sale.`),
      ...ledger.payments.flatMap(({ id }) =>
        atBank.get(id)?.status === 'captured' ? [] : `${id} is captured only in the ledger.`,
      ),
    ],
    'no needless case': [
      ...strays.cases.map(
        ({ id, reason, detail }) => `Case ${id} (${reason}: ${detail}) belongs to no sale.`,
      ),
      ...(uncalled > allowed
        ? [`${uncalled} cases were not called for, and faults may account for ${allowed}.`]
        : []),
    ],
  };

  return [
    ...Object.entries(ofTheRun).flatMap(([check, found]) => [...found].map((what) => ({ check, what }))),
    ...Object.entries(ofEachSale).flatMap(([check, find]) =>
      files.flatMap((file) => [...find(file)].map((what) => ({ check, what, file }))),
    ),
  ];
}
