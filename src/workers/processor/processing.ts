/** Apply, catch up and dispatch: one pass of each. The processor's loops and the process-events job both make them. */
import { messageOf } from '../../contracts/text.js';
import { leaseMs, type Policy } from '../../domain/rule-context.js';
import type { Database } from '../../store/db/database.js';
import type { JobName } from '../../store/db/heartbeats.js';
import { applyEvents, type Asker } from '../../store/events/queue.js';
import { advance } from '../../store/orders/advance.js';
import { claimDue, countAsksWaiting, dueToAdvance, shortenLeases } from '../../store/orders/dispatch.js';
import { watchCase } from '../../store/reviews/cases.js';
import { dispatchCase, dispatchOrder, type Temporal } from '../temporal/starter.js';
import type { Backlog } from './backlog.js';

/** Each pass says whether more may be waiting. */
export interface Processing {
  applyEvents: () => Promise<boolean>;
  catchUp: () => Promise<boolean>;
  dispatch: (temporal: Temporal) => Promise<boolean>;
}

const APPLY_BATCH = 2000;
const CATCH_UP_BATCH = 500;
const DISPATCH_BATCH = 32;
/** Owed workflows under way at once, when there is no backlog. */
const OWED_WINDOW = 64;
const RETRY_START_MS = 1000;
const EARLY_RECOVERY_GAP_MS = 5000;

export function createProcessing(
  db: Database,
  policy: Policy,
  backlog: Backlog,
  asker: Asker | null,
): Processing {
  let manyHoldsEnded = false;
  let recoverAfter = 0;

  /** Recovery's listing lets unpaid holds expire together. Each has its own look-up to fall back on. */
  async function recoverEarly({ client }: Temporal): Promise<void> {
    if (!manyHoldsEnded || performance.now() < recoverAfter) return;
    manyHoldsEnded = false;
    recoverAfter = performance.now() + EARLY_RECOVERY_GAP_MS;
    const schedule = client.schedule.getHandle('recover-payments' satisfies JobName);
    await client
      .withDeadline(Date.now() + EARLY_RECOVERY_GAP_MS, async () => {
        if (!(await schedule.describe()).state.paused) await schedule.trigger('BUFFER_ONE');
      })
      .catch((error: unknown) => db.log.debug({ cause: messageOf(error) }, 'recovery not started early'));
  }

  return {
    async applyEvents() {
      const { olderThanMs } = await backlog.gather();
      const applied = await applyEvents(db, {
        limit: APPLY_BATCH,
        catchUp: backlog.isOn(),
        olderThanMs,
        asker,
      });
      backlog.applied(applied, applied === APPLY_BATCH);
      return applied === APPLY_BATCH || olderThanMs !== undefined;
    },

    async catchUp() {
      const keys = await dueToAdvance(db, CATCH_UP_BATCH);
      if (keys.length > DISPATCH_BATCH || (await countAsksWaiting(db, DISPATCH_BATCH + 1)) > DISPATCH_BATCH)
        backlog.seen();
      if (keys.length === 0 || !backlog.isOn()) return false;
      const advanced = await advance(
        db,
        keys.map((orderKey) => ({ orderKey, workflowId: null })),
      );
      manyHoldsEnded ||=
        advanced.filter((one) => one?.order.booking && one.plan.step?.kind === 'look_up').length >
        DISPATCH_BATCH;
      return keys.length === CATCH_UP_BATCH;
    },

    async dispatch(temporal) {
      await recoverEarly(temporal);
      const owedWindow = backlog.isOn() ? backlog.owedAllowance() : OWED_WINDOW;
      const { orders, cases } = await claimDue(db, {
        leaseMs: leaseMs(policy),
        limit: DISPATCH_BATCH,
        owedWindow,
      });
      const failed = { orders: [] as number[], cases: [] as string[], causes: [] as unknown[] };
      const noting =
        <Id>(ids: Id[], id: Id) =>
        (error: unknown): void => {
          ids.push(id);
          failed.causes.push(error);
        };
      await Promise.all([
        ...orders.map((order) => dispatchOrder(temporal, order).catch(noting(failed.orders, order.orderKey))),
        ...cases.map((open) =>
          dispatchCase(temporal, open)
            .then(async (told) => told || watchCase(db, open.id))
            .catch(noting(failed.cases, open.id)),
        ),
      ]);
      const [cause] = failed.causes;
      if (cause === undefined)
        return orders.length + cases.length > 0 && (!backlog.isOn() || orders.length > owedWindow);
      await shortenLeases(db, RETRY_START_MS, failed.orders, failed.cases);
      throw new Error(`Temporal did not start ${failed.causes.length} workflows: ${messageOf(cause)}`, {
        cause,
      });
    },
  };
}

/** One pass of each. */
export async function processOnce(processing: Processing, temporal: Temporal): Promise<boolean> {
  const more = [
    await processing.applyEvents(),
    await processing.catchUp(),
    await processing.dispatch(temporal),
  ];
  return more.includes(true);
}
