import { setPaused } from '../../store/db/controls.js';
import { print, type JsonOption } from '../output.js';
import { operatorName, withStore } from '../store-access.js';

export async function pause(paused: boolean, options: JsonOption & { by?: string }): Promise<void> {
  const changed = await withStore((db) => setPaused(db, paused, operatorName(options.by)));
  print(options, { paused, changed }, () => {
    if (!changed) return paused ? 'Pakka was paused already.' : 'Pakka was not paused.';
    return paused
      ? 'Paused: no charge, capture or refund will be sent until `pakka resume`. Recording goes on.'
      : 'Resumed: charges, captures and refunds go out again.';
  });
}
