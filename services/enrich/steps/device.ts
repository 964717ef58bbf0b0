/** The class of device behind a user agent. */
import type { IResult } from 'ua-parser-js';

export type Device = 'desktop' | 'mobile' | 'tablet';

const LAPTOP = /chromebook|chromebox|pixelbook|\bCrOS\b/i;
/** Words in tablets' model names, and the "apad" that Yandex apps add on them. */
const TABLET = /tablet(?! pc)|(?:\b|_)tab(?:\b|[\d_])|(?<!think|idea)pad(?:\b|[\d_])/i;
const DESKTOP_SYSTEM = /Windows NT|Macintosh|X11/;

export function classifyDevice({ ua, device, os, browser }: IResult): Device | null {
  if (LAPTOP.test(ua)) return 'desktop';
  if (device.type === 'tablet' || ua.includes('(iPad')) return 'tablet';
  if (device.type === 'smarttv' || device.type === 'console') return 'desktop';
  if (device.type === 'wearable') return 'mobile';

  const isAndroid = /android/i.test(ua);
  if (isAndroid && TABLET.test(ua)) return 'tablet';
  // Browsers on Android say "Mobile" on phones only.
  if (isAndroid && ua.includes('Safari/') && !/mobile/i.test(ua)) return 'tablet';
  if (device.type === 'mobile' || isAndroid || os.name === 'iOS') return 'mobile';
  return os.name || browser.name || DESKTOP_SYSTEM.test(ua) ? 'desktop' : null;
}
