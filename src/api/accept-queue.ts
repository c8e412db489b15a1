/** Notices when connections come faster than they are served. The kernel does not say how many are waiting. */
import type { Server, Socket } from 'node:net';

/**
 * A turn of the event loop in which every listener accepts a connection has probably left more waiting. The server is
 * behind once it has accepted `limit` in an unbroken run of such turns. A count, unlike a time, is not tripped by a pause.
 * @returns Whether a request is the first on its connection, and comes while the server is behind.
 */
export function watchAcceptQueue(
  server: Server,
  listeners: readonly Server[],
  limit: number,
): (socket: Socket) => boolean {
  const unused = new WeakSet<Socket>();
  let inTurn = 0;
  let inRun = 0;

  function endTurn(): void {
    inRun = inTurn < listeners.length ? 0 : inRun + inTurn;
    inTurn = 0;
    if (inRun > 0) setImmediate(endTurn);
  }

  server.on('connection', (socket) => {
    unused.add(socket);
    if (inTurn === 0 && inRun === 0) setImmediate(endTurn);
    inTurn += 1;
  });
  return (socket) => unused.delete(socket) && inRun >= limit;
}
