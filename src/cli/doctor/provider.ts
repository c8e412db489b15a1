import { NO_SUCH_ORDER } from '../../domain/orders/snapshot.js';
import { ProviderError, type Provider } from '../../providers/provider.js';
import { latestOwnOrder } from '../../store/orders/keys.js';
import { CALL_TIMEOUT_MS, failed, passed, type Finding } from './finding.js';
import { openForDoctor } from './postgres.js';

/** Undefined also when Postgres cannot say, which its own checks report. */
async function ownOrderRef(databaseUrl: string, provider: string): Promise<string | undefined> {
  const db = openForDoctor(databaseUrl);
  const own = await latestOwnOrder(db, provider).catch(() => undefined);
  await db.close();
  return own?.ref;
}

/** Lists the last second's payments, as recovery would, and fetches the latest order that Pakka made. */
export async function* checkProvider(provider: Provider, databaseUrl: string): AsyncGenerator<Finding> {
  const name = `Provider ${provider.name}`;
  const prefix = provider.name.toUpperCase();
  const to = Date.now();
  const ref = await ownOrderRef(databaseUrl, provider.name);
  try {
    const signal = AbortSignal.timeout(CALL_TIMEOUT_MS);
    await provider.list({ kind: 'payments', from: to - 1000, to, cursor: null }, signal);
    if (ref) await provider.checkOrder(ref, signal);
    const sees = ref ? `, and sees Pakka’s order ${ref}` : '';
    yield passed(name, `The API key is accepted${sees}. Only a webhook can prove the webhook secret.`);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    const copy = `Copy the key from the dashboard into the ${prefix}_* settings.`;
    if (error.code === 'bad_credentials') yield failed(name, 'The API key is refused.', copy);
    else if (error.code === NO_SUCH_ORDER) {
      const detail = `The API key cannot see Pakka’s order ${ref ?? ''}. It is another account’s, or of the other mode.`;
      yield failed(name, detail, copy);
    } else {
      const fix = `Check ${prefix}_API_URL, the network and the key's permissions.`;
      yield failed(name, `It gave no usable answer (${error.code}).`, fix);
    }
  }
}
