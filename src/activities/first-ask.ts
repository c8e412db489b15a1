/** The first try at a question to the app, as a local activity. Any later try is the activity `askApp`. */
import pTimeout from 'p-timeout';
import type { CallInput, Progress } from '../contracts/workflows.js';
import type { ConfirmUrl } from '../merchant/app.js';
import type { Database } from '../store/db/database.js';
import { askApp, type Answers } from './answers.js';
import { beginOwn } from './calls.js';
import { progressOf } from './progress.js';

export interface FirstAskActivities {
  /** Gives null if the app was not asked, or has yet to answer. */
  askAppFirst: (input: CallInput) => Promise<Progress | null>;
}

/** While a local activity runs, its workflow keeps a task slot, and takes no signal or query. */
const LONGEST_WAIT_MS = 2000;

/** @param inBackground Keeps the process from stopping before this work has ended. */
export function firstAskActivities(
  db: Database,
  confirmUrl: ConfirmUrl | null,
  answers: Answers,
  inBackground: (work: Promise<unknown>) => void,
): FirstAskActivities {
  return {
    async askAppFirst(input) {
      if (!confirmUrl?.room()) return null;
      const begun = await beginOwn(db, input);
      if (!begun) return null;
      const replying = answers.call(begun, () => askApp(confirmUrl, begun));
      const reply = await pTimeout(replying, { milliseconds: LONGEST_WAIT_MS, fallback: () => null });
      if (reply) return progressOf(db, input.orderKey, (await answers.store(reply)).advanced);

      // The processor takes over the call, and the workflow hears of the answer as news.
      inBackground(
        replying.then((late) => late && answers.store({ ...late, begun: { ...begun, workflowId: null } })),
      );
      return null;
    },
  };
}
