import { defineQuery, defineSignal } from '@temporalio/workflow';
import { ATTEMPTED_SIGNAL, DECIDE_SIGNAL, NEWS_SIGNAL, STATUS_QUERY } from '../contracts/temporal-names.js';
import type { OrderStatus } from '../contracts/workflows.js';

export const statusQuery = defineQuery<unknown>(STATUS_QUERY);

/** Something has changed in Postgres. */
export const newsSignal = defineSignal(NEWS_SIGNAL);

/** An activity's word on an attempt that will be retried, of which Temporal tells the workflow nothing. */
export const attemptedSignal = defineSignal<[OrderStatus]>(ATTEMPTED_SIGNAL);

/** Typed by a person, so it may be anything. */
export const decideSignal = defineSignal<[unknown]>(DECIDE_SIGNAL);
