/** What surrounds every page. */
import type { Response } from 'express';
import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Health } from '../monitoring/health.js';
import { ASSETS } from './assets.js';
import { paths, type Page, type Section } from './page.js';
import { Ago, Count, Notice } from './parts.js';

/** Without Postgres, only the operator is known. */
interface Frame {
  operator: string;
  health?: Health;
  openCases?: number;
}

const SECTIONS: [Section, string, string][] = [
  ['overview', 'Overview', paths.overview()],
  ['reviews', 'Review', paths.queue()],
  ['bookings', 'Bookings', paths.bookings()],
  ['export', 'Export', paths.export()],
];

export function Brand(): ReactNode {
  return (
    <a className="brand" href={paths.overview()}>
      <img src={ASSETS.icon.path} alt="" width="22" height="22" />
      Pakka
    </a>
  );
}

function Header({ frame, section }: { frame: Frame; section?: Section }): ReactNode {
  return (
    <header className="top">
      <div className="top-row">
        <Brand />
        <nav aria-label="Sections">
          {SECTIONS.map(([name, label, href]) => (
            <a key={name} href={href} aria-current={name === section ? 'page' : undefined}>
              {label}
              {name === 'reviews' && Boolean(frame.openCases) && (
                <span className="tally">
                  <Count of={frame.openCases ?? 0} />
                </span>
              )}
            </a>
          ))}
        </nav>
        <form role="search" action="/console/search">
          <input
            type="search"
            name="q"
            required
            maxLength={300}
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            aria-label="Search"
            aria-keyshortcuts="/"
            placeholder="Booking, order, payment, refund or bank reference"
          />
          <kbd aria-hidden="true">/</kbd>
        </form>
        <form className="who" method="post" action="/console/sign-out">
          <span>{frame.operator}</span>
          <button className="link">Sign out</button>
        </form>
      </div>
    </header>
  );
}

function Banners({ health: { paused, stalls }, section }: { health: Health; section?: Section }): ReactNode {
  return (
    <>
      {paused && (
        <Notice tone="waiting">
          <strong>Paused by {paused.by}</strong> <Ago at={paused.at} />. No charge, capture or refund goes out
          until <code>pakka resume</code>. Recording goes on.
        </Notice>
      )}
      {stalls.length > 0 && section !== 'overview' && (
        <Notice tone="bad">
          <strong>Pakka has stalled</strong>, so this page may be behind.{' '}
          <a href={`${paths.overview()}#stalls`}>See why</a>
        </Notice>
      )}
    </>
  );
}

/** Where a page's streamed parts go. Text is escaped, so nothing but this element can render like this. */
const SLOT = <template id="stream" />;

function Document({ page, frame }: { page: Page; frame?: Frame }): ReactNode {
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${page.title} · Pakka`}</title>
        <link rel="icon" href={ASSETS.icon.path} />
        <link rel="stylesheet" href={ASSETS.styles.path} />
        <script src={ASSETS.script.path} defer />
      </head>
      <body data-live={page.live}>
        <a className="skip" href="#main">
          Skip to the content
        </a>
        {frame && <Header frame={frame} section={page.section} />}
        <main id="main">
          {frame?.health && <Banners health={frame.health} section={page.section} />}
          {page.body}
          {page.stream && SLOT}
        </main>
        {frame && (
          <footer>
            Times are in <span data-zone>UTC</span>.
          </footer>
        )}
      </body>
    </html>
  );
}

export async function sendPage(response: Response, page: Page, frame?: Frame): Promise<void> {
  const html = `<!doctype html>${renderToStaticMarkup(<Document page={page} frame={frame} />)}`;
  response.status(page.status ?? 200).type('html');
  if (!page.stream) return void response.send(html);
  const [start, end] = html.split(renderToStaticMarkup(SLOT));
  response.set('x-accel-buffering', 'no').write(start);
  for await (const part of page.stream) response.write(renderToStaticMarkup(part));
  response.end(end);
}
