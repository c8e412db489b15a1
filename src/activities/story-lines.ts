import { activityInfo } from '@temporalio/activity';
import { isStoryLine } from '../contracts/temporal-names.js';

/** The lines of a story are activity names that nobody has registered, so Temporal runs `default` for them. */
export const storyLineActivities = {
  default(): Promise<void> {
    const { activityType } = activityInfo();
    return isStoryLine(activityType)
      ? Promise.resolve()
      : Promise.reject(new Error(`This worker has no activity ${activityType}.`));
  },
};
