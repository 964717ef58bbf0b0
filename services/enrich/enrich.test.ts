import fc from 'fast-check';
import { ARRIVAL_DIMENSIONS } from '../../shared/catalogue';
import { enrich } from './enrich';
import type { EnrichInput, Enrichment } from './enriched';

const MAC =
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Safari/605.1.15';
const chrome = (platform: string, tail = 'Safari/537.36') =>
  `Mozilla/5.0 (${platform}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/138.0.0.0 ${tail}`;
const ios = (device: string, browser: string) =>
  `Mozilla/5.0 (${device} OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ${browser} Mobile/15E148 Safari/604.1`;

const BARE: EnrichInput = {
  url: 'https://example.com/',
  referrer: null,
  user_agent: null,
  ip: null,
  locale: null,
  screen_width: null,
  screen_height: null,
  touch_points: null,
};
const context = {
  domains: ['example.com', 'www.xn--bcher-kva.example'],
  locate: () => ({ country: 'SE', region: 'Skåne', city: 'Malmö' }),
};
const run = (input: Partial<EnrichInput>) => enrich({ ...BARE, ...input }, context) as Enrichment;
const tagged = (query: string, referrer: string | null = null) =>
  run({ url: `https://example.com/?${query}`, referrer });

test('a full event gets every dimension', () => {
  expect(
    run({
      url: 'https://Shop.Example.com:8443/%C3%BCber/?utm_content=Top&utm_source=Google&utm_medium=CPC&utm_campaign=Spring+Sale&utm_term=Notes#x',
      referrer: 'https://www.google.de/',
      user_agent: MAC,
      ip: '192.0.2.0',
      locale: 'sv_se',
      screen_width: 1440,
      screen_height: 900,
    }),
  ).toEqual({
    page: '/über',
    hostname: 'shop.example.com',
    referrer: 'google.de',
    channel: 'google',
    channel_group: 'Paid Search',
    campaign: 'google / cpc / spring sale / notes / top',
    utm_source: 'google',
    utm_medium: 'cpc',
    utm_campaign: 'spring sale',
    utm_term: 'notes',
    utm_content: 'top',
    country: 'SE',
    region: 'Skåne',
    city: 'Malmö',
    locale: 'sv-SE',
    browser: 'Safari',
    os: 'macOS',
    device: 'desktop',
    device_model: 'Apple Mac',
    screen: '1440x900',
  });
});

test.each([null, '', ' '])('a bare event with the user agent %j is direct, and no bot', (user_agent) => {
  expect(run({ user_agent })).toEqual({
    ...Object.fromEntries(ARRIVAL_DIMENSIONS.map((name) => [name, null])),
    page: '/',
    hostname: 'example.com',
    channel_group: 'Direct',
  });
});

test.each([
  ['https://xn--bcher-kva.example/', 'bücher.example'],
  ['https://BÜCHER.example./', 'bücher.example'],
  ['https://www.example.com/', 'www.example.com'],
  ['http://[::1]:3000/', '[::1]'],
])('%s is on the host %s', (url, hostname) => {
  expect(run({ url }).hostname).toBe(hostname);
});

describe('referrer', () => {
  test.each([
    ['https://www.example.org/a?b#c', 'example.org'],
    [' HTTPS://user:secret@News.Example.org.:8080/ ', 'news.example.org'],
    ['example.org/a', 'example.org'],
    ['www.example.org:8080', 'example.org'],
    ['//example.org/a', 'example.org'],
    ['https://notexample.com/', 'notexample.com'],
    ['https://xn--e1afmkfd.xn--p1ai/', 'пример.рф'],
    ['пример.рф', 'пример.рф'],
    ['http://intranet/', 'intranet'],
    ['https://stripe.com/customers', 'stripe.com'],
    ['android-app://com.google.android.gm/', 'mail.google.com'],
    ['android-app://com.Slack', 'slack.com'],
    ['android-app://org.example.reader/', 'org.example.reader'],
  ])('%j is %s', (referrer, host) => {
    expect(run({ referrer })).toMatchObject({ referrer: host, channel: host });
  });

  test.each([
    'https://example.com/a',
    'https://www.example.com/',
    'https://app.example.com/',
    'https://bücher.example/',
    'https://checkout.stripe.com/c/pay',
    'https://www.paypal.com/',
    'https://acme.lemonsqueezy.com/checkout',
    ...['', ' ', 'null', 'undefined', '(direct)', '/pricing', 'index.html', '1.5', 'https://', '\0'],
    ...['about:blank', 'file:///a.html', 'chrome-extension://abc/', 'mailto:a@example.org'],
  ])('%j is none', (referrer) => {
    expect(run({ referrer })).toMatchObject({ referrer: null, channel: null, channel_group: 'Direct' });
  });

  test("the page's own host is none, also when the site does not list it", () => {
    expect(run({ url: 'http://localhost:5173/b', referrer: 'http://localhost:5173/a' }).referrer).toBeNull();
  });

  test("one site's own domain is another's referrer", () => {
    const input = { ...BARE, url: 'https://example.net/', referrer: 'https://example.com/' };
    expect(enrich(input, context)).toMatchObject({ referrer: null });
    expect(enrich(input, { ...context, domains: ['example.net'] })).toMatchObject({
      referrer: 'example.com',
    });
  });
});

