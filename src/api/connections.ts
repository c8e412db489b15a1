/** Bounds what connections can hold, without letting those that hold on keep a provider out. */
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Logger } from 'pino';
import { logThrottled } from '../store/db/throttled-log.js';

export const CONNECTION_LIMITS = {
  open: 4096,
  /** How many of them a signature or a key can protect. The rest are always there for newcomers. */
  vouched: 3072,
  /** How many can be accepted in one turn of the event loop. */
  listeners: 128,
  /** New ones are turned away from the API once this many have been accepted without the queue of them emptying. */
  behindAfter: 1024,
  /** Requests sent before the one ahead has its answer: on one connection, and on all together. */
  pipelined: 64,
  allPipelined: 2048,
  /** A client that takes nothing of its answer is dropped after one to two times this. */
  unreadMs: 30_000,
};

interface Connection {
  pipelined: number;
  /** How much it had taken at the last sweep, if more was waiting for it. */
  stuckAt: number | null;
}

const VOUCHED = 'pakka:vouched';
const NO_ROOM =
  'HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\nconnection: close\r\ncontent-length: 0\r\n\r\n';

/** Says that a request had a good signature or key, so that its connection does not give way to a stranger's. */
export function vouchFor(request: IncomingMessage): void {
  request.socket.emit(VOUCHED);
}

/** Gives the check that each request must pass. One that fails it has lost its connection. */
export function guardConnections(
  server: Server,
  log: Logger,
  limits: typeof CONNECTION_LIMITS,
): (request: IncomingMessage, response: ServerResponse) => boolean {
  const open = new Map<Socket, Connection>();
  /** Oldest first. */
  const strangers = new Set<Socket>();
  let allPipelined = 0;
  let closed = false;

  function forget(socket: Socket): void {
    allPipelined -= open.get(socket)?.pipelined ?? 0;
    open.delete(socket);
    strangers.delete(socket);
  }

  function drop(socket: Socket, cause: string): void {
    forget(socket);
    socket.destroy();
    logThrottled(log, 'warn', { cause }, 'connection dropped');
  }

  server.on('connection', (socket) => {
    open.set(socket, { pipelined: 0, stuckAt: null });
    strangers.add(socket);
    socket.once('close', () => forget(socket));
    socket.once(VOUCHED, () => open.size - strangers.size < limits.vouched && strangers.delete(socket));
    if (open.size <= limits.open) return;
    const [oldest = socket] = strangers;
    if (oldest.writable) oldest.write(NO_ROOM);
    drop(oldest, `More than ${limits.open} connections are open.`);
  });

  // Node's own timeouts end once a request has arrived.
  const sweep = setInterval(() => {
    // Connections that came through another listener outlast the server's own close.
    if (closed && open.size === 0) clearInterval(sweep);
    for (const [socket, connection] of open) {
      const taken = socket.writableLength > 0 ? socket.bytesWritten - socket.writableLength : null;
      if (taken !== null && taken === connection.stuckAt) drop(socket, 'It does not read its answer.');
      connection.stuckAt = taken;
    }
  }, limits.unreadMs).unref();
  server.once('close', () => (closed = true));

  return ({ socket }, response) => {
    // An answer is given its socket only when those before it have gone.
    if (response.socket) return true;
    const connection = open.get(socket);
    if (!connection) return false;
    if (connection.pipelined >= limits.pipelined || allPipelined >= limits.allPipelined) {
      drop(socket, 'Too many requests are pipelined.');
      return false;
    }
    connection.pipelined += 1;
    allPipelined += 1;
    response.once('socket', () => {
      connection.pipelined -= 1;
      if (open.has(socket)) allPipelined -= 1;
    });
    return true;
  };
}
