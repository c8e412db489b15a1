/** How bytes are made small for storing. Each row is packed by itself, and a number beside it says how. */
import { inflateRawSync } from 'node:zlib';
import { deflaterWith } from './deflate.js';
import { DICTIONARY_1 } from './dictionary.js';

/** Null for bytes that are stored as they are. A number's meaning never changes. */
export type Packing = number | null;

export interface Packed {
  packing: Packing;
  bytes: Buffer;
}

const deflate = deflaterWith(DICTIONARY_1);
/** Small enough for Node to take it from its pool. */
const CHUNK_BYTES = 2048;

/** What would not shrink is left as it is. So is what is too long, which Postgres compresses by itself. */
export function pack(original: Buffer): Packed {
  const bytes = deflate(original);
  return bytes && bytes.length < original.length ? { packing: 1, bytes } : { packing: null, bytes: original };
}

/** The bytes that were given to `pack`. */
export function unpack(packing: Packing, bytes: Buffer): Buffer {
  if (packing === null) return bytes;
  if (packing !== 1)
    throw new Error(`A row has packing ${packing}, which only a later version of Pakka can read.`);
  return inflateRawSync(bytes, { dictionary: DICTIONARY_1, chunkSize: CHUNK_BYTES });
}
