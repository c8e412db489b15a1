import { notFound, Refusal } from '../../contracts/refusal.js';
import { ACTIONS, type Action } from '../../contracts/states.js';
import { formatMoney } from '../../domain/orders/currency.js';
import { CASE_KINDS } from '../../domain/reviews/case-kinds.js';
import type { Case } from '../../domain/reviews/cases.js';
import { decideCase } from '../../store/reviews/decisions.js';
import { paths, type Outcome, type Page, type Visit } from '../page.js';
import { Facts, label, Notice } from '../parts.js';
import { caseFacts, casePage, seeCase } from './case.js';
import { DecisionFields, decisionOf, stakesOf, type Stakes } from './decision-form.js';

const OBJECTS: Partial<Record<Action, string>> = { attach: 'this payment', confirm: 'this booking' };

function stakesOfVisit({ action }: Visit, { reason }: Case): Stakes {
  const offered = ACTIONS.find((name) => name === action && name in CASE_KINDS[reason].actions);
  if (!offered) throw notFound('action, on this case, called', action);
  return stakesOf(offered, [reason]);
}

function formPage(visit: Visit, known: Case, refusal?: Refusal): Page {
  const stakes = stakesOfVisit(visit, known);
  const { id, reason, money, detail } = known;
  const { happened, actions } = CASE_KINDS[reason];
  const sum = stakes.action === 'refund' && money && formatMoney(money);
  const object = sum || (OBJECTS[stakes.action] ?? 'this case');
  const title = `${label(stakes.action)} ${object}`;
  return {
    title,
    section: 'reviews',
    status: refusal && (refusal.kind === 'conflict' ? 409 : 400),
    body: (
      <div className="stack narrow">
        <div>
          <h1>{title}?</h1>
          <p>{actions[stakes.action]}</p>
        </div>
        <div className="card">
          <p className="padded">
            <a href={paths.case(id)}>
              <strong>{happened}</strong>
            </a>{' '}
            <span className="sentence">{detail}</span>
          </p>
          <Facts of={caseFacts(known)} />
        </div>
        <form className="card form" method="post" data-once>
          <DecisionFields
            visit={visit}
            stakes={stakes}
            object={object}
            back={paths.case(id)}
            refusal={refusal}
          />
        </form>
      </div>
    ),
  };
}

export async function decisionPage(visit: Visit): Promise<Outcome> {
  const known = await seeCase(visit);
  return known.closedAt === null ? formPage(visit, known) : { redirect: paths.case(known.id) };
}

export async function decide(visit: Visit): Promise<Outcome> {
  const known = await seeCase(visit);
  const stakes = stakesOfVisit(visit, known);
  try {
    await decideCase(visit.api.db, known.id, decisionOf(visit, stakes));
    return { redirect: paths.case(known.id) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== 'already_closed') return formPage(visit, known, error);
    const page = await casePage(visit);
    const told = (
      <Notice tone="bad">
        <strong>Your decision was not applied.</strong> {error.message}
      </Notice>
    );
    return {
      ...page,
      status: 409,
      body: (
        <>
          {told}
          {page.body}
        </>
      ),
    };
  }
}
