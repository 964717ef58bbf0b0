/** Other tools' words for browsers, systems, devices and countries, as Footfall has them. */
import { LIMITS } from '../../shared/limits';
import { memoise } from '../../shared/memoise';
import { cutTo } from '../database/storable';
import { cleanText } from '../enrich/steps/text';
import { plainName } from '../files/table';

/** `null` for each way of saying that there is no value. */
export const known = (text: string): string | null =>
  /^(\((not set|none|direct|not provided|data not available)\)|unknown|direct \/ none)$/i.test(text)
    ? null
    : cleanText(cutTo(LIMITS.dimensionLength, text));

function naming(names: Record<string, RegExp>): (text: string) => string | null {
  const named = memoise(
    2000,
    (text) =>
      Object.entries(names).find(([, form]) => form.test(text.normalize('NFKC').replace(/\.$/, '')))?.[0] ??
      known(text),
  );
  return (text) => named(text.slice(0, LIMITS.dimensionLength));
}

export const browserNamed = naming({
  Chrome: /^(chrome|crios)$/i,
  Safari: /^(safari|ios)$/i,
  Firefox: /^(firefox|fxios)$/i,
  Edge: /^(microsoft edge|edge(-chromium|-ios)?)$/i,
  Opera: /^opera$/i,
  'Opera Mini': /^opera-mini$/i,
  'Samsung Internet': /^samsung( browser)?$/i,
  'Android WebView': /^(chromium-webview|android webview)$/i,
  'Android Browser': /^android$/i,
  WebView: /^(ios-webview|safari \(in-app\))$/i,
  'Internet Explorer': /^ie$/i,
  'Yandex Browser': /^(yandexbrowser|yabrowser)$/i,
  Facebook: /^facebook$/i,
  Instagram: /^instagram$/i,
  'MIUI Browser': /^miui$/i,
  Silk: /^(amazon )?silk$/i,
});

export const systemNamed = naming({
  macOS: /^(mac|mac ?os( x)?|macintosh)$/i,
  'Windows Phone': /^windows (mobile|phone)$/i,
  Windows: /^windows\b/i,
  Android: /^android( os)?$/i,
  iOS: /^(ios|ipados)$/i,
  ChromeOS: /^(chrome|chromium) ?os$/i,
  Linux: /^((gnu\/)?linux|ubuntu|fedora|debian)$/i,
});

export const deviceNamed = naming({
  desktop: /^(desktop|laptop|smart ?tv|console)$/i,
  mobile: /^(mobile|wearable)$/i,
  tablet: /^tablet$/i,
});

let countryCodes: Map<string, string> | undefined;

function codesByName(): Map<string, string> {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  // Withdrawn codes, such as DD, have their successor's name.
  const codes = letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => new Intl.Locale(`und-${code}`).region === code);
  const named = (['long', 'short'] as const).flatMap((style) => {
    const names = new Intl.DisplayNames('en', { type: 'region', style });
    return codes.map((code): [string, string] => [plainName(names.of(code)!), code]);
  });
  return new Map([...named, ['turkey', 'TR'], ['czech republic', 'CZ']]);
}

/** The ISO code, from itself or from the English name. */
export function countryNamed(text: string): string | null {
  if (/^[a-z]{2}$/i.test(text)) return /zz/i.test(text) ? null : text.toUpperCase();
  return text ? ((countryCodes ??= codesByName()).get(plainName(text)) ?? null) : null;
}
