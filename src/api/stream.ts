import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';

/** How long a reader may take nothing. */
const IDLE_MS = 300_000;

/**
 * A failure before the first chunk is an ordinary error. A later one breaks the connection, so that a part is never
 * taken for the whole.
 */
export async function sendChunks(
  response: ServerResponse,
  headers: Record<string, string>,
  chunks: AsyncGenerator,
): Promise<void> {
  try {
    const first = await chunks.next();
    response.setTimeout(IDLE_MS).writeHead(200, { ...headers, 'x-content-type-options': 'nosniff' });
    response.write(first.value ?? '');
    await pipeline(chunks, response);
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : null;
    // These say only that the reader has left.
    if (code !== 'ERR_STREAM_PREMATURE_CLOSE' && code !== 'ERR_STREAM_UNABLE_TO_PIPE') throw error;
  } finally {
    await chunks.return(undefined);
  }
}
