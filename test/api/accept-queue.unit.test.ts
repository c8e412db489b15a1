/** The real server, with connections that were all made while its event loop was blocked. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { pino } from 'pino';
import { expect, onTestFinished, test as anywhere } from 'vitest';
import { startServer, type ServerLimits } from '../../src/api/server.js';
import { head, rawClient, times } from '../limits/client.js';
import { until } from '../support/until.js';

const SEND_AND_GO = `const [port, count] = process.argv.slice(1).map(Number);
  for (let index = 0; index < count; index++) {
    const socket = net.connect(port, '127.0.0.1');
    socket.write('GET /rush HTTP/1.1\\r\\nhost: pakka\\r\\n\\r\\n', () => socket.destroy());
  }`;

async function serving(limits: ServerLimits) {
  const seen: { url?: string; inFlood: boolean; turn: number }[] = [];
  const held: ServerResponse[] = [];
  let turn = 0;
  const countTurn = (): void => void ((turn += 1), (counting = setImmediate(countTurn).unref()));
  let counting = setImmediate(countTurn).unref();
  const server = await startServer(
    ({ url }, response, inFlood) => {
      seen.push({ url, inFlood, turn });
      if (url === '/hold') held.push(response);
      else response.end();
    },
    '127.0.0.1',
    0,
    pino({ level: 'silent' }),
    limits,
  );
  onTestFinished(() => (clearImmediate(counting), server.stop()));
  /** Leaves this many in the kernel's queue, and gives what the server makes of them. */
  async function rush(count: number) {
    const before = seen.length;
    execFileSync(process.execPath, ['--eval', SEND_AND_GO, String(server.port), String(count)]);
    await until(() => seen.length, before + count);
    return seen.slice(before);
  }
  return { ...server, seen, held, rush };
}

// Windows accepts in another way.
const test = anywhere.skipIf(process.platform === 'win32');

test('a turn accepts a connection for each listener', async () => {
  const { rush } = await serving({ listeners: 16 });
  expect(new Set((await rush(64)).map(({ turn }) => turn)).size).toBe(4);
});

test('a flood begins after a run of full turns, and ends when the queue has emptied', async () => {
  const { rush } = await serving({ listeners: 4, behindAfter: 40 });
  const inFlood = async (count: number) => (await rush(count)).map((request) => request.inFlood);
  const flood = await inFlood(100);
  expect(flood.slice(0, 36)).not.toContain(true);
  expect(flood.slice(40, 96)).not.toContain(false);
  for (let round = 0; round < 2; round++) expect(await inFlood(36)).not.toContain(true);
});

test('a connection that has been used is no part of a flood', async () => {
  const { port, seen } = await serving({ listeners: 1, behindAfter: 4 });
  const { socket, statuses } = await rawClient(port, head('GET /kept'));
  await until(statuses, [200]);
  socket.on('data', () => seen.length < 200 && socket.write(head('GET /kept'))).write(head('GET /kept'));
  execFileSync(process.execPath, ['--eval', SEND_AND_GO, String(port), '100']);
  await until(() => seen.length >= 200, true);
  const flood = seen.slice(
    seen.findIndex(({ inFlood }) => inFlood),
    seen.findLastIndex(({ inFlood }) => inFlood),
  );
  expect(new Set(flood.map(({ url, inFlood }) => `${url} ${inFlood}`))).toEqual(
    new Set(['/rush true', '/kept false']),
  );
});

test('a stop waits for the requests of every listener, and frees the port', async () => {
  const { port, held, stop } = await serving({ listeners: 8 });
  const clients = await Promise.all(times(8, () => rawClient(port, head('GET /hold'))));
  await until(() => held.length, 8);
  const stopped = stop().then(() => held.length);
  while (held.length > 0) {
    const response = held.shift()!;
    const closed = once(response.socket!, 'close');
    response.end();
    await closed;
  }
  expect(await stopped).toBe(0);
  expect(await Promise.all(clients.map(({ ended }) => ended()))).toEqual(times(8, () => [200]));
  expect((await rawClient(port)).socket.destroyed).toBe(true);
});
