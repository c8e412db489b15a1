import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporalServerOf } from '../../src/cli/wiring.js';
import { emptyFolder } from '../packaging/program.js';

test('a Temporal configuration file with no profile is named as the cause', async (context) => {
  const file = join(await emptyFolder(context), 'temporal.toml');
  await writeFile(file, '# to be filled in\n');
  await expect(temporalServerOf({ TEMPORAL_CONFIG_FILE: file })).rejects.toThrow(`${file} has no [profile`);
});
