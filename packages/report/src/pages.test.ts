import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, skipBrowser } from '../../../tests/browser.js';
import { samplePages } from './fixtures.js';

/** The lowest contrast, as WCAG defines it, of any text against what lies behind it. It runs in the page. */
function lowestContrast() {
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  function behind(element) {
    if (!element) return [255, 255, 255];
    const [red, green, blue, alpha = 1] = channels(getComputedStyle(element).backgroundColor);
    return behind(element.parentElement).map((under, at) => alpha * [red, green, blue][at] + (1 - alpha) * under);
  }
  const light = (rgb) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, part, at) => sum + part * ((rgb[at] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
  const ratios = [...document.querySelectorAll('main *')].map((element) => {
    if (!element.textContent.trim()) return Infinity;
    const { color, fill } = getComputedStyle(element);
    const ratio = light(channels(element.matches('text') ? fill : color)) / light(behind(element));
    return Math.max(ratio, 1 / ratio);
  });
  return Math.min(...ratios);
}

describe.skipIf(skipBrowser)('in Chromium', async () => {
  const pages = await samplePages();
  let browser: Browser;
  let tab: Page;
  beforeAll(async () => {
    browser = await launchBrowser();
    tab = await browser.newPage({ viewport: { width: 375, height: 600 } });
  });
  afterAll(() => browser?.close());
  const texts = (selector) => tab.locator(selector).allTextContents();

  it.for(Object.keys(pages))('the %s page is legible in light and dark, and fits a phone', async (kind) => {
    await tab.setContent(pages[kind]);
    const papers = new Set();
    for (const colorScheme of ['light', 'dark']) {
      await tab.emulateMedia({ colorScheme });
      expect(await tab.evaluate(lowestContrast)).toBeGreaterThan(4.5);
      papers.add(await tab.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    expect(papers.size).toBe(2);
    expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });

  it('shades cells by weight, prints the weights, and gives the caveats', async () => {
    await tab.setContent(pages.table);
    expect(await texts('td.evidence')).toEqual(['Lisbon [0.55]', '42 [1.00 †]', '18 [†]']);
    const shades = await tab.$$eval('td.evidence', (all) => all.map((cell) => getComputedStyle(cell).backgroundColor));
    expect(new Set(shades).size).toBe(3);
    expect((await texts('.caveat')).join()).toMatch(/does not say.*happy.*overruled/);
    expect((await texts('li')).join()).toMatch(/computed 60.*claimed 70/s);
  });

  it('ranks facts with their sources, and draws each edge', async () => {
    await tab.setContent(pages.facts);
    expect((await texts('li')).join()).toMatch(/mammals.*0\.80 · sea\.md:3.*gills.*0\.20 · sea\.md:9/);
    expect(await tab.locator('svg path').count()).toBe(5);
  });

  it('signs each sentence, and links it to its evidence', async () => {
    await tab.setContent(pages.text);
    expect(await texts('.text h2')).toEqual(['Offices', 'Size']);
    expect(await texts('.sentence b')).toEqual(['✓', '?', '✗', '–']);
    const grounds = await tab.locator('.sentence').first().getAttribute('href');
    expect(await texts(`${grounds} td.evidence`)).toEqual(['18 [0.90]']);
  });

  it('shows markup as text, and makes no request', async () => {
    const markup = '"></title></svg><img src="x.png"><script>document.write(1)</script>';
    const requests = [];
    tab.on('request', (request) => requests.push(request.url()));
    for (const page of Object.values(await samplePages((text) => markup + text))) {
      await tab.setContent(page);
      expect(await tab.locator('img, script').count()).toBe(0);
      expect(await tab.textContent('h1')).toContain(markup);
    }
    expect(requests).toEqual([]);
  });
});
