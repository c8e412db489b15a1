import type { Order } from '../../domain/orders/order.js';
import type { Policy, Quotas, SeatsAnswer, SeatsClaim } from '../../domain/rule-context.js';
import { only, type Sql } from '../db/database.js';
import { seatsAreUnknown } from '../db/restore-state.js';
import { toMs } from '../db/tables.js';

const REFUND_CAP_LOCK = 7_025_520_002;

export interface Needs {
  resources: Set<string>;
  refunds: boolean;
}

export interface Seats {
  id: string;
  free: number;
  closesAt: number | null;
  unknown: boolean;
}

/** The `Seats` of the resources in `$1`. */
export const SELECT_SEATS = `
  select id, capacity - taken as free, ${toMs('closes_at')} as "closesAt", ${seatsAreUnknown('resources.id')} as unknown
  from pakka.resources where id = any($1)`;

/** What a claim on these seats would get. It takes none. */
export function seatsAnswer(
  resource: Seats | undefined,
  seats: number,
  { at, lost }: SeatsClaim,
): SeatsAnswer {
  if (!resource) return 'no_such_resource';
  if (resource.closesAt !== null && at >= resource.closesAt) return 'closed';
  if (resource.unknown && !lost) return 'seats_unknown';
  return resource.free < seats ? 'sold_out' : 'taken';
}

/** Grants everything, and notes what was asked for. Most orders ask for nothing, and so take no shared lock. */
export function recordingQuotas(needs: Needs): Quotas {
  return {
    takeSeats: (resourceId) => (needs.resources.add(resourceId), 'taken'),
    takeAutomaticRefund: () => (needs.refunds = true),
  };
}

async function refundsLeft(tx: Sql, policy: Policy): Promise<number> {
  await tx.query('select pg_advisory_xact_lock($1)', [REFUND_CAP_LOCK]);
  const made = await tx.query<{ count: number }>(
    `select count(*) from pakka.operations where automatic and created_at > now() - interval '1 hour'`,
  );
  return policy.autoRefundsPerHour - only(made).count;
}

/** Locks what a batch of orders competes for, and hands it out. */
export async function lockQuotas(tx: Sql, orders: Order[], needs: Needs, policy: Policy): Promise<Quotas> {
  // Every resource that the batch may touch, at once, so that the locks are taken in order.
  const ids = [...needs.resources, ...orders.flatMap(({ booking }) => booking?.resourceId ?? [])];
  const rows = await tx.query<Seats>(`${SELECT_SEATS} order by id for no key update`, [ids]);
  const resources = new Map(rows.map((row) => [row.id, row]));
  // Money that turns out to have no seats needs a refund.
  const mayRefund = needs.refunds || orders.some(({ payments }) => payments.length > 0);
  let refunds = mayRefund ? await refundsLeft(tx, policy) : 0;
  return {
    takeSeats(resourceId, seats, claim) {
      const resource = resources.get(resourceId);
      const answer = seatsAnswer(resource, seats, claim);
      if (resource && answer === 'taken') resource.free -= seats;
      return answer;
    },
    takeAutomaticRefund: () => refunds-- > 0,
  };
}
