/** Deciding many cases. The confirmation carries their ids, so a case that opens meanwhile is never swept in unseen. */
import type { ReactNode } from 'react';
import { z } from 'zod';
import { Refusal } from '../../contracts/refusal.js';
import { id, parse, word, type Decision } from '../../contracts/requests.js';
import { CASE_REASONS } from '../../contracts/states.js';
import { CASE_KINDS } from '../../domain/reviews/case-kinds.js';
import {
  BULK_ACTIONS,
  decideMany,
  MAX_BULK,
  readBatch,
  type Batch,
  type Undecided,
} from '../../support/bulk-decisions.js';
import { pick } from '../forms.js';
import { paths, type Page, type Visit } from '../page.js';
import { Amount, Card, Count, counted, Empty, label, Notice } from '../parts.js';
import { DecisionFields, decisionOf, stakesOf } from './decision-form.js';

const bulkForm = z.object({
  action: word(BULK_ACTIONS),
  scope: z.enum(['selected', 'matching', 'confirmed']),
  filter: word(CASE_REASONS).optional(),
  ids: z.array(id).max(MAX_BULK),
});
type BulkForm = z.output<typeof bulkForm>;

function confirmation(visit: Visit, { action, filter }: BulkForm, batch: Batch, refusal?: Refusal): Page {
  const cases = counted(batch.ids.length, 'case');
  const title = `${label(action)} ${cases}`;
  const back = paths.queue({ reason: filter });
  const body =
    batch.ids.length === 0 ? (
      <div className="card">
        <Empty title={`No case to ${action}`}>
          {batch.disputed === 0 && `None that you chose is open and offers “${action}”.`}{' '}
          <a href={back}>Go back and select some.</a>
        </Empty>
      </div>
    ) : (
      <>
        <h1>{title}?</h1>
        <ul className="card lines">
          {batch.groups.map(({ reason, count, sums }) => (
            <li key={reason}>
              <div>
                <strong>
                  <Count of={count} /> × {label(reason)}
                </strong>
                <small>{CASE_KINDS[reason].actions[action]}</small>
              </div>
              <div className="num">
                {sums.map((sum) => (
                  <div key={sum.currency}>
                    <Amount of={sum} />
                  </div>
                ))}
              </div>
            </li>
          ))}
        </ul>
        {batch.unfit > 0 && (
          <Notice tone="plain">
            Left as they are: {counted(batch.unfit, 'case')}, closed by now or without “{action}”.
          </Notice>
        )}
        {batch.beyond > 0 && (
          <Notice tone="plain">
            These are the oldest. Repeat this for the other <Count of={batch.beyond} />.
          </Notice>
        )}
        <form className="card form" method="post" action="/console/bulk" data-once>
          {Object.entries({ action, filter: filter ?? '', scope: 'confirmed', id: batch.ids.join(' ') }).map(
            ([name, value]) => (
              <input key={name} type="hidden" name={name} value={value} />
            ),
          )}
          <DecisionFields
            visit={visit}
            stakes={stakesOf(
              action,
              batch.groups.map(({ reason }) => reason),
            )}
            object={cases}
            back={back}
            refusal={refusal}
          />
        </form>
      </>
    );
  return {
    title,
    section: 'reviews',
    status: refusal && 400,
    body: (
      <div className="stack narrow">
        {batch.disputed > 0 && (
          <Notice tone="waiting">
            Left out: {counted(batch.disputed, 'case')} whose payment is disputed. Read and decide each on its
            own page.
          </Notice>
        )}
        {body}
      </div>
    ),
  };
}

function Result({ total, failures }: { total: number; failures: Undecided[] }): ReactNode {
  const done = total - failures.length;
  return (
    <div className="stack narrow">
      <Notice tone={failures.length === 0 ? 'good' : 'waiting'}>
        <strong>
          Decided <Count of={done} /> of {counted(total, 'case')}.
        </strong>{' '}
        {done > 0 && 'Pakka is carrying that out, and whatever fails again comes back as a new case.'}
      </Notice>
      {failures.length > 0 && (
        <Card title="Not decided">
          <ul className="lines">
            {failures.map(({ id, why }) => (
              <li key={id}>
                <div>
                  <a className="id" href={paths.case(id)}>
                    {id}
                  </a>
                  <small>{why}</small>
                </div>
              </li>
            ))}
          </ul>
        </Card>
      )}
      <div>
        <a className="button" href={paths.queue()}>
          Back to the queue
        </a>
      </div>
    </div>
  );
}

/** Thousands take longer than a proxy waits in silence, so progress is sent as it is made. */
async function* carryOut({ api }: Visit, ids: string[], decision: Decision): AsyncIterable<ReactNode> {
  const failures: Undecided[] = [];
  for await (const { tried, undecided } of decideMany(api.db, ids, decision)) {
    failures.push(...undecided);
    yield (
      <label className="step narrow">
        <progress max={ids.length} value={tried} /> <Count of={tried} /> of <Count of={ids.length} />. It goes
        on if you leave this page.
      </label>
    );
  }
  yield <Result total={ids.length} failures={failures} />;
}

export async function bulkPage(visit: Visit): Promise<Page> {
  const { api, fields } = visit;
  const ids = [...new Set(fields.getAll('id').flatMap((some) => some.split(' ')))];
  const form = parse(bulkForm, { ...pick(fields, 'action', 'scope', 'filter'), ids });
  const { action, scope, filter } = form;
  const batch = await readBatch(api.db, action, scope === 'matching' ? { reason: filter } : { ids });
  if (scope !== 'confirmed') return confirmation(visit, form, batch);
  try {
    const decision = decisionOf(
      visit,
      stakesOf(
        action,
        batch.groups.map(({ reason }) => reason),
      ),
    );
    const title = `${label(action)} ${counted(ids.length, 'case')}`;
    return {
      title,
      section: 'reviews',
      body: <h1 className="narrow">{title}</h1>,
      stream: carryOut(visit, ids, decision),
    };
  } catch (error) {
    if (error instanceof Refusal) return confirmation(visit, form, batch, error);
    throw error;
  }
}
