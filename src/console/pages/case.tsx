import type { ReactNode } from 'react';
import { notFound } from '../../contracts/refusal.js';
import { reviewWorkflowId } from '../../contracts/temporal-names.js';
import { storable } from '../../contracts/text.js';
import { CASE_KINDS } from '../../domain/reviews/case-kinds.js';
import type { Case } from '../../domain/reviews/cases.js';
import { markSeen, readCase } from '../../store/reviews/cases.js';
import { readEvent, readTimeline } from '../../support/read-timeline.js';
import { paths, type Page, type Visit } from '../page.js';
import { Ago, Amount, Badge, Card, Facts, label, Notice, StoryLink, Time, WorkflowLink } from '../parts.js';
import { PayloadCard } from './event.js';
import { TimelineCard } from './story.js';

/** The case that the path names, which the operator has now seen. */
export async function seeCase({ api, id }: Visit): Promise<Case> {
  const known = await readCase(api.db, storable(id));
  if (!known) throw notFound('case', id);
  await markSeen(api.db, [id]);
  return known;
}

export function caseFacts({ bookingId, paymentId, money }: Case): Record<string, ReactNode> {
  return {
    Amount: money && (
      <strong>
        <Amount of={money} />
      </strong>
    ),
    Booking: bookingId && <StoryLink id={bookingId} />,
    Payment: paymentId && <StoryLink id={paymentId} />,
  };
}

function Actions({ known }: { known: Case }): ReactNode {
  return (
    <Card title="What you can do">
      <ul className="lines">
        {Object.entries(CASE_KINDS[known.reason].actions).map(([action, effect]) => (
          <li key={action}>
            <span>{effect}</span>
            <a className="button" href={paths.case(known.id, action)}>
              {label(action)}…
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Closed({ known: { reason, outcome, decidedBy, note }, at }: { known: Case; at: number }): ReactNode {
  const decided = outcome !== null && outcome !== 'resolved';
  return (
    <Card title="Outcome" aside={<a href={paths.queue()}>Back to the queue</a>}>
      <div className="padded">
        <strong>{decided ? `${decidedBy ?? 'Someone'} decided: ${outcome}` : 'It resolved itself'}</strong>,{' '}
        <Ago at={at} />. {decided && CASE_KINDS[reason].actions[outcome]}
        {note && <blockquote>{note}</blockquote>}
      </div>
    </Card>
  );
}

export async function casePage(visit: Visit): Promise<Page> {
  const { db, temporalUi } = visit.api;
  const known = await seeCase(visit);
  const { id, reason, detail, eventId, deadline, openedAt, closedAt } = known;
  const [timeline, event] = await Promise.all([
    readTimeline(db, id),
    eventId === null ? undefined : readEvent(db, eventId),
  ]);
  return {
    title: label(reason),
    section: 'reviews',
    body: (
      <>
        <div className="row">
          <h1>{label(reason)}</h1>
          <Badge state={closedAt === null ? 'open' : 'closed'} />
        </div>
        <Notice tone={closedAt === null ? 'waiting' : 'plain'}>
          <strong>{CASE_KINDS[reason].happened}</strong> <span className="sentence">{detail}</span>
        </Notice>
        <div className="columns">
          <div className="stack">
            {closedAt === null ? <Actions known={known} /> : <Closed known={known} at={closedAt} />}
            {event && <PayloadCard event={event} />}
            <TimelineCard timeline={timeline} />
          </div>
          <Card title="Case">
            <Facts
              of={{
                ...caseFacts(known),
                Deadline: deadline !== null && (
                  <>
                    <Time at={deadline} format="minute" />
                    <small>
                      <Ago at={deadline} />
                    </small>
                  </>
                ),
                Opened: <Time at={openedAt} />,
                Id: <span className="id">{id}</span>,
                Workflow: <WorkflowLink ui={temporalUi} id={reviewWorkflowId(id)} />,
              }}
            />
          </Card>
        </div>
      </>
    ),
  };
}
