// These read dist/site, which `npm test` builds first.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { loadSettings } from '../../services/config/settings';
import { FRONTEND_DIR, PACKAGE_ROOT, SITE_DIR, TRACKER_DIR } from '../../services/web/built-files';
import * as appPaths from '../../frontend/src/common/paths';
import { APP_SECTIONS } from '../../shared/public-site';
import { startTestApp, type TestApp } from '../support/app';
import { Caller, signUp } from '../support/client';

const ORIGIN = 'https://stats.example.org';
const manifest = JSON.parse(readFileSync(join(SITE_DIR, 'manifest.json'), 'utf8'));
const PATHS = Object.keys(manifest).filter((path) => manifest[path].status === 200);
const STRIPE = {
  STRIPE_SECRET_KEY: 'sk_test_secret',
  STRIPE_WEBHOOK_SECRET: 'whsec_secret',
  STRIPE_API_URL: 'http://127.0.0.1:9',
};

let app: TestApp;
let reader: Caller;
beforeAll(async () => {
  app = await startTestApp({ publicUrl: ORIGIN });
  reader = new Caller(app.url);
});
afterAll(() => app.close());

/** The pages read these settings for each request, so one product can stand for many. */
function configure(env = {}) {
  const { site, billing } = loadSettings(env);
  Object.assign(app.config, { site, billing });
}
beforeEach(() => configure());

const get = (path, caller = reader) => caller.call('GET', path);
const html = async (path, caller = reader) => (await get(path, caller)).body as string;
const text = async (path) =>
  (await html(path))
    .replace(/^.*<body[^>]*>/s, '')
    .replace(/<[^>]+>/g, ' ')
    .replace(/\s+/g, ' ');
const all = (page: string, pattern: RegExp) => [...page.matchAll(pattern)].map((match) => match[1]!);
const sitemap = async () =>
  all(await html('/sitemap.xml'), /<loc>(.*?)<\/loc>/g).map((url) => url.replace(ORIGIN, ''));
