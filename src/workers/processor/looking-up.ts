/** Answers a backlog of look-ups together from the providers' lists, with no workflow. What is left gets its own. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Answers } from '../../activities/answers.js';
import { messageOf } from '../../contracts/text.js';
import { lookedUp } from '../../domain/operations/outcome.js';
import type { Policy } from '../../domain/rule-context.js';
import {
  ProviderError,
  type ManyQuery,
  type PageBudget,
  type Provider,
  type Providers,
} from '../../providers/provider.js';
import type { Database } from '../../store/db/database.js';
import { takeTurn } from '../../store/db/turns.js';
import type { Begun } from '../../store/orders/attempts.js';
import { beginLookUps, leaveToWorkflows } from '../../store/orders/shared-look-ups.js';
import type { Backlog } from './backlog.js';

export interface LookingUpOptions {
  db: Database;
  providers: Providers;
  policy: Policy;
  answers: Answers;
  backlog: Backlog;
  /** `BANK_RATE_LIMIT`. */
  bankRate: number;
  stopping: AbortSignal;
}

const BATCH = 2000;
/** Fewer than this are as well served by their own look-ups. */
const FEWEST_ORDERS = 4;
/** An order's own look-up takes four requests or more, so lists that answer nothing add little to the cost. */
const ORDERS_A_PAGE = 2;
const MOST_PAGES = 50;
/** At one provider, across all processes. */
const REQUESTS_A_SECOND = 20;
/** How long before its payment an order is looked for, and how far from the others' a payment may be. */
const REACH_MS = 3_600_000;
/** How long a provider's lists are left alone once they have failed, or have answered fewer orders than they cost. */
const REST_MS = 30_000;

const paidAt = ({ order }: Begun): number => Math.max(...order.payments.map(({ createdAt }) => createdAt));

/** Leaves out a payment from another time than most, which would stretch the window for all. */
function queryFor(attempts: Begun[]): ManyQuery {
  const middle = attempts.map(paidAt).sort((a, b) => a - b)[attempts.length >> 1] ?? 0;
  const near = attempts.filter((begun) => Math.abs(paidAt(begun) - middle) <= REACH_MS);
  const times = near.map(paidAt);
  return {
    orderRefs: near.flatMap(({ order }) => order.ref ?? []),
    from: Math.min(...times) - REACH_MS,
    to: Math.max(...times),
  };
}

/** No request begins after one `BANK_TIMEOUT`, so the answers are in before their attempts run out. */
function budgetFor(
  { db, policy, bankRate, stopping }: LookingUpOptions,
  provider: Provider,
  orders: number,
): { forPage: PageBudget; spent: () => number } {
  const pages = Math.min(Math.ceil(orders / ORDERS_A_PAGE), MOST_PAGES);
  const gapMs = 1000 / Math.min(bankRate, REQUESTS_A_SECOND);
  const endsAt = performance.now() + policy.bankTimeoutMs;
  let requests = 0;
  return {
    async forPage(page) {
      const leftMs = endsAt - performance.now();
      if (page >= pages || leftMs <= 0 || stopping.aborted) return null;
      const waitMs = await takeTurn(db, `${provider.name}:look-ups`, gapMs, leftMs);
      if (waitMs === null) return null;
      await delay(waitMs);
      requests += 1;
      return AbortSignal.timeout(policy.bankTimeoutMs);
    },
    spent: () => requests,
  };
}

/** Stores the answers as they come. Gives the attempts that got none, and how long to leave the lists alone. */
async function answerFromLists(
  options: LookingUpOptions,
  provider: Provider,
  attempts: Begun[],
): Promise<{ unanswered: Begun[]; restMs: number }> {
  const { db, answers } = options;
  const waiting = new Map(attempts.map((begun) => [begun.order.ref, begun]));
  const budget = budgetFor(options, provider, attempts.length);
  const about = { provider: provider.name, orders: attempts.length };
  const askedAt = performance.now();
  const storing: Promise<unknown>[] = [];
  let restMs = 0;
  try {
    for await (const snapshots of provider.lookUpMany(queryFor(attempts), budget.forPage)) {
      const seconds = (performance.now() - askedAt) / 1000;
      const replies = snapshots.flatMap((snapshot) => {
        const begun = waiting.get(snapshot.orderRef);
        waiting.delete(snapshot.orderRef);
        return begun ? { begun, outcome: lookedUp(snapshot), seconds } : [];
      });
      // An answer that cannot be stored leaves its attempt to run out.
      storing.push(Promise.allSettled(replies.map((reply) => answers.store(reply))));
    }
    const [answered, requests] = [attempts.length - waiting.size, budget.spent()];
    if (answered < requests) restMs = REST_MS;
    db.log.info({ ...about, answered, requests }, 'looked up together');
  } catch (error) {
    restMs = Math.max(REST_MS, (error instanceof ProviderError && error.extra.retryAfterMs) || 0);
    db.log.warn({ ...about, cause: messageOf(error) }, 'not looked up together');
  }
  await Promise.all(storing);
  return { unanswered: [...waiting.values()], restMs };
}

/** Gives one pass, which says whether more may be waiting. */
export function createLookingUp(options: LookingUpOptions): () => Promise<boolean> {
  const { db, providers, backlog } = options;
  const restsUntil = new Map<string, number>();

  async function lookUpAt(name: string, attempts: Begun[]): Promise<void> {
    const provider = providers.get(name);
    const isResting = performance.now() < (restsUntil.get(name) ?? 0);
    if (!provider || isResting || attempts.length < FEWEST_ORDERS) return leaveToWorkflows(db, attempts);
    const { unanswered, restMs } = await answerFromLists(options, provider, attempts);
    restsUntil.set(name, performance.now() + restMs);
    return leaveToWorkflows(db, unanswered);
  }

  return async () => {
    const attempts = await beginLookUps(db, BATCH);
    const at = (name: string): Begun[] => attempts.filter(({ order }) => order.provider === name);
    const names = new Set(attempts.map(({ order }) => order.provider));
    const answering = Promise.all([...names].map((name) => lookUpAt(name, at(name))));
    // Otherwise the workflows that are owed would take the processor's time while these orders wait.
    await (attempts.length < FEWEST_ORDERS ? answering : backlog.during(answering));
    return attempts.length === BATCH;
  };
}
