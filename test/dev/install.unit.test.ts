import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { installOnce, isInstalled } from '../../src/dev/servers/install.js';
import { privateFolder } from './folder.js';

test('installs once for simultaneous first runs, over what an interrupted one left', async () => {
  const folder = join(await privateFolder(), 'cache', 'program');
  const install = (fill: () => Promise<unknown>) => installOnce(folder, 'a program', () => undefined, fill);

  const interrupted = install(async () => {
    await mkdir(folder);
    await writeFile(join(folder, 'half'), '');
    throw new Error('no network');
  });
  await expect(interrupted).rejects.toThrow('no network');
  expect(isInstalled(folder)).toBe(false);

  const fill = vi.fn(() => mkdir(folder));
  await Promise.all([install(fill), install(fill), install(fill)]);
  expect(fill).toHaveBeenCalledOnce();
  expect(await readdir(folder)).toEqual(['.installed']);
});
