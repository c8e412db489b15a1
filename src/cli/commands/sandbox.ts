import { z } from 'zod';
import { messageOf } from '../../contracts/text.js';
import { bankSettings, sandboxKeys } from '../../dev/bank-keys.js';
import { startSandbox } from '../../sandbox/index.js';
import { Failure } from '../failure.js';
import { origin, text, whole } from '../setting-types.js';
import { shutdownSignal } from '../shutdown.js';

/** Fixed, so that a compose file or a test can name them. They guard nothing: the controls take no key. */
const KEYS = {
  RAZORPAY_KEY_ID: 'rzp_test_sandbox',
  RAZORPAY_KEY_SECRET: 'sandbox',
  RAZORPAY_WEBHOOK_SECRETS: 'sandbox',
  STRIPE_SECRET_KEY: 'sk_test_sandbox',
  STRIPE_WEBHOOK_SECRETS: 'whsec_sandbox',
};

const OPTIONS = z.object({
  host: text.min(1, 'must not be empty'),
  port: whole(0, 65_535),
  webhookUrl: origin.optional(),
  stateFile: text.optional(),
});

export async function sandbox(given: object): Promise<void> {
  const options = OPTIONS.safeParse(given);
  if (!options.success) {
    const flag = (name: unknown): string => `--${String(name).replace(/[A-Z]/, '-$&').toLowerCase()}`;
    throw new Failure(
      options.error.issues.map(({ path, message }) => `${flag(path[0])} ${message}`).join('; '),
    );
  }
  const signalled = shutdownSignal();
  const bank = await startSandbox({ ...options.data, ...sandboxKeys(KEYS) }).catch((error: unknown) => {
    throw new Failure(`The sandbox did not start: ${messageOf(error)}`);
  });
  const settings = Object.entries({ ...KEYS, ...bankSettings(bank.url) }).map((pair) => pair.join('='));
  console.log(['# The sandbox is listening. These settings point Pakka at it.', ...settings].join('\n'));
  await signalled;
  await bank.close();
}
