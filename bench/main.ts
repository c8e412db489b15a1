/** `npm run bench`: prints the tables of docs/performance.md. */
import { cpus, totalmem } from 'node:os';
import { Command } from 'commander';
import { actionsEach, compare, memory } from './compare.js';
import { timeConsole } from './console.js';
import { openStage } from './stage.js';
import { SCENARIOS } from './wide.js';

const PARTS = ['compare', 'actions', 'memory', 'wide', 'console'];
const program = new Command('npm run bench --')
  .argument('[parts...]', `any of ${PARTS.join(', ')}`, PARTS)
  .option('--payments <count>', 'in a burst', Number, 10_000)
  .option('--rounds <count>', 'of which the median is taken', Number, 3)
  .option('--past <count>', 'payments in the full ledger; 0 leaves it out', Number, 1_000_000)
  .option('--scale <factors>', 'the sizes of the wide scenarios', '1,10')
  .option('--match <pattern>', 'only the wide scenarios whose name matches', '')
  .parse();
const options = program.opts<{
  payments: number;
  rounds: number;
  past: number;
  scale: string;
  match: string;
}>();
const parts: string[] = program.processedArgs[0];
if (!parts.every((part) => PARTS.includes(part))) program.error(`The parts are ${PARTS.join(', ')}.`);

const shown = (value?: number | null) => value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '';
const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
function heading(...cells: string[]) {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}

async function printComparison() {
  const { pakka, full, graphile, shared, dbos, temporal } = await compare(stage, options);
  const line = (name: string, key: string, verdict = '') =>
    row(
      name,
      shown(pakka![key]),
      shown(full?.[key]),
      ...[graphile, shared, dbos, temporal].map((peer) => shown(peer![key])),
      verdict,
    );
  const times = (a?: number, b?: number) => `${(a! / b!).toFixed(2)}×`;
  const best = (key: string) =>
    `${times(pakka![key], Math.max(graphile![key]!, dbos![key]!, temporal![key]!))} the fastest, ${times(pakka![key], shared![key])} with shared commits`;
  const ofEngine = (key: string) =>
    `${times(pakka![key], temporal!.bookings)} the samples, ${Math.round((100 * pakka![key]!) / temporal!.empty!)}% of empty`;

  heading(
    'Measure',
    'Pakka',
    `With ${shown(options.past)} past`,
    'graphile-worker',
    'The same, shared commits',
    'DBOS',
    'Temporal samples',
    'Ratio',
  );
  line('Webhooks acknowledged/s', 'acks', best('acks'));
  line('Their p99, ms', 'p99');
  line('Bookings confirmed/s', 'bookings', best('bookings'));
  line('Workflows trail the burst by, s', 'trailSeconds');
  line('Trailing workflows/s', 'trailing', ofEngine('trailing'));
  line('Confirming workflows/s', 'workflows', ofEngine('workflows'));
  line('Empty workflows/s', 'empty');
  line(
    'Captured to confirmed, idle, ms',
    'idle',
    `${times(temporal!.idle, pakka!.idle)} faster than the samples`,
  );
}

async function printWide() {
  heading('Work', 'Size', 'Seconds');
  for (const scenario of SCENARIOS.filter(({ name }) => new RegExp(options.match).test(name))) {
    for (const size of options.scale.split(',').map((factor) => Number(factor) * scenario.size)) {
      row(scenario.name, shown(size), shown(await scenario.run(stage, size)) || 'not run');
    }
  }
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
const stage = await openStage();
try {
  if (parts.includes('compare')) await printComparison();
  if (parts.includes('actions'))
    console.log(`\nTemporal Cloud actions a payment: ${shown(await actionsEach(stage))}`);
  if (parts.includes('memory')) {
    const { resident, peak } = await memory(stage, 10 * options.payments);
    console.log(
      `\nMemory of serve, MB, after each ${shown(options.payments)} payments: ${resident.join(', ')}. Peak ${peak}.`,
    );
  }
  if (parts.includes('wide')) await printWide();
  if (parts.includes('console')) await timeConsole(stage);
} finally {
  await stage.close();
}
