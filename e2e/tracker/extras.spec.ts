import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures';
import type { Recorder } from './support/recorder';

const STAY = `<script>for (const type of ['click', 'auxclick'])
  addEventListener(type, (event) => event.target.closest('a') && event.preventDefault())</script>`;
const MISSING_TAG = '<meta name="footfall-status" content="404">';

/** Makes the server ask for extras, as Footfall does: in its answer to a page view. */
function askFor(site: Recorder, wanted: object) {
  const extras = { click_selectors: [], track_downloads: false, track_not_found: false, ...wanted };
  site.answer = ({ event_name }) => ({
    status: 202,
    body: JSON.stringify(event_name === 'pageview' ? { extras } : {}),
  });
}

/** Opens a page and waits until the script has imported the module. A later import settles after an earlier. */
async function open(page: Page, url: string) {
  const [module] = await Promise.all([page.waitForResponse(/extras\.js$/), page.goto(url)]);
  await page.evaluate(`import(${JSON.stringify(module.url())}).then(() => {})`);
  return module.url();
}

const sent = (site: Recorder, name: string, property: string) =>
  site
    .named(name)
    .map(({ properties }) => properties[property])
    .sort();

test('a click sends each matching selector once, and a bad selector harms nothing', async ({
  page,
  site,
  drain,
}) => {
  askFor(site, { click_selectors: ['a[', '#buy', 'div,  .cta', '.shadow', '.choice', 'input', '#other'] });
  site.serve(`${site.snippet()}
    <div class="cta"><button id="buy" class="cta" onclick="event.stopPropagation()"><b>Buy</b></button></div>
    <p><template shadowrootmode="open"><i class="shadow">Shadow</i></template></p>
    <label class="choice"><u>Agree</u><input type="checkbox"></label> <s>Plain</s>`);
  await open(page, site.url('/'));
  for (const target of ['b', 'i', 'u', 's']) await page.click(target);
  await page.click('b', { button: 'right' });
  await page.click('b', { button: 'middle' });
  await page.press('#buy', 'Enter');
  await drain();
  await expect(page.locator('input')).toBeChecked();
  expect(sent(site, 'css_click', 'selector')).toEqual(
    ['#buy', '#buy', 'div,  .cta', 'div,  .cta', '.shadow', '.choice', 'input'].sort(),
  );
});

test('a click that leaves the page is recorded, under a path prefix too', async ({ page, site }) => {
  askFor(site, { click_selectors: ['a'] });
  site.serve(`${site.snippet({}, site.url('/stats/js/script.js', 'stats.test'))}<a href="/next">Next</a>`);
  expect(await open(page, site.url('/'))).toBe(site.url('/stats/js/extras.js', 'stats.test'));
  await page.click('a');
  await expect(page).toHaveURL(site.url('/next'));
  await expect.poll(() => site.named('css_click').map(({ url }) => url)).toEqual([site.url('/')]);
  expect(new Set(site.requests.map(({ url }) => url))).toEqual(
    new Set([site.url('/stats/api/v1/collect', 'stats.test')]),
  );
});

for (const isOn of [true, false]) {
  test(`with downloads ${isOn ? 'on' : 'off'}, a link counts as one thing at most`, async ({
    page,
    site,
    drain,
  }) => {
    askFor(site, { track_downloads: isOn, track_not_found: true });
    const [file, outside] = ['http://elsewhere.test/app.tar.gz', 'http://elsewhere.test/?file=a.pdf'];
    site.serve(`${site.snippet()}${STAY}
      <a href="/Guide.PDF?v=2#p3">1</a> <a href="/export" download>2</a> <a href="${file}">3</a> <a href="${outside}">4</a>
      <a href="/pdf">5</a> <a href="data:text/csv,a" download="a.csv">6</a> <a download>7</a> <a href="http://">8</a>`);
    await open(page, site.url('/'));
    for (const link of await page.locator('a').all()) await link.click();
    await page.click('text=2', { button: 'middle' });
    await drain();
    const own = ['/Guide.PDF?v=2#p3', '/export', '/export'].map((path) => site.url(path));
    expect(sent(site, 'file_download', 'url')).toEqual(isOn ? [file, ...own] : []);
    expect(sent(site, 'outbound_link', 'url')).toEqual(isOn ? [outside] : [outside, file]);
    expect(site.named('not_found')).toEqual([]);
  });
}

test('status 404 is sent once, and not for the pages that a router goes on to', async ({
  page,
  site,
  drain,
}) => {
  askFor(site, { track_not_found: true });
  await open(page, site.url('/missing/caf%C3%A9/?q=1'));
  await expect.poll(() => sent(site, 'not_found', 'path')).toEqual(['/missing/café']);
  await page.evaluate(`history.pushState(null, '', '/home')`);
  await expect.poll(() => site.viewed).toContain('/home');
  await drain();

  await page.evaluate(
    `history.pushState(null, '', '/gone'); document.head.insertAdjacentHTML('beforeend', '${MISSING_TAG}')`,
  );
  await expect.poll(() => sent(site, 'not_found', 'path')).toEqual(['/gone', '/missing/café']);
});

test('a missing page is not sent unless the site asks', async ({ page, site, drain }) => {
  askFor(site, { track_downloads: true });
  site.serve(site.snippet() + MISSING_TAG);
  await open(page, site.url('/missing'));
  await drain();
  expect(site.viewed).toEqual(['/missing']);
  expect(site.named('not_found')).toEqual([]);
});

test('an excluded path sends no click or download', async ({ page, site, drain }) => {
  askFor(site, { click_selectors: ['a'], track_downloads: true });
  site.serve(`${site.snippet({ 'exclude-paths': '/admin' })}${STAY}<a href="/a.zip">File</a>`);
  await open(page, site.url('/'));
  await page.click('a');
  await page.evaluate(`history.pushState(null, '', '/admin')`);
  await page.click('a');
  await drain();
  const events = [...site.named('css_click'), ...site.named('file_download')];
  expect(events.map(({ url }) => url)).toEqual([site.url('/'), site.url('/')]);
});

test('a module that cannot load costs nothing else, and repeats no beacon', async ({ page, site, drain }) => {
  askFor(site, { track_downloads: true });
  site.serve(`${site.snippet()}${STAY}<a href="http://elsewhere.test/a.zip">File</a>`);
  await page.clock.install();
  await page.route('**/extras.js', (route) => route.abort());
  await Promise.all([page.waitForEvent('requestfailed'), page.goto(site.url('/'))]);
  await page.click('a');
  await page.clock.runFor(10_000);
  await drain();
  expect(site.viewed).toEqual(['/']);
  expect(sent(site, 'outbound_link', 'url')).toEqual(['http://elsewhere.test/a.zip']);
});
