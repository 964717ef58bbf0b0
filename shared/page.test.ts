import fc from 'fast-check';
import { normalisePath } from './page';

test.each([
  ['/', '/'],
  ['//', '/'],
  ['/docs/', '/docs'],
  ['/docs//', '/docs'],
  ['/docs/?page=2#top', '/docs'],
  ['/docs#a?b', '/docs'],
  ['/?a=1', '/'],
  ['/Docs', '/Docs'],
  ['pricing', 'pricing'],
  ['/цены', '/цены'],
  ['/%D1%86%D0%B5%D0%BD%D1%8B', '/цены'],
  ['/%c3%bcber/', '/über'],
  ['/u\u0308ber', '/über'],
  ['/a%20b+c', '/a b+c'],
  ['/100%', '/100%'],
  ['/100%25', '/100%'],
  ['/50%-off/%C3%BC', '/50%-off/ü'],
  ['/caf%E9%20x', '/caf%E9 x'],
  ['/%ED%A0%80', '/%ED%A0%80'],
  ['/c%23/why%3f', '/c%23/why%3F'],
  ['/%2541', '/%2541'],
  ['/a%00b\0', '/a\ufffdb\ufffd'],
  ['/\ud800/😀', '/\ufffd/😀'],
])('%j is the page %j', (path, page) => {
  expect(normalisePath(path)).toBe(page);
});

const pieces = fc.constantFrom(
  ...'/ % %25 %2F %3F %23 %00 %C3 %BC %CC%88 41 C3 2 5 u ü ц 😀 \ud800 ? #'.split(' '),
);

test('a page is its own normal form', () => {
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (path) => {
      const page = normalisePath(`/${path}`);
      expect(normalisePath(page)).toBe(page);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test('a path as typed and as a browser sends it are the same page', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'/aZ-üц日😀 %"') }), (text) => {
      const typed = `/a${text}z`;
      expect(normalisePath(new URL(typed, 'https://example.com').pathname)).toBe(normalisePath(typed));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
