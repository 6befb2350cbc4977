import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** For `describe.skipIf`. Under `ADDUCE_ALL_ENGINES`, a missing browser fails the tests instead. */
export const skipBrowser = !executablePath && !process.env.ADDUCE_ALL_ENGINES;

/** Starts the system's Chromium, headless. The caller closes it. */
export async function launchBrowser(): Promise<Browser> {
  if (!executablePath) throw new Error('These tests need Chromium on the PATH: apt-get install chromium.');
  return chromium.launch({ executablePath });
}
