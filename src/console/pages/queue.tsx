import type { ReactNode } from 'react';
import { caseQuery } from '../../contracts/queries.js';
import { parse } from '../../contracts/requests.js';
import type { CaseReason } from '../../contracts/states.js';
import { CASE_KINDS } from '../../domain/reviews/case-kinds.js';
import type { Case } from '../../domain/reviews/cases.js';
import { countOpenCases } from '../../monitoring/overview.js';
import { markSeen } from '../../store/reviews/cases.js';
import { BULK_ACTIONS } from '../../support/bulk-decisions.js';
import { listCases } from '../../support/case-list.js';
import { pick } from '../forms.js';
import { paths, type Page, type Visit } from '../page.js';
import { Ago, Amount, Badge, Count, Empty, label, Pager, StoryLink, Tabs } from '../parts.js';

const PAGE_SIZE = 50;

function Row({ known }: { known: Case }): ReactNode {
  const { id, reason, bookingId, paymentId, deadline, openedAt, closedAt, outcome, decidedBy } = known;
  const about = bookingId ?? paymentId;
  return (
    <tr>
      {closedAt === null && (
        <td className="tick">
          <input type="checkbox" name="id" value={id} aria-label={`Select ${label(reason)} ${about ?? id}`} />
        </td>
      )}
      <td className="wide">
        <a href={paths.case(id)}>
          <strong>{label(reason)}</strong>
        </a>
        {closedAt === null && deadline !== null && (
          <>
            {' '}
            <span className="badge bad">
              Deadline <Ago at={deadline} />
            </span>
          </>
        )}
        <small>{CASE_KINDS[reason].happened}</small>
      </td>
      <td>{about && <StoryLink id={about} />}</td>
      <td className="num">
        <Amount of={known.money} />
      </td>
      {outcome && (
        <td>
          <Badge state={outcome} /> {decidedBy}
        </td>
      )}
      <td className="num soft end">
        <Ago at={openedAt} />
      </td>
    </tr>
  );
}

function BulkBar({ reasons, matching }: { reasons: CaseReason[]; matching: number }): ReactNode {
  const offered = BULK_ACTIONS.filter((action) =>
    reasons.some((reason) => action in CASE_KINDS[reason].actions),
  );
  return (
    <div className="bulk heading">
      <div className="row" role="radiogroup" aria-label="Which cases">
        <label className="choice">
          <input type="radio" name="scope" value="selected" defaultChecked />
          <span data-selected>Those selected</span>
        </label>
        <label className="choice">
          <input type="radio" name="scope" value="matching" />
          <span>
            All <Count of={matching} /> that match
          </span>
        </label>
      </div>
      <div className="row">
        {offered.map((action) => (
          <button key={action} name="action" value={action}>
            {label(action)}…
          </button>
        ))}
      </div>
    </div>
  );
}

export async function queuePage({ api, fields }: Visit): Promise<Page> {
  const query = parse(caseQuery, { ...pick(fields, 'status', 'reason', 'after'), limit: PAGE_SIZE });
  const { status, reason, after } = query;
  const closed = status === 'closed';
  const [{ items, next }, counts] = await Promise.all([listCases(api.db, query), countOpenCases(api.db)]);
  await markSeen(
    api.db,
    items.map(({ id }) => id),
  );
  const sum = (rows: typeof counts): number => rows.reduce((total, { count }) => total + count, 0);
  const matching = counts.filter((row) => row.reason === (reason ?? row.reason));
  const filters = [{ reason: undefined, count: sum(counts) }, ...counts].map((row) => ({
    text: (
      <>
        {label(row.reason ?? 'all')}
        <b>
          <Count of={row.count} />
        </b>
      </>
    ),
    href: paths.queue({ reason: row.reason }),
    current: row.reason === reason,
  }));
  const states = [
    { text: 'Open', href: paths.queue({ reason }), current: !closed },
    { text: 'Closed', href: paths.queue({ status: 'closed' }), current: closed },
  ];
  return {
    title: 'Review queue',
    section: 'reviews',
    body: (
      <>
        <div className="heading">
          <h1>{closed ? 'Closed cases' : 'Review queue'}</h1>
          <Tabs name="State" tabs={states} />
        </div>
        {!closed && counts.length > 0 && <Tabs name="Reason" tabs={filters} />}
        {items.length === 0 ? (
          <div className="card">
            <Empty
              title={
                closed ? 'No closed cases' : reason || after ? 'No more cases here' : 'Nothing needs a person'
              }
            >
              A case opens when Pakka cannot be sure what to do, and closes by a decision or by itself.
            </Empty>
          </div>
        ) : (
          <form className="card" method="post" action="/console/bulk">
            <input type="hidden" name="filter" value={reason ?? ''} />
            <table className="list">
              <thead>
                <tr>
                  {!closed && (
                    <th className="tick">
                      <input type="checkbox" hidden data-select-page aria-label="Select all on this page" />
                    </th>
                  )}
                  <th>What happened</th>
                  <th>Booking or payment</th>
                  <th className="num">Amount</th>
                  {closed && <th>Outcome</th>}
                  <th className="num">Opened</th>
                </tr>
              </thead>
              <tbody>
                {items.map((known) => (
                  <Row key={known.id} known={known} />
                ))}
              </tbody>
            </table>
            {!closed && <BulkBar reasons={matching.map((row) => row.reason)} matching={sum(matching)} />}
          </form>
        )}
        <Pager
          first={after !== undefined && paths.queue({ status, reason })}
          next={next !== null && paths.queue({ status, reason, after: next })}
        />
      </>
    ),
  };
}
