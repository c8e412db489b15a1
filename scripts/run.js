// `npm start`, `npm test`, `npm run chaos`, and the build before `npm pack` or an install from git.
// It runs before anything is installed, so it imports only Node's own modules.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Runs a program in the foreground, and ends this script with its status if it fails. */
async function run(file, ...args) {
  const child = spawn(file, args, { stdio: 'inherit' });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  let interrupted = false;
  const forward = (signal) => {
    interrupted = true;
    child.kill(signal);
  };
  for (const signal of signals) process.on(signal, forward);
  const [code, signal] = await once(child, 'exit');
  for (const signal of signals) process.off(signal, forward);
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- set by `forward`
  if (code !== 0 || interrupted) process.exit(code ?? 128 + constants.signals[signal]);
}

/** A digest of the files at and under `paths`. Unlike times, it survives a copy or a change of branch. */
function digest(paths) {
  const files = paths
    .flatMap((path) =>
      statSync(path).isDirectory()
        ? readdirSync(path, { recursive: true, encoding: 'utf8' }).map((name) => join(path, name))
        : [path],
    )
    .filter((path) => statSync(path).isFile());
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

/** Runs `step`, unless it last succeeded on the same `inputs`. */
async function whenChanged(inputs, stampFile, step) {
  const stamp = digest(inputs);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  await step();
  writeFileSync(stampFile, stamp);
}

const [command, ...args] = process.argv.slice(2);
const manifests = ['package.json', 'package-lock.json'];

// npm runs `build` after an install of its own, which need not be repeated.
if (command !== 'build' || !existsSync('node_modules/typescript'))
  await whenChanged(manifests, 'node_modules/.pakka-installed', async () => {
    console.log('Installing dependencies');
    await run('npm', 'install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
  });

await whenChanged([...manifests, 'tsconfig.json', 'src'], 'dist/.pakka-built', async () => {
  console.log('Building');
  // tsc never removes the output of a source file that has gone.
  rmSync('dist', { recursive: true, force: true });
  await run('npm', 'run', '--silent', 'build');
});

if (command === 'start') {
  // In this process, so that every signal reaches it, SIGKILL included.
  const main = new URL('../dist/cli/main.js', import.meta.url);
  process.argv = [process.execPath, fileURLToPath(main), 'dev', ...args];
  await import(main.href);
} else if (command === 'chaos') {
  await run(process.execPath, '--import', 'tsx', 'test/chaos/main.ts', ...args);
} else if (command === 'bench') {
  await run(
    'npm',
    'install',
    '--prefix',
    'bench',
    '--no-save',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  );
  await run(process.execPath, '--import', 'tsx', 'bench/main.ts', ...args);
} else if (command === 'test') {
  await run('node_modules/.bin/prettier', '--check', '.');
  await run('node_modules/.bin/eslint', '.');
  await run('node_modules/.bin/vitest', 'run', ...args);
}
