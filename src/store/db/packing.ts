/** How bytes are made small for storing. Each row is packed by itself, and a number beside it says how. */
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { DICTIONARIES, OWN_PACKING, WEBHOOK_PACKINGS } from './dictionaries.js';

/** Null for bytes that are stored as they are. A number's meaning never changes. */
export type Packing = number | null;

export interface Packed {
  packing: Packing;
  bytes: Buffer;
}

/** A shorter text saves too few bytes to be worth zlib's time. */
const SHORTEST_PACKED = 128;
/** Small enough for Node to take it from its pool. */
const chunkSize = 1024;
/** For short texts, zlib's defaults take twice the time and save a twentieth of the size. */
const QUICK = { level: 2, strategy: constants.Z_FIXED, windowBits: 14, memLevel: 5, chunkSize };

/**
 * What is short or would not shrink is left as it is.
 * @param webhookOf The provider, if these are the bytes of its webhook.
 */
export function pack(original: Buffer, webhookOf?: string | null): Packed {
  if (original.length < SHORTEST_PACKED) return { packing: null, bytes: original };
  const packing = WEBHOOK_PACKINGS[webhookOf ?? ''] ?? OWN_PACKING;
  const bytes = deflateRawSync(original, { ...QUICK, dictionary: DICTIONARIES.get(packing) });
  return bytes.length < original.length ? { packing, bytes } : { packing: null, bytes: original };
}

/** The bytes that were given to `pack`. */
export function unpack(packing: Packing, bytes: Buffer): Buffer {
  if (packing === null) return bytes;
  const dictionary = DICTIONARIES.get(packing);
  if (!dictionary)
    throw new Error(`A row has packing ${packing}, which only a later version of Pakka can read.`);
  return inflateRawSync(bytes, { dictionary, chunkSize });
}
