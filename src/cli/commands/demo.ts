import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SCENES } from '../../dev/demo/scenes.js';
import { openStage } from '../../dev/demo/stage.js';
import { keptSecrets } from '../../dev/folder.js';
import { createDevLog } from '../../dev/log.js';
import { withStack } from '../../dev/stack.js';
import { visit } from '../../dev/visitor.js';
import { DEV_ENV_FILE, readEnvFile } from '../environment.js';
import { Failure } from '../failure.js';
import { printable } from '../output.js';
import type { Environment } from '../settings.js';
import { shutdownSignal } from '../shutdown.js';

/** Settings under which the scenes would go another way, or would reach the user's app. */
const CHANGES_THE_PLOT = /^(BANK_.*|CONFIRM_URL|NOTIFY_URL|ALERT_URL)$/;

/** The settings of this folder's `pakka dev`, if it is running on its sandbox. */
async function runningDev(): Promise<Environment | null> {
  const settings = readEnvFile(DEV_ENV_FILE);
  if (!settings.SANDBOX_URL || Object.keys(settings).some((name) => CHANGES_THE_PLOT.test(name))) return null;
  // With its key, since another Pakka may have the port by now.
  return visit(settings)
    .app('GET', '/v1/events?limit=1')
    .then(
      () => settings,
      () => null,
    );
}

async function perform(settings: Environment, lasts: boolean): Promise<void> {
  const stage = await openStage(settings, lasts);
  console.log(`Each request to charge a saved card goes through ${stage.door}.`);
  try {
    for (const [index, { title, play }] of SCENES.entries()) {
      console.log(`\n${index + 1}. ${title}`);
      for (const line of await play(stage)) console.log(`   ${printable(line)}`);
    }
  } finally {
    await stage.close();
  }
  console.log('\nEach ended as promised, and no card was charged twice.');
}

export async function demo(): Promise<void> {
  const settings = await runningDev();
  if (settings) {
    console.log(`Using the \`pakka dev\` at ${settings.PAKKA_URL ?? ''}.`);
    return perform(settings, true);
  }

  console.log('Starting a Pakka and a sandbox bank for this demo alone.');
  const interrupted = shutdownSignal().then(() => Promise.reject(new Failure('The demo was interrupted.')));
  interrupted.catch(() => undefined);
  const folder = await mkdtemp(join(tmpdir(), 'pakka-demo-'));
  const progress = (line: string): void => {
    if (line.includes('nstalling')) console.log(line);
  };
  const log = createDevLog(join(folder, 'pakka.log'), () => undefined);
  try {
    await withStack(
      { folder, secrets: await keptSecrets(folder), own: {}, ports: {}, log, progress },
      async (stack) => {
        if (stack.pubSubOff) console.log(stack.pubSubOff);
        await Promise.race([interrupted, stack.startPubSub().then(() => perform(stack.settings, false))]);
      },
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
