import { openPubSub } from '../../src/workers/pubsub/client.js';
import { unique } from './pakka.js';
import { sharedEmulator } from './servers.js';

/** A Pub/Sub project of its own on the shared emulator, or null, with the reason printed, where there is none. */
export async function pubSubProject() {
  const { host, off } = await sharedEmulator();
  if (!host) {
    console.warn(`Charge requests go over HTTP in place of Pub/Sub: ${off}`);
    return null;
  }
  const projectId = unique('project').replace('_', '-');
  const client = openPubSub({ projectId, emulatorHost: host });
  return {
    client,
    settings: { PUBSUB_PROJECT_ID: projectId, PUBSUB_EMULATOR_HOST: host },
    publish: (body: object | string, attributes = {}) =>
      client.topic('payments').publishMessage({
        data: Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
        attributes,
      }),
  };
}
