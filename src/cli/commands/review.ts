import type { CaseView } from '../../contracts/documents.js';
import { caseQuery } from '../../contracts/queries.js';
import { parse, signedDecision } from '../../contracts/requests.js';
import type { Action } from '../../contracts/states.js';
import { formatMoney, moneyFromFields } from '../../domain/orders/currency.js';
import { caseView } from '../../domain/orders/views.js';
import { CASE_KINDS, fieldNeeded } from '../../domain/reviews/case-kinds.js';
import { markSeen } from '../../store/reviews/cases.js';
import { decideCase } from '../../store/reviews/decisions.js';
import { listCases } from '../../support/case-list.js';
import { print, type JsonOption } from '../output.js';
import { operatorName, withStore } from '../store-access.js';

const OPTIONS = { bookingId: ' --booking-id ID', reason: ' --reason REASON' };

function describeAction({ reason }: CaseView, action: Action): string {
  const field = fieldNeeded(reason, action);
  return `${action}${field ? OPTIONS[field] : ''}: ${CASE_KINDS[reason].actions[action] ?? ''}`;
}

function describe(view: CaseView): string {
  const money = moneyFromFields(view);
  const sum = money && formatMoney(money);
  const heading = [view.id, view.reason, view.bookingId, view.paymentId, sum, `opened ${view.openedAt}`];
  return [
    heading.filter(Boolean).join('  '),
    `${view.happened} ${view.detail}`,
    ...(view.deadline ? [`Deadline: ${view.deadline}`] : []),
    ...(view.outcome ? [`Closed: ${view.outcome}${view.decidedBy ? `, by ${view.decidedBy}` : ''}`] : []),
    ...view.actions.map((action) => describeAction(view, action)),
  ].join('\n  ');
}

export async function list({ json, ...filter }: JsonOption): Promise<void> {
  const query = parse(caseQuery, filter);
  const { items, next } = await withStore(async (db) => {
    const page = await listCases(db, query);
    await markSeen(
      db,
      page.items.map(({ id }) => id),
    );
    return page;
  });
  const views = items.map(caseView);
  print(
    { json },
    { items: views, next },
    () =>
      [...views.map(describe), ...(next ? [`There are more: add --after ${next}`] : [])].join('\n\n') ||
      `No ${query.status ?? 'open'} cases.`,
  );
}

export async function decide(
  id: string,
  action: string,
  { json, by, ...rest }: JsonOption & { by?: string },
): Promise<void> {
  const decision = parse(signedDecision, { ...rest, action, by: operatorName(by) });
  const view = caseView(await withStore((db) => decideCase(db, id.trim().replace(/^review-/, ''), decision)));
  print(
    { json },
    view,
    () => `Decided ${view.id}. ${CASE_KINDS[view.reason].actions[decision.action] ?? ''}`,
  );
}
