/** The real server and body reader, with small limits and a handler that only reads. */
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readBody } from '../../src/api/body.js';
import { vouchFor } from '../../src/api/connections.js';
import { createLanes } from '../../src/api/lanes.js';
import { sendJson, sendProblem } from '../../src/api/problems.js';
import { startServer, type ServerLimits } from '../../src/api/server.js';
import { logThrottled } from '../../src/store/db/throttled-log.js';
import { until } from '../support/until.js';
import { head, rawClient, times } from './client.js';

const MIB = 1024 * 1024;

function recordingLog() {
  const lines: any[] = [];
  return { lines, log: pino({}, { write: (line) => void lines.push(JSON.parse(line)) }) };
}

async function serving(limits: ServerLimits = {}) {
  const { lines, log } = recordingLog();
  const seen = { requests: 0, failures: 0 };
  const server = await startServer(
    (request, response) => {
      seen.requests += 1;
      if (request.url === '/hang') return;
      if (request.url === '/huge') return void response.end(Buffer.alloc(32 * MIB));
      if (request.url === '/signed') vouchFor(request);
      readBody(request, MIB).then(
        (body) => sendJson(response, 200, body.length),
        (error: unknown) => {
          seen.failures += 1;
          sendProblem(response, error, log);
        },
      );
    },
    '127.0.0.1',
    0,
    log,
    limits,
  );
  const clients: Awaited<ReturnType<typeof rawClient>>[] = [];
  onTestFinished(() => {
    for (const { socket } of clients) socket.destroy();
    return server.stop();
  });
  async function client(...parts: (string | Buffer)[]) {
    const made = await rawClient(server.port, ...parts);
    clients.push(made);
    return made;
  }
  const ask = async (line: string, headers = {}, ...body: (string | Buffer)[]) =>
    (await client(head(line, { connection: 'close', ...headers }), ...body)).ended();
  return { client, ask, lines, seen };
}

test('a body is taken up to its limit, and refused past it without being waited for', async () => {
  const { ask } = await serving();
  expect(await ask('POST /', { 'content-length': MIB }, Buffer.alloc(MIB))).toEqual([200]);
  expect(await ask('POST /', { 'content-length': MIB + 1 })).toEqual([413]);
  expect(
    await ask('POST /', { 'transfer-encoding': 'chunked' }, 'ffffff\r\n', Buffer.alloc(MIB + 1)),
  ).toEqual([413]);
  expect(await ask('POST /', { 'content-length': 10, 'content-encoding': 'GZIP' })).toEqual([415]);
  expect(await ask('GET /', { cookie: 'x'.repeat(17_000) })).toEqual([431]);
});

test('a client that is slow with its headers or its body gets 408', async () => {
  const { client } = await serving({
    headersTimeout: 200,
    requestTimeout: 300,
    connectionsCheckingInterval: 50,
  });
  const slow = [
    await client(),
    await client('POST / HT'),
    await client(head('POST /', { 'content-length': 9 }), '{'),
  ];
  expect(await Promise.all(slow.map(({ ended }) => ended()))).toEqual([[408], [408], [408]]);
});

test('a client that does not read its answer is dropped', async () => {
  const { client, lines } = await serving({ unreadMs: 100 });
  (await client(head('GET /huge'))).socket.pause();
  await until(() => lines, [{ cause: 'It does not read its answer.' }]);
});

test('unfinished large bodies give way, oldest first, and never a small one', async () => {
  const { client, ask, seen } = await serving({ requestTimeout: 90_000 });
  const small = await client(head('POST /', { 'content-length': 8000 }), Buffer.alloc(7999));
  const stall = () => client(head('POST /', { 'content-length': MIB }), Buffer.alloc(MIB - 1));
  const stalled = [];
  for (let count = 0; count < 40; count++) stalled.push(await stall());
  await until(() => seen.failures >= 9, true);
  expect(await ask('POST /', { 'content-length': MIB }, Buffer.alloc(MIB))).toEqual([200]);
  expect(await stalled[0].ended()).toEqual([503]);
  small.socket.write('x');
  await until(small.statuses, [200]);

  // Those who hang up give their room back.
  for (const { socket } of stalled) socket.destroy();
  await until(() => seen.failures, 40);
  const again = await Promise.all(times(30, stall));
  for (const { socket } of again) socket.write('x');
  await until(
    () => again.flatMap(({ statuses }) => statuses()),
    times(30, () => 200),
  );
});

test('a body that comes a byte a chunk is charged for its chunks', async () => {
  const { client, lines } = await serving();
  await client(head('POST /', { 'transfer-encoding': 'chunked' }), '1\r\nx\r\n'.repeat(140_000));
  await until(() => lines, [{ msg: 'request refused' }]);
});

test('past the limit on connections the oldest stranger gives way, and there are always strangers', async () => {
  const { client, ask } = await serving({ open: 4, vouched: 1 });
  const signed = [];
  for (let count = 0; count < 2; count++) {
    signed.push(await client(head('POST /signed')));
    await until(signed[count].statuses, [200]);
  }
  const idle = [await client(), await client(), await client()];
  expect(await ask('POST /signed')).toEqual([200]);
  expect(await signed[1].ended()).toEqual([200, 503]);
  expect(await idle[0].ended()).toEqual([503]);
  signed[0].socket.write(head('POST /signed'));
  await until(signed[0].statuses, [200, 200]);
});

test('pipelining works within its limits, and costs the connection past them', async () => {
  const { client, seen } = await serving({ pipelined: 8, allPipelined: 12 });
  const burst = (count: number, line: string, headers = {}) =>
    Buffer.concat(times(count, () => head(line, headers)));
  const polite = await client();
  async function round(total: number) {
    polite.socket.write(burst(9, 'GET /'));
    await until(
      polite.statuses,
      times(total, () => 200),
    );
  }
  await round(9);
  expect(await (await client(burst(1000, 'GET /hang', { expect: 'more' }))).ended()).toEqual([]);
  expect(seen.requests).toBe(18);
  await round(18);
  await client(burst(9, 'GET /hang'));
  await until(() => seen.requests, 36);
  expect(await (await client(burst(9, 'GET /hang'))).ended()).toEqual([]);
  expect(seen.requests).toBe(41);
});

test('a full lane refuses at once, leaves the others open, and empties when its work fails', async () => {
  const inLane = createLanes();
  const failures: (() => void)[] = [];
  const held = times(1024, () =>
    inLane('app', () => new Promise((_resolve, reject) => failures.push(reject))),
  );
  const quick = () => Promise.resolve('done');
  await expect(inLane('app', quick)).rejects.toMatchObject({ status: 503, code: 'overloaded' });
  expect(await inLane('operator', quick)).toBe('done');
  for (const fail of failures) fail();
  await Promise.allSettled(held);
  expect(await inLane('app', quick)).toBe('done');
});

test('a flood of one log line is cut to five a second, and counted', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { lines, log } = recordingLog();
  times(1000, () => logThrottled(log, 'warn', {}, 'refused'));
  logThrottled(log, 'error', {}, 'failed');
  vi.advanceTimersByTime(1000);
  logThrottled(log, 'warn', {}, 'refused');
  expect(lines.slice(4)).toMatchObject([{ msg: 'refused' }, { msg: 'failed' }, { skipped: 995 }]);
});
