/** The small things that pages are made of. */
import ms from 'ms';
import type { ReactNode } from 'react';
import { formatMoney, type Money } from '../domain/orders/currency.js';
import { spaced, type Tone } from '../support/timeline-entries.js';
import { paths } from './page.js';

type Instant = number | string;

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** `dead_letter` becomes `Dead letter`. */
export const label = (word: string): string => spaced(word).replace(/^./, (first) => first.toUpperCase());

export function Count({ of }: { of: number }): ReactNode {
  return of.toLocaleString('en');
}

/** In UTC, until the page's script rewrites it in the reader's zone. */
export function Time({
  at,
  format = 'full',
}: {
  at: Instant;
  format?: 'full' | 'minute' | 'clock' | 'day';
}): ReactNode {
  const iso = new Date(at).toISOString();
  const [from, to] = { full: [0, 19], minute: [0, 16], clock: [11, 16], day: [5, 16] }[format];
  return (
    <time dateTime={iso} data-format={format}>
      {iso.slice(from, to).replace('T', ' ')}
    </time>
  );
}

export const ageOf = (at: Instant): string =>
  ms(Math.max(1000, Math.abs(Date.now() - new Date(at).getTime())), { long: true });

export function Ago({ at }: { at: Instant }): ReactNode {
  const iso = new Date(at).toISOString();
  const ahead = Date.parse(iso) > Date.now() + 60_000;
  return (
    <time dateTime={iso} title={iso}>
      {ahead ? `in ${ageOf(at)}` : `${ageOf(at)} ago`}
    </time>
  );
}

export function Amount({ of: money }: { of: Money | null }): ReactNode {
  return money && <span className="money">{formatMoney(money)}</span>;
}

const TONES: Partial<Record<string, Tone>> = {
  ...{ confirmed: 'good', captured: 'good', processed: 'good', booked: 'good', resolved: 'good' },
  ...{
    pending: 'waiting',
    confirming: 'waiting',
    authorized: 'waiting',
    in_flight: 'waiting',
    refunding: 'waiting',
  },
  ...{ failed: 'bad', declined: 'bad', in_review: 'bad', open: 'bad' },
};

export function Badge({ state }: { state: string }): ReactNode {
  return <span className={`badge ${TONES[state] ?? 'plain'}`}>{label(state)}</span>;
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <p className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </p>
  );
}

export function Card({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="card">
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

/** Named values. One that is absent is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(of).map(
        ([name, value]) =>
          Boolean(value) && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Tabs({
  name,
  tabs,
}: {
  name: string;
  tabs: { text: ReactNode; href: string; current: boolean }[];
}): ReactNode {
  return (
    <nav className="tabs" aria-label={name}>
      {tabs.map(({ text, href, current }) => (
        <a key={href} href={href} aria-current={current || undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

export function Pager({ first, next }: { first: string | false; next: string | false }): ReactNode {
  return (
    (first || next) && (
      <nav className="pager" aria-label="Pages">
        {first && (
          <a className="button" href={first}>
            First page
          </a>
        )}
        {next && (
          <a className="button" rel="next" href={next}>
            Next page
          </a>
        )}
      </nav>
    )
  );
}

export function StoryLink({ id }: { id: string }): ReactNode {
  return (
    <a className="id" href={paths.story(id)}>
      {id}
    </a>
  );
}

/** @param ui The namespace's page in Temporal's Web UI. */
export function WorkflowLink({ ui, id }: { ui: string | undefined; id: string }): ReactNode {
  return ui ? (
    <a className="id" href={`${ui}/workflows/${encodeURIComponent(id)}`} rel="noreferrer">
      {id}&nbsp;↗
    </a>
  ) : (
    <span className="id">{id}</span>
  );
}
