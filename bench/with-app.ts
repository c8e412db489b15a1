/** Pakka and its peers as users run them: the app is asked about each payment, and then told of its booking. */
import { SETTINGS } from '../src/cli/settings.js';
import { burst, countActions, latency } from './measures.js';
import { inRounds, type Figures } from './rounds.js';
import { waitUntil, type Stage } from './stage.js';
import { startPakka, startPeer, using, type System } from './systems.js';
import { unregisteredBurst } from './unregistered.js';

const TOLD_PAYMENTS = 2000;
export const SLOW_APP_MS = 200;
const CALLS_IN_FLIGHT = SETTINGS.shape.APP_CONCURRENCY.parse(undefined);
/** Each booking is two calls. */
export const SLOW_APP_CEILING = (CALLS_IN_FLIGHT * 1000) / SLOW_APP_MS / 2;

/** It first takes half as many payments, unmeasured. */
async function toldRound(system: System, payments: number): Promise<Figures> {
  const idle = await latency(system, 20);
  await burst(system, payments / 2);
  await system.caughtUp();
  return { idle, told: (await burst(system, payments)).bookings };
}

function unregisteredRound(stage: Stage) {
  return using(startPakka(stage, { appMs: 0 }), async (pakka) => {
    await unregisteredBurst(pakka, TOLD_PAYMENTS / 2);
    await pakka.caughtUp();
    const { bookings, bankRequests } = await unregisteredBurst(pakka, TOLD_PAYMENTS);
    return { told: bookings, bankRequests };
  });
}

function slowRound(stage: Stage) {
  return using(startPakka(stage, { appMs: SLOW_APP_MS }), async (pakka) => {
    const { bookings } = await burst(pakka, TOLD_PAYMENTS);
    const { mostInFlight } = pakka.app!;
    if (mostInFlight > CALLS_IN_FLIGHT) throw new Error(`The app had ${mostInFlight} calls in flight.`);
    return { told: bookings, mostInFlight };
  });
}

export function compareWithApp(stage: Stage, rounds: number) {
  const peer =
    (name: Parameters<typeof startPeer>[1], payments: number, settings = {}) =>
    () =>
      using(startPeer(stage, name, { appMs: 0, settings }), (system) => toldRound(system, payments));
  return inRounds(rounds, {
    pakka: () => using(startPakka(stage, { appMs: 0 }), (pakka) => toldRound(pakka, TOLD_PAYMENTS)),
    shared: peer('graphile', TOLD_PAYMENTS, { SHARE: '1' }),
    graphile: peer('graphile', TOLD_PAYMENTS),
    dbos: peer('dbos', TOLD_PAYMENTS / 2),
    temporal: peer('temporal', TOLD_PAYMENTS / 10),
    unregistered: () => unregisteredRound(stage),
    slow: () => slowRound(stage),
  });
}

/** Billable actions for each ordinary payment, with the app asked and told. */
export function actionsEach(stage: Stage) {
  const PAYMENTS = 20;
  return using(startPakka(stage, { appMs: 0 }), async (pakka) => {
    const { controls } = pakka.sandbox;
    await controls.configure({ webhookUrl: pakka.serving.url });
    for (let paid = 1; paid <= PAYMENTS; paid++) {
      const [orderId] = await pakka.register(1);
      await controls.pay({ orderId });
      await waitUntil(
        async () =>
          pakka.app!.told.size === paid && (await pakka.temporal.completed('PaymentToBooking')) >= paid,
      );
    }
    return (await countActions(pakka)) / PAYMENTS;
  });
}
