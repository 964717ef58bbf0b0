/** The `page` fixture fails each of these tests if an error or an unhandled rejection reaches the page. */
import { expect, test } from './support/fixtures';
import { STUB } from './support/recorder';

for (const [state, script] of [
  [
    'blocked',
    `Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })`,
  ],
  ['missing', `Object.defineProperty(window, 'localStorage', { value: null })`],
  [
    'full',
    `for (let size = 2 ** 23, key = 0; size >= 1; ) {
      try { localStorage[key++] = 'x'.repeat(size) } catch { size /= 2 }
    }`,
  ],
]) {
  test(`with storage ${state}, beacons go without a visitor id`, async ({ page, site, drain }) => {
    site.serve(`<script>${script}</script>${site.snippet()}`);
    await page.goto(site.url('/'));
    await page.evaluate(`footfall('event', 'signup')`);
    await drain();
    expect(site.beacons.map((beacon) => beacon.event_name).sort()).toEqual([
      'engagement',
      'pageview',
      'signup',
    ]);
    expect(site.beacons.filter((beacon) => 'visitor_id' in beacon)).toEqual([]);
  });
}

test('a sandboxed frame, where the browser itself refuses storage, is counted', async ({ page, site }) => {
  site.serve('<iframe sandbox="allow-scripts" src="/framed"></iframe>', '/');
  await page.goto(site.url('/'));
  await expect.poll(() => site.viewed).toEqual(['/framed']);
  expect(site.beacons[0]).not.toHaveProperty('visitor_id');
});

test('bad calls spoil nothing else, and are explained in debug mode', async ({
  page,
  site,
  messages,
  drain,
}) => {
  site.serve(`${STUB}${site.snippet()}<script>
    localStorage.footfall_debug = 'true';
    const circular = {};
    circular.self = circular;
    function misuse() {
      footfall('event', 'circular', circular);
      footfall('identify', { id: 1n });
      footfall('pageview', 'http://');
      footfall();
      footfall('event', 'good');
    }
    misuse();
  </script>`);
  await page.goto(site.url('/'));
  await page.evaluate('misuse()');
  await drain();
  expect(site.beacons.map((beacon) => beacon.event_name).sort()).toEqual([
    'engagement',
    'good',
    'good',
    'pageview',
  ]);
  expect(messages.join()).toMatch(/circular structure[^]*BigInt[^]*Invalid URL/);
});

test('a page view with unwritable properties is counted without them', async ({ page, site, drain }) => {
  await page.goto(site.url('/'));
  await page.evaluate(`history.pushState(null, '', '/a'); footfall('pageview', '/a', { id: 1n })`);
  await drain();
  expect(site.viewed).toEqual(['/', '/a']);
});

test('properties are sent as they were at the call', async ({ page, site, drain }) => {
  await page.goto(site.url('/'));
  await page.evaluate(`{ const data = { step: 1 }; footfall('pageview', '/a', data); data.step = 2 }`);
  await drain();
  expect(site.beacons.flatMap((beacon) => beacon.properties ?? [])).toEqual([{ step: 1 }]);
});

for (const [state, replacement] of [
  ['throws', `() => { tries++; throw new Error('Blocked') }`],
  ['rejects', `async () => { tries++; throw new Error('Blocked') }`],
  ['returns nothing', `() => { tries++ }`],
  ['returns a bare object', `async () => (tries++, {})`],
]) {
  test(`a fetch that ${state} is harmless`, async ({ page, site }) => {
    site.serve(`<script>let tries = 0; fetch = ${replacement}</script>${site.snippet()}`);
    await page.goto(site.url('/'));
    await page.waitForFunction('tries > 1');
    expect(site.beacons).toEqual([]);
  });
}

test("the page's own history errors still reach it", async ({ page, site }) => {
  await page.goto(site.url('/'));
  await expect(page.evaluate(`history.pushState(null, '', 'http://elsewhere.test/')`)).rejects.toThrow(
    'SecurityError',
  );
});

test('the console stays quiet without the debug flag', async ({ page, site, messages, drain }) => {
  await page.goto(site.url('/100%'));
  await page.evaluate(`footfall('event', 'signup')`);
  await drain();
  expect(site.named('signup')).toHaveLength(1);
  expect(messages).toEqual([]);
});