const dataOf = (page: string) => JSON.parse(all(page, /ld\+json">(.*?)<\/script>/gs)[0]!)['@graph'];

test.each([
  ['without', {}],
  ['with', { ...STRIPE, SITE_DETAILS: '{"company": "A \\"B\\" \\\\ C", "refunds": "Line\\nbreak"}' }],
])(
  '%s billing, each listed page has its own title, a canonical link and valid structured data',
  async (_, env) => {
    configure(env);
    const listed = await sitemap();
    expect(listed).toEqual(expect.arrayContaining(['/', '/pricing', '/docs', '/terms']));
    const titles = new Set();
    for (const path of listed) {
      const { status, body } = await get(path);
      expect([path, status]).toEqual([path, 200]);
      expect(body).toContain(`<link rel="canonical" href="${ORIGIN}${path}"/>`);
      expect(body).toMatch(/<meta name="description" content="[^"]{10}/);
      expect(dataOf(body).length).toBeGreaterThan(0);
      expect(body).not.toContain(STRIPE.STRIPE_SECRET_KEY);
      titles.add(all(body, /<title>(.*?)<\/title>/g)[0]);
    }
    expect(titles.size).toBe(listed.length);
  },
);

test("no page has a mark left, an inline script, or any of the dashboard's code", async () => {
  for (const path of PATHS.filter((one) => manifest[one].type.includes('html'))) {
    const page = await html(path);
    expect([path, page.match(/%%[#^/]?\w+%%/)]).toEqual([path, null]);
    const scripts = all(page, /<script([^>]*)>/g).filter(
      (attributes) => !/type="application\/(ld\+)?json"/.test(attributes),
    );
    for (const attributes of scripts)
      expect(attributes).toMatch(/src="\/(theme\.js|site-assets\/[\w-]+\.js)"/);
    expect(page).not.toContain('"/assets/');
  }
});

test('the feed has the seven posts, and robots.txt names the sitemap', async () => {
  const posts = (await sitemap()).filter((path) => path.startsWith('/blog/'));
  expect(posts).toHaveLength(7);
  const { headers, body } = await get('/feed.xml');
  expect(headers.get('content-type')).toContain('application/rss+xml');
  expect(all(body, /<guid[^>]*>(.*?)<\/guid>/g)).toEqual(posts.map((path) => ORIGIN + path));
  expect(dataOf(await html(posts[0])).map((item) => item['@type'])).toEqual(['Article', 'BreadcrumbList']);
  expect(await html('/robots.txt')).toContain(`Sitemap: ${ORIGIN}/sitemap.xml`);
});

test('figures are those of the built tracker and of the benchmark', async () => {
  const [, size, delay, dashboard] =
    /([\d.]+) KB of script.*?([\d,]+) ms from a page view.*?([\d,]+) ms for a twelve/.exec(await text('/'))!;
  const overstated = Number(size) * 1000 - gzipSync(readFileSync(join(TRACKER_DIR, 'script.js'))).length;
  expect(overstated).toBeGreaterThanOrEqual(0);
  expect(overstated).toBeLessThan(100);
  const benchmark = readFileSync(join(PACKAGE_ROOT, 'docs/performance.md'), 'utf8').replace(/ +/g, ' ');
  expect(benchmark).toMatch(new RegExp(`The large site \\| [\\d,]+ \\| ${delay} ms`));
  expect(benchmark).toMatch(new RegExp(`Footfall \\| [\\d,]+ ms \\| ${dashboard} ms`));
});

test("what is missing answers 404, and the app's screens get the app", async () => {
  for (const path of ['/404', '/no/such/page', '/favicon.ico', '/constructor', '/tutorials/none']) {
    expect(await get(path)).toMatchObject({
      status: 404,
      body: expect.stringContaining('<h1>Page not found</h1>'),
    });
  }
  expect(await get('/blog/none')).toMatchObject({
    status: 404,
    body: expect.stringContaining('<h1>Post Not Found</h1>'),
  });
  expect((await get('/site-assets/none.js')).status).toBe(404);
  expect(await html('/websites/1/settings')).toBe(readFileSync(join(FRONTEND_DIR, 'index.html'), 'utf8'));

  const { status, headers } = await get('/Pricing/?ref=a');
  expect([status, headers.get('location')]).toEqual([301, '/pricing?ref=a']);
});

test('the server knows the section of every route in the app', () => {
  const routes = readFileSync(join(PACKAGE_ROOT, 'frontend/src/app/app-routes.tsx'), 'utf8');
  const paths = all(routes, /path=["{`$]+([\w/-]+)/g).map((path) => appPaths[path] ?? path);
  const sections = new Set(paths.map((path) => path.split('/')[1]));
  sections.delete('404');
  expect([...sections].sort()).toEqual([...APP_SECTIONS].sort());
});

test('someone who is signed in is offered their dashboard, in a page that no shared cache keeps', async () => {
  const member = await get('/', await signUp(app.url));
  expect(member.body).toContain('href="/dashboard">Dashboard<');
  expect(member.body).not.toContain('href="/auth');
  expect(member.headers.get('cache-control')).toContain('private');
  expect(await html('/', reader.with({ cookie: 'footfall_session=ended' }))).toContain(
    'href="/auth#sign-up">Get Started<',
  );
});

test('no page offers a trial or a plan unless this server does', async () => {
  for (const path of PATHS.filter((one) => !manifest[one].always)) {
    expect([path, (await html(path)).match(/Start Free Trial|-day free trial|href="\/billing/)]).toEqual([
      path,
      null,
    ]);
  }
  expect(await text('/pricing')).toContain('This server does not charge');
  expect(await text('/terms')).toContain('This server charges nothing.');

  configure({
    ...STRIPE,
    TRIAL_DAYS: '14',
    FREE_PLAN_EVENTS: '2500',
    PAID_PLAN_SITES: '7',
    PLAN_RETENTION_DAYS: 'free=90',
  });
  const pricing = await text('/pricing');
  for (const words of [
    'Start Free Trial',
    'for 14 days',
    '2,500 events a month',
    '1 website ',
    '7 websites',
    'Free keeps data for 90 days',
  ]) {
    expect(pricing).toContain(words);
  }
  expect(pricing).not.toMatch(/does not charge|Not sold/);

  configure({ ...STRIPE, TRIAL_DAYS: '0' });
  expect((await text('/pricing')) + (await text('/'))).not.toMatch(/Start Free Trial|\b0.day/);
});

test('people, offices and offers show only when the operator supplies them, and as text', async () => {
  const shown = async () =>
    (await Promise.all(['/', '/about', '/contact', '/product-hunt'].map((path) => html(path)))).join('');
  const headings = [
    'What people say',
    'The team',
    'Office',
    'Phone',
    'Live chat',
    'Response time',
    'Vote for',
    'at checkout',
  ];
  const bare = await shown();
  expect(headings.filter((heading) => bare.includes(heading))).toEqual([]);

  const details = {
    office: '1 Main St',
    phone: '+1 555 0100',
    chatUrl: 'https://example.com/chat',
    responseTime: 'A day',
    launchUrl: 'https://example.com/vote',
    promoCode: 'HALF',
    privacyUrl: 'https://example.com/privacy',
    team: [{ name: 'First' }, { name: 'Second' }],
    testimonials: [{ quote: '<b>Fast</b> %%origin%%', name: 'Third' }],
  };
  configure({ ...STRIPE, SITE_DETAILS: JSON.stringify(details) });
  const full = await shown();
  expect(headings.filter((heading) => full.includes(heading))).toEqual(headings);
  expect(full).toMatch(/<h3>First<.*<h3>Second</s);
  expect(full).toContain('&#60;b&#62;Fast&#60;/b&#62; %%origin%%');
  expect((await get('/privacy')).headers.get('location')).toBe('https://example.com/privacy');
  expect((await sitemap()).filter((path) => ['/privacy', '/terms'].includes(path))).toEqual(['/terms']);
});

test('turned off, the site gives way to the dashboard, and the docs link to none of it', async () => {
  configure({ PUBLIC_SITE: 'off' });
  const { status, headers } = await get('/');
  expect([status, headers.get('location')]).toEqual([302, '/dashboard']);
  const gone = PATHS.filter((path) => !manifest[path].always && path !== '/');
  expect(gone).toEqual(expect.arrayContaining(['/pricing', '/contact', '/blog', '/feed.xml']));
  for (const path of gone) expect([path, (await get(path)).status]).toEqual([path, 404]);

  const listed = await sitemap();
  expect(listed).toContain('/docs');
  for (const path of [...listed, '/newsletter/unsubscribe']) {
    const page = await get(path);
    const deadLinks = all(page.body, /href="([^"#?]+)/g).filter((href) => gone.includes(href));
    expect([path, page.status, deadLinks]).toEqual([path, 200, []]);
  }
  expect((await reader.call('POST', 'newsletter', { email: 'a@example.com' })).status).toBe(404);
});
