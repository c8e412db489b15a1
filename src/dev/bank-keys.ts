/** Between Pakka's settings and the sandbox's options. */
import type { Environment } from '../cli/settings.js';
import type { SandboxOptions } from '../sandbox/index.js';

export type BankKeys = Record<
  `RAZORPAY_${'KEY_ID' | 'KEY_SECRET' | 'WEBHOOK_SECRETS'}` | `STRIPE_${'SECRET_KEY' | 'WEBHOOK_SECRETS'}`,
  string
>;

export function sandboxKeys(keys: BankKeys): Pick<SandboxOptions, 'razorpay' | 'stripe'> {
  return {
    razorpay: {
      keyId: keys.RAZORPAY_KEY_ID,
      keySecret: keys.RAZORPAY_KEY_SECRET,
      webhookSecret: keys.RAZORPAY_WEBHOOK_SECRETS,
    },
    stripe: { secretKey: keys.STRIPE_SECRET_KEY, webhookSecret: keys.STRIPE_WEBHOOK_SECRETS },
  };
}

export function bankSettings(sandboxUrl: string): Environment {
  return { RAZORPAY_API_URL: sandboxUrl, STRIPE_API_URL: sandboxUrl, SANDBOX_URL: sandboxUrl };
}
