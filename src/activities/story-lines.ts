import { activityInfo } from '@temporalio/activity';
import { isStoryLine } from '../contracts/temporal-names.js';

/** Temporal runs `default` for an activity whose name is not registered, as no line of a story is. */
export const storyLineActivities = {
  default(): Promise<void> {
    const { activityType } = activityInfo();
    return isStoryLine(activityType)
      ? Promise.resolve()
      : Promise.reject(new Error(`This worker has no activity ${activityType}.`));
  },
};
