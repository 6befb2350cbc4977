import fc from 'fast-check';
import { expect, it } from 'vitest';
import { samplePages } from './fixtures.js';
import { html } from './html.js';

const pieces = ['<', '>', '"', "'", '&', '&lt;', '<script>', '</title>', '</svg>', '<!--', '" onclick="', ' ', 'é'];
const markup = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string())).map((parts) => parts.join(''));

it('escapes any text so that it decodes to itself', () => {
  const characters = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'" };
  fc.assert(
    fc.property(markup, (text) => {
      const { source } = html`${text}`;
      expect(source).not.toMatch(/[<>"']/);
      expect(source.replace(/&.*?;/g, (entity) => characters[entity])).toBe(text);
    }),
    { seed: 7 },
  );
});

it('nests its own markup, but not a look-alike, and drops what is absent', () => {
  const lookAlike = { source: '<i>', toString: () => '<i>' };
  expect(html`${[html`<b>`, 0, false, null, undefined, lookAlike]}`.source).toBe('<b>0&lt;i&gt;');
});

it('shows control codes and direction overrides as marks', () => {
  expect(html`${'\0\x1b\u202e12\n'}`.source).toBe('\ufffd\ufffd\ufffd12\n');
});

it('gives each page the same tags and attributes, whatever its text', async () => {
  const shape = (pages) => Object.values(pages).map((page) => page.replace(/="[^"]*"/g, '').match(/<[^>]*>/g));
  const plain = shape(await samplePages());
  await fc.assert(
    fc.asyncProperty(markup, async (extra) => {
      expect(shape(await samplePages((text) => extra + text))).toEqual(plain);
    }),
    { seed: 7, numRuns: 40 },
  );
});
