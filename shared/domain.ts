/** Reads a site's domain from whatever an owner pastes. */

/**
 * The host of a pasted address, lower case and in its ASCII (punycode) form, or `null` if it has none.
 * Scheme, credentials, port, path, a leading wildcard, a closing dot, quotes and outer spaces are dropped.
 */
export function asciiHostOf(pasted: string): string | null {
  const address = pasted
    .replace(/[\u200b\u2060\ufeff\u200e\u200f]/g, '')
    .replace(/^[\s"'“‘<]+|(?<![\s"'”’>])[\s"'”’>]+$/g, '')
    // Also one that is doubled, or lacks its colon or a slash.
    .replace(/^(?:https?(?::[/\\]*|[/\\]+)\s*|(?:[a-z][a-z\d+.-]*:)?\/\/\s*)+/i, '')
    .replace(/^\*\./, '');
  let host: string;
  try {
    host = new URL(`http://${address}`).hostname.replace(/\.$/, '');
  } catch {
    return null;
  }
  const isName = host.length <= 253 && /^[a-z\d_-]{1,63}(?:\.[a-z\d_-]{1,63})*$/.test(host);
  return isName || host.startsWith('[') ? host : null;
}

/** As `asciiHostOf`, but also `null` for what is more likely a slip than a site: a word, a number or an email. */
export function siteDomainOf(pasted: string): string | null {
  const host = asciiHostOf(pasted);
  if (host === null || host === 'localhost' || host.startsWith('[')) return host;
  const isEmail = pasted.includes('@') && !pasted.includes('/');
  // URL reads 123 as the address 0.0.0.123.
  const isBareNumber = /^[\d.]+$/.test(host) && !pasted.includes(host);
  return host.includes('.') && !isEmail && !isBareNumber ? host : null;
}

/** `host` is lower case, as `URL.hostname` gives it. */
export const isLoopbackHost = (host: string): boolean =>
  host === 'localhost' || host.endsWith('.localhost') || host === '[::1]' || /^127(?:\.\d+){3}$/.test(host);

export const withoutWww = (host: string): string => host.replace(/^www\.(?=.+\.)/, '');

/** Whether `host` is `domain` or lies under it. A site added as `www.example.com` also owns `example.com`. */
export function isWithinDomain(host: string, domain: string): boolean {
  const root = withoutWww(domain);
  return host === root || host.endsWith(`.${root}`);
}
