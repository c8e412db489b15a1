/** The first screen, which answers one question: has anyone paid and got nothing? */
import type { ReactNode } from 'react';
import { readEquations } from '../../finance/equation.js';
import { CHART_RANGES, type ChartRange } from '../../monitoring/chart.js';
import { readOverview, type Overview } from '../../monitoring/overview.js';
import type { Tone } from '../../support/timeline-entries.js';
import { paths, type Page, type Visit } from '../page.js';
import { ageOf, Ago, Amount, Card, Count, counted, Facts, label, StoryLink } from '../parts.js';
import { ChartCard } from './chart.js';
import { EquationCard } from './equation.js';

type Props = { overview: Overview };

/** While one of these has stalled, there may be captured payments that Pakka has not heard of. */
function isBlind({ health }: Overview): boolean {
  const recovery = health.jobs.find(({ name }) => name === 'recover-payments');
  return health.stalls.some(({ cause }) => cause === 'events_queued') || recovery?.overdue !== false;
}

function verdictOf(overview: Overview): [Tone, string, string] {
  const { unended, late, inReview } = overview;
  const payments = counted(unended.count, 'captured payment');
  const has = unended.count === 1 ? 'has' : 'have';
  if (late)
    return [
      'bad',
      `${payments} ${has} no ending`,
      'Someone has paid and has no booking, refund or case. The oldest are listed below.',
    ];
  if (isBlind(overview)) {
    return [
      'waiting',
      'Pakka may not know of every payment',
      'Nothing in the ledger is late, but processing or recovery has stalled, so the ledger may be behind.',
    ];
  }
  if (unended.count > 0)
    return [
      'good',
      'Nobody is left waiting',
      `${payments} came in moments ago and ${unended.count === 1 ? 'is' : 'are'} being processed.`,
    ];
  const rest =
    inReview > 0
      ? `${counted(inReview, 'payment')} ${inReview === 1 ? 'waits' : 'wait'} for a person’s decision. The rest are`
      : 'All of them are';
  return ['good', 'Every captured payment has an ending', `${rest} booked, refunded or set aside.`];
}

function Verdict({ overview }: Props): ReactNode {
  const [tone, headline, more] = verdictOf(overview);
  const { count, sums, oldestAt } = overview.unended;
  return (
    <section className={`card verdict ${tone}`}>
      <div>
        <h1>{headline}</h1>
        <p>{more}</p>
      </div>
      <dl className="figures">
        <div>
          <dt>Paid, with no ending</dt>
          <dd>
            <Count of={count} />
          </dd>
        </div>
        <div>
          <dt>Their sum</dt>
          <dd>{count === 0 ? '–' : sums.map((sum) => <Amount key={sum.currency} of={sum} />)}</dd>
        </div>
        <div>
          <dt>Oldest</dt>
          <dd>{oldestAt === null ? '–' : ageOf(oldestAt)}</dd>
        </div>
      </dl>
    </section>
  );
}

function Stalls({ overview: { health } }: Props): ReactNode {
  return (
    <div id="stalls">
      <Card title="What has stalled">
        <ul className="lines">
          {health.stalls.map(({ cause, detail, since }) => (
            <li key={detail}>
              <div>
                <span className="bad toned">{label(cause)}</span>
                <small>{detail}</small>
              </div>
              {since !== null && <Ago at={since} />}
            </li>
          ))}
        </ul>
      </Card>
    </div>
  );
}

function Oldest({ overview }: Props): ReactNode {
  return (
    <Card title="Waiting longest">
      <ul className="lines">
        {overview.oldest.map(({ id, seenAt, money }) => (
          <li key={id}>
            <StoryLink id={id} />
            <span className="num">
              <Amount of={money} />
              <small>
                captured <Ago at={seenAt} />
              </small>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Cases({ overview: { cases } }: Props): ReactNode {
  return (
    <Card title="Waiting for a person" aside={cases.length > 0 && <a href={paths.queue()}>Review</a>}>
      {cases.length === 0 && <p className="padded soft">No case is open.</p>}
      <ul className="lines">
        {cases.map(({ reason, count, oldestAt }) => (
          <li key={reason}>
            <a href={paths.queue({ reason })}>{label(reason)}</a>
            <span className="num">
              <span className="soft">oldest {ageOf(oldestAt)}</span>{' '}
              <span className="tally">
                <Count of={count} />
              </span>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Upkeep({ overview: { health, lastWebhook, found } }: Props): ReactNode {
  const jobs = health.jobs.map(({ name, lastAt, overdue }): [string, ReactNode] => [
    name,
    <span className={overdue ? 'bad toned' : undefined}>
      {lastAt === null ? 'never' : <Ago at={lastAt} />}
      {overdue && lastAt !== null && ', overdue'}
    </span>,
  ]);
  return (
    <Card
      title="Jobs and webhooks"
      aside={
        <span className={`badge ${health.ok ? 'good' : 'bad'}`}>{health.ok ? 'Healthy' : 'Stalled'}</span>
      }
    >
      <Facts of={Object.fromEntries(jobs)} />
      <Facts
        of={{
          'Last webhook': lastWebhook ? (
            <>
              <a href={paths.event(lastWebhook.id)}>
                <Ago at={lastWebhook.at} />
              </a>
              <small>
                {lastWebhook.provider} {lastWebhook.type}
              </small>
            </>
          ) : (
            'none yet'
          ),
          'Found by recovery': (
            <>
              {counted(found.lastDay, 'payment')} in 24 hours
              <small>
                <Count of={found.ever} /> in all
              </small>
            </>
          ),
        }}
      />
    </Card>
  );
}

export async function overviewPage({ api, fields }: Visit): Promise<Page> {
  const range =
    (Object.keys(CHART_RANGES) as ChartRange[]).find((name) => name === fields.get('range')) ?? '24h';
  const overview = await readOverview(api.db, range);
  const equations = await readEquations(api.db);
  return {
    title: overview.late ? `(${overview.unended.count}) No ending` : 'Overview',
    section: 'overview',
    live: true,
    body: (
      <>
        <Verdict overview={overview} />
        {!overview.health.ok && <Stalls overview={overview} />}
        {overview.late && <Oldest overview={overview} />}
        <EquationCard equations={equations} />
        <div className="columns level">
          <ChartCard chart={overview.chart} />
          <div className="stack">
            <Cases overview={overview} />
            <Upkeep overview={overview} />
          </div>
        </div>
      </>
    ),
  };
}
