/** The merchant's app that every system calls. It checks each signature, confirms everything, and counts. */
import { setTimeout as delay } from 'node:timers/promises';
import { startMerchant } from '../test/support/merchant.js';

export type App = Awaited<ReturnType<typeof startApp>>;

/** @param answerMs How long it takes over each call. */
export async function startApp(answerMs = 0) {
  const app = {
    /** The orders that it has confirmed. */
    asked: new Set<string>(),
    /** When it was told of each order's confirmed booking. */
    told: new Map<string, number>(),
    inFlight: 0,
    mostInFlight: 0,
    /** What a call waits for before it is answered. */
    waitFor: (_orderId: string): Promise<unknown> | null => (answerMs > 0 ? delay(answerMs) : null),
  };
  const { settings, close } = await startMerchant(async (path, message) => {
    const orderId = message.orderId ?? message.data.booking?.payment.orderId;
    app.mostInFlight = Math.max(app.mostInFlight, ++app.inFlight);
    await app.waitFor(orderId);
    app.inFlight -= 1;
    if (path === '/confirm') app.asked.add(orderId);
    else if (message.type === 'booking.confirmed') app.told.set(orderId, performance.now());
    return path === '/confirm' ? { result: 'confirmed' } : 204;
  });
  return Object.assign(app, { settings, stop: () => Promise.resolve().then(close) });
}
