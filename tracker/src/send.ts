/** Completes a beacon and delivers it to the server that the script came from. */
import { debug } from './log';
import { script, setting } from './settings';
import { stored } from './storage';
import type { Beacon, DownloadTest, Extras, ExtrasModule } from './types';

const RETRIES = 3;

/** Set once the server has asked for `extras.js`, and it has loaded. */
export let isDownload: DownloadTest | undefined;

const beside = (path: string): URL => new URL(path, script!.src);

/** 16 characters of a-z and 0-9. `crypto.randomUUID` is missing on plain HTTP pages. */
export const randomId = (): string =>
  crypto.getRandomValues(new Uint8Array(16)).reduce((id, byte) => id + (byte % 36).toString(36), '');

/** Never rejects. A retry repeats the body, and the server counts a repeated `event_id` once. */
const post = async (body: string, retries = 0): Promise<void> => {
  let seconds = 2 ** retries;
  try {
    // A string body goes as text/plain, which needs no preflight.
    const response = await fetch(beside('../api/v1/collect'), {
      method: 'POST',
      credentials: 'omit',
      keepalive: true,
      body,
    });
    const answer = await response.text();
    debug(body, response.status, answer);
    seconds = +response.headers.get('retry-after')! || seconds;
    if (response.status < 500) {
      // The answer is final, whatever goes wrong from here.
      retries = RETRIES;
      // Not every answer is JSON: a proxy may refuse with a page of its own.
      if (/"extras"/.test(answer)) {
        const module = (await import(/* @vite-ignore */ beside('extras.js') as never)) as ExtrasModule;
        isDownload = module.default((JSON.parse(answer) as { extras: Extras }).extras);
      }
    }
  } catch (error) {
    debug(body, error);
  }
  if (retries < RETRIES) setTimeout(() => post(body, retries + 1), seconds * 1000);
};

/** Throws if the properties cannot be written as JSON. */
export const send = (beacon: Beacon): void => {
  if (stored('ignore') == 'true') return debug('footfall_ignore');
  void post(
    JSON.stringify({
      website_id: setting('website-id'),
      event_id: randomId(),
      visitor_id: stored('visitor_id') || stored('visitor_id', randomId()),
      url: location.href,
      page_title: document.title,
      screen_width: screen.width,
      screen_height: screen.height,
      locale: navigator.language,
      touch_points: navigator.maxTouchPoints,
      ...beacon,
    }),
  );
};
