import { SingleBar } from 'cli-progress';
import { parsePeriod, type TypedPeriod } from '../../contracts/period.js';
import { formatMoney } from '../../domain/orders/currency.js';
import { ProviderError, type Provider } from '../../providers/provider.js';
import { backfill, findUnended, type Backfill, type Unended } from '../../recovery/backfill.js';
import { noTally, type Tally } from '../../recovery/page.js';
import type { Database } from '../../store/db/database.js';
import { readEnvironmentOrDev } from '../environment.js';
import { Failure } from '../failure.js';
import { print, type JsonOption } from '../output.js';
import { parseSettings } from '../settings.js';
import { withStore } from '../store-access.js';
import { providersOf } from '../wiring.js';

export type RecoverOptions = TypedPeriod & JsonOption & { provider?: string; dryRun?: boolean };

interface Outcome extends Tally {
  provider: string;
  failure: string | null;
  /** On a dry run. */
  unended?: Unended[];
  unreadable?: string[];
}

async function recoverOne(
  db: Database,
  provider: Provider,
  period: Backfill['period'],
  dryRun: boolean,
): Promise<Outcome> {
  const outcome: Outcome = { provider: provider.name, ...noTally(), failure: null };
  // It draws on stderr, and only on a terminal.
  const bar = new SingleBar({
    format: `${provider.name} {kind} [{bar}] {percentage}%  {listed} listed, {recorded} recorded`,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(100, 0, { ...outcome, kind: 'payments' });
  const onPage: Backfill['onPage'] = (kind, share) => bar.update(share * 100, { ...outcome, kind });
  const job = { db, provider, period, tally: outcome, onPage };
  try {
    if (dryRun) Object.assign(outcome, await findUnended(job));
    else await backfill(job);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    outcome.failure = error.message;
  } finally {
    bar.stop();
  }
  return outcome;
}

function describe({
  provider,
  listed,
  recorded,
  found,
  failure,
  unended,
  unreadable = [],
}: Outcome): string[] {
  if (failure !== null)
    return [
      `${provider}: stopped after ${listed} listed and ${recorded} recorded (${failure}). It is safe to run again.`,
    ];
  if (!unended)
    return [
      `${provider}: ${listed} listed, ${recorded} recorded. Captured payments that Pakka had missed: ${found}.`,
    ];
  return [
    ...unended.map(({ createdAt, paymentId, orderId, bookingId, amount, currency, state }) =>
      [
        createdAt,
        paymentId,
        orderId,
        bookingId ?? '-',
        formatMoney({ amount, currency, unit: provider }),
        state,
      ].join('  '),
    ),
    ...unreadable.map((id) => `${id} cannot be read`),
    `${provider}: ${listed} listed, ${unended.length} captured with no ending. Nothing was written.`,
  ];
}

export async function recover(options: RecoverOptions): Promise<void> {
  const { from, to } = parsePeriod({ to: 'now', ...options }, Date.now());
  const providers = await providersOf(parseSettings(readEnvironmentOrDev(), []));
  const wanted = options.provider?.trim().toLowerCase();
  const chosen = [...providers.values()].filter(({ name }) => wanted === undefined || name === wanted);
  if (chosen.length === 0)
    throw new Failure(`--provider must be one that is configured: ${[...providers.keys()].join(' or ')}`);

  const dryRun = options.dryRun ?? false;
  const outcomes: Outcome[] = [];
  await withStore(async (db) => {
    for (const provider of chosen) outcomes.push(await recoverOne(db, provider, { from, to }, dryRun));
  });
  const period = { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
  print(options, { ...period, dryRun, providers: outcomes }, () =>
    [`From ${period.from} until ${period.to}`, ...outcomes.flatMap(describe)].join('\n'),
  );
  if (outcomes.some(({ failure }) => failure !== null)) process.exitCode = 1;
}