describe('tags', () => {
  test.each([
    ['utm_source=&utm_source=Podcast&utm_source=x', 'podcast'],
    ['utm_source=+&ref=ProductHunt', 'producthunt'],
    ['ref=a&utm_source=b', 'b'],
    ['UTM_Source=%20News%20', 'news'],
    ['a=1&amp;utm_source=news', 'news'],
    ['utm_source=a%00b', 'a\ufffdb'],
    ['utm_source=constructor', 'constructor'],
    ['utm_medium=email', 'example.org'],
  ])('?%s has the channel %j', (query, channel) => {
    expect(tagged(query, 'https://example.org/').channel).toBe(channel);
  });

  test('the campaign joins only the tags that are present', () => {
    expect(tagged('utm_campaign=launch&utm_source=news').campaign).toBe('news / launch');
    expect(tagged('ref=news').campaign).toBeNull();
  });
});

test.each([
  ['', 'www.google.co.uk', 'Organic Search'],
  ['', 'uk.search.yahoo.com', 'Organic Search'],
  ['', 'android-app://com.google.android.googlequicksearchbox/', 'Organic Search'],
  ['', 'docs.google.com', 'Referral'],
  ['', 'google.example.org', 'Referral'],
  ['', 'mail.google.com', 'Email'],
  ['', 'webmail.example.org', 'Email'],
  ['', 'gemini.google.com', 'AI Assistants'],
  ['', 'chatgpt.com', 'AI Assistants'],
  ['', 'l.facebook.com', 'Organic Social'],
  ['', 'news.ycombinator.com', 'Organic Social'],
  ['', 'm.youtube.com', 'Organic Video'],
  ['utm_source=perplexity', null, 'AI Assistants'],
  ['utm_source=chatgpt.com', null, 'AI Assistants'],
  ['utm_source=Hacker+News', null, 'Organic Social'],
  ['ref=producthunt', null, 'Organic Social'],
  ['utm_source=weekly-newsletter', 't.co', 'Email'],
  ['utm_source=digest&utm_medium=E-Mail', null, 'Email'],
  ['utm_source=partner', null, 'Referral'],
  ['utm_source=partner', 't.co', 'Organic Social'],
  ['utm_campaign=launch', null, 'Referral'],
  ['utm_source=partner&utm_medium=affiliate', 'google.com', 'Affiliates'],
  ['utm_source=partner&utm_medium=social', null, 'Organic Social'],
  ['utm_source=partner&utm_medium=organic', null, 'Organic Search'],
  ['utm_source=partner&utm_medium=cpc', null, 'Paid Other'],
  ['utm_source=partner&utm_medium=paid_social', null, 'Paid Social'],
  ['utm_source=partner&utm_medium=banner', null, 'Display'],
  ['utm_medium=sms', null, 'SMS'],
  ['utm_medium=podcast', null, 'Audio'],
  ['utm_source=fb&utm_medium=cpc', null, 'Paid Social'],
  ['gclid=1', 'google.com', 'Paid Search'],
  ['gclid=', 'google.com', 'Organic Search'],
  ['gclid=1', 'youtube.com', 'Paid Video'],
  ['msclkid=1', null, 'Paid Search'],
  ['ttclid=1', null, 'Paid Social'],
  ['fbclid=1', null, 'Organic Social'],
  ['fbclid=1&utm_medium=cpc', null, 'Paid Social'],
  ['fbclid=1&gclid=1', null, 'Paid Search'],
  ['page=2', null, 'Direct'],
])('?%s from %s is %s', (query, referrer, group) => {
  expect(tagged(query, referrer).channel_group).toBe(group);
});

