import type { ReactNode } from 'react';
import type { BookingView } from '../../contracts/documents.js';
import { bookingQuery } from '../../contracts/queries.js';
import { parse } from '../../contracts/requests.js';
import { BOOKING_STATUSES } from '../../contracts/states.js';
import { moneyOf } from '../../domain/orders/currency.js';
import { unusualSum } from '../../domain/orders/views.js';
import { listBookings } from '../../support/booking-list.js';
import { spaced } from '../../support/timeline-entries.js';
import { pick } from '../forms.js';
import { paths, type Page, type Visit } from '../page.js';
import { Amount, Badge, Empty, label, Pager, StoryLink, Tabs, Time } from '../parts.js';

const PAGE_SIZE = 50;

function Row({ booking }: { booking: BookingView }): ReactNode {
  const { id, status, reason, payment, resourceId, review, createdAt } = booking;
  return (
    <tr>
      <td className="wide">
        <StoryLink id={id} />
      </td>
      <td>
        <Badge state={status} /> {reason && <span className="soft">{spaced(reason)}</span>}{' '}
        {review && (
          <a className="badge bad" href={paths.case(review.id)}>
            In review
          </a>
        )}
      </td>
      <td className="num">
        <Amount of={moneyOf(payment, booking)} />
      </td>
      <td className="soft">
        {label(payment.status)} {unusualSum(booking)}
      </td>
      <td>
        {resourceId && (
          <a className="id" href={paths.bookings({ resourceId })}>
            {resourceId}
          </a>
        )}
      </td>
      <td className="num soft end">
        <Time at={createdAt} format="minute" />
      </td>
    </tr>
  );
}

export async function bookingsPage({ api, fields }: Visit): Promise<Page> {
  const query = parse(bookingQuery, { ...pick(fields, 'status', 'resourceId', 'after'), limit: PAGE_SIZE });
  const { status, resourceId, after } = query;
  const { items, next } = await listBookings(api.db, query);
  const tabs = [undefined, ...BOOKING_STATUSES].map((name) => ({
    text: label(name ?? 'all'),
    href: paths.bookings({ status: name, resourceId }),
    current: name === status,
  }));
  return {
    title: 'Bookings',
    section: 'bookings',
    body: (
      <>
        <div className="heading">
          <h1>
            Bookings
            {resourceId && (
              <>
                {' '}
                of <span className="id">{resourceId}</span>
              </>
            )}
          </h1>
          <Tabs name="Status" tabs={tabs} />
        </div>
        <div className="card">
          {items.length === 0 ? (
            <Empty title={status ? `No ${status} bookings` : 'No bookings'}>
              Bookings appear here, newest first, as the app makes them.
            </Empty>
          ) : (
            <table className="list">
              <thead>
                <tr>
                  <th>Booking</th>
                  <th>Status</th>
                  <th className="num">Amount</th>
                  <th>Payment</th>
                  <th>Resource</th>
                  <th className="num">Created</th>
                </tr>
              </thead>
              <tbody>
                {items.map((booking) => (
                  <Row key={booking.id} booking={booking} />
                ))}
              </tbody>
            </table>
          )}
        </div>
        <Pager
          first={after !== undefined && paths.bookings({ status, resourceId })}
          next={next !== null && paths.bookings({ status, resourceId, after: next })}
        />
      </>
    ),
  };
}
