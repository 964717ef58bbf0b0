// Every route and every link: none is dead, logs an error, or has a serious fault of accessibility.
import { APP_SECTIONS } from '../../shared/public-site';
import { crawl } from './crawl';
import { addSite, expect, signUp, test } from './support';

const paths = (text: string) => text.trim().split(/\s+/);

const PUBLIC = paths(`
  / /auth /features /pricing /about /contact /vs/google-analytics /tutorials /product-hunt /blog
  /blog/introducing-footfall /404 /privacy /terms`);

const DOCS = paths(`
  /help /documentation /docs /docs/quick-start /docs/installation /docs/installation/html /docs/installation/react
  /docs/installation/nextjs /docs/installation/vue /docs/installation/wordpress /docs/installation/shopify
  /docs/installation/angular /docs/installation/svelte /docs/installation/gatsby /docs/installation/webflow
  /docs/custom-events /docs/revenue-tracking /docs/goal-tracking /docs/api-reference /docs/visitors-map
  /docs/settings /docs/troubleshooting /docs/api /docs/faq`);

const SCREENS = paths(`
  /dashboard /websites /websites/new /websites/new/install /websites/new/revenue /websites/ID /websites/ID/settings
  /team /billing /settings /funnels /alerts /visitors-map /tracking-test /event-details /test-data`);

const isApp = (path: string) => APP_SECTIONS.includes(path.split('/')[1]!);
const isDocs = (path: string) => /^\/(docs|documentation|help)\b/.test(path);
const isFile = (path: string) => /\.\w+$/.test(path);

test.describe.configure({ mode: 'parallel', timeout: 600_000 });

test('the public site', async ({ page }) => {
  const opened = await crawl(page, { starts: PUBLIC, opens: (path) => !isDocs(path) && !isFile(path) });
  expect(opened.filter((path) => path.startsWith('/blog/'))).toHaveLength(7);
  expect(opened.filter((path) => path.startsWith('/tutorials/'))).toHaveLength(6);
});

test('the docs', async ({ page }) => {
  const opened = await crawl(page, { starts: DOCS, opens: (path) => isDocs(path) && !isFile(path) });
  expect(opened).toContain('/docs/architecture');
});

test("the app's screens", async ({ page }) => {
  await signUp(page);
  const site = await addSite(page);
  await site.send({ path: '/' }, { path: '/pricing' });
  const opened = await crawl(page, {
    starts: SCREENS.map((path) => path.replace('ID', site.id)),
    opens: isApp,
  });
  expect(opened).toContain('/revenue');
});
