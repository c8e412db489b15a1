/** The short story in a workflow's `status`. It is read from Postgres, so it outlives the run, and holds no one's note. */
import { asPlainText } from '../contracts/text.js';
import type { StoryEntry } from '../contracts/workflows.js';
import type { Order } from '../domain/orders/order.js';
import { iso } from '../domain/orders/views.js';
import type { Case } from '../domain/reviews/cases.js';
import type { Sql } from '../store/db/database.js';
import { unpack, type Packing } from '../store/db/packing.js';
import { toMs } from '../store/db/tables.js';
import { spaced } from './timeline-entries.js';
import { answerLine } from './timeline-events.js';

const MAX_ENTRIES = 20;

const LATEST_ANSWERS = `
  select ${toMs('received_at')} as at, type, packing, body from pakka.payment_events
  where id in (select id from pakka.payment_events where booking_id = $1
               union select id from pakka.payment_events where order_ref = $2)
    and source in ('bank', 'app') and type like '%.answered'
  order by id desc limit ${MAX_ENTRIES}`;

type Line = [at: number, text: string];

/** How a closed case ended. */
export function closingLine({ outcome, decidedBy }: Pick<Case, 'outcome' | 'decidedBy'>): string {
  return decidedBy === null
    ? 'The case resolved itself'
    : `${asPlainText(decidedBy)} decided: ${outcome ?? ''}`;
}

function caseLines(known: Case): Line[] {
  const opened: Line = [known.openedAt, `Case ${known.id} opened: ${spaced(known.reason)}`];
  return known.closedAt === null ? [opened] : [opened, [known.closedAt, closingLine(known)]];
}

export async function readStory(sql: Sql, { booking, ref, operations, cases }: Order): Promise<StoryEntry[]> {
  // An ordinary payment has made no call, and so costs no query.
  const answers =
    operations.some(({ attempts }) => attempts > 0) || cases.length > 0
      ? await sql.query<{ at: number; type: string; packing: Packing; body: Buffer }>(LATEST_ANSWERS, [
          booking?.id,
          ref,
        ])
      : [];
  return [
    ...answers
      .reverse()
      .map(({ at, type, packing, body }): Line => [at, answerLine(type, unpack(packing, body))]),
    ...cases.flatMap(caseLines),
  ]
    .sort(([a], [b]) => a - b)
    .slice(-MAX_ENTRIES)
    .map(([at, text]) => ({ at: iso(at), text }));
}
