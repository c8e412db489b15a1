/** The one way in which orders change: lock, apply what is queued, apply the change and the rules, write what differs. */
import type { Operation } from '../../domain/operations/operation.js';
import type { LedgerEvent, ParsedEvent } from '../../domain/orders/events.js';
import { applySnapshot } from '../../domain/orders/merge.js';
import { draftOf, PARTS, sameRow, type Order, type OrderRow } from '../../domain/orders/order.js';
import type { Quotas, RuleContext } from '../../domain/rule-context.js';
import type { Plan } from '../../domain/rules.js';
import { finishUpdate, type Updater } from '../../domain/update.js';
import { contextOf, requireControls, SELECT_CONTROLS, type Controls } from '../db/controls.js';
import { only, type Transaction } from '../db/database.js';
import { SEQUENCE_FLOOR } from '../db/restore-state.js';
import { BOOKINGS, ORDERS, PART_TABLES } from '../db/tables.js';
import { flush, noWrites, stage, stageChange, type Writes } from '../db/writes.js';
import { byName } from './by-name.js';
import { inOrder, ORDERS_AS_JSON } from './orders.js';
import { lockQuotas, recordingQuotas, type Needs } from './quotas.js';

/** A row of the event queue. */
export interface Queued {
  eventId: number;
  provider: string | null;
  ref: string | null;
  parsed: ParsedEvent;
}

export const QUEUED_COLUMNS = 'event_id as "eventId", provider, order_ref as ref, parsed';

export interface Drafts {
  orders: ReadonlyMap<number, Order>;
  context: RuleContext;
  record: (event: LedgerEvent) => void;
  /** Deletes an order that no provider has made, with its booking. The draft must be left as it is. */
  discard: (order: Order) => void;
}

export interface OrderUpdate<Value> {
  keys: readonly number[];
  /** Changes the drafts. It is run a second time if it asks for something scarce, so it must do nothing else. */
  change?: (drafts: Drafts) => Value;
  /** Who is updating each order. By default `other`, which only makes it due. */
  updaterOf?: (order: Order) => Updater;
  /** Queued events that the caller has claimed. With `claimedOnly`, no others are applied. */
  claimed?: readonly Queued[];
  claimedOnly?: boolean;
}

export interface Updated<Value> extends Omit<Drafts, 'record' | 'discard'> {
  value: Value;
  /** What each order still needs, if it was advanced. */
  plans: Map<number, Plan>;
  /** The questions to the app that were begun for `asking`. */
  begun: { order: Order; operation: Operation }[];
}

interface Loaded {
  controls: Controls | null;
  orders: Order[] | null;
  queued: Queued[] | null;
  sequenceFloor: number;
}

const LOAD = `
  with taken as (
    delete from pakka.event_queue where event_id = any(array(
      select event_id from unnest($2::text[], $3::text[]) as name (ref, provider), lateral (
        select event_id from pakka.event_queue where order_ref = name.ref and provider = name.provider
        for update skip locked) as queued))
    returning ${QUEUED_COLUMNS})
  select (select row_to_json(controls) from (${SELECT_CONTROLS}) as controls) as controls,
         ${ORDERS_AS_JSON} as orders, (select json_agg(taken) from taken) as queued,
         ${SEQUENCE_FLOOR} as "sequenceFloor"`;

async function lockAndLoad(tx: Transaction, keys: readonly number[], claimedOnly: boolean): Promise<Loaded> {
  const locked = await tx.query<Pick<Order, 'provider' | 'ref'>>(
    'select provider, ref from pakka.payment_orders where key = any($1) order by key for no key update',
    [keys],
  );
  // A statement of its own, so that it sees what the last holder of the locks committed.
  const named = claimedOnly ? [] : locked.filter(({ ref }) => ref !== null);
  return only(
    await tx.query<Loaded>(LOAD, [keys, named.map(({ ref }) => ref), named.map(({ provider }) => provider)]),
  );
}

