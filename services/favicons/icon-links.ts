/** Reads the icons that a page declares. Each pattern takes linear time, as the page is a stranger's. */

const COMMENT_OR_LINK = /<!--[^]*?(?:-->|$)|<link\s[^<>]*>/gi;
const ATTRIBUTE = /([^\s=]+)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|(\S*)))?/g;

function attributesOf(tag: string): Map<string, string> {
  const found = [...tag.slice('<link'.length, -1).matchAll(ATTRIBUTE)];
  return new Map(found.map(([, name, ...values]) => [name!.toLowerCase(), values.join('').trim()]));
}

/** Absolute http(s) addresses: `icon` links first, then the larger `apple-touch-icon` ones. */
export function iconLinks(html: string, page: URL): string[] {
  const links = (html.match(COMMENT_OR_LINK) ?? []).filter((tag) => !tag.startsWith('<!')).map(attributesOf);
  return ['icon', 'apple-touch-icon']
    .flatMap((rel) => links.filter((link) => link.get('rel')?.toLowerCase().split(/\s+/).includes(rel)))
    .map((link) => link.get('href')?.replaceAll('&amp;', '&') ?? '')
    .filter((href) => href && URL.canParse(href, page.href))
    .map((href) => new URL(href, page).href)
    .filter((address) => /^https?:/.test(address));
}
