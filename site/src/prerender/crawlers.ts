import { ORIGIN, unless, when } from './facts';
import type { Output, Page, TextFile } from './page';

export const isListed = (page: Page): boolean => !page.unlisted && !page.status;

/** The sitemap and robots.txt. Both name only the pages that are being served. */
export function crawlerFiles(outputs: Output[]): TextFile[] {
  const urls = outputs
    .filter((output): output is Page => 'body' in output && isListed(output))
    .map(({ path, always, replacedBy }) => {
      const url = `<url><loc>${ORIGIN}${path}</loc></url>\n`;
      const own = replacedBy ? unless(replacedBy, url) : url;
      return always ? own : when('site', own);
    });
  return [
    {
      path: '/sitemap.xml',
      always: true,
      type: 'application/xml; charset=utf-8',
      text: `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${urls.join('')}</urlset>\n`,
    },
    {
      path: '/robots.txt',
      always: true,
      type: 'text/plain; charset=utf-8',
      text: `User-agent: *\nDisallow: /api/\nDisallow: /admin\n\nSitemap: ${ORIGIN}/sitemap.xml\n`,
    },
  ];
}
