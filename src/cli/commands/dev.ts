import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { messageOf } from '../../contracts/text.js';
import { firstPayment } from '../../dev/first-payment.js';
import { claimFolder, keptSecrets } from '../../dev/folder.js';
import { createDevLog } from '../../dev/log.js';
import { ownSettings } from '../../dev/own-settings.js';
import { withStack, type Stack } from '../../dev/stack.js';
import { addresses, ownAccount, tryNext } from '../../dev/welcome.js';
import { DEV_ENV_FILE, readEnvironment } from '../environment.js';
import { shutdownSignal } from '../shutdown.js';

const FOLDER = dirname(DEV_ENV_FILE);
const LOG_FILE = join(FOLDER, 'pakka.log');
/** How to run this very program, whether or not it is on PATH. */
const PAKKA = `node ${relative('.', process.argv[1] ?? '')}`;
const PORTS = { api: 8080, sandbox: 8090, emulator: 8085, temporal: 7233, ui: 8233, postgres: 15_432 };

const say = (...lines: string[]): void => console.log(lines.join('\n'));

async function welcome(stack: Stack): Promise<void> {
  say('', 'Pakka is ready.', ...addresses(stack, LOG_FILE), '');
  const welcomed = join(stack.dataDir, 'welcomed');
  if (!stack.settings.SANDBOX_URL) say(...ownAccount(stack), '');
  // The app behind CONFIRM_URL would be asked about a booking that it never made.
  else if (!existsSync(welcomed) && !stack.settings.CONFIRM_URL) {
    say(...(await firstPayment(stack)), '');
    await writeFile(welcomed, '');
  }
  say(
    ...tryNext(stack),
    '',
    `\`${PAKKA} demo\` shows what happens when the bank misbehaves. Ctrl-C stops everything.`,
  );
}

export async function dev(): Promise<void> {
  const environment = readEnvironment();
  const release = await claimFolder(FOLDER);
  const secrets = await keptSecrets(FOLDER);
  const { taken: own, ignored } = ownSettings(environment, secrets);
  if (ignored.length > 0) say(`Ignoring ${ignored.join(', ')}: \`pakka dev\` keeps away from real systems.`);
  const log = createDevLog(LOG_FILE, say);

  // Stacks that start at the same moment, as in tests, would race for the usual ports.
  const ports = own.PORT === '0' ? {} : PORTS;
  say('Starting PostgreSQL, Temporal and Pakka');
  // Until it is ready a signal ends this process at once, and each server's guard then ends that server.
  await withStack({ folder: FOLDER, secrets, own, ports, log, progress: say }, async (stack) => {
    const signalled = shutdownSignal();
    void welcome(stack)
      .catch((error: unknown) => log.error({ cause: messageOf(error) }, 'the first payment failed'))
      .then(stack.startPubSub)
      .catch((error: unknown) => log.error({ cause: messageOf(error) }, 'Pub/Sub is off'));
    await signalled;
    log.level = 'silent';
    say('', 'Stopping');
  });
  await release().catch(() => undefined);
  say(`Stopped. The data stays in ${FOLDER}; delete that folder to start afresh.`);
}
