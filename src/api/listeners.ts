/**
 * Node accepts one connection a listener in each turn of the event loop (`uv__server_io`, since libuv 1.45). With turns
 * of 20 ms that is 50 a second, and a webhook waits in the kernel's queue behind every buyer. So the one socket is
 * listened on many times over.
 */
import { spawn, type SendHandle } from 'node:child_process';
import { on, once } from 'node:events';
import { createServer, type Server } from 'node:net';

/**
 * Node has no `dup`, but a handle that is sent to another process and back arrives as a copy. The second listener keeps
 * that process alive until it has sent them all.
 */
const SEND_BACK = `process.once('message', (count, handle) => { while (count--) process.send('copy', handle); })
  .on('message', () => undefined)`;
const COPY_WITHIN_MS = 10_000;

/** Bare handles, since a process that is sent a whole server starts to accept its connections. */
async function copyHandle(server: Server, count: number): Promise<unknown[]> {
  const child = spawn(process.execPath, ['--eval', SEND_BACK], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    env: {},
    timeout: COPY_WITHIN_MS,
  });
  await once(child, 'spawn');
  child.send(count, (server as Server & { _handle: SendHandle })._handle);
  const handles: unknown[] = [];
  for await (const [, handle] of on(child, 'message', { close: ['close'] })) {
    if (handles.push(handle) === count) child.kill();
  }
  if (handles.length === 0) throw new Error('The process that copies the socket gave no copy.');
  return handles;
}

/** More listeners on the socket of an HTTP server, which hand it their connections. Each must be closed with it. */
export async function addListeners(server: Server, count: number, backlog: number): Promise<Server[]> {
  // On Windows libuv has several accepts under way by itself.
  if (count === 0 || process.platform === 'win32') return [];
  return (await copyHandle(server, count)).map((handle) =>
    createServer({ allowHalfOpen: true, noDelay: true }, (socket) =>
      server.emit('connection', socket),
    ).listen(handle, backlog),
  );
}
