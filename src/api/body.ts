import type { IncomingMessage } from 'node:http';
import { overloaded, Problem } from './problems.js';

const CLOSE = { connection: 'close' };
/** Several times an ordinary webhook. A body this small never competes for room: connections bound their number. */
const SMALL_BYTES = 16 * 1024;
const LARGE_BODIES_BYTES = 32 * 1024 * 1024;
/** About what the runtime spends on a chunk, which counts when a body comes a byte at a time. */
const CHUNK_OVERHEAD_BYTES = 256;

/** Unfinished bodies that are not small, oldest first, each by the function that refuses it. One set a process. */
const large = { refusals: new Set<(problem: Problem) => void>(), bytes: 0 };

/** The oldest give way, so that senders who never finish cannot keep the room from one who does. */
function makeRoom(): void {
  for (const refuse of large.refusals) {
    if (large.bytes <= LARGE_BODIES_BYTES) return;
    refuse(overloaded('Too many large bodies are arriving at once.', CLOSE));
  }
}

function tooLarge(limit: number): Problem {
  return new Problem(413, 'too_large', `The body is larger than ${limit} bytes.`, CLOSE);
}

const cutShort = (): Problem => new Problem(400, 'bad_request', 'The body was cut short.', CLOSE);

/** The bytes of a request as they came. */
export function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if ((request.headers['content-encoding'] ?? 'identity').toLowerCase() !== 'identity') {
      throw new Problem(415, 'compressed', 'Send the body uncompressed.', CLOSE);
    }
    if (Number(request.headers['content-length']) > limit) throw tooLarge(limit);
    if (request.destroyed) throw cutShort();
    const chunks: Buffer[] = [];
    let length = 0;
    let counted = 0;

    function release(): void {
      chunks.length = 0;
      if (counted > 0 && large.refusals.delete(refuse)) large.bytes -= counted;
    }
    function refuse(problem: Problem): void {
      request.off('data', take).off('end', finish).pause();
      release();
      reject(problem);
    }
    function take(chunk: Buffer): void {
      length += chunk.length;
      if (length > limit) return refuse(tooLarge(limit));
      const held = length + chunks.push(chunk) * CHUNK_OVERHEAD_BYTES;
      if (held <= SMALL_BYTES) return;
      large.refusals.add(refuse);
      large.bytes += held - counted;
      counted = held;
      makeRoom();
    }
    function finish(): void {
      resolve(Buffer.concat(chunks, length));
      release();
    }
    request.on('data', take).on('end', finish);
    request.on('close', () => request.readableEnded || refuse(cutShort()));
  });
}
