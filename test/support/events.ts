/** Reads the ledger's events with their bodies as they came. SQL alone would see them packed. */
import { unpack } from '../../src/store/db/packing.js';

interface Ledger {
  sql(text: string, values?: unknown[]): Promise<any[]>;
}

/** Oldest first, with every column. */
export async function storedEvents(ledger: Ledger, where = 'true', values: unknown[] = []) {
  const rows = await ledger.sql(`select * from pakka.payment_events where ${where} order by id`, values);
  return rows.map((row) => ({ ...row, id: Number(row.id), body: unpack(row.packing, row.body) }));
}

/** The bodies, as JSON. */
export async function storedJson(ledger: Ledger, where: string, values?: unknown[]) {
  return (await storedEvents(ledger, where, values)).map(({ body }) => JSON.parse(String(body)));
}

/** The events that have exactly this body. */
export async function eventsWithBody(ledger: Ledger, body: string | Buffer) {
  const bytes = Buffer.from(body);
  return (await storedEvents(ledger)).filter((event) => bytes.equals(event.body));
}
