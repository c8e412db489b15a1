/**
 * What a payment costs in disk: the growth of the schema `pakka`, with its indexes and TOAST, divided by the payments.
 *
 * Payments come in rounds. A plain VACUUM follows each, as autovacuum would in time, so dead rows' space is used again
 * and no file is compacted. The first round is not counted. Nor are a table's wholly empty pages: Postgres adds them
 * twenty at a time when writers contend, and the next rows fill them. The breakdown also gives the total with them.
 */
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { mergeTotals } from '../src/monitoring/totals.js';
import { CREDENTIALS } from '../test/support/credentials.js';
import { fullBody } from './full-bodies.js';
import { sendAll } from './load.js';
import { AMOUNT, randomId } from './payments.js';
import { check, waitUntil, type Stage } from './stage.js';
import { asApp, startPakka, type Pakka } from './systems.js';

export interface DiskRun {
  provider: 'razorpay' | 'stripe';
  /** How many are counted. */
  rounds: number;
  paymentsEachRound: number;
}

const USUAL: DiskRun = { provider: 'razorpay', rounds: 10, paymentsEachRound: 100 };

/** Each table, its TOAST and their indexes. */
const RELATIONS = `
  select t.relname as "table", part.oid::regclass::text as name, part.relkind = 'i' as "isIndex",
         case when part.oid = t.oid then 'rows' else part.relname end as part, pg_relation_size(part.oid)::float8 as file
  from pg_class t join pg_class part on part.oid in (t.oid, t.reltoastrelid)
    or part.oid in (select indexrelid from pg_index where indrelid in (t.oid, t.reltoastrelid))
  where t.relnamespace = 'pakka'::regnamespace and t.relkind = 'r' order by t.relname, part.oid`;

interface Part {
  table: string;
  part: string;
  /** The size of its file, and that less a table's empty pages. */
  file: number;
  bytes: number;
}

async function partsOf({ db }: Pakka) {
  const parts: Part[] = [];
  for (const { name, isIndex, ...part } of await db.sql(RELATIONS)) {
    const inUse = `select count(distinct (ctid::text::point)[0]) * current_setting('block_size')::int from ${name}`;
    parts.push({ ...part, bytes: isIndex ? part.file : await db.count(inUse) });
  }
  return parts;
}

const WORK_LEFT = `
  select (select count(*) from pakka.event_queue)
       + (select count(*) from pakka.payment_orders where due_at is not null or owed_since is not null)
       + (select count(*) from pakka.notifications where delivered_at is null)`;

/** Stands between the sandbox and Pakka, and fills out each of Razorpay's webhooks. */
async function startRelay(pakkaUrl: string) {
  const server = createServer((request, response) => {
    const relayed = text(request).then((thin) => {
      const body = fullBody(thin);
      const headers = {
        'x-razorpay-event-id': String(request.headers['x-razorpay-event-id']),
        'x-razorpay-signature': createHmac('sha256', CREDENTIALS.razorpay.webhookSecret)
          .update(body)
          .digest('hex'),
      };
      return fetch(pakkaUrl + request.url!, { method: 'POST', headers, body });
    });
    relayed.then(
      async (reply) => response.writeHead(reply.status).end(await reply.text()),
      () => response.writeHead(502).end(),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Books, pays and perhaps cancels, and waits until the app has been told of it all. */
async function payRound({ port, db, sandbox }: Pakka, run: DiskRun, refunded: boolean) {
  const ids = Array.from({ length: run.paymentsEachRound }, () => randomId('bk'));
  const allAre = async (standing: string, notices: number) => {
    const ofRound = `select count(*) from pakka.payments join pakka.bookings b using (order_key)
      where b.id = any($1) and standing = $2 and b.sequence = $3`;
    await waitUntil(
      async () =>
        (await db.count(ofRound, [ids, standing, notices])) === ids.length &&
        (await sandbox.controls.deliveries({ hashes: false })).undelivered === 0 &&
        (await db.count(WORK_LEFT)) === 0,
      100,
    );
  };
  const booking = { provider: run.provider, amount: AMOUNT, currency: 'INR' };
  await sendAll(
    port,
    ids.map((id) => asApp('/v1/bookings', { id, ...booking })),
    8,
  );
  for (const bookingId of ids) await sandbox.controls.pay({ bookingId });
  await allAre('booked', 1);
  if (!refunded) return;
  await sendAll(
    port,
    ids.map((id) => asApp(`/v1/bookings/${id}/cancel`, {})),
    8,
  );
  await allAre('returned', 3);
}

const totalOf = (parts: Part[], size: 'bytes' | 'file' = 'bytes') =>
  Math.round(parts.reduce((sum, part) => sum + part[size], 0));

function printBreakdown(title: string, parts: Part[]) {
  console.error(`${title}: ${totalOf(parts)} bytes each, or ${totalOf(parts, 'file')} with empty pages`);
  const changed = parts.filter(({ bytes }) => bytes !== 0);
  for (const table of new Set(changed.map((part) => part.table))) {
    const own = changed.filter((part) => part.table === table);
    const each = own.map(({ part, bytes }) => `${part.replace(`${table}_`, '')} ${Math.round(bytes)}`);
    console.error(`  ${table.padEnd(18)}${String(totalOf(own)).padStart(6)}  ${each.join(', ')}`);
  }
}

/** Bytes for each payment of one kind, on a Pakka of its own. */
export async function diskOf(stage: Stage, refunded: boolean, run: DiskRun) {
  const pakka = await startPakka(stage, { appMs: 0, settings: { STRIPE_RATE_LIMIT: '1000' } });
  const relay = await startRelay(pakka.serving.url);
  try {
    await pakka.sandbox.controls.configure({
      webhookUrl: run.provider === 'razorpay' ? relay.url : pakka.serving.url,
    });
    const sizesAfterRound = async () => {
      await payRound(pakka, run, refunded);
      // The workers do this every few seconds.
      await mergeTotals({ query: pakka.db.sql });
      await pakka.db.sql('vacuum');
      return partsOf(pakka);
    };
    const before = await sizesAfterRound();
    let after = before;
    for (let round = 0; round < run.rounds; round++) after = await sizesAfterRound();
    check('cases', await pakka.db.count('select count(*) from pakka.cases'), 0);

    const payments = run.rounds * run.paymentsEachRound;
    const grown = after.map((part, index) => ({
      ...part,
      file: (part.file - before[index]!.file) / payments,
      bytes: (part.bytes - before[index]!.bytes) / payments,
    }));
    printBreakdown(`${payments} payments at ${run.provider}${refunded ? ', refunded' : ''}`, grown);
    return totalOf(grown);
  } finally {
    await pakka.stop();
    relay.close();
  }
}

/** Bytes for a payment that is booked, and for one that is then cancelled and refunded, with the app asked and told. */
export async function diskEach(stage: Stage, changes: Partial<DiskRun> = {}) {
  const run = { ...USUAL, ...changes };
  return { ordinary: await diskOf(stage, false, run), refunded: await diskOf(stage, true, run) };
}
