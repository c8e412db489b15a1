import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that only its owner can enter, removed after the test. */
export async function privateFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'pakka stack '));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
