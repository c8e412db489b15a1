import { chromium, type Page } from 'playwright-core';
import which from 'which';

/** Null when there is none. CHROMIUM_PATH names one that is not on PATH. */
export const chromiumPath =
  process.env.CHROMIUM_PATH ??
  ['chromium', 'chromium-browser', 'google-chrome']
    .map((name) => which.sync(name, { nothrow: true }))
    .find(Boolean) ??
  null;

export function launchChromium() {
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  return chromium.launch({ executablePath: chromiumPath!, args });
}

export async function signIn(page: Page, key: string) {
  await page.getByLabel('Operator key').fill(key);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Sign out' }).waitFor();
}
