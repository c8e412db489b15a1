import { searchQuery } from '../../contracts/queries.js';
import { parse } from '../../contracts/requests.js';
import { formatMoney, moneyOf } from '../../domain/orders/currency.js';
import { markSeen } from '../../store/reviews/cases.js';
import { readTimeline } from '../../support/read-timeline.js';
import { spaced } from '../../support/timeline-entries.js';
import type { Timeline } from '../../support/timeline.js';
import { print, type JsonOption } from '../output.js';
import { withStore } from '../store-access.js';

/** In the reader's zone. Swedish is the locale that writes 2027-01-31 19:00:00. */
const clock = new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'medium' });

function line(label: string, ...parts: (string | null)[]): string {
  return label.padEnd(10) + parts.filter(Boolean).join('  ');
}

function entryLines({ at, kind, title, detail, note }: Timeline['entries'][number]): string[] {
  const lead = `${clock.format(new Date(at))}  ${kind.padEnd(14)}`;
  const more = [detail, note && `Note: ${note}`].flatMap((text) => text?.split(/\r?\n/) ?? []);
  return [lead + title, ...more.map((text) => ' '.repeat(lead.length) + text)];
}

function describe({
  summary,
  booking,
  provider,
  orderId,
  workflowId,
  payments,
  refunds,
  cases,
  entries,
  omittedEvents,
}: Timeline): string {
  return [
    summary.text,
    '',
    ...(booking
      ? [
          line(
            'Booking',
            booking.id,
            booking.status,
            booking.reason,
            formatMoney(moneyOf(booking.payment, booking)),
          ),
        ]
      : []),
    ...(orderId ? [line('Order', orderId, provider)] : []),
    ...[payments, refunds].flatMap((rows, index) =>
      rows.map(({ id, status, amount, currency, bankReference }) =>
        line(
          index === 0 ? 'Payment' : 'Refund',
          id,
          status,
          provider && formatMoney(moneyOf({ provider }, { amount, currency })),
          bankReference && `bank reference ${bankReference}`,
        ),
      ),
    ),
    ...cases.map(({ id, status, reason }) => line('Case', id, status, spaced(reason))),
    ...(workflowId ? [line('Workflow', workflowId)] : []),
    '',
    `Times are in ${clock.resolvedOptions().timeZone}.`,
    ...entries.flatMap(entryLines),
    ...(omittedEvents > 0 ? [`${omittedEvents} events from the middle are left out.`] : []),
  ].join('\n');
}

/** @param words An id, which the shell splits where a bank prints spaces in it. */
export async function show(words: string[], options: JsonOption): Promise<void> {
  const { q } = parse(searchQuery, { q: words.join(' ') });
  const timeline = await withStore(async (db) => {
    const found = await readTimeline(db, q);
    await markSeen(
      db,
      found.cases.map(({ id }) => id),
    );
    return found;
  });
  print(options, timeline, () => describe(timeline));
}
