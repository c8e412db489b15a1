import type { ReactNode } from 'react';
import { MAX_SHOWN, payloadText } from '../../support/payload.js';
import { requireEvent } from '../../support/read-timeline.js';
import type { StoredEvent } from '../../support/timeline-events.js';
import type { Page, Visit } from '../page.js';
import { Card, Facts, label, StoryLink, Time } from '../parts.js';

export function PayloadCard({ event: { body, context } }: { event: StoredEvent }): ReactNode {
  const text = payloadText(body ?? Buffer.alloc(0));
  const cut = text.length > MAX_SHOWN ? 'Only the start is shown. ' : '';
  return (
    <>
      <Card title="Payload" aside={<small>{cut}Card tokens are masked</small>}>
        {text === '' ? (
          <p className="padded soft">It is empty.</p>
        ) : (
          <pre tabIndex={0}>{text.slice(0, MAX_SHOWN)}</pre>
        )}
      </Card>
      {context && (
        <Card title="What came with it">
          <pre tabIndex={0}>{payloadText(Buffer.from(JSON.stringify(context))).slice(0, MAX_SHOWN)}</pre>
        </Card>
      )}
    </>
  );
}

export async function eventPage({ api, id }: Visit): Promise<Page> {
  const event = await requireEvent(api.db, id);
  const { type, at, source, provider, externalId, bookingId, orderRef, queued } = event;
  return {
    title: type,
    body: (
      <>
        <h1>
          <span className="id">{type}</span>
        </h1>
        <div className="columns">
          <div className="stack">
            <PayloadCard event={event} />
          </div>
          <Card title={`Event ${event.id}`}>
            <Facts
              of={{
                Recorded: <Time at={at} />,
                State: queued && 'Waiting to be processed',
                Source: label(source),
                Provider: provider && label(provider),
                'Sender’s id': externalId && <span className="id">{externalId}</span>,
                Booking: bookingId && <StoryLink id={bookingId} />,
                Order: orderRef && <StoryLink id={orderRef} />,
              }}
            />
          </Card>
        </div>
      </>
    ),
  };
}
