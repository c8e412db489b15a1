/** Looks up many intents at once, from the lists of charges, refunds, invoice payments and Checkout Sessions. */
import type { Snapshot } from '../../domain/orders/snapshot.js';
import { member } from '../fields.js';
import type { ManyQuery, PageBudget } from '../provider.js';
import { inSeconds, unlessOdd } from '../snapshots.js';
import { readCharge } from './entities.js';
import { OF_EACH_CHARGE, reportOfIntent } from './look-up.js';
import { OF_EACH_SESSION, originsOfSession } from './origins.js';
import { createdOf, startScan, type ReadListPage, type Scan } from './scan.js';

/** For things that Stripe makes together with an intent, in either order. */
const TOGETHER_SECONDS = 60;
/** A session expires after 24 hours at most, and makes no intent after that. */
const SESSION_SECONDS = 24 * 3600 + TOGETHER_SECONDS;

type Scans = Record<'charges' | 'refunds' | 'invoices' | 'sessions', Scan>;

interface Intent {
  id: string;
  entity: unknown;
  created: number;
}

/** @param lte No intent is newer, nor is its session, nor any charge of one that has succeeded. */
function startScans(readPage: ReadListPage, budget: PageBudget, lte: number): Scans {
  const intentOf = (entry: unknown): unknown => member(entry, 'payment_intent');
  return {
    charges: startScan(readPage, budget, {
      fetchPage: (stripe, paging) =>
        stripe.charges.list({ created: { lte }, expand: OF_EACH_CHARGE, ...paging }),
      intentOf: (charge) => member(intentOf(charge), 'id'),
    }),
    refunds: startScan(readPage, budget, {
      fetchPage: (stripe, paging) => stripe.refunds.list(paging),
      intentOf,
    }),
    invoices: startScan(readPage, budget, {
      fetchPage: (stripe, paging) => stripe.invoicePayments.list(paging),
      intentOf: (invoicePayment) => intentOf(member(invoicePayment, 'payment')),
    }),
    sessions: startScan(readPage, budget, {
      fetchPage: (stripe, paging) =>
        stripe.checkout.sessions.list({
          created: { lte: lte + TOGETHER_SECONDS },
          expand: OF_EACH_SESSION,
          ...paging,
        }),
      intentOf,
    }),
  };
}

/** The intent, once all its charges have been read. */
function withAllCharges(charges: Scan, id: string): Intent | null {
  const entity = member(charges.of(id)[0], 'payment_intent');
  const created = entity === undefined ? null : unlessOdd(() => createdOf(entity));
  return created !== null && charges.covers(created) ? { id, entity, created } : null;
}

/** Reads on until the list shows the intent's entry, or that it has none since a time. False if the budget ends first. */
async function readUntilKnown(scan: Scan, intentId: string, since: number): Promise<boolean> {
  while (scan.of(intentId).length === 0 && !scan.covers(since)) if (!(await scan.more())) return false;
  return true;
}

async function hasNone(scan: Scan, intentId: string, since: number): Promise<boolean> {
  return (await readUntilKnown(scan, intentId, since)) && scan.of(intentId).length === 0;
}

async function plainlyPaid(scans: Scans, { id, entity, created }: Intent): Promise<Snapshot | null> {
  const isPlain =
    member(entity, 'status') === 'succeeded' &&
    (await hasNone(scans.refunds, id, created)) &&
    (await hasNone(scans.invoices, id, created - TOGETHER_SECONDS)) &&
    (await readUntilKnown(scans.sessions, id, created - SESSION_SECONDS));
  if (!isPlain) return null;
  return unlessOdd(() => {
    const payments = scans.charges
      .of(id)
      .flatMap((charge) => readCharge(charge).payments)
      .reverse();
    if (payments.some(({ refundedHint }) => refundedHint > 0)) return null;
    return { ...reportOfIntent(entity, payments), origins: scans.sessions.of(id).flatMap(originsOfSession) };
  });
}

export async function* lookUpMany(
  readPage: ReadListPage,
  query: ManyQuery,
  budget: PageBudget,
): AsyncGenerator<Snapshot[]> {
  const wanted = new Set(query.orderRefs.filter((orderRef) => orderRef.startsWith('pi_')));
  const { from, to } = inSeconds(query);
  const scans = startScans(readPage, budget, to);

  while (wanted.size > 0 && !scans.charges.covers(from) && (await scans.charges.more())) {
    const snapshots: Snapshot[] = [];
    for (const intent of [...wanted].flatMap((id) => withAllCharges(scans.charges, id) ?? [])) {
      wanted.delete(intent.id);
      const snapshot = await plainlyPaid(scans, intent);
      if (snapshot) snapshots.push(snapshot);
    }
    yield snapshots;
  }
}
