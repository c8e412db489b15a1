import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { APP_SECRET } from './credentials.js';

/** A status code, a JSON body with 200, or no answer at all. */
export type AppAnswer = number | object | 'hang';

/** A merchant's app that checks each signature, answers as `answer` says, and keeps what it has answered. */
export async function startMerchant(answer: (path: string, message: any) => AppAnswer | Promise<AppAnswer>) {
  const received: { path: string; id: string; message: any; answer: AppAnswer }[] = [];
  const verifier = new Webhook(APP_SECRET);
  const server = createServer((request, response) => {
    void text(request).then(
      async (body) => {
        const message = verifier.verify(body, request.headers as Record<string, string>);
        const reply = await answer(request.url!, message);
        received.push({
          path: request.url!,
          id: request.headers['webhook-id'] as string,
          message,
          answer: reply,
        });
        if (typeof reply === 'number') response.writeHead(reply).end();
        else if (reply !== 'hang') response.end(JSON.stringify(reply));
      },
      () => undefined,
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    received,
    settings: { CONFIRM_URL: `${url}/confirm`, NOTIFY_URL: `${url}/notify`, APP_SECRET },
    close: () => server.close().closeAllConnections(),
  };
}
