/** How a notification's `data` is stored: packed if it has a booking, and otherwise as JSON, which an index reads. */
import type { Notice } from '../../domain/orders/notices.js';
import { pack, unpack, type Packing } from '../db/packing.js';

export const DATA_COLUMNS = 'data, packing, packed_data as "packedData"';

export type StoredData =
  { data: Notice['data']; packedData: null } | { data: null; packedData: Buffer; packing: Packing };

export function dataOf(row: StoredData): Notice['data'] {
  return row.data ?? (JSON.parse(unpack(row.packing, row.packedData).toString()) as Notice['data']);
}

/** A notice as a row to send in JSON, with its packed data in base64. */
export function noticeRow(notice: Notice): object {
  if (notice.bookingId === null) return notice;
  const { packing, bytes } = pack(Buffer.from(JSON.stringify(notice.data)));
  return { ...notice, data: undefined, packing, packedData: bytes.toString('base64') };
}
