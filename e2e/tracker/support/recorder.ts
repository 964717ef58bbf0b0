/** A loopback server that plays both the tracked site and Footfall, and records the beacons. */
import { readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const ROOT = join(__dirname, '../../..');
export const SCRIPT = join(ROOT, 'dist/tracker/script.js');
export const EXTRAS = join(ROOT, 'dist/tracker/extras.js');
export const STUB = `<script>window.footfall = window.footfall || function () { (footfall.q = footfall.q || []).push(arguments) }</script>`;

export type Beacon = Record<string, any>;
type Answer = { status: number; headers?: Record<string, string>; body?: string };

export class Recorder {
  /** Every request to `collect`, whatever its method. */
  readonly requests: { method?: string; url: string; headers: IncomingHttpHeaders; body: string }[] = [];
  /** How `collect` answers. 'hang up' closes the connection instead. */
  answer: (beacon: Beacon) => Answer | 'hang up' = () => ({ status: 202 });
  /** What pages have reported by fetching `/note?...`, for browsers that Playwright does not drive. */
  readonly notes: string[] = [];
  private readonly pages = new Map<string, string>();
  private fallback = '';

  private readonly server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://site.test');
    // Chromium silently repeats a request that fails on a reused connection.
    response.setHeader('connection', 'close');
    if (pathname.endsWith('/api/v1/collect')) {
      const { method, headers } = request;
      const body = await text(request);
      this.requests.push({ method, url: `http://${headers.host}${request.url}`, headers, body });
      const answer = this.answer(JSON.parse(body || '{}'));
      if (answer === 'hang up') return request.socket.destroy();
      response.writeHead(answer.status, {
        'access-control-allow-origin': '*',
        'access-control-expose-headers': 'retry-after',
        ...answer.headers,
      });
      response.end(answer.body ?? '{}');
    } else if (pathname.endsWith('/js/script.js')) {
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(readFileSync(SCRIPT));
    } else if (pathname.endsWith('/js/extras.js')) {
      response.writeHead(200, { 'content-type': 'text/javascript', 'access-control-allow-origin': '*' });
      response.end(readFileSync(EXTRAS));
    } else if (pathname === '/note') {
      this.notes.push(decodeURIComponent(search.slice(1)));
      response.end();
    } else if (pathname === '/notes') {
      response.end(JSON.stringify(this.notes));
    } else {
      const html = request.headers.host!.includes('elsewhere')
        ? `<a href="${this.url('/')}">Visit</a>`
        : (this.pages.get(pathname) ?? this.fallback);
      response.writeHead(pathname.startsWith('/missing') ? 404 : 200, {
        'content-type': 'text/html; charset=utf-8',
      });
      response.end(`<!doctype html><title>Start</title><style>body{margin:0}</style>${html}`);
    }
  });

  async start() {
    await new Promise<void>((resolve) => this.server.listen(0, '127.0.0.1', resolve));
    this.serve(this.snippet());
  }

  async stop() {
    this.server.closeAllConnections();
    await new Promise((resolve) => this.server.close(resolve));
  }

  get port() {
    return (this.server.address() as AddressInfo).port;
  }

  url(path: string, host = 'site.test') {
    return `http://${host}:${this.port}${path}`;
  }

  /** The script tag. `data` adds to or replaces its `data-` attributes. */
  snippet(data: Record<string, string> = {}, src = this.url('/js/script.js', 'stats.test')) {
    const attributes = Object.entries({ 'website-id': 'site-1', domain: 'site.test', ...data });
    return `<script defer src="${src}" ${attributes.map(([name, value]) => `data-${name}="${value}"`).join(' ')}></script>`;
  }

  /**
   * Sets the page at `path`, or at every other path. Hosts named "elsewhere" only link to the site.
   * Paths that start with `/missing` have status 404.
   */
  serve(html: string, path?: string) {
    if (path) this.pages.set(path, html);
    else this.fallback = html;
  }

  get beacons(): Beacon[] {
    return this.requests.map(({ body }) => JSON.parse(body));
  }

  named(eventName: string) {
    return this.beacons.filter((beacon) => beacon.event_name === eventName);
  }

  /** The paths and queries of the page views, sorted: concurrent requests arrive in any order. */
  get viewed() {
    return this.named('pageview')
      .map(({ url }) => url.replace(/^http:\/\/[^/]+/, ''))
      .sort();
  }
}
