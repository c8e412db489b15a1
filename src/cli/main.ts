#!/usr/bin/env node
/** Each command's code is loaded only when it runs, so that a quick command starts quickly. */
import { Command } from 'commander';
import { VERSION } from '../api/version.js';
import type { JsonOption } from './output.js';

// React and Express are several times slower without it.
process.env.NODE_ENV ??= 'production';

type Named = JsonOption & { by?: string };

const program = new Command('pakka')
  .description(
    'Every captured payment becomes a confirmed booking, a completed refund, or a case in front of a person.',
  )
  .version(VERSION)
  .showHelpAfterError();

/** A command that can print its result as JSON. */
function command(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option('--json', 'print JSON');
}

const BY = ['--by <name>', 'the name to record (default: your user name)'] as const;

program
  .command('dev')
  .description('run Pakka on this machine with its own Postgres, Temporal and sandbox bank')
  .action(async () => (await import('./commands/dev.js')).dev());

program
  .command('demo')
  .description('walk through the bank’s four answers and a review, against the sandbox')
  .action(async () => (await import('./commands/demo.js')).demo());

program
  .command('sandbox')
  .description('run the sandbox bank alone')
  .option('--host <host>', 'where to listen', '127.0.0.1')
  .option('--port <port>', 'which port; 0 takes any', '8090')
  .option('--webhook-url <origin>', 'Pakka’s origin, for webhooks (default: they are dropped)')
  .option('--state-file <file>', 'keep the books in this file')
  .action(async (options: object) => (await import('./commands/sandbox.js')).sandbox(options));

program
  .command('serve')
  .description('migrate, then run the service')
  .option('--roles <roles>', 'which roles to run', 'api,worker,subscriber')
  .action(async (options: { roles: string }) => (await import('./commands/serve.js')).serve(options));

command(program, 'migrate', 'bring the database schema up to date').action(async (options: JsonOption) =>
  (await import('./commands/migrate.js')).migrate(options),
);

command(program, 'doctor', 'check the settings and all that Pakka depends on').action(
  async (options: JsonOption) => (await import('./commands/doctor.js')).doctor(options),
);

command(
  program,
  'show <id...>',
  'print a payment’s timeline, by any of its ids or its bank reference',
).action(async (words: string[], options: JsonOption) =>
  (await import('./commands/show.js')).show(words, options),
);
program
  .command('event <id>')
  .description('print an event’s body byte for byte, with nothing masked')
  .action(async (id: string) => (await import('./commands/event.js')).event(id));
command(program, 'bookings', 'list bookings, newest first')
  .option('--status <status>', 'pending, confirming, confirmed, expired or cancelled')
  .option('--resource-id <id>', 'only bookings of this resource')
  .option('--from <time>', 'only those created at or after this time')
  .option('--to <time>', 'only those created before this time')
  .option('--after <booking>', 'start after this booking')
  .option('--limit <count>', 'at most this many (default: 100)')
  .action(async (options: JsonOption) => (await import('./commands/bookings.js')).bookings(options));

const review = program.command('review').description('list and decide cases');
command(review, 'list', 'list cases, by default the open ones')
  .option('--status <status>', 'open or closed')
  .option('--reason <reason>', 'only cases with this reason')
  .option('--booking-id <id>', 'only cases of this booking')
  .option('--after <case>', 'start after this case')
  .option('--limit <count>', 'at most this many (default: 100)')
  .action(async (options: JsonOption) => (await import('./commands/review.js')).list(options));
command(review, 'decide <case> <action>', 'retry, confirm, attach, refund or dismiss')
  .requiredOption('--note <text>', 'why')
  .option('--booking-id <id>', 'for attach: the booking that the payment is for')
  .option('--reason <reason>', 'to dismiss captured money: not_ours or settled_elsewhere')
  .option(...BY)
  .action(async (id: string, action: string, options: Named) =>
    (await import('./commands/review.js')).decide(id, action, options),
  );

const ZONE = ['--zone <zone>', 'the time zone of dates, like Asia/Kolkata (default: UTC)'] as const;

command(program, 'recover', 'record what the providers list for a period and the ledger lacks')
  .option('--from <date>', 'the first day, or a time', '7 days ago')
  .option('--to <date>', 'the last day, or a time to stop before (default: now)')
  .option(...ZONE)
  .option('--provider <name>', 'only this provider')
  .option('--dry-run', 'write nothing, and list the captured payments that have no ending')
  .action(async (options: JsonOption) => (await import('./commands/recover.js')).recover(options));
command(
  program,
  'restore',
  'after pg_restore: catch up with the providers, and rebuild what the backup lacks',
)
  .option(
    '--from <time>',
    'read the providers from this time, if it is over a week before the ledger’s last entry',
  )
  .option('--without <provider...>', 'do not read a provider whose account is gone')
  .action(async (options: JsonOption) => (await import('./commands/restore.js')).restore(options));
command(program, 'audit', 'check the whole ledger, and exit with 1 on a finding')
  .option('--repair', 'also mend what is safe to mend and open cases, as the scheduled audit does')
  .action(async (options: JsonOption) => (await import('./commands/audit.js')).audit(options));
command(program, 'export', 'print every capture, refund and chargeback of a period as CSV')
  .option('--from <date>', 'the first day or month, or a time (default: the beginning)')
  .option('--to <date>', 'the last day or month, or a time to stop before (default: no end)')
  .option(...ZONE)
  .option('--raw', 'for a program: put no apostrophe before text that a spreadsheet would change')
  .action(async (options: JsonOption) => (await import('./commands/export.js')).exportAll(options));

command(program, 'pause', 'stop charges, captures and refunds in every process')
  .option(...BY)
  .action(async (options: Named) => (await import('./commands/pause.js')).pause(true, options));
command(program, 'resume', 'let them go out again')
  .option(...BY)
  .action(async (options: Named) => (await import('./commands/pause.js')).pause(false, options));

/** Errors whose message says all that the user needs. */
const EXPECTED = ['Failure', 'Refusal', 'Unavailable', 'ProviderError'];

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error && EXPECTED.includes(error.name) ? `pakka: ${error.message}` : error);
  process.exitCode = 1;
}
// A library's timer or a call to a store that is away must not keep a finished command alive.
process.stdout.write('', () => process.exit());
