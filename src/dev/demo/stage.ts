/** What the demo's scenes act with, and how they read back what happened. */
import { Client, Connection } from '@temporalio/client';
import { parseSettings, type Environment } from '../../cli/settings.js';
import { pubSubOf } from '../../cli/wiring.js';
import type { BookingView } from '../../contracts/documents.js';
import { STATUS_QUERY } from '../../contracts/temporal-names.js';
import type { OrderStatus } from '../../contracts/workflows.js';
import { formatMoney, moneyOf } from '../../domain/orders/currency.js';
import type { CardAnswer } from '../../sandbox/cards.js';
import { ONE_TRY, openPubSub } from '../../workers/pubsub/client.js';
import { shortId, visit, waitFor, type Visitor } from '../visitor.js';

const QUERY_TIMEOUT_MS = 10_000;

export interface Stage extends Visitor {
  /** The stack outlives the demo, so links into it are worth giving. */
  lasts: boolean;
  /** How charge requests reach Pakka, in words. */
  door: string;
  /** Asks for the card to be charged, and gives the booking's id. The card answers as the sandbox is told here. */
  charge: (name: string, answers: CardAnswer[]) => Promise<string>;
  script: (id: string, answers: CardAnswer[]) => Promise<void>;
  status: (booking: BookingView) => Promise<OrderStatus>;
  close: () => Promise<void>;
}

export const PRICE = { amount: 50_000, currency: 'INR' };
export const price = formatMoney(moneyOf({ provider: 'razorpay' }, PRICE));

type Door = Pick<Stage, 'door' | 'close'> & { send: (request: object) => Promise<unknown> };

async function openDoor(settings: Environment, { app }: Visitor): Promise<Door> {
  const options = pubSubOf(parseSettings(settings, []));
  if (!options?.emulatorHost) {
    return {
      door: 'POST /v1/charges',
      send: (body) => app('POST', '/v1/charges', body),
      close: () => Promise.resolve(),
    };
  }
  const pubSub = openPubSub(options);
  // A message published before its subscription exists is lost.
  await waitFor('the Pub/Sub subscription', () =>
    pubSub.subscription(options.subscription).getMetadata(ONE_TRY),
  );
  return {
    door: `the Pub/Sub topic "${options.topic}", on Google’s emulator`,
    send: (json) => pubSub.topic(options.topic).publishMessage({ json }),
    close: () => pubSub.close(),
  };
}

export async function openStage(settings: Environment, lasts: boolean): Promise<Stage> {
  const visitor = visit(settings);
  const { door, send, close } = await openDoor(settings, visitor);
  const temporal = new Client({ connection: Connection.lazy({ address: settings.TEMPORAL_ADDRESS }) });
  const script: Stage['script'] = (id, answers) => visitor.bank.scriptCard({ token: `token_${id}`, answers });
  return {
    ...visitor,
    lasts,
    door,
    script,
    async charge(name, answers) {
      const id = `demo_${name}_${shortId()}`;
      await script(id, answers);
      await send({ id, ...PRICE, card: { customerId: 'cust_demo', token: `token_${id}` } });
      return id;
    },
    status: ({ workflowId }) =>
      temporal.withDeadline(Date.now() + QUERY_TIMEOUT_MS, () =>
        temporal.workflow.getHandle(workflowId).query<OrderStatus>(STATUS_QUERY),
      ),
    async close() {
      await Promise.all([close(), temporal.connection.close()]);
    },
  };
}
