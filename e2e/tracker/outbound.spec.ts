import { launchOptions } from '../../bench/chromium';
import { BROWSER_ARGS, expect, test } from './support/fixtures';
import type { Recorder } from './support/recorder';

// The headless shell opens no tab on a middle click, so these need the whole browser.
test.use({ launchOptions: { ...launchOptions, args: BROWSER_ARGS } });

const clicked = (site: Recorder) => site.named('outbound_link').map((beacon) => beacon.properties.url);
const STAY = `<script>addEventListener('click', (event) => event.preventDefault())</script>`;

test('a click is recorded, and the link opens even if the beacon fails', async ({ page, site }) => {
  const target = site.url('/x?y=1', 'elsewhere.test');
  site.serve(`${site.snippet()}<a href="${target}"><b>Out</b></a>`);
  site.answer = () => 'hang up';
  await page.goto(site.url('/'));
  await page.click('b');
  await expect(page).toHaveURL(target);
  await expect
    .poll(() => site.named('outbound_link')[0])
    .toMatchObject({ url: site.url('/'), properties: { url: target } });
});

for (const [how, attribute, options] of [
  ['target="_blank"', 'target="_blank"', {}],
  ['a middle click', '', { button: 'middle' as const }],
  ['a click with Ctrl', '', { modifiers: ['ControlOrMeta' as const] }],
] as const) {
  test(`${how} still opens a new tab`, async ({ page, site, context, drain }) => {
    const target = site.url('/', 'elsewhere.test');
    site.serve(`${site.snippet()}<a ${attribute} href="${target}">Out</a>`);
    await page.goto(site.url('/'));
    const [tab] = await Promise.all([context.waitForEvent('page'), page.click('a', options as object)]);
    await expect(tab).toHaveURL(target);
    await expect(page).toHaveURL(site.url('/'));
    await drain();
    expect(clicked(site)).toEqual([target]);
  });
}

test('links in shadow DOM, SVG and image maps, and stopped clicks count', async ({ page, site, drain }) => {
  site.serve(`${site.snippet()}${STAY}
    <div><template shadowrootmode="open"><a href="http://shadow.test/"><i>Shadow</i></a></template></div>
    <svg><defs><rect id="icon" width="50" height="50"/></defs><a href="http://svg.test/"><use href="#icon"/></a></svg>
    <map><area href="http://map.test/"></map>
    <a href="//stopped.test/" onclick="event.stopPropagation(); return false"><b>Stopped</b></a>`);
  await page.goto(site.url('/'));
  for (const selector of ['i', 'use', 'b']) await page.click(selector);
  await page.dispatchEvent('area', 'click');
  await drain();
  expect(clicked(site).sort()).toEqual(
    ['map', 'shadow', 'stopped', 'svg'].map((name) => `http://${name}.test/`),
  );
});

test('a right click, other schemes and links that lead nowhere do not count', async ({
  page,
  site,
  drain,
}) => {
  const links = [
    'mailto:a@elsewhere.test',
    'tel:1',
    'javascript:void 0',
    'ftp://elsewhere.test',
    '#top',
    'http://',
  ];
  site.serve(`${site.snippet()}${STAY}${links.map((href) => `<a href="${href}">Link</a>`).join(' ')} <a>Bare</a>
    <p><a href="http://elsewhere.test">Out</a></p>`);
  await page.goto(site.url('/'));
  for (const link of await page.locator('body > a').all()) await link.click();
  await page.click('p a', { button: 'right' });
  await drain();
  expect(site.viewed).toEqual(['/']);
  expect(clicked(site)).toEqual([]);
});

for (const [domain, own] of [
  ['shop.test', 'shop.test'],
  ['www.shop.test', 'shop.test'],
  [' https://WWW.Shop.test/ ', 'shop.test'],
  ['bücher.test', 'xn--bcher-kva.test'],
] as const) {
  test(`data-domain="${domain}" and its subdomains are not outbound`, async ({ page, site, drain }) => {
    const outside = [`http://not${own}/`, `http://${own}.elsewhere.test/`];
    const links = ['/here', `https://${own}`, `http://www.${own}`, `http://a.b.${own}:81`, ...outside];
    site.serve(site.snippet({ domain }) + STAY + links.map((href) => `<a href="${href}">Link</a>`).join(' '));
    await page.goto(site.url('/'));
    for (const link of await page.locator('a').all()) await link.click();
    await drain();
    expect(clicked(site).sort()).toEqual(outside.sort());
  });
}

test('a link opened with the keyboard counts', async ({ page, site, drain }) => {
  site.serve(`${site.snippet()}${STAY}<a href="http://elsewhere.test/">Out</a>`);
  await page.goto(site.url('/'));
  await page.press('a', 'Enter');
  await drain();
  expect(clicked(site)).toEqual(['http://elsewhere.test/']);
});
