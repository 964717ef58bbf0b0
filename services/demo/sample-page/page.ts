/** The sample page: the made-up product's website, with the snippet that any site would carry. */
import { createHash } from 'node:crypto';
import { escapeHtml } from '../../http/escape-html';
import type { Site } from '../../sites/site';
import { dashboardUrlOf, samplePageUrlOf } from '../addresses';
import { SCRIPT } from './script';
import { STYLE } from './style';

const SIGN_UP = '<button type="button" id="sign-up" class="primary">Sign up for free</button>';

/** By the last part of their address. */
const VIEWS = {
  '': {
    label: 'Home',
    body: `<h1>Notes that keep up with you</h1>
      <p>Acme Notes is made up, but your visit is real. Open the dashboard beside this page, then look around.</p>
      <div class="actions">${SIGN_UP}<button type="button" data-buy="12">Buy Pro for $12</button></div>
      <p class="hint">The buttons only send events. No account is made and nothing is charged.</p>`,
  },
  features: {
    label: 'Features',
    body: `<h1>What this page sends</h1>
      <div class="cards">
        <article><h2>Page views</h2><p>The links above use <code>pushState</code>. The tracker counts each one by itself.</p></article>
        <article><h2>Engagement</h2><p>Time on page and scroll depth go out when you leave a view.</p></article>
        <article><h2>Goals and revenue</h2><p>Signing up and seeing the prices are goals. A purchase is credited to your visit.</p></article>
      </div>`,
  },
  pricing: {
    label: 'Pricing',
    body: `<h1>Pick a plan</h1>
      <p>Nothing is charged. The amount shows as revenue on the dashboard.</p>
      <div class="cards">
        <article><h2>Pro</h2><p class="price">$12</p><button type="button" data-buy="12">Buy Pro</button></article>
        <article><h2>Team</h2><p class="price">$49</p><button type="button" data-buy="49" class="primary">Buy Team</button></article>
      </div>`,
  },
};

type View = keyof typeof VIEWS;
export const isView = (name: string): name is View => Object.hasOwn(VIEWS, name);

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

export function samplePagePolicy(publicUrl: string): string {
  // A policy cannot name an IPv6 host, which 'self' then covers.
  const app = `'self' ${new URL(publicUrl).origin}`;
  return `default-src 'none'; img-src data:; style-src ${hashOf(STYLE)}; script-src ${app} ${hashOf(SCRIPT)}; connect-src ${app}`;
}

export function renderSamplePage(site: Site, publicUrl: string, shown: View): string {
  const root = new URL(samplePageUrlOf(publicUrl, site)).pathname;
  const views = Object.entries(VIEWS);
  const links = views.map(
    ([name, { label }]) =>
      `<a href="${escapeHtml(name ? `${root}/${name}` : root)}"${name === shown ? ' aria-current="page"' : ''}>${label}</a>`,
  );
  const sections = views.map(
    ([name, { body }]) => `<section${name === shown ? '' : ' hidden'}>${body}</section>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="robots" content="noindex">
  <link rel="icon" href="data:,">
  <title>${VIEWS[shown].label} · Acme Notes</title>
  <script defer src="${escapeHtml(publicUrl)}/js/script.js" data-website-id="${site.publicId}" data-domain="${escapeHtml(site.domain)}" data-allow-localhost="true"></script>
  <style>${STYLE}</style>
</head>
<body>
  <aside aria-label="Footfall">
    <span>A sample page, tracked by Footfall</span>
    <a href="${escapeHtml(dashboardUrlOf(publicUrl, site))}" target="_blank">Open the dashboard</a>
  </aside>
  <header><strong>Acme Notes</strong><nav>${links.join('')}</nav></header>
  <main>
    ${sections.join('\n    ')}
    <output id="status"></output>
  </main>
  <script type="module">${SCRIPT}</script>
</body>
</html>
`;
}
