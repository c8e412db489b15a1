import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { createApp } from './app.js';
import { sandboxControls, type SandboxControls } from './controls.js';
import { razorpayDialect, type RazorpayKeys } from './razorpay/dialect.js';
import { stripeDialect, type StripeKeys } from './stripe/dialect.js';
import { World } from './world.js';

/** Longer than any client keeps an idle connection, so that no request meets one that is just closing. */
const KEEP_ALIVE_MS = 120_000;

export interface SandboxOptions {
  host?: string;
  /** 0, the default, takes any free port. */
  port?: number;
  razorpay: RazorpayKeys;
  stripe: StripeKeys;
  /** The origin of Pakka's API, or several to take turns. With none, webhooks are dropped. */
  webhookUrl?: string | string[];
  /** Keeps the books across restarts. */
  stateFile?: string;
}

export interface Sandbox {
  url: string;
  controls: SandboxControls;
  close(): Promise<void>;
}

/** Starts a local bank that speaks Razorpay's and Stripe's HTTP APIs on one port. */
export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { host = '127.0.0.1', port = 0 } = options;
  const dialects = { razorpay: razorpayDialect(options.razorpay), stripe: stripeDialect(options.stripe) };
  const world = new World(dialects, options.stateFile);
  world.webhooks.setTargets(options.webhookUrl ?? []);

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, createApp(world)).listen(port, host);
  await once(server, 'listening').catch((error: unknown) => {
    world.close();
    throw error;
  });
  const reachableAt = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
  const url = `http://${reachableAt}:${(server.address() as AddressInfo).port}`;

  return {
    url,
    controls: sandboxControls(url),
    async close() {
      world.close();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