test.each([
  [chrome('Windows NT 10.0; Win64; x64'), 10, ['Chrome', 'Windows', 'desktop', null]],
  [chrome('Windows NT 10.0', 'Safari/537.36 Edg/138.0.0.0'), 0, ['Edge', 'Windows', 'desktop', null]],
  [chrome('X11; CrOS x86_64 14541.0.0'), 0, ['Chrome', 'ChromeOS', 'desktop', null]],
  [chrome('X11; Ubuntu; Linux x86_64'), 0, ['Chrome', 'Linux', 'desktop', null]],
  [chrome('Linux; Android 10; K', 'Mobile Safari/537.36'), 5, ['Chrome', 'Android', 'mobile', null]],
  [chrome('Linux; Android 10; K'), 5, ['Chrome', 'Android', 'tablet', null]],
  [chrome('Linux; Android 14; SM-X710'), 5, ['Chrome', 'Android', 'tablet', 'Samsung SM-X710']],
  [ios('iPhone; CPU iPhone', 'Version/18.5'), 5, ['Safari', 'iOS', 'mobile', 'Apple iPhone']],
  [ios('iPad; CPU', 'CriOS/138.0.7204.156'), 5, ['Chrome', 'iOS', 'tablet', 'Apple iPad']],
  [MAC, 5, ['Safari', 'iOS', 'tablet', 'Apple iPad']],
  [MAC, 0, ['Safari', 'macOS', 'desktop', 'Apple Mac']],
])('%s with %d touch points is %j', (user_agent, touch_points, expected) => {
  const { browser, os, device, device_model } = run({ user_agent, touch_points });
  expect([browser, os, device, device_model]).toEqual(expected);
});

test.each([
  'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
  'curl/8.5.0',
  chrome('X11; Linux x86_64').replace('Chrome', 'HeadlessChrome'),
])('%s is dropped', (user_agent) => {
  expect(run({ user_agent })).toBe('bot');
});

test.each([
  ['en_us', 'en-US'],
  [' DE ', 'de'],
  ['zh-hant-tw', 'zh-Hant-TW'],
  ['es-419', 'es-419'],
  ['en_GB.UTF-8', 'en-GB'],
  ['fr-CH, fr;q=0.9', 'fr-CH'],
  ['de-DE-u-co-phonebk', 'de-DE'],
  ...['', '*', 'C', 'und', 'undefined', 'en-x'].map((junk) => [junk, null]),
])('the locale %j is %j', (locale, expected) => {
  expect(run({ locale }).locale).toBe(expected);
});

test.each([
  [392.7, 852, '393x852'],
  [0, 852, null],
  [393, -1, null],
  [393, null, null],
  [1e21, 852, null],
])('a screen of %d by %s is %j', (screen_width, screen_height, screen) => {
  expect(run({ screen_width, screen_height }).screen).toBe(screen);
});

test('any input with a valid address gives values that Postgres can store', () => {
  const awkward = fc.constantFrom(
    ...'\0 %00 \ud800 \udc00 %ED%A0%80 % / . : @ & = xn-- İ a 😀'.split(' '),
    ' ',
  );
  const text = fc.oneof(fc.string({ unit: awkward }), fc.string({ unit: 'binary' }));
  const after = (...starts: string[]) =>
    fc.tuple(fc.constantFrom(...starts), text).map((parts) => parts.join(''));
  const number = fc.option(fc.double());
  const inputs = fc.record({
    url: fc.oneof(
      fc.webUrl({ withQueryParameters: true, withFragments: true }).filter((url) => URL.canParse(url)),
      after('https://example.com/', 'http://example.com/?utm_source=', 'https://example.com/?ref='),
    ),
    referrer: fc.option(after('', 'https://', 'android-app://', 'https://xn--')),
    user_agent: fc.oneof(
      fc.option(text),
      text.map((model) => chrome(`Linux; Android 14; ${model} Build/A1`, 'Mobile Safari/537.36')),
    ),
    ip: fc.option(text),
    locale: fc.option(after('', 'en-')),
    screen_width: number,
    screen_height: number,
    touch_points: number,
  });
  fc.assert(
    fc.property(inputs, (input) => {
      const result = enrich(input, context);
      if (result === 'bot') return;
      expect(result.channel_group).not.toBeNull();
      for (const value of Object.values(result)) {
        if (value !== null) expect(value).toMatch(/^[^\0\p{Surrogate}]+$/u);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});
