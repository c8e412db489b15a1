import type { CaseQuery } from '../contracts/queries.js';
import type { Sql } from '../store/db/database.js';
import { SELECT_CASES, type StoredCase } from '../store/reviews/cases.js';

export interface Listed<Item> {
  items: Item[];
  next: string | null;
}

/** A page from rows that were fetched with one to spare, which shows whether there is more. */
export function pageOf<Item extends { id: string }>(rows: Item[], limit: number): Listed<Item> {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}

/** Open cases come oldest first, and closed ones newest first. */
export async function listCases(sql: Sql, filter: CaseQuery): Promise<Listed<StoredCase>> {
  const [state, beyond, direction] =
    filter.status === 'closed' ? ['is not null', '<', 'desc'] : ['is null', '>', 'asc'];
  const rows = await sql.query<StoredCase>(
    `${SELECT_CASES}
     where closed_at ${state} and ($1::text is null or reason = $1) and ($2::text is null or booking_id = $2)
       and ($3::text is null or (opened_at, id) ${beyond} ((select opened_at from pakka.cases where id = $3), $3))
     order by opened_at ${direction}, id ${direction} limit $4`,
    [filter.reason, filter.bookingId, filter.after, filter.limit + 1],
  );
  return pageOf(rows, filter.limit);
}
