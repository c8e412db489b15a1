import type { IncomingMessage } from 'node:http';
import readRawBody from 'raw-body';
import { Problem } from './problems.js';

const CLOSE = { connection: 'close' };

/** The bytes of a request as they came. */
export async function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  if ((request.headers['content-encoding'] ?? 'identity').toLowerCase() !== 'identity') {
    throw new Problem(415, 'compressed', 'Send the body uncompressed.', CLOSE);
  }
  try {
    return await readRawBody(request, { limit, length: request.headers['content-length'] });
  } catch (error) {
    if ((error as readRawBody.RawBodyError).status !== 413) throw error;
    throw new Problem(413, 'too_large', `The body is larger than ${limit} bytes.`, CLOSE);
  }
}
