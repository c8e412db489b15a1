import { pipeline } from 'node:stream/promises';
import { parsePeriod, type TypedPeriod } from '../../contracts/period.js';
import { exportMovements } from '../../finance/export.js';
import { Failure } from '../failure.js';
import type { JsonOption } from '../output.js';
import { withStore } from '../store-access.js';

export async function exportAll(options: TypedPeriod & JsonOption & { raw?: boolean }): Promise<void> {
  const period = parsePeriod(options, Date.now());
  const format = options.json ? 'json' : options.raw ? 'raw' : 'csv';
  // The pipeline reports the first error, and stdout repeats it at every later write.
  process.stdout.on('error', () => undefined);
  await withStore(async (db) => {
    try {
      await pipeline(exportMovements(db, period, format), process.stdout, { end: false });
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error && 'code' in error)) throw error;
      // A reader such as `head` has had all that it wants.
      if (error.code !== 'EPIPE') throw new Failure(`The export is incomplete: ${error.message}`);
    }
  });
}
