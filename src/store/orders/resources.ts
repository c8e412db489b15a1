import type { ResourceView } from '../../contracts/documents.js';
import { Refusal } from '../../contracts/refusal.js';
import { iso } from '../../domain/orders/views.js';
import { sqlState, type Database } from '../db/database.js';
import { fromMs, toMs } from '../db/tables.js';
import { resolveStandaloneCases } from '../reviews/cases.js';

const CHECK_VIOLATION = '23514';

export async function readResource(db: Database, id: string): Promise<ResourceView | undefined> {
  const [row] = await db.query<{ capacity: number; closesAt: number | null; taken: number; held: number }>(
    `select capacity, ${toMs('closes_at')} as "closesAt", taken,
       (select coalesce(sum(seats), 0) from pakka.bookings
        where resource_id = $1 and status in ('pending', 'confirming')) as held
     from pakka.resources where id = $1`,
    [id],
  );
  if (!row) return undefined;
  const { capacity, closesAt, taken, held } = row;
  return { id, capacity, closesAt: iso(closesAt), free: capacity - taken, held, confirmed: taken - held };
}

export async function putResource(
  db: Database,
  id: string,
  capacity: number,
  closesAt: number | null,
): Promise<void> {
  try {
    await db.transaction(async (tx) => {
      await tx.query(
        `insert into pakka.resources (id, capacity, closes_at) values ($1, $2, ${fromMs('$3')})
       on conflict (id) do update set capacity = excluded.capacity, closes_at = excluded.closes_at`,
        [id, capacity, closesAt],
      );
      await resolveStandaloneCases(tx, 'resource_lost', [{ kind: 'resource', resourceId: id }]);
    });
  } catch (error) {
    if (sqlState(error) !== CHECK_VIOLATION) throw error;
    throw new Refusal(
      'conflict',
      'seats_taken',
      `More than ${capacity} seats of ${id} are held or confirmed already.`,
    );
  }
}
