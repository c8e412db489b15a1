import { askApp, type Answers } from '../../activities/answers.js';
import type { ConfirmUrl } from '../../merchant/app.js';
import type { Database } from '../../store/db/database.js';
import { beginAsks } from '../../store/orders/attempts.js';
import type { Background } from '../background.js';

/**
 * Asks the app about up to `limit` orders that wait for it, with no workflow. They are begun in one transaction, and
 * answers that come together are stored together. Says how many were begun.
 */
export async function askWaiting(
  db: Database,
  confirmUrl: ConfirmUrl,
  answers: Answers,
  background: Background,
  limit: number,
): Promise<number> {
  const asks = await beginAsks(db, limit);
  for (const begun of asks) {
    const replying = answers.call(begun, () => askApp(confirmUrl, begun, begun.operation));
    background.add(replying.then((reply) => reply && answers.store(reply)));
  }
  return asks.length;
}
