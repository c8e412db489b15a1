import { connect } from 'node:net';

/** A connection to a server of the test's own, for what `fetch` would refuse to send. */
export async function rawClient(port: number, ...parts: (string | Buffer)[]) {
  const socket = connect(port, '127.0.0.1').on('error', () => undefined);
  let received = '';
  socket.on('data', (chunk) => (received += chunk.toString('latin1')));
  const closed = new Promise((resolve) => socket.once('close', resolve));
  await Promise.race([closed, new Promise((resolve) => socket.once('connect', resolve))]);
  for (const part of parts) socket.write(part);
  const statuses = () => [...received.matchAll(/HTTP\/1\.1 (\d{3}) /g)].map(([, status]) => Number(status));
  return { socket, statuses, text: () => received, ended: () => closed.then(statuses) };
}

export function head(line: string, headers: Record<string, unknown> = {}) {
  const fields = Object.entries({ host: 'pakka', ...headers }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  return Buffer.from(`${line} HTTP/1.1\r\n${fields.join('')}\r\n`, 'latin1');
}

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
