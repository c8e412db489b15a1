/** Asks the app with no workflow. Questions are begun many to a transaction, and answers that come together share one. */
import { askApp, type Answers } from '../../activities/answers.js';
import type { ConfirmUrl } from '../../merchant/app.js';
import { NO_ANSWER } from '../../merchant/lane.js';
import type { Database } from '../../store/db/database.js';
import type { Asker } from '../../store/events/queue.js';
import { beginAsks, type Begun } from '../../store/orders/attempts.js';
import { askAgainNow } from '../../store/orders/due.js';
import type { Background } from '../background.js';

/** A batch of events comes all at once, so it may hand over as many questions as the app answers in this long. */
const BATCH_AHEAD_MS = 1000;

/** At most, so that an app which comes and goes is not asked everything again each time. */
const END_BACKOFFS_EVERY_MS = 60_000;

export interface Asking extends Asker {
  /** Asks about up to `limit` of the orders that wait for it, and says how many. */
  askWaiting: (limit: number) => Promise<number>;
}

export function createAsking(
  db: Database,
  confirmUrl: ConfirmUrl,
  answers: Answers,
  background: Background,
): Asking {
  const seen = { comebacks: 0, at: -Infinity };
  /** Those that were tried during an outage would otherwise be the last to be confirmed. */
  async function endBackoffs(): Promise<void> {
    const comebacks = confirmUrl.comebacks();
    if (comebacks === seen.comebacks || performance.now() < seen.at + END_BACKOFFS_EVERY_MS) return;
    await db.transaction((tx) => askAgainNow(tx, NO_ANSWER));
    Object.assign(seen, { comebacks, at: performance.now() });
  }

  function ask(asks: Begun[]): void {
    for (const begun of asks) {
      const replying = answers.call(begun, () => askApp(confirmUrl, begun));
      background.add(replying.then((reply) => reply && answers.store(reply)));
    }
  }
  return {
    room: () => confirmUrl.room(BATCH_AHEAD_MS),
    ask,
    async askWaiting(limit) {
      await endBackoffs();
      const asks = await beginAsks(db, limit);
      ask(asks);
      return asks.length;
    },
  };
}
