/** Finance's export: the view `pakka_finance.movements` over a period, as text, a batch at a time. */
import { stringify } from 'csv-stringify/sync';
import type { Zone } from 'luxon';
import type { Period } from '../contracts/period.js';
import type { Database } from '../store/db/database.js';
import { fromMs, toMs } from '../store/db/tables.js';

/** `raw` is CSV for a program, with no text guarded against a spreadsheet. `json` is an object a line. */
export const EXPORT_FORMATS = ['csv', 'raw', 'json'] as const;
type ExportFormat = (typeof EXPORT_FORMATS)[number];

const STORED = [
  ...['type', 'provider', 'id', 'payment_id', 'order_id', 'booking_id', 'resource_id'],
  ...['currency', 'gross', 'fee', 'tax', 'fee_currency', 'net', 'bank_reference', 'set_aside'],
];
const COLUMNS = ['date', 'time', ...STORED];
/** What Pakka did not choose itself. */
const FOREIGN_TEXT = ['id', 'payment_id', 'order_id', 'booking_id', 'resource_id', 'bank_reference'];

const MOVEMENTS = `
  select ${toMs('at')} as ms, ${STORED.join(', ')} from pakka_finance.movements
  where at >= ${fromMs('$1')} and at < ${fromMs('$2')} order by at, type collate "C", id collate "C"`;

/** What a spreadsheet would run as a formula, or turn into a number, a date or a truth value. */
const NOT_PLAIN_TEXT =
  /^(?:[^a-z]|(?:true|false)$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-./ ]?\d[-\d./ :]*$)/i;

/** Clocks change only on a quarter of an hour, and asking a zone for its offset is slow. */
const QUARTER_MS = 900_000;

function clockOf(zone: Zone): (ms: number) => string {
  let [quarter, shiftMs, suffix] = [NaN, 0, ''];
  return (ms) => {
    if (Math.floor(ms / QUARTER_MS) !== quarter) {
      quarter = Math.floor(ms / QUARTER_MS);
      const shifted = zone.offset(ms) * 60_000;
      if (shifted !== shiftMs || suffix === '') [shiftMs, suffix] = [shifted, zone.formatOffset(ms, 'short')];
    }
    return new Date(ms + shiftMs).toISOString().slice(0, 19) + suffix;
  };
}

/** Gives nothing until Postgres has answered, so that a failure to start is not taken for an empty export. */
export async function* exportMovements(
  db: Database,
  { from, to, zone }: Period,
  format: ExportFormat,
): AsyncGenerator<string, void> {
  const clock = clockOf(zone);
  const guarded = STORED.map((column) => format === 'csv' && FOREIGN_TEXT.includes(column));
  let header = true;
  for await (const batch of db.batches<[number, ...(string | null)[]]>(MOVEMENTS, [from, to])) {
    const rows = batch.map(([ms, ...cells]) => {
      const time = clock(ms);
      const safe = cells.map((cell, index) =>
        guarded[index] && cell && NOT_PLAIN_TEXT.test(cell) ? `'${cell}` : cell,
      );
      return [time.slice(0, 10), time, ...safe];
    });
    if (format === 'json') {
      yield rows
        .map(
          (row) =>
            `${JSON.stringify(Object.fromEntries(COLUMNS.map((name, index) => [name, row[index]])))}\n`,
        )
        .join('');
    } else
      yield stringify(header ? [COLUMNS, ...rows] : rows, {
        record_delimiter: 'windows',
        quoted_match: /[\r\n;\t]/,
      });
    header = false;
  }
}
