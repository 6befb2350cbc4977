import { expect, it, onTestFinished, vi } from 'vitest';
import { launchBrowser, skipBrowser } from '../../../../tests/browser.js';
import { fakeHost } from './fake-host.js';
import { startServer } from './start.js';

const TOKEN = 'a-token-for-this-test';
const MARKUP = '<img src=x><b>7</b>';

it.skipIf(skipBrowser)('shows the evidence for a claim about a dropped file, with markup as text', async () => {
  vi.stubEnv('ADDUCE_TOKEN', TOKEN);
  const { url, stop } = await startServer(
    { host: '127.0.0.1', port: 0, maxBody: 1, maxQueue: 1 },
    fakeHost().host,
    '1',
  );
  onTestFinished(stop);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  expect((await page.goto(url)).headers()['content-security-policy']).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );

  const dataTransfer = await page.evaluateHandle((csv) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([csv], 'ports.csv'));
    return transfer;
  }, `Port,Ships,Tonnes\nOslo,12,300\nRiga,${MARKUP},200\n`);
  await page.dispatchEvent('#drop', 'drop', { dataTransfer });
  await page.fill('#claim', `Riga has ${MARKUP} ships.`);
  await page.click('#verify');
  expect(await page.textContent('.error')).toContain('token');
  await page.fill('#token', TOKEN);
  await page.click('#verify');
  expect(await page.textContent('h2')).toBe('supported confidence 80%');
  expect(await page.locator('.cited').allTextContents()).toEqual([MARKUP]);
  expect(await page.locator('#result img, #result b').count()).toBe(0);

  await page.setInputFiles('#file', { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from(MARKUP) });
  await page.click('#verify');
  expect(await page.textContent('li')).toBe(`${MARKUP} (notes.txt:1)`);
  expect(errors).toEqual([]);
});
