import { defineQuery, defineSignal, defineUpdate } from '@temporalio/workflow';
import type { CaseView } from '../contracts/documents.js';
import { ATTEMPTED_SIGNAL, DECIDE, NEWS_SIGNAL, STATUS_QUERY } from '../contracts/temporal-names.js';
import type { OrderStatus, PaymentInput } from '../contracts/workflows.js';

export const statusQuery = defineQuery<unknown>(STATUS_QUERY);

/** Something has changed in Postgres. To a payment it comes with the input that a new run would get. */
export const newsSignal = defineSignal<[PaymentInput | undefined]>(NEWS_SIGNAL);

/** An attempt at a call has failed, and will be retried. */
export const attemptedSignal = defineSignal<[OrderStatus | null]>(ATTEMPTED_SIGNAL);

/** A decision is typed by a person, so it may be anything. */
export const decideUpdate = defineUpdate<CaseView, [unknown]>(DECIDE);
export const decideSignal = defineSignal<[unknown]>(DECIDE);
