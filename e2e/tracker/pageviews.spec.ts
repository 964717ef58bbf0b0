import { expect, freezeClock, test } from './support/fixtures';
import { STUB } from './support/recorder';

test('pushState, replaceState, back and forward each count a new path', async ({ page, site, drain }) => {
  await page.goto(site.url('/'));
  await page.evaluate(`history.pushState({ step: 1 }, '', '/a')`);
  expect(await page.evaluate('history.state')).toEqual({ step: 1 });
  await page.evaluate(`history.replaceState(null, '', '/b')`);
  await page.goBack();
  await page.goForward();
  await drain();
  expect(site.viewed).toEqual(['/', '/', '/a', '/b', '/b']);
});

test('the same path is not counted again', async ({ page, site, drain }) => {
  await page.goto(site.url('/caf%C3%A9?utm_source=news'));
  await page.evaluate(() => {
    history.replaceState(null, '', '/café');
    history.replaceState({ scroll: 1 }, '');
    history.pushState(null, '', '/caf%c3%a9/');
    history.pushState(null, '', '?page=2');
    location.hash = 'prices';
  });
  await page.goBack();
  await drain();
  expect(site.viewed).toEqual(['/caf%C3%A9?utm_source=news']);
});

test('a reload counts', async ({ page, site }) => {
  await page.goto(site.url('/'));
  await page.reload();
  await expect.poll(() => site.viewed).toEqual(['/', '/']);
});

test('the snippet included twice counts once', async ({ page, site, drain }) => {
  site.serve((STUB + site.snippet()).repeat(2) + `<script>footfall('event', 'early')</script>`);
  await page.goto(site.url('/'));
  await page.evaluate(`history.pushState(null, '', '/a')`);
  await drain();
  expect(site.viewed).toEqual(['/', '/a']);
  expect(site.named('early')).toHaveLength(1);
});

test('a title set just after pushState is the one sent', async ({ page, site }) => {
  await freezeClock(page);
  await page.goto(site.url('/'));
  await page.evaluate(`history.pushState(null, '', '/a'); setTimeout(() => (document.title = 'Late'), 200)`);
  await page.clock.runFor(300);
  await expect.poll(() => site.named('pageview').map((view) => view.page_title)).toEqual(['Start', 'Late']);
});

test('a page view that waits for its title is sent when the page is left', async ({ page, site }) => {
  await page.goto(site.url('/'));
  await page.evaluate(`history.pushState(null, '', '/a'); location = '${site.url('/', 'elsewhere.test')}'`);
  await expect.poll(() => site.viewed).toEqual(['/', '/a']);
});

test('only the first page view has the outside referrer', async ({ page, site, drain }) => {
  const elsewhere = site.url('/', 'elsewhere.test');
  await page.goto(site.url('/'), { referer: elsewhere });
  await page.evaluate(`history.pushState(null, '', '/a')`);
  await drain();
  expect(Object.fromEntries(site.named('pageview').map((view) => [view.url, view.referrer]))).toEqual({
    [site.url('/')]: elsewhere,
    [site.url('/a')]: undefined,
  });
});

test.describe('a manual page view', () => {
  test('on top of the automatic one counts once, and adds its properties', async ({ page, site, drain }) => {
    site.serve(`${STUB}<script>footfall('pageview', null, { at: 'load' })</script>${site.snippet()}`);
    await page.goto(site.url('/'));
    await page.evaluate(`
      footfall('pageview');
      history.pushState(null, '', '/a');
      footfall('pageview', '/a', { at: 'after' });
      footfall('pageview', '/b', { at: 'before' });
      history.pushState(null, '', '/b');
    `);
    await drain();
    expect(site.viewed).toEqual(['/', '/a', '/b']);
    expect(Object.fromEntries(site.named('pageview').map((view) => [view.properties.at, view.url]))).toEqual({
      load: site.url('/'),
      after: site.url('/a'),
      before: site.url('/b'),
    });
  });

  test('for another path counts, and does not recount the real one', async ({ page, site, drain }) => {
    await page.goto(site.url('/checkout'));
    await page.evaluate(
      `footfall('pageview', '/checkout/payment'); history.replaceState(null, '', '?step=2')`,
    );
    await drain();
    expect(site.viewed).toEqual(['/checkout', '/checkout/payment']);
  });

  test('is the only kind with data-auto-track="false"', async ({ page, site, drain }) => {
    site.serve(site.snippet({ 'auto-track': ' False ' }));
    await page.goto(site.url('/uncounted'));
    await page.evaluate(`
      history.pushState(null, '', '/search?q=a');
      footfall('pageview');
      footfall('pageview');
      history.pushState(null, '', '/search?q=b');
      footfall('pageview', { results: 3 });
      history.pushState(null, '', '/uncounted');
      history.pushState(null, '', '/search?q=b');
      footfall('pageview');
    `);
    await drain();
    expect(site.viewed).toEqual(['/search?q=a', '/search?q=b', '/search?q=b']);
    expect(site.beacons.flatMap((beacon) => beacon.properties ?? [])).toEqual([{ results: 3 }]);
  });
});
