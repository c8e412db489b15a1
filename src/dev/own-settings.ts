/** Which of the user's settings `pakka dev` obeys. The same shell or `.env` may also serve a real deployment. */
import { Failure } from '../cli/failure.js';
import { misspellings } from '../cli/misspellings.js';
import { isOff } from '../cli/setting-types.js';
import { SETTINGS, type Environment } from '../cli/settings.js';
import type { Secrets } from './folder.js';

const REAL_STORES = ['DATABASE_URL', 'TEMPORAL_ADDRESS', 'PUBSUB_PROJECT_ID'];
const ALWAYS_OURS =
  /^(DATABASE_URL|HOST|PROBE_PORT|TEMPORAL_.*|PUBSUB_(PROJECT_ID|ENDPOINT)|STRIPE_(API_URL|.*SECRET.*))$/;
const RAZORPAY_ACCOUNT = /^RAZORPAY_(API_URL|KEY_.*|WEBHOOK_SECRETS)$/;
const CALLED_URLS = ['CONFIRM_URL', 'NOTIFY_URL', 'ALERT_URL'];
const LOOPBACK_URL = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?([/?#]|$)/i;

interface OwnSettings {
  taken: Environment;
  /** The names of those that are not obeyed. */
  ignored: string[];
}

/** Whether the user's own Razorpay account takes the sandbox's place. */
function hasOwnAccount(environment: Environment, secrets: Secrets): boolean {
  const { RAZORPAY_KEY_ID: keyId, RAZORPAY_KEY_SECRET: keySecret } = environment;
  // A shell may have exported the settings of an earlier run.
  if ((!keyId && !keySecret) || keySecret === secrets.RAZORPAY_KEY_SECRET) return false;
  if (keyId && !/^rzp_test_\w{1,50}$/.test(keyId)) {
    throw new Failure(
      'RAZORPAY_KEY_ID is not a test key (rzp_test_…), and `pakka dev` never moves real money. ' +
        'Use test keys, or unset RAZORPAY_KEY_ID and RAZORPAY_KEY_SECRET to get the sandbox.',
    );
  }
  if (!keyId || !keySecret)
    throw new Failure('Set both RAZORPAY_KEY_ID and RAZORPAY_KEY_SECRET, or neither to get the sandbox.');
  return true;
}

export function ownSettings(environment: Environment, secrets: Secrets): OwnSettings {
  const ownAccount = hasOwnAccount(environment, secrets);
  const misspelt = misspellings(environment, Object.keys(SETTINGS.shape), false);
  if (misspelt.length > 0) throw new Failure(misspelt.join('\n'));
  const ofDeployment = REAL_STORES.some((name) => name in environment);
  const isIgnored = ([name, value]: [string, string]): boolean =>
    ALWAYS_OURS.test(name) ||
    (RAZORPAY_ACCOUNT.test(name) && !ownAccount) ||
    // A real app would believe that sandbox money had paid for a booking.
    (ofDeployment && CALLED_URLS.includes(name) && !LOOPBACK_URL.test(value));
  const settings = Object.entries(environment)
    .filter(([name]) => Object.hasOwn(SETTINGS.shape, name))
    // Here, leaving one out is enough to turn it off.
    .filter(([name, value]) => !(CALLED_URLS.includes(name) && isOff(value)));
  return {
    taken: Object.fromEntries(settings.filter((setting) => !isIgnored(setting))),
    ignored: settings.filter(isIgnored).map(([name]) => name),
  };
}
