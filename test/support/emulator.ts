import { findEmulator, type EmulatorOptions } from '../../src/dev/servers/emulator.js';

/** Starts Google's Pub/Sub emulator on loopback, or says in one line why it is `off`. */
export async function startEmulator(options: EmulatorOptions = {}) {
  const found = await findEmulator(process.env.PUBSUB_EMULATOR_HOST?.trim(), options);
  return 'off' in found ? found : found.start();
}
