/** The `browser`, `os`, `device` and `device_model` dimensions. */
import { type IDevice, type IResult, UAParser } from 'ua-parser-js';
import { classifyDevice, type Device } from './device';
import { cleanText } from './text';
import { byUserAgent } from './user-agent';

export interface Client {
  browser: string | null;
  os: string | null;
  device: Device | null;
  model: string | null;
}

const UNKNOWN: Client = { browser: null, os: null, device: null, model: null };

/** The parser's names, in lower case, that people know otherwise. A browser is one row on all devices. */
const BROWSER_NAMES = new Map([
  ['mobile safari', 'Safari'],
  ['mobilesafari', 'Safari'],
  ['chrome webview', 'Android WebView'],
  ['webkit', 'WebView'],
  ['gsa', 'Google App'],
  ['ie', 'Internet Explorer'],
  ['iemobile', 'Internet Explorer'],
  ['opera mobi', 'Opera'],
  ['opera tablet', 'Opera'],
  ['opera touch', 'Opera'],
  ['ucbrowser', 'UC Browser'],
  ['yandex', 'Yandex Browser'],
]);

const OS_NAMES = new Map([
  ['mac os', 'macOS'],
  ['chromium os', 'ChromeOS'],
  ['android', 'Android'],
  ['windows', 'Windows'],
  // Few browsers name the distribution, so rows for each would mislead.
  ...'linux ubuntu kubuntu xubuntu debian fedora mint arch manjaro centos gentoo suse opensuse raspbian deepin'
    .split(' ')
    .map((name): [string, string] => [name, 'Linux']),
]);

const known = (names: Map<string, string>, name: string | undefined): string | null =>
  name ? (names.get(name.toLowerCase()) ?? cleanText(name)) : null;

function browserOf({ ua, browser }: IResult): string | null {
  // The old stock browser never said "Chrome". This is a WebView whose app took out the "wv" mark.
  if (browser.name === 'Android Browser' && ua.includes('Chrome/')) return 'Android WebView';
  return known(BROWSER_NAMES, browser.name);
}

function modelOf({ vendor, model }: IDevice): string | null {
  // Chrome on Android reports every model as "K".
  if (!model || model === 'K') return null;
  if (model === 'Macintosh') return 'Apple Mac';
  const isBranded = !vendor || model.toLowerCase().startsWith(vendor.toLowerCase());
  return cleanText((isBranded ? model : `${vendor} ${model}`).replace(/[\s_]+/g, ' '));
}

const parse = byUserAgent((userAgent): Client => {
  if (!userAgent) return UNKNOWN;
  const parsed = UAParser(userAgent);
  return {
    browser: browserOf(parsed),
    os: known(OS_NAMES, parsed.os.name),
    device: classifyDevice(parsed),
    model: modelOf(parsed.device),
  };
});

export function readClient(userAgent: string | null, touchPoints: number | null): Client {
  if (userAgent === null) return UNKNOWN;
  const client = parse(userAgent);
  // An iPad asks for desktop sites by calling itself a Mac, and no Mac has a touch screen.
  const isIpad = client.os === 'macOS' && (touchPoints ?? 0) > 0;
  return isIpad ? { browser: client.browser, os: 'iOS', device: 'tablet', model: 'Apple iPad' } : client;
}
