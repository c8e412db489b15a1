/** One API process with a capped heap, sent several times what it is allowed to hold. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { signed } from '../providers/rig.js';
import { APP_KEY, CREDENTIALS } from '../support/credentials.js';
import { startPakka, unique, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';
import { head, rawClient, times } from './client.js';

const MIB = 1024 * 1024;
const HEAP_MIB = 160;
const PEAK_RSS_MIB = 420;

let pakka: Pakka;
const clients: Awaited<ReturnType<typeof rawClient>>[] = [];

beforeAll(async () => {
  pakka = await startPakka({ NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}` }, 'api');
});
afterAll(() => pakka.stop());
afterEach(async () => {
  for (const { socket } of clients.splice(0)) socket.destroy();
  expect((await pakka.send('/healthz', {})).status).toBe(200);
  if (process.platform !== 'linux') return;
  const status = readFileSync(`/proc/${pakka.processes[0].child.pid}/status`, 'utf8');
  const peakMib = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024;
  if (process.env.SHOW_PEAK) console.log(`peak RSS ${Math.round(peakMib)} MiB`);
  expect(peakMib).toBeLessThan(PEAK_RSS_MIB);
});

async function client(...parts: (string | Buffer)[]) {
  const made = await rawClient(Number(new URL(pakka.url()).port), ...parts);
  clients.push(made);
  return made;
}

async function signedClient(event: string, size = 0) {
  const body = Buffer.from(JSON.stringify({ event }).padEnd(size));
  const signature = signed('razorpay', body, CREDENTIALS.razorpay.webhookSecret);
  return client(
    head('POST /webhooks/razorpay', { ...signature, 'content-length': body.length, connection: 'close' }),
    body,
  );
}

const realWebhook = async () => (await signedClient(unique('real'), 3000)).ended();
const dropped = () => clients.filter(({ socket }) => socket.destroyed).length;

async function whileLocked(table: string, work: () => Promise<void>) {
  const holder = await pakka.connect();
  await holder.query(`begin; lock table pakka.${table}`);
  await work().finally(() => holder.query('rollback').finally(() => holder.release()));
}

test('500 unsigned bodies of 1 MiB that never finish keep no webhook out', async () => {
  const start = head('POST /webhooks/razorpay', { 'content-length': MIB });
  const almost = Buffer.alloc(MIB - 1);
  await Promise.all(times(500, () => client(start, almost)));
  expect(await realWebhook()).toEqual([200]);
  await until(() => dropped() >= 460, true);
  expect(await (await signedClient(unique('large'), MIB)).ended()).toEqual([200]);
  expect(pakka.logs().filter(({ msg }) => msg === 'request refused').length).toBeLessThan(200);
});

test('4,500 connections that stall in their bodies keep no webhook out', async () => {
  const start = head('POST /webhooks/razorpay', { 'content-length': 16_000, padding: 'x'.repeat(8000) });
  const almost = Buffer.alloc(15_000);
  await pLimit(200).map(
    times(4500, () => start),
    () => client(start, almost),
  );
  expect(await realWebhook()).toEqual([200]);
  // On a slow machine its time runs out before the limit is reached.
  expect([[503], [408]]).toContainEqual(await clients[0].ended());
  await until(() => clients.length - dropped() <= 4096, true);
});

test('a compressed body is refused unopened, even if signed', async () => {
  const reply = await pakka.webhook(gzipSync(Buffer.alloc(16 * MIB)), { 'content-encoding': 'gzip' });
  expect(reply.body).toMatchObject({ status: 415, code: 'compressed' });
});

test('while Postgres takes nothing, 300 MiB of signed webhooks are shed, and none is acknowledged', async () => {
  await whileLocked('payment_events', async () => {
    const statuses = await pLimit(100).map(
      times(1200, () => unique('shed')),
      async (event) => (await signedClient(event, MIB / 4)).ended(),
    );
    // One that is refused in mid-body may see only its connection close.
    expect(new Set(statuses.flat())).toEqual(new Set([503]));
  });
  await until(realWebhook, [200]);
});

test('in a burst, whatever is acknowledged has been committed', async () => {
  const events = times(200, () => unique('burst'));
  const statuses = await Promise.all(
    events.map(async (event) => (await signedClient(event, MIB / 4)).ended()),
  );
  const acknowledged = events.filter((_event, index) => statuses[index][0] === 200);
  expect(statuses.flat().filter((status) => status !== 200 && status !== 503)).toEqual([]);
  expect(acknowledged.length).toBeGreaterThan(0);
  const stored = await pakka.sql('select type from pakka.payment_events where type = any($1)', [
    acknowledged,
  ]);
  expect(stored).toHaveLength(acknowledged.length);
});

test('API requests that would only queue are shed, and webhooks go on', async () => {
  await whileLocked('resources', async () => {
    const request = head('GET /v1/resources/show', { authorization: `Bearer ${APP_KEY}` });
    const connections = await Promise.all(times(30, () => client(head('GET /healthz'))));
    await until(() => connections.every(({ statuses }) => statuses().length > 0), true);
    // Frozen meanwhile, it finds all the requests at once however slow the machine is.
    const { child } = pakka.processes[0];
    child.kill('SIGSTOP');
    const burst = Buffer.concat(times(40, () => request));
    await Promise.all(connections.map(({ socket }) => new Promise((sent) => socket.write(burst, sent))));
    child.kill('SIGCONT');
    await until(() => connections.some(({ text }) => text().includes('"code":"overloaded"')), true);
    await until(realWebhook, [200]);
  });
  await until(() => pakka.app('GET', '/v1/resources/show'), { status: 404 });
});
