/** The merchant's app: it answers CONFIRM_URL and NOTIFY_URL, unreliably, and keeps books of its own. It also takes alerts. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { APP_SECRET } from '../support/credentials.js';
import type { Dice } from './dice.js';
import type { AppAnswer, Notice } from './records.js';
import { Tally } from './tally.js';

export interface Account {
  asked(question: { bookingId: string | null; paymentId: string | null }): AppAnswer;
  told(notice: Notice): void;
}

export type Merchant = Awaited<ReturnType<typeof startMerchant>>;

/** Each with its chance. The app does its work before it loses a reply, and not before the others. */
const MISHAPS = [
  ['429', 0.005],
  ['503', 0.01],
  ['silence', 0.001],
  ['lost reply', 0.01],
] as const;

export async function startMerchant(dice: Dice, complain: (what: string) => void) {
  /** By booking id, and by the id of an order that the app made itself. */
  const accounts = new Map<string, Account>();
  const mood = { flaky: false, down: false };
  const mishaps = new Tally();
  const verifier = new Webhook(APP_SECRET);

  function drawMishap() {
    if (mood.down) return '503';
    let draw = mood.flaky ? dice.next() : 1;
    return MISHAPS.find(([, chance]) => (draw -= chance) < 0)?.[0];
  }

  function act(path: string | undefined, message: any) {
    const account = accounts.get(message.bookingId ?? message.orderId ?? message.data?.payment?.orderId);
    if (!account) complain(`The app was sent what belongs to no sale: ${JSON.stringify(message)}`);
    if (path === '/confirm') return { result: account?.asked(message) ?? 'not_mine' };
    const { id, type, bookingId, sequence, data } = message;
    const { booking, refund, review } = data;
    account?.told({
      ...{ id, type, bookingId, sequence, at: Date.now() },
      status: booking ? [booking.status, booking.reason].filter(Boolean).join(':') : null,
      refundId: refund?.id,
      review: review && { id: review.id, reason: review.reason },
    });
    return {};
  }

  function serve(request: IncomingMessage, response: ServerResponse, body: string) {
    if (request.url === '/alert') return void response.end();
    const message = verifier.verify(body, request.headers as Record<string, string>);
    const mishap = drawMishap();
    if (mishap) mishaps.add(mishap);
    if (mishap === 'silence') return;
    if (mishap === '429' || mishap === '503') return void response.writeHead(Number(mishap)).end();
    const reply = act(request.url, message);
    if (mishap) request.socket.resetAndDestroy();
    else response.end(JSON.stringify(reply));
  }

  const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    text(request)
      .then(
        (body) => serve(request, response, body),
        // The caller was killed in mid-request.
        () => undefined,
      )
      .catch((error: unknown) => complain(`The app could not read a call: ${String(error)}`));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    ...{ accounts, mood, mishaps },
    settings: {
      CONFIRM_URL: `${url}/confirm`,
      NOTIFY_URL: `${url}/notify`,
      ALERT_URL: `${url}/alert`,
      APP_SECRET,
    },
    close: () => server.close().closeAllConnections(),
  };
}
