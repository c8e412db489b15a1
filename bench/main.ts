/** `npm run bench`: prints the tables of docs/performance.md. */
import { cpus, totalmem } from 'node:os';
import { Command } from 'commander';
import { ALLOWED_RATE, compareCharges } from './charges.js';
import { compare, memory } from './compare.js';
import { timeConsole } from './console.js';
import { diskEach } from './disk.js';
import { afterHang, hangingNotifications } from './hanging-app.js';
import { onSale } from './on-sale.js';
import { openStage } from './stage.js';
import { heading, percent, row, shown, times } from './tables.js';
import { SCENARIOS } from './wide.js';
import { actionsEach, compareWithApp, SLOW_APP_CEILING, SLOW_APP_MS } from './with-app.js';

const PRINTERS: Record<string, () => Promise<unknown>> = {
  app: printWithApp,
  compare: printComparison,
  charges: printCharges,
  hangs: printHangs,
  'on-sale': printOnSale,
  disk: printDisk,
  memory: printMemory,
  wide: printWide,
  console: () => timeConsole(stage),
};
const PARTS = Object.keys(PRINTERS);
const program = new Command('npm run bench --')
  .argument('[parts...]', `any of ${PARTS.join(', ')}`, PARTS)
  .option('--payments <count>', 'in a burst with no app', Number, 10_000)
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

const PEERS = ['graphile-worker', 'The same, shared commits', 'DBOS', 'Temporal samples'];

async function printWithApp() {
  const { pakka, graphile, shared, dbos, temporal, unregistered, slow } = await compareWithApp(
    stage,
    options.rounds,
  );
  const all = (key: string) => [pakka, graphile, shared, dbos, temporal].map((system) => shown(system![key]));
  const alone = (name: string, value: number | undefined, verdict: string) =>
    row(name, shown(value), ...PEERS.map(() => ''), verdict);
  heading('With the app', 'Pakka', ...PEERS, 'Ratio');
  row(
    'Bookings confirmed and told/s',
    ...all('told'),
    `${times(pakka!.told, shared!.told)} with shared commits`,
  );
  alone(
    `The same, app at ${SLOW_APP_MS} ms`,
    slow!.told,
    `${percent(slow!.told, SLOW_APP_CEILING)} of what its calls in flight permit`,
  );
  alone(
    'The same, orders never registered',
    unregistered!.told,
    `${percent(unregistered!.told, pakka!.told)} of registered`,
  );
  row(
    'Captured to told, idle, ms',
    ...all('idle'),
    `${times(temporal!.idle, pakka!.idle)} faster than the samples`,
  );
  alone('Temporal Cloud actions a payment', await actionsEach(stage), '');
}

async function printCharges() {
  const { pakka, unlimited, temporal } = await compareCharges(stage, options.rounds);
  heading('Saved cards', 'Charges/s', 'Ratio');
  row('Pakka', shown(pakka!.charges), `${percent(pakka!.charges, ALLOWED_RATE)} of the allowed rate`);
  row(
    'Pakka, no limit',
    shown(unlimited!.charges),
    `${times(unlimited!.charges, temporal!.charges)} the samples`,
  );
  row('Temporal samples', shown(temporal!.charges), '');
}

async function printHangs() {
  const { answeredMs, hangingMs } = await hangingNotifications(stage);
  const { stalls, drained, freshMs } = await afterHang(stage, 3000);
  heading('An app that hangs', 'Result');
  row('96 of 100 notifications, ms', shown(answeredMs));
  row('The same while the other four hang, ms', shown(hangingMs));
  row('The stall, after two minutes with 3,000 waiting', stalls.join(', '));
  row('Then: a new payment until told, ms', shown(freshMs));
  row('Then: the 3,000, told/s', shown(drained));
}

async function printOnSale() {
  heading(
    'Buyers in 5 s, for 500 seats',
    'Webhook p99, ms',
    'Won, median',
    'Sold out, median',
    'Its p99',
    '503s',
    'Their p99',
  );
  for (const buyers of [5000, 25_000]) {
    const sale = await onSale(stage, buyers, 500);
    row(
      ...[
        buyers,
        sale.webhookP99,
        sale.wonMedian,
        sale.soldOutMedian,
        sale.soldOutP99,
        sale.refused,
        sale.refusedP99,
      ].map(shown),
    );
  }
}

async function printDisk() {
  const { ordinary, refunded } = await diskEach(stage);
  console.log(`\nDisk, bytes: ${shown(ordinary)} for a payment, and ${shown(refunded)} with a refund`);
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
  const best = (key: string) =>
    `${times(pakka![key], Math.max(graphile![key]!, dbos![key]!, temporal![key]!))} the fastest, ${times(pakka![key], shared![key])} with shared commits`;
  const ofEngine = (key: string) =>
    `${times(pakka![key], temporal!.bookings)} the samples, ${percent(pakka![key], temporal!.empty)} of empty`;

  heading('With no app', 'Pakka', `With ${shown(options.past)} past`, ...PEERS, 'Ratio');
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

async function printMemory() {
  const { resident, peak } = await memory(stage, 10 * options.payments);
  console.log(
    `\nMemory of serve, MB, after each ${shown(options.payments)} payments: ${resident.join(', ')}. Peak ${peak}.`,
  );
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
const stage = await openStage();
try {
  for (const part of parts) await PRINTERS[part]!();
} finally {
  await stage.close();
}
