import { pino } from 'pino';
import { expect, test, vi } from 'vitest';
import { leaseMs } from '../../src/domain/rule-context.js';
import { createWatchdog } from '../../src/monitoring/alerts/watchdog.js';
import { unreachable, type Health } from '../../src/monitoring/health.js';
import { openDatabase } from '../../src/store/db/database.js';
import { migrate } from '../../src/store/db/migrate.js';
import { Ledger } from '../domain/model/ledger.js';
import { freshDatabase } from '../support/servers.js';

const HEALTHY: Health = { ...unreachable(), ok: true, stalls: [] };
const BEHIND: Health = { ...unreachable(), stalls: [{ cause: 'orders_due', detail: '', since: null }] };

test.for([
  { workers: 'catch up', then: HEALTHY, last: 'healthy again' },
  { workers: 'stay behind', then: BEHIND, last: 'orders_due' },
])('after a Postgres outage the watchdog waits to see whether the workers $workers', async (row, context) => {
  const [url, log] = [await freshDatabase(), pino({ level: 'silent' })];
  await migrate(url, log);
  const db = openDatabase({ url, log });
  vi.useFakeTimers({ toFake: ['performance'] });
  context.onTestFinished(() => (vi.useRealTimers(), db.close()));

  const { policy } = new Ledger().context;
  const posts: string[] = [];
  let health = HEALTHY;
  const watchdog = createWatchdog({
    ...{ db, policy, channel: (text) => Promise.resolve(void posts.push(text)) },
    monitor: { health: () => Promise.resolve(health), streaks: new Map() },
  });
  async function lasts(state: Health, ms: number) {
    health = state;
    await watchdog.pass();
    vi.advanceTimersByTime(ms);
    await watchdog.pass();
  }

  await lasts(unreachable(), leaseMs(policy));
  await lasts(BEHIND, leaseMs(policy) / 2);
  expect(posts).toEqual([expect.stringContaining('postgres_unreachable')]);
  await lasts(row.then, leaseMs(policy));
  expect(posts.slice(1)).toEqual([expect.stringContaining(row.last)]);
});
