/** Times every console page, /metrics and /statusz on a large ledger in the middle of an outage. */
import { sessionCookie, visit } from '../test/console/visitor.js';
import { OPERATOR_KEYS, pakkaSettings } from '../test/support/credentials.js';
import { serve } from '../test/support/process.js';
import { idsOf } from './fill-ledger.js';
import type { Stage } from './stage.js';

const PAYMENTS = 1_000_000;
const BACKLOG = 5000;
const ROUNDS = 20;
const LIMIT_MS = 200;

/** The newest payments lose their ending, and as many of the oldest get an open case. */
const OUTAGE = `
  update pakka.payments set standing = 'in_flight' where id > '${idsOf(PAYMENTS - BACKLOG).payment}' and standing = 'booked';
  insert into pakka.cases (id, order_key, reason, subject, detail, booking_id, payment_id, amount, currency, provider, opened_at)
  select 'case_' || p.id, order_key, 'audit_finding',
         jsonb_build_object('kind', 'finding', 'check', 'unended_payment', 'id', p.id, 'orderKey', order_key),
         'Made by the benchmark.', b.id, p.id, p.amount, p.currency, p.provider, p.seen_at
  from pakka.payments p join pakka.bookings b using (order_key) where p.id <= '${idsOf(BACKLOG).payment}';
  analyze pakka.cases`;

const anyOld = () => idsOf(1 + Math.floor(Math.random() * PAYMENTS));
const anyCase = () => `case_${idsOf(1 + Math.floor(Math.random() * BACKLOG)).payment}`;
const PAGES: Record<string, () => string> = {
  Overview: () => '/console',
  'Overview, 7 days': () => '/console?range=7d',
  'Review queue': () => '/console/reviews',
  'Review queue, filtered and paged': () => `/console/reviews?reason=audit_finding&after=${anyCase()}`,
  Case: () => `/console/reviews/${anyCase()}`,
  Decision: () => `/console/reviews/${anyCase()}/dismiss`,
  Bookings: () => '/console/bookings',
  'Bookings, filtered and paged': () => `/console/bookings?status=cancelled&after=${anyOld().booking}`,
  'Bookings of a resource': () => `/console/bookings?resourceId=show_old_${Math.floor(Math.random() * 2000)}`,
  'Search by bank reference, and the story': () => `/console/search?q=${anyOld().bankReference}`,
  'Search with no match': () => '/console/search?q=nothing',
  Story: () => `/console/payments/${anyOld().payment}`,
  Payload: () => `/console/events/${1 + Math.floor(Math.random() * PAYMENTS)}`,
  'Export form': () => '/console/export',
  '/metrics': () => '/metrics',
  '/statusz': () => '/statusz',
};

async function timed<Value>(work: () => Promise<Value>) {
  const began = performance.now();
  const value = await work();
  return { value, ms: Math.round(performance.now() - began) };
}

async function measure(url: string) {
  const cookie = await sessionCookie(url, OPERATOR_KEYS.asha);
  const headers = { cookie, authorization: `Bearer ${OPERATOR_KEYS.asha}` };
  const get = (path: () => string) => async () => {
    const response = await fetch(url + path(), { headers });
    // No worker runs, so /statusz rightly answers 503.
    if (!response.ok && path() !== '/statusz')
      throw new Error(`${response.url} answered ${response.status}.`);
    return response.text();
  };
  const confirmation = async () =>
    (await visit(url, '/bulk', cookie, { action: 'dismiss', scope: 'matching' })).html;
  const requests = Object.entries(PAGES).map(([name, path]) => [name, get(path)] as const);

  const table = {};
  for (const [name, request] of [...requests, ['Bulk confirmation', confirmation] as const]) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) times.push((await timed(request)).ms);
    table[name] = {
      first: times[0],
      median: times.toSorted((a, b) => a - b)[ROUNDS / 2],
      slowest: Math.max(...times),
    };
    if (table[name].slowest >= LIMIT_MS) process.exitCode = 1;
  }
  console.log(`\nMilliseconds, over ${ROUNDS} requests each.`);
  console.table(table);

  const id = /name="id" value="([^"]+)"/.exec(await confirmation())![1]!;
  const form = { action: 'dismiss', scope: 'confirmed', id, note: 'benchmark' };
  const { value, ms } = await timed(() => visit(url, '/bulk', cookie, form));
  console.log(`${/Decided .*? cases/.exec(value.text)?.[0]} in ${(ms / 1000).toFixed(1)} s.`);
}

export async function timeConsole(stage: Stage) {
  const db = await stage.database(await stage.ledger(PAYMENTS));
  const api = await serve({ ...pakkaSettings('http://127.0.0.1:9'), DATABASE_URL: db.url }, 'api');
  try {
    await db.sql(OUTAGE);
    await measure(api.url);
  } finally {
    await api.stop();
    await db.drop();
  }
}
