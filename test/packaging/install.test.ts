import { existsSync } from 'node:fs';
import { cp, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { freePort } from '../../src/dev/servers/server.js';
import { visit } from '../../src/dev/visitor.js';
import { startPakka } from '../support/pakka.js';
import { emptyFolder, ROOT, startNode } from './program.js';

const SOURCES = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'scripts',
  'src',
  'dist',
  'migrations',
  'docs',
];

test(
  'the packed tarball installs in an empty folder, and takes a payment to a booking',
  { timeout: 400_000 },
  async (context) => {
    // Packing may rebuild, so it is done on a copy: other tests are running from dist/.
    const [copy, folder] = [await emptyFolder(context), await emptyFolder(context)];
    for (const name of SOURCES) await cp(join(ROOT, name), join(copy, name), { recursive: true });
    await symlink(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    const tarball = join(
      copy,
      (await execa('npm', ['pack', '--silent'], { cwd: copy })).stdout.split('\n').at(-1)!,
    );
    const files = (await execa('tar', ['-tzf', tarball])).stdout.split('\n');
    expect(files).toContain('package/dist/workflow-bundle.js');
    expect(files.filter((file) => /\/\.|\.tsx?$/.test(file))).toEqual([]);

    await writeFile(join(folder, 'package.json'), '{}');
    // With the versions that are locked here, npm's cache has all that it needs.
    await cp(join(ROOT, 'package-lock.json'), join(folder, 'package-lock.json'));
    await execa('npm', ['install', '--offline', '--ignore-scripts', '--no-audit', '--no-fund', tarball], {
      cwd: folder,
    });
    expect(existsSync(join(folder, 'node_modules/vitest'))).toBe(false);
    const bin = join(folder, 'node_modules/.bin/pakka');
    expect((await execa(bin, ['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+/);

    const dev = startNode(context, folder, { PORT: '0' }, bin, 'dev');
    expect(await dev.says('Ctrl-C')).toContain('The booking is confirmed');
    await dev.stop();

    const pakka = await startPakka({ PORT: String(await freePort()) }, null);
    context.onTestFinished(() => pakka.stop());
    const PAKKA_URL = `http://127.0.0.1:${pakka.env.PORT}`;
    await pakka.bank.configure({ webhookUrl: PAKKA_URL });
    await startNode(context, folder, pakka.env, bin, 'serve').says('"started"');
    const { app, booking } = visit({ ...pakka.env, PAKKA_URL });
    await app('POST', '/v1/bookings', { id: 'bk_1', amount: 100, currency: 'INR' });
    await pakka.bank.pay({ bookingId: 'bk_1' });
    const paid = await booking('bk_1', ({ status }) => status !== 'pending', 'paid');
    expect(paid.status).toBe('confirmed');
    expect(await app('GET', '/openapi.json')).toHaveProperty('openapi');
  },
);
