export const APP_KEY = 'app-key-for-the-tests';
export const OPERATOR_KEYS = { asha: 'asha-key-for-the-tests', ravi: 'ravi-key-for-the-tests' };
export const APP_SECRET = `whsec_${Buffer.from('the app secret of the tests, 32B').toString('base64')}`;

export const CREDENTIALS = {
  razorpay: {
    keyId: 'rzp_test_sandbox',
    keySecret: 'razorpay-key-secret',
    webhookSecret: 'razorpay-webhook-secret',
  },
  stripe: { secretKey: 'sk_test_sandbox', webhookSecret: 'whsec_stripe-webhook-secret' },
};

/** The settings that point Pakka at a sandbox that was started with `CREDENTIALS`. */
export function pakkaSettings(sandboxUrl: string) {
  return {
    PORT: '0',
    API_KEYS: APP_KEY,
    OPERATOR_KEYS: Object.entries(OPERATOR_KEYS)
      .map((pair) => pair.join(':'))
      .join(),
    RAZORPAY_API_URL: sandboxUrl,
    RAZORPAY_KEY_ID: CREDENTIALS.razorpay.keyId,
    RAZORPAY_KEY_SECRET: CREDENTIALS.razorpay.keySecret,
    RAZORPAY_WEBHOOK_SECRETS: `${CREDENTIALS.razorpay.webhookSecret},the-secret-before`,
    STRIPE_API_URL: sandboxUrl,
    STRIPE_SECRET_KEY: CREDENTIALS.stripe.secretKey,
    STRIPE_WEBHOOK_SECRETS: CREDENTIALS.stripe.webhookSecret,
  };
}
