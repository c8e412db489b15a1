import type { ReactNode } from 'react';
import { moneyFromFields, moneyOf } from '../../domain/orders/currency.js';
import { readTimeline } from '../../support/read-timeline.js';
import type { Timeline } from '../../support/timeline.js';
import { paths, type Page, type Visit } from '../page.js';
import { Amount, Badge, Card, counted, Facts, label, Notice, Time, WorkflowLink } from '../parts.js';

type Props = { timeline: Timeline };

export function TimelineCard({ timeline: { entries, omittedEvents } }: Props): ReactNode {
  return (
    <Card
      title="Timeline"
      aside={omittedEvents > 0 && <small>Leaves out {counted(omittedEvents, 'event')} from the middle</small>}
    >
      <ol className="story">
        {entries.map(({ at, tone, title, detail, note, eventId, caseId }, index) => (
          <li key={index} className={tone}>
            <Time at={at} />
            <div>
              {eventId !== undefined && (
                <a href={paths.event(eventId)} aria-label={`Payload of: ${title}`}>
                  Payload
                </a>
              )}
              {caseId && <a href={paths.case(caseId)}>Case</a>}
              {tone === 'plain' && !note ? title : <strong>{title}</strong>}
              {detail && <small>{detail}</small>}
              {note && <blockquote>{note}</blockquote>}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}

const identifier = (text: string | null): ReactNode => text && <span className="id">{text}</span>;

function whereabouts(
  { standing, refunded, chargedBack, currency }: Timeline['payments'][number],
  provider: string | null,
): Record<string, ReactNode> {
  return {
    Refunded: refunded > 0 && <Amount of={moneyFromFields({ amount: refunded, currency, provider })} />,
    'Charged back': chargedBack > 0 && (
      <Amount of={moneyFromFields({ amount: chargedBack, currency, provider })} />
    ),
    [refunded + chargedBack > 0 ? 'The rest is' : 'The money is']: standing && standing !== 'returned' && (
      <Badge state={standing} />
    ),
  };
}

function MoneyCard({
  title,
  rows,
  provider,
}: {
  title: string;
  provider: string | null;
  rows: (Timeline['payments'] | Timeline['refunds'])[number][];
}): ReactNode {
  return (
    rows.length > 0 && (
      <Card title={rows.length === 1 ? title : `${title}s`}>
        {rows.map((row) => (
          <Facts
            key={row.id}
            of={{
              Id: identifier(row.id),
              Amount: (
                <>
                  <Amount of={moneyFromFields({ ...row, provider })} /> <Badge state={row.status} />
                </>
              ),
              ...('standing' in row && whereabouts(row, provider)),
              'Bank reference': identifier(row.bankReference),
            }}
          />
        ))}
      </Card>
    )
  );
}

function BookingCard({
  timeline: { booking, provider, orderId, workflowId },
  ui,
}: Props & { ui: string | undefined }): ReactNode {
  const resourceId = booking?.resourceId;
  return (
    <Card title={booking ? 'Booking' : 'Order'} aside={booking && <Badge state={booking.status} />}>
      <Facts
        of={{
          Booking: !booking && 'none',
          Reason: booking?.reason && label(booking.reason),
          Price: booking && <Amount of={moneyOf(booking.payment, booking)} />,
          Seats: resourceId && (
            <>
              {booking.seats} of{' '}
              <a className="id" href={paths.bookings({ resourceId })}>
                {resourceId}
              </a>
            </>
          ),
          'Held until': booking?.expiresAt && <Time at={booking.expiresAt} />,
          Provider: provider && label(provider),
          Order: identifier(orderId),
          Workflow: workflowId && <WorkflowLink ui={ui} id={workflowId} />,
        }}
      />
    </Card>
  );
}

/** It reloads itself, perhaps with nobody there, so it marks no case as seen. */
export async function storyPage({ api, id }: Visit): Promise<Page> {
  const timeline = await readTimeline(api.db, id);
  const open = timeline.cases.filter(({ status }) => status === 'open');
  return {
    title: timeline.id,
    section: 'bookings',
    live: timeline.summary.tone === 'waiting',
    body: (
      <>
        <h1>
          <span className="id">{timeline.id}</span>
        </h1>
        <Notice tone={timeline.summary.tone}>
          <strong>{timeline.summary.text}</strong>
          {open.map((known) => (
            <span key={known.id}>
              {' '}
              <a href={paths.case(known.id)}>
                Decide the case{open.length > 1 && `: ${label(known.reason)}`}
              </a>
            </span>
          ))}
        </Notice>
        <div className="columns">
          <TimelineCard timeline={timeline} />
          <div className="stack">
            <BookingCard timeline={timeline} ui={api.temporalUi} />
            <MoneyCard title="Payment" provider={timeline.provider} rows={timeline.payments} />
            <MoneyCard title="Refund" provider={timeline.provider} rows={timeline.refunds} />
          </div>
        </div>
      </>
    ),
  };
}