/** @param moved The ids of bookings that have left an order in this update, and so have a row already. */
function stageOrder(writes: Writes, before: Order, draft: Order, moved: Set<string>, now: number): void {
  const { booking, payments, refunds, disputes, operations, cases, ...row } = draft;
  if (!sameRow<OrderRow>(before, row)) stage(writes.updates, ORDERS, row);
  if (row.owedSince !== null || (row.leaseUntil === null && (row.dueAt ?? Infinity) <= now))
    writes.wakes.add('dispatch');
  if ((row.askAt ?? Infinity) <= now) writes.wakes.add('ask');

  const owner = { orderKey: row.key, provider: row.provider };
  if (booking && !sameRow(before.booking, booking)) {
    const isNew = !before.booking && !moved.has(booking.id);
    stage(isNew ? writes.inserts : writes.updates, BOOKINGS, { ...booking, ...owner });
  }
  for (const part of PARTS) {
    draft[part].forEach((item, index) =>
      stageChange(writes, PART_TABLES[part], before[part][index], item, owner),
    );
  }
}

function work<Value>(
  stored: Order[],
  queued: Queued[],
  context: RuleContext,
  sequenceFloor: number,
  { change, updaterOf }: OrderUpdate<Value>,
): Updated<Value> & { writes: Writes } {
  const writes = noWrites();
  const pairs = stored.map((before) => ({ before, draft: draftOf(before) }));
  const orders = new Map(pairs.map(({ draft }) => [draft.key, draft]));
  const named = byName([...orders.values()], (draft) => draft);
  for (const event of queued) {
    const order = named.get(event);
    if (!order || event.parsed.kind !== 'snapshot')
      throw new Error(`Event ${event.eventId} is of no order at hand.`);
    applySnapshot(order, event.parsed.snapshot, context.now);
  }
  const value = change?.({
    orders,
    context,
    record: (event) => writes.events.push({ ...event, at: context.now }),
    discard: ({ key }) => writes.discarded.push(key),
  }) as Value;
  const moved = new Set(
    pairs.flatMap(({ before, draft }) => (before.booking && !draft.booking ? [before.booking.id] : [])),
  );

  const plans = new Map<number, Plan>();
  const allBegun: Updated<Value>['begun'] = [];
  for (const { before, draft } of pairs) {
    const { plan, begun, changed, notices } = finishUpdate(
      before,
      draft,
      updaterOf?.(draft) ?? 'other',
      context,
      sequenceFloor,
    );
    if (plan) plans.set(draft.key, plan);
    if (begun) allBegun.push({ order: draft, operation: begun });
    if (changed) stageOrder(writes, before, draft, moved, context.now);
    writes.notices.push(...notices);
  }
  return { value, orders, context, plans, begun: allBegun, writes };
}

export async function updateOrders<Value = undefined>(
  tx: Transaction,
  update: OrderUpdate<Value>,
): Promise<Updated<Value>> {
  const loaded = await lockAndLoad(tx, update.keys, update.claimedOnly ?? false);
  const controls = requireControls(loaded.controls);
  const stored = inOrder(loaded.orders);
  const queued = [...(update.claimed ?? []), ...(loaded.queued ?? [])];
  const attempt = (quotas: Quotas): ReturnType<typeof work<Value>> =>
    work(stored, queued, { ...contextOf(controls), ...quotas }, loaded.sequenceFloor, update);

  const needs: Needs = { resources: new Set(), refunds: false };
  let result = attempt(recordingQuotas(needs));
  if (needs.refunds || needs.resources.size > 0) {
    result = attempt(await lockQuotas(tx, [...result.orders.values()], needs, controls.policy));
  }
  await flush(tx, result.writes, controls.policy);
  return result;
}

export function draftByKey({ orders }: Pick<Drafts, 'orders'>, key: number): Order {
  const order = orders.get(key);
  if (!order) throw new Error(`There is no order with key ${key}.`);
  return order;
}
