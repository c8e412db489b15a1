/** A load generator on bare sockets: it shares two cores with what it measures, so it must cost little. */
import { once } from 'node:events';
import { connect } from 'node:net';

export function httpRequest(path: string, headers: Record<string, string>, body: string) {
  const all = {
    host: 'localhost',
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(body),
    ...headers,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`POST ${path} HTTP/1.1\r\n${lines.join('')}\r\n${body}`);
}

/** Where the body of a reply begins, once all of it has come. */
function bodyStart(reply: string): number | null {
  const at = reply.indexOf('\r\n\r\n') + 4;
  return at < 4 || reply.length < at + Number(/content-length: (\d+)/i.exec(reply)![1]) ? null : at;
}

const statusOf = (reply: string): number => Number(reply.slice(9, 12));

export interface Answer {
  /** Null if the connection ended first. */
  status: number | null;
  body: string;
  ms: number;
}

const READ_BUFFER = Buffer.alloc(64 * 1024);

/** Sends one request on a connection of its own, and times it from `began`. */
export function sendAlone(port: number, request: Buffer, began: number): Promise<Answer> {
  return new Promise((resolve) => {
    let reply = '';
    const answer = (status: number | null, body: string): void =>
      resolve({ status, body, ms: performance.now() - began });
    function callback(length: number): boolean {
      reply += READ_BUFFER.toString('latin1', 0, length);
      const at = bodyStart(reply);
      if (at === null) return true;
      answer(statusOf(reply), reply.slice(at));
      // A reset leaves no port in TIME_WAIT, and one address has too few for a large run.
      socket.resetAndDestroy();
      return false;
    }
    const socket = connect({ port, host: '127.0.0.1', onread: { buffer: READ_BUFFER, callback } });
    socket.on('error', () => undefined).on('close', () => answer(null, ''));
    socket.write(request);
  });
}

/** One kept-alive connection. Its `send` gives the status of the reply. */
export async function openConnection(port: number) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
  await once(socket, 'connect');
  let waiting: { resolve: (status: number) => void; reject: (error: Error) => void } | undefined;
  let reply = '';
  socket.on('data', (chunk: string) => {
    reply += chunk;
    if (bodyStart(reply) === null) return;
    const status = statusOf(reply);
    reply = '';
    waiting?.resolve(status);
  });
  socket
    .on('error', (error) => waiting?.reject(error))
    .on('end', () => waiting?.reject(new Error('Connection closed.')));
  return {
    send: (request: Buffer) =>
      new Promise<number>((resolve, reject) => {
        waiting = { resolve, reject };
        socket.write(request);
      }),
    close: () => socket.destroy(),
  };
}

/** Sends every request, each connection waiting for one reply before its next. Any status but 2xx is an error. */
export async function sendAll(port: number, requests: Buffer[], connections = 64) {
  const open = await Promise.all(Array.from({ length: connections }, () => openConnection(port)));
  const latencies: number[] = [];
  let next = 0;
  const began = performance.now();
  await Promise.all(
    open.map(async ({ send, close }) => {
      while (next < requests.length) {
        const sent = performance.now();
        const status = await send(requests[next++]!);
        if (status >= 300) throw new Error(`A request was answered ${status}.`);
        latencies.push(performance.now() - sent);
      }
      close();
    }),
  );
  return { began, perSecond: perSecond(requests.length, began), p99: quantile(latencies, 0.99) };
}

export const perSecond = (count: number, began: number) => (count * 1000) / (performance.now() - began);
export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]!;
export const median = (values: number[]) => quantile(values, 0.5);
