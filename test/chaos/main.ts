/** `npm run chaos` */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { check } from './checker/index.js';
import { summary, verdict } from './report.js';
import { runChaos } from './run.js';

const whole = (least: number, most: number) => (text: string) => {
  const number = /^\d[\d,_]*$/.test(text) ? Number(text.replace(/[,_]/g, '')) : NaN;
  if (number >= least && number <= most) return number;
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

const options = new Command('npm run chaos --')
  .description('Takes payments through crashes and faults, then checks the promise against the bank’s books.')
  .option('--payments <count>', 'payments to make', whole(1, 50_000), 1000)
  .option('--kills <count>', 'processes to kill; the other outages scale with it', whole(0, 1000), 10)
  .option('--seed <number>', 'picks the scenarios and the faults', whole(0, 1_000_000), 1)
  .option('--keep', 'keep the logs and the evidence even with no violation')
  .parse()
  .opts<{ payments: number; kills: number; seed: number; keep?: true }>();

process.env.METADATA_SERVER_DETECTION = 'none';
const interrupted = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupted.abort());

const logFolder = await mkdtemp(join(tmpdir(), 'pakka-chaos-logs-'));
console.log(`${options.payments} payments, ${options.kills} kills, seed ${options.seed}. Logs: ${logFolder}`);
let passed = false;
try {
  const run = await runChaos({ ...options, logFolder, say: console.log, signal: interrupted.signal });
  const violations = check(run.evidence);
  console.log(`\n${summary(run)}\n\n${verdict(violations, run.evidence.outages)}`);
  passed = violations.length === 0;
  if (!passed || options.keep)
    await writeFile(join(logFolder, 'evidence.json'), JSON.stringify(run.evidence));
} catch (error) {
  console.error(interrupted.signal.aborted ? 'Interrupted.' : error);
}
if ((passed || interrupted.signal.aborted) && !options.keep) await rm(logFolder, { recursive: true });
else console.log(`The logs and any evidence are in ${logFolder}`);
process.exitCode = passed ? 0 : 1;
