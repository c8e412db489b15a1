import { requireEvent } from '../../support/read-timeline.js';
import { printable } from '../output.js';
import { withStore } from '../store-access.js';

/** Writes an event's body as it came. Only on a terminal are control characters replaced. */
export async function event(id: string): Promise<void> {
  const { body } = await withStore((db) => requireEvent(db, id));
  if (process.stdout.isTTY) console.log(printable(body.toString()));
  else process.stdout.write(body);
}
