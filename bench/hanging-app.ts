/** What an app that hangs does to the calls that it could have answered. */
import { setTimeout as delay } from 'node:timers/promises';
import { median, perSecond, sendAll } from './load.js';
import { burst, untilBooked } from './measures.js';
import { burstOf } from './payments.js';
import { waitUntil, type Stage } from './stage.js';
import { startPakka, using, type Pakka } from './systems.js';

const SEND_AGAIN = `
  update pakka.notifications set deliver_at = now(), delivered_at = null, lease_until = null, attempts = 0;
  notify pakka, 'deliver'`;

/** Has the app hold its calls about some orders, until the function that this gives is called. */
function hang({ app }: Pakka, hangsOn: (orderId: string) => boolean) {
  let resume = (): void => undefined;
  const resumed = new Promise<void>((resolve) => (resume = resolve));
  app!.waitFor = (orderId) => (hangsOn(orderId) ? resumed : null);
  return resume;
}

/** The median ms to deliver 96 of 100 notifications, when the other four are answered and when they hang. */
export function hangingNotifications(stage: Stage) {
  return using(startPakka(stage, { appMs: 0 }), async (pakka) => {
    await burst(pakka, 100);
    await pakka.caughtUp();
    const { told } = pakka.app!;
    const orders = [...told.keys()];
    // The outbox takes from both ends, so these are among the first.
    const four = [...orders.slice(0, 2), ...orders.slice(-2)];
    const others = orders.slice(2, -2);

    async function timeOthers(hanging: string[]) {
      await waitUntil(
        async () => (await pakka.db.count('select count(deliver_at) from pakka.notifications')) === 0,
      );
      // So that the app's pace in the last turn does not count in this one.
      await delay(600);
      const resume = hang(pakka, (orderId) => hanging.includes(orderId));
      told.clear();
      const began = performance.now();
      await pakka.db.sql(SEND_AGAIN);
      await untilBooked(pakka, others);
      resume();
      return Math.max(...others.map((orderId) => told.get(orderId)!)) - began;
    }
    const times = { answered: [] as number[], hanging: [] as number[] };
    for (let turn = 0; turn < 15; turn++) {
      times.answered.push(await timeOthers([]));
      times.hanging.push(await timeOthers(four));
    }
    return { answeredMs: median(times.answered), hangingMs: median(times.hanging) };
  });
}

/** The app hangs with payments waiting until that is a stall, which takes two minutes. Then it answers, and one more comes. */
export function afterHang(stage: Stage, waiting: number) {
  return using(startPakka(stage, { appMs: 0 }), async (pakka) => {
    await burst(pakka, waiting / 3);
    await pakka.caughtUp();
    const [fresh, ...orders] = await pakka.register(waiting + 1);
    const resume = hang(pakka, () => true);
    await sendAll(pakka.port, burstOf(orders));
    let stalls: { cause: string }[] = [];
    await waitUntil(async () => {
      ({ stalls } = (await (await fetch(`${pakka.serving.url}/statusz`)).json()) as any);
      return stalls.length > 0;
    }, 1000);

    resume();
    const began = performance.now();
    await sendAll(pakka.port, burstOf([fresh!]), 1);
    await untilBooked(pakka, orders);
    const drained = perSecond(waiting, began);
    await untilBooked(pakka, [fresh!]);
    await pakka.verify([fresh!, ...orders], 3);
    return {
      stalls: stalls.map(({ cause }) => cause),
      drained,
      freshMs: pakka.app!.told.get(fresh!)! - began,
    };
  });
}
