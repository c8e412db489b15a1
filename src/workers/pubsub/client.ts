import { PubSub } from '@google-cloud/pubsub';
import { googleAuthLibrary, Status } from 'google-gax';
import { messageOf } from '../../contracts/text.js';

export interface PubSubOptions {
  projectId: string;
  emulatorHost?: string;
  /** A regional endpoint, such as `asia-south1-pubsub.googleapis.com:443`. */
  endpoint?: string;
  topic: string;
  subscription: string;
  deadLetter: { topic: string; subscription: string; maxDeliveries: number } | null;
  maxLeaseMs: number;
  /** Flow control, for each subscription. */
  maxMessages: number;
  maxBytes: number;
}

/** For calls other than pulling. By default the client retries each for minutes, hiding an outage. */
export const ONE_TRY = { timeout: 5_000, retry: null };

/** Something that a person has to put right: trying again will not help. */
export class SetupError extends Error {
  constructor(
    readonly problem: string,
    readonly fix: string,
  ) {
    super(`${problem} ${fix}`);
  }
}

/** The configured client. The caller closes it. */
export function openPubSub(options: Pick<PubSubOptions, 'projectId' | 'emulatorHost' | 'endpoint'>): PubSub {
  const { projectId, emulatorHost, endpoint } = options;
  // A connection of its own, so that a new client really is a new try.
  const common = { projectId, 'grpc.use_local_subchannel_pool': 1 };
  return emulatorHost
    ? // Without an auth client it looks for credentials, and asks Google's metadata server for them.
      new PubSub({
        ...common,
        apiEndpoint: emulatorHost,
        emulatorMode: true,
        authClient: new googleAuthLibrary.PassThroughClient(),
      })
    : new PubSub({ ...common, apiEndpoint: endpoint, emulatorMode: false });
}

/** Call it before any request: there, a failure to load credentials is an unhandled rejection. */
export async function loadCredentials(pubsub: PubSub): Promise<void> {
  try {
    await pubsub.auth.getClient();
  } catch (error) {
    throw new SetupError(
      `Pub/Sub has no credentials (${messageOf(error)}).`,
      'Set GOOGLE_APPLICATION_CREDENTIALS, run under a service account, or set PUBSUB_EMULATOR_HOST.',
    );
  }
}

export function hasStatus(error: unknown, ...statuses: Status[]): boolean {
  return error instanceof Error && 'code' in error && statuses.some((status) => status === error.code);
}
