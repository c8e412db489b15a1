import { Readable } from 'node:stream';
import readBody from 'raw-body';

/** Reads a reply to its end. Past the limit it stops, with an error whose `type` is `entity.too.large`. */
export async function bodyOf(response: Response, limitBytes: number): Promise<Buffer> {
  const stream = Readable.from(response.body ?? [], { objectMode: false });
  return readBody(stream, { limit: limitBytes }).finally(() => stream.destroy());
}
