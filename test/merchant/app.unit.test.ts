import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { createApp } from '../../src/merchant/app.js';
import { APP_SECRET } from '../support/credentials.js';

async function appThat(answers: RequestListener) {
  const seen = { connections: 0, requests: 0 };
  const server = createServer(answers).listen(0, '127.0.0.1');
  server.on('connection', () => seen.connections++).on('request', () => seen.requests++);
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { confirmUrl, notifyUrl } = createApp({
    confirmUrl: url,
    notifyUrl: url,
    secret: APP_SECRET,
    concurrency: 2,
  });
  return {
    seen,
    confirm: () => confirmUrl!.confirm('pakka_1', {} as never, 1000),
    notify: () => notifyUrl!.notify({ id: 'evt_1' } as never, 1000),
  };
}

test('calls share one connection', async () => {
  const app = await appThat((_request, response) => response.end('{"result":"confirmed"}'));
  for (let call = 0; call < 5; call++) expect(await app.confirm()).toMatchObject({ answer: 'confirmed' });
  expect(app.seen).toEqual({ connections: 1, requests: 5 });
});

test.for<[string, RequestListener, string, string | null]>([
  ['says nothing', () => undefined, 'timeout', 'timeout'],
  ['hangs up', ({ socket }) => socket.destroy(), 'no_connection', 'no_connection'],
  ['redirects', (_, response) => response.writeHead(307, { location: '/' }).end(), 'http_307', 'http_307'],
  ['stops in mid-answer', (_, response) => response.write('{"result":"confirmed"}'), 'unclear_answer', null],
  [
    'answers with too much',
    (_, response) => response.end(`{"result":"confirmed"}${' '.repeat(70_000)}`),
    'unclear_answer',
    null,
  ],
])('an app that %s has not confirmed, and is called once', async ([, answers, code, notified]) => {
  const app = await appThat(answers);
  expect(await Promise.all([app.confirm(), app.notify()])).toEqual([
    { kind: 'app_answered', answer: 'later', code },
    notified,
  ]);
  expect(app.seen.requests).toBe(2);
});
